"""Small edits to a piece of syntax, each of which undoes a slip that is common in numpy code."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from lrlib.locale import tr, translatable

# When several edits would do, the earliest here is reported: it says the most about the cause.
WORDS = {
    # First, because many other edits work only by undoing what such a statement does.
    "extra_line": translatable("The statement that starts there is not needed."),
    "indentation": translatable(
        "Check its indentation: should it run inside the loop, or after it?"
    ),
    "overwritten": translatable(
        "It replaces the total in each pass of the loop, where it should add to it."
    ),
    "lost_result": translatable(
        "It computes a value and does not keep it. Assign the value to a name."
    ),
    "whole_numbers": translatable("It works in whole numbers, which cuts off the fractions."),
    "power": translatable("In Python a power is `**`. The sign `^` means something else."),
    "product": translatable(
        "Check the products. `*` multiplies entry by entry, and `@` or `dot` multiplies matrices."
    ),
    "brackets": translatable(
        "Check the brackets: the operations are not done in the order that you need."
    ),
    "axis": translatable("Check which axis it works along, or takes the size of."),
    "keepdims": translatable(
        "A result for each row must stay a column, or numpy spreads it along the rows. Look up "
        "`keepdims`."
    ),
    "function": translatable("It calls a function that does not do what is needed here."),
    "no_sigmoid": translatable(
        "A score is used where a probability is needed: the sigmoid is missing."
    ),
    "column": translatable("It uses a column, of shape (n, 1), where a flat vector is needed."),
    "range": translatable("Check where the counting starts and where it stops."),
    "comparison": translatable("Check the comparison."),
    "transpose": translatable("A transpose is missing, or there is one too many."),
    "order": translatable("Two things are in the wrong order."),
    "sign": translatable("A sign is wrong."),
    "operator": translatable("One of its operators is not the one in the formula."),
    "extra_call": translatable("It applies a function that is not needed there."),
    "missing_call": translatable("A function in the formula is missing there."),
    "constant": translatable("One of its numbers is not the one in the formula."),
    "variable": translatable("It uses one variable where another is needed."),
    "extra_term": translatable("It has a term or a factor that is not in the formula."),
    "extra_work": translatable("Part of it does more to a value than the formula does."),
    "complement": translatable("It has a value where 1 minus that value is needed."),
    "missing_factor": translatable(
        "Something there still needs to be multiplied or divided by a factor."
    ),
}
CONFUSED = [
    {"sum", "mean"},
    {"log", "log10", "log2", "log1p"},
    {"max", "min", "argmax", "argmin"},
    {"maximum", "minimum"},
    {"std", "var"},
    {"any", "all"},
    {"dot", "outer", "multiply"},
    {"zeros", "ones"},
]
Definition = ast.FunctionDef | ast.Lambda
SIGMOID, *OTHER_FUNCTIONS = (
    ast.parse(f"__import__('{module}').{name}", mode="eval").body
    for module, name in [("lrlib", "sigmoid"), *(("numpy", f) for f in ("log", "exp", "sqrt"))]
)
REDUCTIONS = {"sum", "mean", "max", "min", "std", "var", "argmax", "argmin"}
OPERATORS: dict[type, list[tuple[str, ast.operator]]] = {
    ast.Add: [("sign", ast.Sub()), ("operator", ast.Mult())],
    ast.Sub: [("sign", ast.Add()), ("operator", ast.Mult())],
    ast.Mult: [("product", ast.MatMult()), ("operator", ast.Div()), ("operator", ast.Add())],
    ast.MatMult: [("product", ast.Mult())],
    ast.Div: [("operator", ast.Mult())],
    ast.FloorDiv: [("whole_numbers", ast.Div())],
    ast.BitXor: [("power", ast.Pow())],
}


class Edit(NamedTuple):
    name: str
    node: Any  # to stand in place of the old one: a node, or a list of statements
    line: int = 0  # if it is not the old node's

    @property
    def words(self) -> str:
        return tr(WORDS[self.name])

    @property
    def rank(self) -> int:
        return list(WORDS).index(self.name)


def edits(node: ast.AST, definition: Definition) -> Iterator[Edit]:
    if isinstance(node, ast.stmt) and node is not definition:
        yield from of_statement(node, definition)
    if isinstance(node, ast.FunctionDef | ast.For | ast.While):
        yield from indenting(node)
    if isinstance(node, ast.Call | ast.BinOp) or is_variable(node, definition):
        yield from of_value(node, definition)
    if isinstance(node, ast.Call):
        yield from of_call(node, definition)
    elif isinstance(node, ast.BinOp):
        yield from of_operation(node)
    elif isinstance(node, ast.expr):
        yield from of_other(node, definition)


def of_value(node: Any, definition: Definition) -> Iterator[Edit]:
    yield Edit("no_sigmoid", ast.Call(SIGMOID, [node], []))
    yield Edit("column", ast.Call(ast.Attribute(node, "squeeze"), [], []))
    for function in OTHER_FUNCTIONS:
        yield Edit("missing_call", ast.Call(function, [node], []))
    yield Edit("complement", ast.BinOp(ast.Constant(1), ast.Sub(), node))
    for factor in factors(definition):
        yield Edit("missing_factor", ast.parse(f"({ast.unparse(node)}) {factor}", mode="eval").body)
    for part in ast.walk(node):
        if part is not node and isinstance(part, ast.Call | ast.BinOp | ast.Subscript):
            yield Edit("extra_work", part)


def factors(definition: Definition) -> list[str]:
    """Two, each variable, and each argument's length and its entries at the loops' counters."""
    counters = [ast.unparse(loop.target) for loop in loops(definition) if isinstance(loop, ast.For)]
    indices = [", ".join(each) for count in (1, 2) for each in permutations(counters, count)]
    found = ["* 2", "/ 2", *(f"* {name}" for name in local_names(definition))]
    for each in definition.args.args:
        found += [f"/ len({each.arg})", *(f"* {each.arg}[{index}]" for index in indices)]
    return found


def loops(definition: Definition) -> list[ast.For | ast.While]:
    return [node for node in ast.walk(definition) if isinstance(node, ast.For | ast.While)]


def but(node: Any, **fields: Any) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def replaced(node: Any, old: list[ast.AST], new: Any) -> Any:
    """A copy with `new` in each place of `old`. A list of statements is spliced in."""
    if isinstance(node, list):
        parts = [replaced(each, old, new) for each in node]
        return [each for part in parts for each in (part if isinstance(part, list) else [part])]
    if not isinstance(node, ast.AST):
        return node
    if node in old:
        return new
    return but(node, **{name: replaced(value, old, new) for name, value in ast.iter_fields(node)})


def of_statement(node: ast.stmt, definition: Definition) -> Iterator[Edit]:
    if isinstance(node, ast.Assign | ast.AugAssign | ast.If):
        yield Edit("extra_line", ast.Pass())
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return):
        starts = [each.lower for each in ast.walk(node) if isinstance(each, ast.Slice)]
        for start in (None, ast.Constant(1)) if any(starts) else ():
            yield Edit("range", replaced(node, list(filter(None, starts)), start))
    match node:
        case ast.For(body=[*body, last]) | ast.While(body=[*body, last]) if body:
            yield Edit("indentation", [but(node, body=body), last], last.lineno)
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            if any(node in ast.walk(loop) for loop in loops(definition)):
                yield Edit("overwritten", ast.AugAssign(target, ast.Add(), value))
        case ast.AugAssign(op=op):
            for name, other in OPERATORS.get(type(op), []):
                yield Edit(name, but(node, op=other))
        case ast.Expr(value=ast.BinOp(left=ast.Name() as target) as value):
            yield Edit("lost_result", ast.Assign([target], value))


def indenting(node: ast.FunctionDef | ast.For | ast.While) -> Iterator[Edit]:
    """Moves the statement that follows a loop into it."""
    for k, (loop, after) in enumerate(pairwise(node.body)):
        if isinstance(loop, ast.For | ast.While) and not isinstance(after, ast.Return):
            body = [*node.body[:k], but(loop, body=[*loop.body, after]), *node.body[k + 2 :]]
            yield Edit("indentation", but(node, body=body), after.lineno)


def of_call(node: ast.Call, definition: Definition) -> Iterator[Edit]:
    name, arguments = getattr(node.func, "attr", getattr(node.func, "id", "")), node.args
    if isinstance(node.func, ast.Attribute):
        for other in sorted({other for group in CONFUSED if name in group for other in group}):
            yield Edit("function", but(node, func=but(node.func, attr=other)))
    if name in ("exp", "sigmoid", "expit"):
        for function in (SIGMOID, *OTHER_FUNCTIONS):
            yield Edit("function", but(node, func=function))
    if name == "dot" and isinstance(node.func, ast.Attribute) and arguments:
        left, right = [node.func.value, *arguments][-2:]
        yield Edit("product", ast.BinOp(left, ast.Mult(), right))
    if name in REDUCTIONS:
        others = [each for each in node.keywords if each.arg != "axis"]
        keep = ast.keyword("keepdims", ast.Constant(True))
        yield Edit("keepdims", but(node, keywords=[*node.keywords, keep]))
        for axis in (0, 1, None):
            along = ast.keyword("axis", ast.Constant(axis))
            yield Edit("axis", but(node, keywords=[*others, along]))
            yield Edit("axis", but(node, keywords=[*others, along, keep]))
    if name == "range" and arguments:
        yield Edit("range", but(node, args=arguments[-1:]))
        for parameter in definition.args.args:
            length = ast.Call(ast.Name("len"), [ast.Name(parameter.arg)], [])
            yield Edit("range", but(node, args=[length]))
        for shift in (ast.Add(), ast.Sub()):
            stop = ast.BinOp(arguments[-1], shift, ast.Constant(1))
            yield Edit("range", but(node, args=[*arguments[:-1], stop]))
    if name in ("array", "zeros", "zeros_like", "empty_like", "full"):
        as_floats = ast.keyword("dtype", ast.Name("float"))
        yield Edit("whole_numbers", but(node, keywords=[as_floats]))
    if len(arguments) == 2:
        yield Edit("order", but(node, args=arguments[::-1]))
    if arguments:
        yield Edit("extra_call", arguments[0])
    for k, argument in enumerate(arguments):
        negated = [*arguments[:k], ast.UnaryOp(ast.USub(), argument), *arguments[k + 1 :]]
        yield Edit("sign", but(node, args=negated))
    if len(arguments) == 1 and isinstance(inner := arguments[0], ast.BinOp):  # f(a + b)
        yield Edit("brackets", but(inner, left=but(node, args=[inner.left])))
        yield Edit("brackets", but(inner, right=but(node, args=[inner.right])))


def of_operation(node: ast.BinOp) -> Iterator[Edit]:
    left, right = node.left, node.right
    for name, other in OPERATORS.get(type(node.op), []):
        yield Edit(name, but(node, op=other))
    if isinstance(node.op, ast.MatMult | ast.Div | ast.Sub):
        name = "sign" if isinstance(node.op, ast.Sub) else "order"
        yield Edit(name, but(node, left=right, right=left))
    if isinstance(left, ast.BinOp):  # (a * b) + c
        yield Edit("brackets", but(left, right=but(node, left=left.right)))
    if isinstance(right, ast.BinOp):  # a + (b * c)
        yield Edit("brackets", but(right, left=but(node, right=right.left)))
    if isinstance(left, ast.Call) and len(left.args) == 1:  # f(a) + b
        yield Edit("brackets", but(left, args=[but(node, left=left.args[0])]))
    if isinstance(right, ast.Call) and len(right.args) == 1:
        yield Edit("brackets", but(right, args=[but(node, right=right.args[0])]))
    yield Edit("sign", but(node, left=ast.UnaryOp(ast.USub(), left)))
    yield Edit("extra_term", left)
    yield Edit("extra_term", right)


def of_other(node: ast.expr, definition: Definition) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield Edit("sign", operand)
        case ast.Attribute(attr="T", value=value):
            yield Edit("transpose", value)
        case ast.Subscript(value=ast.Attribute(attr="shape"), slice=ast.Constant(value=int(k))):
            yield Edit("axis", but(node, slice=ast.Constant(1 - k)))
        case ast.Compare(ops=[_]):
            for other in (ast.Lt(), ast.LtE(), ast.Gt(), ast.GtE(), ast.Eq(), ast.NotEq()):
                yield Edit("comparison", but(node, ops=[other]))
        case ast.Constant(value=int() | float() as number):
            for nearby in sorted({0, 1, 2, 0.5} - {number}):
                yield Edit("constant", ast.Constant(nearby))
        case ast.Name(id=name) if is_variable(node, definition):
            yield Edit("transpose", ast.Attribute(node, "T"))
            for variable in local_names(definition):
                if variable != name:
                    yield Edit("variable", ast.Name(variable))


def is_variable(node: ast.AST, definition: Definition) -> bool:
    read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    return read and ast.unparse(node) in local_names(definition)


def local_names(definition: Definition) -> list[str]:
    names = (node for node in ast.walk(definition) if isinstance(node, ast.Name))
    stored = [node.id for node in names if isinstance(node.ctx, ast.Store)]
    return list(dict.fromkeys([*(each.arg for each in definition.args.args), *stored]))
