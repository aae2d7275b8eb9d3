"""A page of feedback for each student, and a report on the class for the lecturer."""

from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from lrlib.common.text import sentences
from lrlib.course.homework.judging import Result
from lrlib.course.homework.marks import number
from lrlib.course.homework.record import Question, replace
from lrlib.course.homework.sheets import Row
from lrlib.locale import language, tr, translatable

TEMPLATES = Environment(loader=PackageLoader("lrlib.course.homework"), autoescape=True)
# The sheet keeps a status in English, for formulas to read. These are the words for it elsewhere.
STATUSES = {
    "marked": translatable("marked"),
    "errors": translatable("errors"),
    "stopped": translatable("stopped"),
    "unreadable": translatable("unreadable"),
    "missing": translatable("not handed in"),
    "unmatched": translatable("unmatched"),
}
TEMPLATES.globals.update(tr=tr, language=language, STATUSES=STATUSES)


class Commonest(NamedTuple):
    students: int
    question: str
    words: str


def commonest(results: dict[str, Result]) -> list[Commonest]:
    alike: dict[tuple[str, str], list[str]] = {}
    for result in results.values():
        for name, verdict in result.verdicts.items():
            if verdict.kind == "wrong" and verdict.diagnosis not in ("", "unknown"):
                alike.setdefault((name, verdict.diagnosis), []).append(verdict.words)
    found = [Commonest(len(told), name, told[0]) for (name, _), told in alike.items()]
    return sorted(found, key=lambda mistake: -mistake.students)[:15]


def summary(rows: list[Row], results: dict[str, Result]) -> str:
    marked = [row for row in rows if row["id"] and results[row["id"]].verdicts]
    words = tr("Marked {marked} of {count} students.", marked=len(marked), count=len(results))
    if totals := [total for row in marked if (total := number(row["total"])) >= 0]:
        middle = tr(
            "Their median is {median:g} out of {out_of}.",
            median=median(totals),
            out_of=marked[0]["out_of"],
        )
        return sentences(words, middle)
    return words


def write_pages(
    folder: Path, questions: list[Question], rows: list[Row], results: dict[str, Result]
) -> None:
    def write(path: Path, template: str, **values: Any) -> None:
        page = TEMPLATES.get_template(template).render(title=folder.name, **values)
        replace(path, page.encode(errors="replace"))

    tallies: dict[str, Counter[str]] = {question.name: Counter() for question in questions}
    for row in (row for row in rows if row["id"]):
        result, page = results[row["id"]], folder / "feedback" / row["feedback"]
        write(page, "feedback.html", row=row, result=result, questions=questions)
        for name, verdict in result.verdicts.items():
            tallies[name][verdict.kind] += 1
    overview = {"summary": summary(rows, results), "mistakes": commonest(results)}
    write(folder / "report.html", "report.html", rows=rows, tallies=tallies, **overview)
