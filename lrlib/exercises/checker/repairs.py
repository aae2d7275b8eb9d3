"""Finds the line of a slip, by making one small edit at a time until the function passes."""

import ast
import textwrap
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from lrlib.exercises.checker.attempts import Attempt, attempt, attempts
from lrlib.exercises.checker.cases import Case
from lrlib.exercises.checker.comparing import result_numbers, same
from lrlib.exercises.checker.edits import edits, replaced
from lrlib.exercises.checker.feedback import Slip
from lrlib.exercises.checker.patterns import ALSO, Evidence
from lrlib.exercises.checker.source import own_functions, quoted, syntax_of
from lrlib.locale import tr

MOST_EDITS = 1500
# What may be left after an edit. Anything looser could hold by chance.
PLAIN = {"", "shape", "sign", "several_results", "times_rows", "over_rows"}


def repair(function: Callable[..., Any], cases: list[Case], evidence: Evidence) -> list[Slip]:
    """The edit that makes the function right or, failing that, leaves only plain slips."""
    partly: list[Slip] = []
    crashes = attempt(function, cases[0], probing=True).error
    for own, code, slip in islice(edited(function), MOST_EDITS):
        if crashes and slip.name == "missing_factor":
            continue  # a factor could cure an error only by the accident of its shape
        original, own.__code__ = own.__code__, code
        try:
            with warnings.catch_warnings(action="ignore"):  # they come from our edit
                if not promising(attempt(function, cases[0], probing=True), evidence):
                    continue
                tried = attempts(function, cases, probing=True)
        finally:
            own.__code__ = original
        if evidence.passes(tried):
            words = tr("One small change at the line below corrects these results.")
            return [Slip("", words), slip]
        left = [] if partly else evidence.explain(tried)
        if left and {each.name for each in left} <= PLAIN:
            partly = [Slip("", tr("Look at the line below.")), slip, ALSO, *left]
    return partly


def promising(first: Attempt, evidence: Evidence) -> bool:
    """Whether the first result has the key's numbers, apart from a sign or a factor of m."""
    key = evidence.keys[0].value
    if first.error or first.value is None or (wanted := result_numbers(key)) is None:
        return first.matches(evidence.keys[0], evidence.tolerance)
    parts = first.value if isinstance(first.value, tuple) else ()
    m, _ = evidence.tables[0] or (1, 1)
    return any(
        same(abs(given).ravel(), abs(wanted).ravel() * factor, evidence.tolerance)
        for given in map(result_numbers, [first.value, *parts])
        if given is not None
        for factor in (1, m, 1 / m)
    )


def edited(function: Callable[..., Any]) -> Iterator[tuple[FunctionType, CodeType, Slip]]:
    definitions = [(own, syntax_of(own)) for own in own_functions(function)]
    found = [
        (edit, own, tree, node)
        for own, tree in definitions
        if tree
        for node in ast.walk(tree)
        for edit in edits(node, tree)
    ]
    for edit, own, tree, node in sorted(found, key=lambda each: each[0].rank):
        if code := compiled(replaced(tree, [node], edit.node), own.__code__):
            line = edit.line or getattr(node, "lineno", tree.lineno)
            yield own, code, Slip(edit.name, edit.words, quoted(own.__code__, line))


def compiled(definition: ast.AST, like: CodeType) -> CodeType | None:
    """Compiled inside a function that has the original's free variables, to stay a closure."""
    source = f"def outer({', '.join(like.co_freevars)}):\n"
    source += textwrap.indent(ast.unparse(ast.fix_missing_locations(definition)), "    ")
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, "<edited>", "exec")
    except SyntaxError:
        return None
    for _ in range(2):
        code = [each for each in code.co_consts if isinstance(each, CodeType)][-1]
    return code if code.co_freevars == like.co_freevars else None
