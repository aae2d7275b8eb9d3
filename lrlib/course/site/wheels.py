"""Wheels of lrlib, and of the pure-Python packages that Pyodide lacks.

They are packed from this environment, so each widget's Python matches its JavaScript.
"""

from glob import glob
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lrlib.course.site.sources import ROOT

CARRIED = ("anywidget", "comm", "dask", "formulaic", "interface-meta", "ipywidgets", "psygnal")
# psygnal's compiled modules have their Python beside them. The JavaScript is served as extensions.
UNWANTED = {
    "..",
    "__pycache__",
    "tests",
    "labextension",
    "nbextension",
    "direct_url.json",
    "RECORD",
}
COMPILED = {".so", ".pyd"}
BROWSER = {"python_version": "3.14", "python_full_version": "3.14.0", "sys_platform": "emscripten"}


def pack(name: str, version: str, files: dict[str, bytes], folder: Path) -> str:
    """The wheel's path within the folder. It changes with the content, so no cache is stale."""
    content = BytesIO()
    with ZipFile(content, "w") as wheel:
        for path, data in sorted(files.items()):
            wheel.writestr(ZipInfo(path), data, ZIP_DEFLATED)
    digest = sha256(content.getvalue()).hexdigest()[:12]
    path = f"{digest}/{name.replace('-', '_')}-{version}-py3-none-any.whl"
    (folder / digest).mkdir(parents=True)
    (folder / path).write_bytes(content.getvalue())
    return path


def repack(name: str, folder: Path) -> dict[str, Any]:
    """An installed package as a wheel, described as Pyodide's lock file describes its own."""
    installed = metadata.distribution(name)
    files = {
        file.as_posix(): file.read_binary()
        for file in installed.files or []
        if not UNWANTED & set(file.parts) and file.suffix not in COMPILED
    }
    needs = map(Requirement, installed.requires or [])
    return {
        "file_name": pack(name, installed.version, files, folder),
        "imports": [name.replace("-", "_")],
        "depends": [
            canonicalize_name(need.name)
            for need in needs
            if not need.marker or need.marker.evaluate(BROWSER)
        ],
    }


def pack_lrlib(carried: dict[str, Any], folder: Path) -> str:
    """lrlib, with a file that IPython runs as each kernel starts."""
    paths = map(Path, glob("lrlib/**", root_dir=ROOT, recursive=True))  # no hidden files
    files = {
        path.as_posix(): (ROOT / path).read_bytes()
        for path in paths
        if (ROOT / path).is_file() and not UNWANTED & set(path.parts) and path.suffix != ".po"
    }
    version = "0"  # the wheel's folder tells one build from another
    start = f"from lrlib.course.site.on_demand import install\ninstall({carried!r})\ndel install\n"
    files[f"lrlib-{version}.data/data/etc/ipython/startup/downloads.py"] = start.encode()
    about = f"Metadata-Version: 2.1\nName: lrlib\nVersion: {version}\n"
    files[f"lrlib-{version}.dist-info/METADATA"] = about.encode()
    return pack("lrlib", version, files, folder)


def build(folder: Path) -> dict[str, dict[str, Any]]:
    carried = {name: repack(name, folder) for name in CARRIED}
    return carried | {"lrlib": {"file_name": pack_lrlib(carried, folder)}}
