"""Drives real JupyterLab in headless Chromium, on a copy of the course."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_UPDATES = "jupyterlab.NeverCheckForUpdate"
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
# JupyterLab goes on scrolling after Run All. Wait until a lab has stayed in mid-screen
# with a frame drawn to fit, so that a drag lands on it and any change is the test's own doing.
SETTLED = """canvas => {
    const before = canvas.getBoundingClientRect().top;
    canvas.closest('.lrlib-lab').scrollIntoView({block: 'center'});
    const {top, width} = canvas.getBoundingClientRect();
    const fits = canvas.width > 300 && Math.abs(canvas.width - width * devicePixelRatio) < 2;
    canvas.calm = fits && Math.abs(top - before) < 2 ? (canvas.calm ?? 0) + 1 : 0;
    return canvas.calm >= 10;
}"""
expect.set_options(timeout=60_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def running_jupyterlab(browser, home, course=ROOT, python=sys.executable, start=None):
    """With `start`, a module and its arguments, it starts as for a user, without our settings."""
    for folder in ("notebooks", "figures"):
        shutil.copytree(course / folder, home / "course" / folder)
    for plugin, values in ({} if start else SETTINGS).items():
        file = home / "settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(values))
    private = [
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "JUPYTERLAB_WORKSPACES_DIR",
    ]
    env = os.environ | {name: str(home / name) for name in private}
    env |= {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings"), "JUPYTER_TOKEN": secrets.token_hex()}
    if course == ROOT:  # the extension as it is now, and not as it was installed
        env["JUPYTER_PATH"] = str(ROOT / "lrlib/course/jupyter")
    command = [python, "-m", *(start or ["jupyterlab"])]
    command += ["--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--LabApp.news_url=", "--LabApp.check_for_updates_class=" + NO_UPDATES]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with socket.create_server(("127.0.0.1", 0)) as spare:  # or two servers may both choose 8888
        command.append(f"--port={spare.getsockname()[1]}")
    with (home / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=home / "course", env=env, stdout=log, stderr=log)
    pid = process.pid
    try:
        details = wait_for_server(home, process)
        pid = details["pid"]  # `lrlib present` ends when its server does
        yield Server(browser, details, home / "course")
    finally:
        if process.poll() is None:
            os.kill(pid, signal.SIGTERM)
        process.wait(30)


def wait_for_server(home, process):
    for _ in range(600):
        # The server writes this page once its details are complete.
        if any((home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*-open.html")):
            file = next((home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"))
            details = json.loads(file.read_bytes())
            with (
                suppress(ConnectionError),
                socket.create_connection(("127.0.0.1", details["port"])),
            ):
                return details
        if process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError((home / "server.log").read_text())


class Server:
    def __init__(self, browser, details, course):
        self.browser, self.course, self.url, self.token = (
            browser,
            course,
            details["url"],
            details["token"],
        )

    def open(self, name, height=720, **options):
        page = self.browser.new_page(viewport={"width": 1280, "height": height}, **options)
        workspace = f"workspaces/{secrets.token_hex(4)}"
        page.goto(f"{self.url}lab/{workspace}/tree/notebooks/{name}.ipynb?token={self.token}")
        return Notebook(page, self.course / "notebooks" / f"{name}.ipynb")

    def close_all(self):
        for context in self.browser.contexts:
            context.pages[0].evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            context.close()


class Notebook:
    PANEL = "jupyterapp.shell.currentWidget"

    def __init__(self, page, path):
        self.page, self.path, self.folder = page, path, path.parent
        page.set_default_timeout(90_000)
        page.wait_for_function(
            f"window.jupyterapp && {self.PANEL}?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def switch_to(self, name):
        """Close this notebook unsaved, with its kernel, and open another in the same page."""
        script = f"""async () => {{
            const panel = {self.PANEL};
            await panel.sessionContext.shutdown();
            panel.dispose();
        }}"""
        self.page.evaluate(script)
        self.path = self.folder / f"{name}.ipynb"
        self.command("docmanager:open", path=f"notebooks/{name}.ipynb")

    def run_all(self):
        self.command("notebook:run-all-cells")
        expect(
            self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        ).to_have_count(0)
        return self

    def edit(self, containing, source):
        """Replace the text of the first code cell that holds this text, and run it."""
        script = f"""([containing, source]) => {{
            const book = {self.PANEL}.content;
            const index = book.widgets.findIndex(cell =>
                cell.model.type == 'code' && cell.model.sharedModel.source.includes(containing));
            book.deselectAll();
            book.activeCellIndex = index;
            book.widgets[index].model.sharedModel.setSource(source);
            return index;
        }}"""
        index = self.page.evaluate(script, [containing, source])
        self.command("notebook:run-cell")
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def lab(self, description):
        """The live lab whose description starts with these words."""
        picture = self.page.locator(f"canvas[aria-label^='{description}']")
        return LiveLab(self.page.locator(".lrlib-lab").filter(has=picture).first)


class LiveLab:
    def __init__(self, box):
        self.box, self.page = box, box.page
        self.picture, self.readout = box.locator("canvas"), box.locator(".lrlib-readout")
        self.page.wait_for_function(SETTLED, arg=self.picture.element_handle(), polling=100)

    @contextmanager
    def changing(self):
        """Fails unless the picture's pixels change."""
        canvas = self.picture.element_handle()
        before = canvas.evaluate("c => c.toDataURL()")
        yield
        self.page.wait_for_function(
            "([c, before]) => c.toDataURL() != before", arg=[canvas, before], polling=50
        )

    def slider(self, label):
        return self.box.locator(".widget-slider:visible").filter(
            has=self.page.get_by_text(label, exact=True)
        )

    def press(self, label):
        self.box.get_by_role("button", name=label, exact=True).click()

    def sweep(self, start, end, steps=12):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        self.page.mouse.up()

    def drag_slider(self, label, fraction, steps=12):
        slider = self.slider(label)
        self.sweep(
            spot(slider.locator(".noUi-handle")),
            spot(slider.locator(".noUi-base"), fraction),
            steps,
        )

    def drag(self, start, end, steps=12):
        """Drag between two points, given as fractions across and down the picture."""
        self.sweep(spot(self.picture, *start), spot(self.picture, *end), steps)


def spot(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]
