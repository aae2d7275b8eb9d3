"""Gives the marks, in the lecturer's process, from what a student's process reported."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lrlib.course.homework import handout, sample
from lrlib.course.homework.errors import HomeworkError
from lrlib.course.homework.questions import own_exercises
from lrlib.course.homework.record import Homework, Question, Student
from lrlib.course.homework.running import Outcome
from lrlib.course.homework.submissions import Submission
from lrlib.course.homework.values import decode
from lrlib.exercises import find
from lrlib.exercises.checker import Attempt, Exercise, Feedback, Function
from lrlib.locale import language, tr

PRIVATE = ["keys", "handout", "submitted", "feedback", "earlier", "marks.csv", "report.html"]
MAX_LETTERS = 3000


@dataclass
class Verdict:
    kind: str
    words: str
    listing: str = ""
    diagnosis: str = ""
    broke: bool = False  # it raised an error, or had to be stopped
    answer: str = ""  # the student's cell

    def mark(self) -> str:
        return "1" if self.kind == "right" else "0"

    def feedback(self) -> Feedback:
        return Feedback(self.kind, self.words, self.listing)


@dataclass
class Result:
    status: str
    file: str
    notes: list[str]
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Result":
        verdicts = {name: Verdict(**verdict) for name, verdict in saved["verdicts"].items()}
        return cls(saved["status"], saved["file"], list(saved["notes"]), verdicts)


class Judge:
    """The whole class meets the same fresh inputs, and meets them again at each marking."""

    def __init__(self, homework: Homework, folder: Path) -> None:
        self.homework = homework
        self.private = [(folder / name).resolve() for name in PRIVATE]
        self.private += [Path(path) for path in homework.own]
        own: dict[str, Exercise] = {}
        for path in homework.own:
            own |= own_exercises(folder / "keys" / Path(path).name)
        self.keys: dict[str, Exercise] = {}
        for question in homework.questions:
            if question.public or question.name in own:
                key = find(question.name) if question.public else own[question.name]
                self.keys[question.name] = key.for_marking(homework.seed)
            elif question.name not in sample.ASKED:
                raise HomeworkError(
                    tr(
                        "No file in {folder} declares {name!r}.",
                        folder=folder / "keys",
                        name=question.name,
                    )
                )

    def cells(self, student: Student, found: Submission) -> list[tuple[str, str]]:
        """Each one's label and source. Ours come first, in case the student has removed them."""
        ours = [handout.setup(self.homework.questions), handout.data(student)]
        theirs = [cell for cell in found.cells if not handout.is_ours(cell)]
        return [("", source) for source in ours] + [
            (cell.metadata.nbgrader.grade_id, cell.source) for cell in theirs
        ]

    def job(self, student: Student, found: Submission) -> dict[str, Any]:
        questions = self.homework.questions
        cases = {q.variable: inputs(self.keys.get(q.name)) for q in questions}
        return {
            "cells": [source for _, source in self.cells(student, found)],
            "answers": cases,
            "explain": {q.name: q.variable for q in questions if q.public and cases[q.variable]},
            "language": language(),
            "seed": self.homework.seed,
            "private": self.private,
        }

    def result(self, student: Student, found: Submission, outcome: Outcome) -> Result:
        personal = {name: key.for_marking(0) for name, key in sample.keys(student.sample).items()}
        keys, cells, verdicts = personal | self.keys, self.cells(student, found), {}
        faults = outcome.errors | outcome.stopped
        notes = [
            tr(
                "The code at “{place}” failed. {why}.",
                place=outcome.places[step],
                why=why.rstrip(".。"),
            )[:500]
            for step, why in faults.items()
            if step.startswith("cell") and step in outcome.places
        ][:5]
        for question in self.homework.questions:
            verdict = judge(question, keys[question.name], outcome)
            for k, (label, source) in enumerate(cells):
                if label == handout.ANSWER + question.variable:
                    broken = [why for step, why in faults.items() if step.startswith(f"cell {k} ")]
                    if broken and verdict.kind == "untried":
                        verdict = Verdict("wrong", tr("The cell did not run."), broken[0], "cell")
                    verdict.answer = source[:MAX_LETTERS]
            verdicts[question.name] = verdict
            if verdict.broke:
                notes.append(tr("{question}: {words}", question=question.name, words=verdict.words))
        if outcome.unfinished:
            notes.append(tr("Marking gave up on this notebook, which took too long as a whole."))
        stopped = outcome.stopped or "endless_loop" in [v.diagnosis for v in verdicts.values()]
        status = "stopped" if stopped else "errors" if notes else "marked"
        return Result(status, found.file, notes, verdicts)


def judge(question: Question, key: Exercise, outcome: Outcome) -> Verdict:
    step = f"answer {question.variable}"
    if why := outcome.stopped.get(step):
        return Verdict("wrong", why, diagnosis=why, broke=True)
    if why := outcome.errors.get(step):
        return Verdict("wrong", tr("Your function raised an error."), why, "crash", broke=True)
    if step not in outcome.results:
        return Verdict(
            "untried", tr("Running the notebook made no `{variable}`.", variable=question.variable)
        )
    try:
        sent = outcome.results[step]
        tried = [Attempt(**decode(each)) for each in sent.get("tried", [])]
        if tried and isinstance(key, Function) and len(tried) == len(inputs(key) or []):
            told = key.judge_attempts(tried)
        else:
            told = key.check(decode(sent["value"]))
    except Exception as error:  # a student's process can send anything
        return Verdict(
            "wrong", tr("This answer could not be judged."), repr(error)[:300], broke=True
        )
    if told.kind != "wrong":
        return Verdict(told.kind, told.words if told.passed else tr("No answer was given."))
    words, listing, diagnosis = told.words, told.listing, told.diagnosis
    match outcome.results.get(f"words {question.variable}"):
        case [str(), str(), str()] as fuller:
            words, listing, diagnosis = fuller
    broke = any(each.error for each in tried)
    return Verdict("wrong", words[:MAX_LETTERS], listing[:MAX_LETTERS], diagnosis, broke)


def inputs(key: Exercise | None) -> list[tuple[Any, ...]] | None:
    return [*key.cases, *key.extremes] if isinstance(key, Function) else None
