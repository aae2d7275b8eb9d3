"""Runs in the browser: downloads a package at the moment that it is first imported.

Pyodide sees only the imports written in a cell. This also serves those inside lrlib, inside a
function and behind a slider, so no lesson needs a list of its packages.
"""

import importlib.machinery
import site
import sys
import warnings
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

from lrlib.locale import tr

Package = Mapping[str, Any]  # an entry of Pyodide's lock file


class OnDemand:
    """The last finder on `sys.meta_path`, so it is asked only for what is not installed."""

    def __init__(self, packages: Mapping[str, Package], load: Callable[[str], None]) -> None:
        self.packages, self.load = packages, load
        self.providers = {top: name for name, each in packages.items() for top in each["imports"]}

    def find_spec(self, module: str, path: Any = None, target: Any = None) -> Any:
        # A package's own needs came with it. Whatever else it tries to import is optional.
        if module not in self.providers or importer(sys._getframe(1)) in self.providers:
            return None
        for name in sorted(self.needs(self.providers[module], set())):
            self.load(name)
        importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(module)

    def needs(self, name: str, found: set[str]) -> set[str]:
        name = name.lower().replace("_", "-")
        if name in self.packages and name not in found:
            found.add(name)
            for other in self.packages[name]["depends"]:
                self.needs(other, found)
        return found


def importer(frame: FrameType | None) -> str:
    """The top-level package whose code asked for an import, through the standard library or not."""
    while frame:
        top = frame.f_globals.get("__name__", "").partition(".")[0]
        if top not in sys.stdlib_module_names:
            return top
        frame = frame.f_back
    return ""


def install(carried: Mapping[str, Package]) -> None:
    import js
    import pyodide_js as pyodide

    packages = {**pyodide.lockfile.packages.to_py(), **carried}

    def load(name: str) -> None:
        package = packages[name]
        known_as = package.get("name", name)
        if hasattr(pyodide.loadedPackages, known_as):
            return
        folder = js.WHEELS if name in carried else pyodide.lockfileBaseUrl
        archive = js.downloadNow(folder + package["file_name"])
        if not archive:
            raise ConnectionError(
                tr("Could not download {name}. Check the connection and try again.", name=name)
            )
        shared = package.get("install_dir") == "dynlib"
        target = "/usr/lib" if shared else site.getsitepackages()[0]
        pyodide.unpackArchive(archive, "zip", extractDir=target)
        setattr(pyodide.loadedPackages, known_as, "default channel")

    # Pyodide's threadpoolctl makes a call that Pyodide itself has deprecated.
    warnings.filterwarnings("ignore", category=RuntimeWarning, module="threadpoolctl")
    sys.meta_path.append(OnDemand(packages, load))
