"""Lectures given in a real browser at 1280 by 720, with keys, clicks and fingers."""

import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.jupyter import running_jupyterlab
from tests.lessons import CHINESE, LESSONS, NOTEBOOKS
from tests.show import Show, contact_sheet

SLIDE = {"slideshow": {"slide_type": "slide"}}
PRESENT = ["lrlib.course.cli", "present"]
SHOWN = [*LESSONS, "playground"]
NOTES = "Vote: <b>left</b> or right?\nAnswer: left"


@pytest.fixture(scope="class")
def window(jupyterlab):
    """One page for all the lessons, since loading JupyterLab takes as long as a show."""
    yield jupyterlab.open("glossary")
    jupyterlab.close_all()


@pytest.fixture
def page(window, name, request):
    window.switch_to(request.cls.folder + name)
    yield window.page
    window.page.keyboard.press("Escape")


class TestEnglish:
    folder, notebooks = "", NOTEBOOKS

    @pytest.mark.parametrize("name", SHOWN)
    def test_every_press_shows_a_new_screen_that_the_back_row_can_read(self, page, name):
        show, faults, pictures = Show.start(page), {}, []
        title = show.seen()
        assert self.notebooks[name].cells[0].source.removeprefix("# ")[:4] in title
        last = show.press("End")
        assert show.press("Home") == title
        folder = os.environ.get("LRLIB_SLIDES")
        for number in range(200):
            if found := show.faults():
                faults[f"{number}: {show.seen()[:40]}"] = found
            if folder:
                pictures.append(Path(folder, self.folder, f"{name}_{number:02}.png"))
                show.photograph(pictures[-1])
            if show.seen() == last:
                break
            show.press()
        if folder:
            contact_sheet(pictures, Path(folder, self.folder, f"{name}.png"))
        assert not faults, "\n".join(f"{place!r}: {found}" for place, found in faults.items())


class TestChinese(TestEnglish):
    """A class of its own, so that another worker takes it."""

    folder, notebooks = "zh/", CHINESE


@pytest.fixture
def talk(jupyterlab):
    """A lecturer's own notebook, written with no thought for the screen, and one to follow it."""
    cells = [
        new_markdown_cell("# A talk", metadata=SLIDE | {"lrlib": {"notes": NOTES}}),
        new_code_cell("from lrlib.labs import sigmoid as labs", metadata=SLIDE),
        new_code_cell("labs.Squash()", metadata=SLIDE),
        new_markdown_cell("Now press **Flat**.", metadata=SLIDE),
        new_code_cell("for k in range(40):\n    print('line', k)", metadata=SLIDE),
        new_markdown_cell("The end. Next: [the sequel](the%20sequel.ipynb).", metadata=SLIDE),
    ]
    sequel = [
        new_markdown_cell("# The sequel"),
        new_code_cell("1 / 0", metadata=SLIDE),
        *cells[1:3],
    ]
    for name, content in {"talk": cells, "the sequel": sequel}.items():
        book = new_notebook(cells=content, metadata=NOTEBOOKS["playground"].metadata)
        nbformat.write(book, jupyterlab.course / f"notebooks/{name}.ipynb")
    return "talk"


def test_a_talk_from_the_keyboard(lesson, talk):
    notebook = lesson(talk).run_all()
    page, lab = notebook.page, notebook.lab("A straight score")
    lab.press("Flat")
    expect(lab.slider("slope θ₁")).to_contain_text("0.00")
    show = Show.start(page)
    show.expect_title("A talk")
    for back in ("b", "PageDown"):
        page.keyboard.press("b")
        assert show.is_black()
        page.keyboard.press(back)
        assert not show.is_black()
        show.expect_title("A talk")
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    with page.expect_popup() as opening:
        page.keyboard.press("n")
    notes = opening.value
    expect(notes.locator("#now")).to_have_text(NOTES)
    assert "Vote" not in page.locator("body").inner_text()
    expect(notes.get_by_text("The slide before")).to_be_hidden()
    notes.keyboard.press("PageDown")
    expect(notes.locator("#before")).to_have_text(NOTES)
    expect(notes.get_by_text("The slide before")).to_be_visible()
    expect(notes.locator("#next")).to_have_text("Now press Flat.")
    notes.close()

    expect(lab.slider("slope θ₁")).to_contain_text("0.00")  # Present did not run it again
    instruction = show.box.locator("p", has_text="Now press")
    for key in ("PageDown", "Space"):
        for touch in (lambda: lab.press("A cliff"), lambda: lab.drag_slider("slope θ₁", 0.9)):
            touch()
            page.keyboard.press(key)
            expect(instruction).to_be_visible()
            expect(lab.picture).to_be_in_viewport(ratio=1)
            page.keyboard.press("PageUp" if key == "PageDown" else "Shift+Space")
            expect(instruction).to_be_hidden()
    lab.slider("slope θ₁").locator(".noUi-handle").click()
    with lab.changing():
        page.keyboard.press("ArrowLeft")

    show.press()
    instruction.dblclick()
    page.keyboard.type("xddm")  # Jupyter's shortcuts to cut, delete and convert cells
    expect(show.box.locator(".jp-Cell")).to_have_count(6)
    expect(show.box.locator("strong")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("menubar")).to_be_visible()
    page.keyboard.press("Shift+F5")
    expect(show.box.locator("strong")).to_be_visible()

    show.press()
    show.box.locator(".cm-content:visible").click()
    page.keyboard.press("Control+End")
    page.keyboard.type(" or print(end=chr(66) * 3 * (k == 39))")
    page.keyboard.press("Shift+Enter")
    expect(show.box).to_contain_text("BBB")
    show.press()
    output = show.box.locator(".jp-OutputArea-output:visible")
    page.keyboard.press("PageDown")  # too tall for one screen, so it scrolls to its end
    page.wait_for_function(
        "node => node.getBoundingClientRect().bottom <= innerHeight", arg=output.element_handle()
    )
    assert "The end" in show.press()
    page.keyboard.press("PageDown")
    show.expect_title("The sequel")
    show.ready()
    assert "The end" in show.press("PageUp")


def test_a_talk_by_touch(lesson, talk):
    notebook = lesson(talk, has_touch=True)
    page = notebook.page
    page.get_by_role("button", name="Present").tap()
    show, fingers = Show(page), page.context.new_cdp_session(page)
    for kind, x in [("touchStart", 800), ("touchMove", 650), ("touchMove", 500), ("touchEnd", 0)]:
        points = [{"x": x, "y": 600}] if x else []
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(show.box.locator("canvas")).to_be_visible()
    link = show.box.get_by_role("link", name="the sequel")
    while not link.is_visible():
        page.get_by_role("button", name="Forward").tap()
    link.tap()
    show.expect_title("The sequel")
    show.ready()
    show.press_until("ZeroDivisionError")
    show.press()
    expect(show.box.locator("canvas")).to_be_visible()
    before = show.box.locator(".lrlib-readout").inner_text()
    show.box.get_by_role("button", name="Flat").tap()
    expect(show.box.locator(".lrlib-readout")).not_to_have_text(before)
    page.get_by_role("button", name="Leave the show").tap()
    expect(show.box).to_have_count(0)


def test_a_plan_from_the_command_on_a_first_start(browser, tmp_path):
    plan = tmp_path / "mine.md"
    plan.write_text("Lesson | Show\n01 | More than one feature\n06 | The race\n", "utf-8")
    with running_jupyterlab(browser, tmp_path, start=[*PRESENT, str(plan)]) as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        log = (tmp_path / "server.log").read_text("utf-8")
        assert f"{server.url}start?token=" in log
        page.goto(f"{server.url}start?token={server.token}")
        show = Show(page)
        show.expect_title("01")
        prompt = page.locator(".Toastify__toast", has_text="news")
        expect(prompt).to_be_attached()
        expect(prompt).to_be_hidden()
        titles, live = [], set()
        while len(live) < 2:
            titles += show.box.get_by_role("heading").all_inner_texts()
            show.press()
            live |= {
                c.get_attribute("aria-label") for c in show.box.locator("canvas:visible").all()
            }
        assert [title[:8] for title in titles] == ["01 · The", "More tha", "06 · New", "The race"]
        assert "Next:" not in show.press("End")
        show.press("Home")
        assert "06 ·" not in show.press("PageUp")
        server.close_all()


def test_a_chinese_show_in_a_chinese_jupyterlab_that_leaves_the_settings_alone(browser, tmp_path):
    own = tmp_path / "settings/@jupyterlab"
    settings = {
        own / "translation-extension/plugin.jupyterlab-settings": '{"locale": "en"}',
        own / "apputils-extension/themes.jupyterlab-settings": '{"theme": "JupyterLab Dark"}',
    }
    for file, text in settings.items():
        file.parent.mkdir(parents=True)
        file.write_text(text)
    (plan := tmp_path / "mine.md").write_text("Lesson | Show\n01 | More than one feature", "utf-8")
    with running_jupyterlab(browser, tmp_path, start=[*PRESENT, plan, "--lang=zh"]) as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}start?token={server.token}")
        show = Show(page)
        show.expect_title("Sigmoid 函数")
        with page.expect_popup() as opening:
            page.get_by_role("button", name="演讲者备注").click()
        expect(opening.value.locator("#place")).to_contain_text("第 1 张")
        expect(opening.value.get_by_role("heading", name="接下来")).to_be_visible()
        show.press_until("再点击果断")
        page.get_by_role("button", name="退出放映").click()
        expect(page.get_by_role("menubar")).to_contain_text("文件")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")
        expect(page.locator(".jp-Notebook")).to_be_in_viewport(ratio=0.99)
        page.get_by_role("button", name="放映").click()
        show.expect_title("Sigmoid 函数")
        server.close_all()
    assert {file: file.read_text() for file in own.rglob("*.*")} == settings
