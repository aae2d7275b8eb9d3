"""Serves a built site from a plain file server, and visits its live lessons."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from lrlib.locale import speaking, tr
from tests.jupyter import LiveLab

PYODIDE = os.environ.get("LRLIB_PYODIDE")  # the folder of a distribution
SUBFOLDER = "/school/course/"
PATIENCE = 300_000  # milliseconds for Python to start and run a lesson, on a busy machine
HEAVY = {"scipy", "scikit-learn", "scikit_learn", "pandas"}


def is_light(path):
    """Whether this lesson is promised to need none of the heavy packages."""
    return path.name[:2] in {f"{k:02}" for k in (*range(8), 10)}


def locked_packages():
    """The entries of Pyodide's lock file for all that the course may load."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    return json.loads(
        (Path(__file__).parent / f"cases/pyodide-{PYODIDE_VERSION}.json").read_bytes()
    )


def build_site(folder, *options):
    command = [sys.executable, "-m", "lrlib.course.site", folder, "--uncommitted", *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith("/"):
            self.do_CONNECT()
        elif not self.path.startswith(SUBFOLDER) or any(x in self.path for x in self.server.broken):
            self.send_error(404)
        else:
            super().do_GET()

    def do_CONNECT(self):
        """The browser has this server as its proxy, so even a worker's requests end here."""
        if not self.path.startswith("content-autofill."):  # Chromium's own, on seeing any form
            self.server.outside.append(self.path)
        self.send_error(403)

    def translate_path(self, path):
        return super().translate_path(path.replace(SUBFOLDER, "/", 1))

    def copyfile(self, source, destination):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, destination)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 100

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.folder, self.origin = folder, f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUBFOLDER
        self.broken, self.outside, self.sent = [], [], []

    def handle_error(self, *_):
        """A page that is closed hangs up in the middle of a file."""

    def packages_sent(self):
        return {path.name.split("-")[0] for path in self.sent if path.suffix == ".whl"}

    @contextmanager
    def visitor(self, browser, **options):
        """A page in a browser that has never been here, and can reach nothing else."""
        self.broken, self.outside, self.sent = [], [], []
        proxy = {"server": self.origin, "bypass": "127.0.0.1"}
        with browser.new_context(proxy=proxy, **options) as context:
            context.set_default_timeout(90_000)
            yield Visit(context.new_page(), self)


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.shutdown()


class Visit:
    def __init__(self, page, host):
        self.page, self.host, self.bar = page, host, page.locator("#lrlib-bar")

    def open(self, name):
        self.page.goto(f"{self.host.url}live/lab/index.html?path=notebooks/{name}.ipynb")
        return self

    def wait(self):
        expect(self.bar).not_to_have_attribute("data-state", "busy", timeout=PATIENCE)

    def finish(self, state="ready"):
        self.wait()
        assert self.bar.get_attribute("data-state") == state, self.bar.inner_text()
        return self

    def button(self, words):
        """By its English words, on a page in any language."""
        with speaking(self.page.locator("html").get_attribute("lang").split("-")[0]):
            return self.bar.get_by_role("button", name=tr(words), exact=True)

    def cell(self, containing):
        return self.page.locator(".jp-CodeCell").filter(has_text=containing).first

    def write(self, containing, code):
        """Type over the first code cell that holds these words."""
        self.cell(containing).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def upload(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open a notebook").click()
        chooser.value.set_files(path)

    def download(self, folder):
        with self.page.expect_download() as started:
            self.button("Download").click()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def labs(self):
        """Each lab in turn, scrolled into view."""
        return map(LiveLab, self.page.locator(".lrlib-lab:has(canvas)").all())

    def errors(self):
        shown = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"
        return self.page.locator(shown).all_text_contents()
