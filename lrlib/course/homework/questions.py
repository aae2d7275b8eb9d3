"""Takes the questions out of a lesson, or out of a lecturer's file, and leaves the answers."""

import ast
import inspect
import re
import runpy
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from unittest.mock import Mock

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.preprocessors import ClearSolutions

from lrlib.course.copying import notebooks_in
from lrlib.course.homework.errors import HomeworkError
from lrlib.course.homework.record import Question
from lrlib.exercises import catalogue, collecting
from lrlib.exercises.checker import Exercise, Function
from lrlib.locale import language, speaking, tr

HEADING = re.compile(r"^#{1,6} .*$", re.MULTILINE)


def lessons() -> dict[str, list[Question]]:
    """By notebook. An exercise that is asked twice belongs to the first that asks it."""
    found, unasked = {}, dict(catalogue())
    for path in notebooks_in(language()):
        if asked := list(from_notebook(path, unasked, public=True)):
            found[path.stem] = asked
        for question in asked:
            del unasked[question.name]
    return found


def lesson_named(name: str, stems: list[str]) -> str:
    """From 4, 04, 04_gradient_ascent or the notebook's path."""
    wanted = Path(name).stem.zfill(2)
    for stem in stems:
        if wanted in (stem, stem.partition("_")[0]):
            return stem
    choices = ", ".join(stem.partition("_")[0] for stem in stems)
    raise HomeworkError(
        tr(
            "No lesson called {name!r} has exercises. Choose from {choices}.",
            name=name,
            choices=choices,
        )
    )


def own_exercises(path: Path) -> dict[str, Exercise]:
    """Runs a lecturer's file or notebook, to see what it declares."""
    try:
        # The file may set another language.
        with speaking(language()), redirect_stdout(StringIO()), collecting() as declared:
            if path.suffix == ".ipynb":
                run_notebook(path)
            else:
                runpy.run_path(str(path))
        return dict(declared)
    except Exception as error:
        raise HomeworkError(
            tr(
                "Running {path} failed. {kind}: {error}",
                path=path,
                kind=type(error).__name__,
                error=error,
            )
        ) from error


def run_notebook(path: Path) -> None:
    """As plain Python, without its magics."""
    namespace = {"__name__": path.stem, "get_ipython": Mock(), "display": Mock()}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            exec(TransformerManager().transform_cell(cell.source), namespace)


def own_questions(path: Path, exercises: Mapping[str, Exercise]) -> list[Question]:
    """Worded by the Markdown above its `check` in a notebook, or else by its `question`."""
    asked = list(from_notebook(path, exercises, public=False)) if path.suffix == ".ipynb" else []
    for name, exercise in exercises.items():
        if name not in [question.name for question in asked]:
            asked.append(blank(exercise, path.stem, ""))
    for question in asked:
        question.text = exercises[question.name].question or question.text
    if not asked:
        raise HomeworkError(tr("{path} declares no exercises.", path=path))
    if unworded := [question.name for question in asked if not question.text]:
        raise HomeworkError(
            tr(
                'In {path}, {name!r} has no wording. Add question="..." to it.',
                path=path,
                name=unworded[0],
            )
        )
    return asked


def blank(exercise: Exercise, section: str, text: str) -> Question:
    variable = re.sub(r"\W|^(?=\d)", "_", exercise.name)
    if isinstance(exercise, Function):
        arguments = ", ".join(inspect.signature(exercise.answer).parameters)
        stub = f"def {variable}({arguments}):\n    return None"
        return Question(exercise.name, section, text, variable, stub)
    return Question(exercise.name, section, text, f"answer_{variable}", f"answer_{variable} = None")


def from_notebook(path: Path, known: Mapping[str, Exercise], public: bool) -> Iterator[Question]:
    """A question's wording runs from the last heading, or the last `check`, down to its own."""
    cells = nbformat.read(path, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    title = re.search(r"^# (.+)", prose, re.MULTILINE)
    section, seen = title[1] if title else path.stem, set()
    text: list[str] = []
    given: list[str] = []
    for cell in cells:
        if cell.cell_type == "markdown":
            *above, below = HEADING.split(cell.source)
            if above:
                heading = HEADING.findall(cell.source)[-1].lstrip("# ")
                # "Exercise: write the update" may be all the wording that there is.
                text = [f"**{heading}**"] if re.search("[:\uff1a]", heading) else []
            text.append(below.strip())
        elif cell.cell_type != "code":
            continue
        elif "handout" in cell.metadata.get("tags", []):
            given.append(cell.source)
        elif names := checked(cell.source):
            for name in names:
                if name in known and name not in seen:
                    seen.add(name)
                    question = blank(known[name], section, standalone(text))
                    question.public, question.given = public, "\n\n".join(given)
                    question.stub = starter(cell.source, question, public)
                    text, given = [], []
                    yield question
            text = []
        elif public:
            text.append(quoted(cell))


def parsed(source: str) -> ast.Module:
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError:
        return ast.parse("")


def checked(source: str) -> list[str]:
    """The names of the exercises that a cell checks."""
    return [
        str(node.args[0].value)
        for node in ast.walk(parsed(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "check"
        if node.args and isinstance(node.args[0], ast.Constant)
    ]


def starter(source: str, question: Question, public: bool) -> str:
    """A lesson's function is a stub already. A lecturer's is secret, unless it marks what is."""
    name = re.escape(question.variable)
    written = re.search(rf"^def {name}\(.*(\n([ \t#)].*)?$)*", source, re.MULTILINE)
    if written and public:
        return written[0].strip()
    if written and "BEGIN SOLUTION" in written[0]:
        cell = new_code_cell(written[0].strip(), metadata={"nbgrader": {"solution": True}})
        try:
            return ClearSolutions().preprocess_cell(cell, {"language": "python"}, 0)[0].source
        except RuntimeError as error:
            raise HomeworkError(
                tr("In the function {name}: {error}.", name=question.variable, error=error)
            ) from None
    return question.stub


def quoted(cell: NotebookNode) -> str:
    """A cell that only prints, with its output, since a question may ask about what it shows."""
    if {output.output_type for output in cell.outputs} != {"stream"}:
        return ""
    printed = "".join(output.text for output in cell.outputs).rstrip()
    return f"```python\n{cell.source}\n```\n\n```text\n{printed}\n```"


def standalone(paragraphs: list[str]) -> str:
    """Without the sentences that offer the solution, or links to files that won't be beside it."""
    text = "\n\n".join(filter(None, paragraphs))
    text = re.sub(r"[^.\n\u3002]*`solution\([^`]*`[^.\n\u3002]*[.\u3002]?", "", text)
    return re.sub(r"!?\[([^]]*)\]\((?!https?:)[^)\s]*\.(ipynb|md|png|gif)[^)]*\)", r"\1", text)
