"""The interactive figures: one module for each lesson, on one engine."""

import inspect
import pkgutil
from importlib import import_module

from lrlib.labs.engine import Lab
from lrlib.labs.engine.source import source
from lrlib.labs.engine.style import RC as STYLE

__all__ = ["STYLE", "catalogue", "source"]


def catalogue() -> list[type[Lab]]:
    """The finished labs of every module here, so that tests, figures and benchmarks miss none."""
    found = pkgutil.walk_packages(__path__, f"{__name__}.")
    return [
        lab
        for module in (import_module(info.name) for info in found)
        for lab in vars(module).values()
        if inspect.isclass(lab) and issubclass(lab, Lab) and not inspect.isabstract(lab)
        if lab.__module__ == module.__name__
    ]
