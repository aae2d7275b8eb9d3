"""Each layer imports only those below it."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from tests.lessons import ROOT

# From the bottom up. The parts of one layer do not import each other.
LAYERS = [
    {"locale"},
    {"common"},
    {"logistic", "scaling", "features"},
    {"categorical"},
    {"objectives"},
    {"trace"},
    {"solvers", "data", "fitting", "distributed"},
    {"estimator"},
    {""},  # lrlib itself
    {"labs", "exercises"},
    {"course"},
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
TEACHING = {"lrlib.labs", "lrlib.exercises", "lrlib.course"}
DRAWING = {"matplotlib", "ipywidgets", "anywidget", "IPython"}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "lrlib").rglob("*.py")
}


def imported(path):
    """Every module that the file imports, even inside a function or only for its types."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import, which this test cannot follow"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


IMPORTS = {module: set(imported(path)) for module, path in FILES.items()}
LINKS = [(module, used) for module in FILES for used in sorted(IMPORTS[module]) if used in FILES]


def part(module):
    return [*module.split("."), ""][1]


def within(module, package):
    return f"{module}.".startswith(f"{package}.")


def test_no_layer_imports_one_above_or_beside_it():
    crossing = [(module, used) for module, used in LINKS if part(module) != part(used)]
    assert not [(a, b) for a, b in crossing if HEIGHT[part(a)] <= HEIGHT[part(b)]]


def test_no_modules_import_each_other():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) >= len(FILES)


def test_nothing_reaches_into_fitting():
    inner = [(module, used) for module, used in LINKS if used.startswith("lrlib.fitting.")]
    assert inner and not [link for link in inner if part(link[0]) != "fitting"]


def test_the_engine_and_the_checker_know_no_lesson():
    for base in ("lrlib.labs.engine", "lrlib.exercises.checker"):
        used = {used for module, used in LINKS if within(module, base)}
        lessons = {name for name in used if part(name) == part(base) and not within(name, base)}
        assert used and not lessons


def test_the_core_draws_nothing():
    core = [module for module in FILES if HEIGHT[part(module)] <= HEIGHT[""]]
    assert not DRAWING & {used.split(".")[0] for module in core for used in IMPORTS[module]}


def test_importing_lrlib_loads_nothing_heavy():
    script = "import sys, lrlib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not (TEACHING | DRAWING | {"scipy", "pandas", "sklearn", "dask"}) & set(loaded)
