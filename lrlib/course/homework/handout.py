"""A student's notebook, in nbgrader's format. It needs only lrlib to run."""

import re
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.nbgraderformat import SCHEMA_VERSION
from nbgrader.preprocessors import ComputeChecksums, LockCells

from lrlib.course.homework import sample
from lrlib.course.homework.record import Question, Student
from lrlib.locale import language, tr, translatable

ANSWER, TEST, SAMPLE = "lrlib-answer-", "lrlib-test-", "lrlib-sample"  # cells' labels
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RULES = translatable("""\
Put each answer in place of `None`, with quotes round a letter, and keep the names as they are. \
Add cells if you need them. \
Each question is worth one mark. Before you hand this file in, restart the kernel, run all the \
cells and save.

- The notation is that of the lessons, so keep them at hand. A function may be followed by a \
`check`, which tells you how it is doing. Other answers are judged after you hand them in.
- Your functions are marked on new inputs. One that calls the library's own version of itself \
earns nothing.
- You may call the library for the parts: `lrlib.sigmoid` inside a cost, for example.""")


def setup(questions: list[Question]) -> str:
    asked = "sigmoid" in [question.variable for question in questions]
    helper = "" if asked else "from lrlib import sigmoid\n"
    code = f"import numpy as np\n\nimport lrlib\n{helper}from lrlib.exercises import check, hint"
    return code if language() == "en" else f'{code}\n\nlrlib.set_language("{language()}")'


def data(student: Student) -> str:
    return f"# {tr('Handout {serial}', serial=student.serial)}\n{sample.as_code(student.sample)}"


def handout(title: str, questions: list[Question], student: Student) -> NotebookNode:
    who = f"{as_text(student.name)} · {as_text(student.id)}"
    heading = tr("Homework: {title}", title=as_text(title))
    cells = [
        new_markdown_cell(f"# {heading}\n\n{who}\n\n{tr(RULES)}\n\n<!-- {student.serial} -->"),
        new_code_cell(setup(questions)),
    ]
    for section, group in groupby(questions, lambda question: question.section):
        cells.append(new_markdown_cell(f"## {section}"))
        if section == questions[-1].section:  # those on the sample come last
            cells[-1].source += f"\n\n{tr(sample.INTRODUCTION, rows=sample.ROWS)}"
            cells.append(labelled(data(student), SAMPLE, locked=True))
        for question in group:
            cells += cells_of(question)
    for k, cell in enumerate(cells):
        cell.id = f"cell-{k}"
    metadata = {"kernelspec": KERNEL, "lrlib": {"language": language()}}
    notebook = new_notebook(cells=cells, metadata=metadata)
    for step in (LockCells(), ComputeChecksums()):
        notebook, _ = step.preprocess(notebook, {})
    return notebook


def cells_of(question: Question) -> list[NotebookNode]:
    cells = [new_markdown_cell(question.text)] if question.text else []
    if question.given:
        cells.append(new_code_cell(question.given))
    cells.append(labelled(question.stub, ANSWER + question.variable, solution=True))
    if question.public and question.stub.startswith("def "):
        test = f'check("{question.name}", {question.variable})'
        cells.append(labelled(test, TEST + question.variable, locked=True))
    return cells


def labelled(
    source: str, name: str, *, solution: bool = False, locked: bool = False
) -> NotebookNode:
    labels = {"schema_version": SCHEMA_VERSION, "grade_id": name, "grade": False}
    return new_code_cell(
        source, metadata={"nbgrader": labels | {"solution": solution, "locked": locked}}
    )


def is_ours(cell: NotebookNode) -> bool:
    """A test or the sample. Marking runs neither as it was handed in."""
    return cell.metadata.nbgrader.grade_id.startswith((TEST, SAMPLE))


def as_text(text: str) -> str:
    """Neither Markdown, HTML nor mathematics."""
    plain = re.sub(r"[^\w ]|_", lambda found: f"&#{ord(found[0])};", text)
    return plain if plain == text else f'<span class="tex2jax_ignore mathjax_ignore">{plain}</span>'
