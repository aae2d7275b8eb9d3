"""A slide show in the browser, worked as a lecturer works it and judged as the room sees it."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

SEEN = """() => [...document.querySelectorAll('.lrlib-show .jp-Cell')]
    .filter(cell => cell.checkVisibility())
    .map(cell => cell.innerText + [...cell.querySelectorAll('canvas')].map(c => c.ariaLabel))
    .join('\\n')"""
# The cells have run, every lab is there, and the screen is no longer this one.
READY = f"""before => {{
    const show = document.querySelector('.lrlib-show:not(.lrlib-running)');
    return show?.querySelector('.lrlib-on')?.checkVisibility()
        && ![...show.querySelectorAll('.jp-OutputArea-output')]
            .some(output => output.textContent.includes('Loading widget...'))
        && ({SEEN})() != before;
}}"""
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
FAULTS = r"""() => {
    const faults = new Set();
    const shown = selector => [...document.querySelectorAll(`.lrlib-show .jp-Cell ${selector}`)]
        .filter(node => node.checkVisibility());
    if (!shown('*').length) faults.add('empty');
    for (const node of shown('> *')) {
        const {top, bottom} = node.getBoundingClientRect();
        if (top < -1 || bottom > innerHeight + 1) faults.add('too tall');
    }
    const scrollers = '.cm-scroller, .jp-OutputArea-output, .jp-MarkdownOutput, pre, :has(> table)';
    for (const node of shown(`:is(${scrollers})`))
        if (node.scrollWidth > node.clientWidth + 2 && !node.closest('.lrlib-preview'))
            faults.add('too wide');  // but a file's preview has any number of columns
    for (const node of shown(':not(sub, sup, mjx-container *)')) {
        const words = [...node.childNodes].some(n => n.nodeType == 3 && n.data.trim());
        const size = parseFloat(getComputedStyle(node).fontSize);
        if ((words || node.matches('select, input[type=text], input[type=number]')) && size < 17.9)
            faults.add(`${size}px in ${node.className || node.tagName}`);
    }
    for (const node of shown(':is(.widget-label, .widget-readout, button)'))
        if (node.scrollWidth > node.clientWidth + 2) faults.add(`clipped: ${node.innerText}`);
    for (const {width} of shown(':is(.lrlib-picture, .lrlib-report img)')
        .map(node => node.getBoundingClientRect()))
        if (width < 1000) faults.add(`a picture only ${Math.round(width)}px wide`);
    const middle = node => (box => box.x + box.width / 2)(node.getBoundingClientRect());
    for (const label of shown('mjx-under:has(mjx-utext)'))
        if (Math.abs(middle(label.firstChild) - middle(label.closest('mjx-munder'))) > 6)
            faults.add('a label beside its brace');
    if (shown('mjx-merror').length) faults.add('bad LaTeX');
    if (shown('.jp-MarkdownOutput').some(n => n.innerText.includes('$'))) faults.add('raw LaTeX');
    if (shown('[data-mime-type$=stderr]').length) faults.add('an error');
    const jupyters = /^(Present|Run|放映|运行)/;
    const buttons = shown('button').map(button => button.innerText.trim());
    for (const bold of shown('.jp-MarkdownOutput strong'))
        if (/(\bpress |点击)$/i.test(bold.previousSibling?.data))
            if (!buttons.includes(bold.innerText) && !jupyters.test(bold.innerText))
                faults.add(`no button ${bold.innerText}`);
    const isTry = bold => ['Try it.', '试一试。'].includes(bold.innerText);
    for (const bold of shown('.lrlib-on strong').filter(isTry))
        if (shown('canvas').some(c => c.getBoundingClientRect().y < bold.getBoundingClientRect().y))
            faults.add('the next instruction under the last lab');
    for (const lead of shown('p:has(+ ol, + ul)').filter(p => /[:：]$/.test(p.innerText)))
        if (!lead.nextElementSibling.querySelector('li').checkVisibility())
            faults.add('a list parted from its opening');
    return [...faults];
}"""


class Show:
    def __init__(self, page):
        self.page, self.box = page, page.locator(".lrlib-show")
        page.set_default_timeout(90_000)
        self.ready()

    @classmethod
    def start(cls, page):
        page.get_by_role("button", name="Present").click()
        return cls(page)

    def ready(self, before=None):
        self.page.wait_for_function(READY, arg=before, polling=50, timeout=120_000)
        return self.page.evaluate(f"{PAINTED}.then({SEEN})")

    def seen(self):
        return self.page.evaluate(SEEN)

    def press(self, key="PageDown"):
        """Press a key, which must change the screen."""
        before = self.seen()
        self.page.keyboard.press(key)
        return self.ready(before)

    def press_until(self, words):
        while words not in self.seen():
            self.press()

    def expect_title(self, number):
        expect(self.box.get_by_role("heading", level=1)).to_contain_text(number)

    def faults(self):
        for _ in range(10):  # a lab is redrawn to fit soon after it is first shown
            if not (found := self.page.evaluate(FAULTS)):
                break
            self.page.wait_for_timeout(50)
        return found

    def is_black(self):
        return Image.open(BytesIO(self.page.screenshot())).convert("RGB").getbbox() is None

    def photograph(self, path):
        self.page.wait_for_timeout(400 if self.box.locator("canvas:visible").count() else 0)
        self.page.screenshot(path=path)


def contact_sheet(pictures: list[Path], path: Path, columns=4, size=(480, 270)):
    rows = -(-len(pictures) // columns)
    sheet = Image.new("RGB", (columns * (size[0] + 4), rows * (size[1] + 4)), "grey")
    for k, picture in enumerate(pictures):
        with Image.open(picture) as image:
            place = (k % columns * (size[0] + 4), k // columns * (size[1] + 4))
            sheet.paste(image.resize(size), place)
    sheet.save(path)
