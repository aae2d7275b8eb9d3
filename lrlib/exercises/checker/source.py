"""Reads a learner's code: its lines, its syntax, its helpers and the names that it uses."""

import ast
import dis
import inspect
import linecache
import sys
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

from lrlib.locale import tr

LIBRARIES = {"lrlib", "numpy", "scipy", "pandas", "sklearn", "statsmodels", "IPython", "ipykernel"}
LIBRARIES |= sys.stdlib_module_names


def is_learners(namespace: Mapping[str, Any]) -> bool:
    """Whether code with these globals was written by the learner."""
    return str(namespace.get("__name__")).partition(".")[0] not in LIBRARIES


def quoted(code: CodeType, number: int) -> str:
    text = linecache.getline(code.co_filename, number).strip()
    place = tr("line {number}, in {function}:", number=number, function=code.co_name)
    return f"{place}\n    {text}".rstrip()


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of the code, and of the comprehensions and functions inside it."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from instructions(inner)


def global_names(function: FunctionType) -> list[str]:
    loads = (each for each in instructions(function.__code__) if each.opname == "LOAD_GLOBAL")
    return list(dict.fromkeys(each.argval for each in loads))


def own_functions(function: Any) -> list[FunctionType]:
    """The function and the helpers that it calls, as far as the learner wrote them."""
    found: list[FunctionType] = []
    waiting = [function]
    while waiting:
        each = waiting.pop(0)
        if inspect.isfunction(each) and is_learners(each.__globals__) and each not in found:
            found.append(each)
            waiting += map(each.__globals__.get, global_names(each))
    return found


def is_stub(function: Any) -> bool:
    """Whether the body does no work, as with `pass` or `return None`."""
    idle = ("RESUME", "NOP", "LOAD_CONST", "STORE_FAST", "LOAD_FAST", "BUILD_", "RETURN_", "POP_")
    return inspect.isfunction(function) and all(
        each.opname.startswith(idle) for each in instructions(function.__code__)
    )


def syntax_of(function: Any) -> ast.FunctionDef | ast.Lambda | None:
    """The definition, with the line numbers of its file or cell, if it can be found."""
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    if len(found) != 1:
        return None
    vars(found[0])["decorator_list"] = []
    return found[0]
