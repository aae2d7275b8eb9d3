"""A solution's source, in a form that runs when pasted into a lesson."""

import ast
import inspect
from collections.abc import Callable
from typing import Any

import lrlib
from lrlib.exercises.checker.source import syntax_of


def listing(function: Callable[..., Any]) -> str:
    """Without annotations, with `lrlib.` before the library's names, and after those it uses."""
    definition = syntax_of(function)
    if definition is None:
        return ""
    if isinstance(definition, ast.FunctionDef):
        definition.returns = None
    for argument in definition.args.args:
        argument.annotation = None
    earlier = {}
    for node in (each for each in ast.walk(definition) if isinstance(each, ast.Name)):
        if inspect.isfunction(used := function.__globals__.get(node.id)):
            if used is getattr(lrlib, node.id, None):
                node.id = f"lrlib.{node.id}"
            elif used is not function and node.id not in function.__code__.co_varnames:
                earlier[node.id] = listing(used)
    return "\n\n".join([*earlier.values(), ast.unparse(definition)])
