"""The live course: JupyterLite, with the lessons, their packages and a bar that runs them."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentTypeError
from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from lrlib.course.copying import folder_of, home
from lrlib.course.launch import jupyter_locale
from lrlib.course.server import page_config, words_of
from lrlib.course.site import wheels
from lrlib.course.site.sources import ROOT, STATIC, languages, notebooks, read, script
from lrlib.locale import LANGUAGES

INSTALLED = Path(sys.prefix, "share/jupyter/labextensions")
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [
    *(INSTALLED / name for name in (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")),
    INSTALLED / "jupyterlab_pygments",
    *ROOT.glob("lrlib/course/jupyter/labextensions/*"),
]
# What every lesson uses is fetched side by side while Python starts. The rest comes on demand.
AT_START = [
    "micropip", "ipython", "jedi", "matplotlib", "typing-extensions",
    "comm", "ipywidgets", "psygnal", "anywidget", "lrlib",
]  # fmt: skip
FROM_WORKER = "../../../../"  # the kernel's script is in extensions/KERNEL/static/
SETTINGS = {
    "mode": "single-document",
    "exposeAppInBrowser": True,
    "showLoadingIndicator": False,
    # A page shows the notebook in its address, and no others left over from earlier visits.
    "disabledExtensions": ["@jupyterlite/application-extension:opener"],
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "settingsOverrides": {
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
        "@jupyterlab/filebrowser-extension:browser": {"autoOpenUploads": False},
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    },
}


def distribution(text: str) -> Path:
    """The folder given to --pyodide, if it holds the version that the kernel was made for."""
    folder = Path(text).expanduser().resolve()
    for name in ("pyodide.mjs", "pyodide-lock.json", "package.json"):
        if not (folder / name).is_file():
            raise ArgumentTypeError(f"{folder} has no {name}. Unpack Pyodide {PYODIDE_VERSION}.")
    if (version := json.loads(read(folder / "package.json"))["version"]) != PYODIDE_VERSION:
        raise ArgumentTypeError(f"{folder} holds Pyodide {version}. Use {PYODIDE_VERSION}.")
    return folder


def jupyterlite(files: Path, output: Path, extensions: list[Path]) -> None:
    """A plain JupyterLite site, with these files and no extensions but these."""
    options = {
        "apps": ["lab"], "contents": [str(files)], "output_dir": str(output), "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions", "icons"],  # but take the language packs
        "federated_extensions": list(map(str, extensions)),
    }  # fmt: skip
    with tempfile.TemporaryDirectory() as scratch:
        config = json.dumps({"LiteBuildConfig": options})
        Path(scratch, "jupyter_lite_config.json").write_text(config, encoding="utf-8")
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        done = subprocess.run(command, cwd=scratch, capture_output=True)
    if done.returncode:
        sys.exit((done.stdout + done.stderr).decode(errors="replace"))


def copy_lessons(course: Path, files: Path) -> dict[str, str]:
    """Copy each notebook and the files that it links to. Returns each one's edition."""
    editions = {}
    for path in notebooks(course):
        notebook = nbformat.read(course / path, as_version=4)
        text = "".join(cell.source for cell in notebook.cells)
        editions[path.as_posix()] = edition = sha256(text.encode()).hexdigest()[:12]
        notebook.metadata["lrlib"] = notebook.metadata.get("lrlib", {}) | {"edition": edition}
        (files / path).parent.mkdir(parents=True, exist_ok=True)
        (files / path).write_text(json.dumps(notebook), encoding="utf-8")
        for link in re.findall(r"\]\((?:\.\./)+((?:figures|docs)/[\w.-]+)", text):
            (files / link).parent.mkdir(exist_ok=True)
            shutil.copyfile((ROOT if link.startswith("docs") else course) / link, files / link)
    return editions


def described(code: str) -> dict[str, str]:
    """What the page needs to know of a language."""
    return {
        "code": code,
        "name": LANGUAGES[code],
        "locale": jupyter_locale(code),
        "folder": f"{folder_of(code, Path()).as_posix()}/",
        "front": f"../../{(home(code) / 'index.html').as_posix()}",
    }


def add_to_page(page: Path, settings: dict[str, Any], code: str) -> None:
    """All in the page itself, which is the one file that a reload never takes from a cache."""
    before, after = re.split(r"\{\}\s*</script>", read(page))
    addition = f"<style>{read(STATIC / 'bar.css')}</style><script>{{\n{code}}}</script>"
    page.write_text(f"{before}{json.dumps(settings)}</script>{addition}{after}", encoding="utf-8")


def build(course: Path, output: Path, pyodide: Path | None = None) -> None:
    with tempfile.TemporaryDirectory() as files:
        editions = copy_lessons(course, Path(files))
        jupyterlite(Path(files), output, EXTENSIONS)
    carried = wheels.build(output / "wheels")
    packages = [
        f"{FROM_WORKER}wheels/{carried[name]['file_name']}" if name in carried else name
        for name in AT_START
    ]
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    if pyodide:
        shutil.copytree(pyodide, output / "pyodide")
        kernel["pyodideUrl"] = "../pyodide/pyodide.mjs"
    shutil.copyfile(STATIC / "downloads.js", output / "downloads.js")
    for worker in (output / "extensions" / KERNEL).glob("static/*.worker.*.js"):
        worker.write_text(f'import "{FROM_WORKER}downloads.js";{read(worker)}', encoding="utf-8")
    offered = list(map(described, languages(course)))
    constants = {"EDITIONS": editions, "LANGUAGES": offered, "WORDS": words_of(STATIC)}
    ours = script(constants, "language.js", "bar.js", "work.js", "lesson.js")
    settings = SETTINGS | page_config() | {"litePluginSettings": {f"{KERNEL}:kernel": kernel}}
    add_to_page(output / "lab/index.html", settings, ours)
