"""What `make` leaves for `mark`, in FOLDER/keys. None of it goes to the students."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lrlib.course.homework.errors import HomeworkError
from lrlib.locale import tr

RECORD = "keys/homework.json"


@dataclass
class Question:
    name: str  # of the exercise
    section: str
    text: str  # Markdown
    variable: str  # what the student's answer is called in the notebook
    stub: str
    given: str = ""  # code that the question needs
    public: bool = False  # one of the course's, so `check` and `hint` know it anywhere


@dataclass
class Student:
    id: str
    name: str
    stem: str  # of the handout and the page of feedback
    serial: str  # printed in the handout, which is then known under any file name
    sample: dict[str, list[Any]]


@dataclass
class Homework:
    seed: int  # of the fresh inputs
    lessons: list[str]
    own: list[str]  # the lecturer's files, of which keys/ has copies
    questions: list[Question]
    students: list[Student]
    language: str = "en"

    def save(self, folder: Path) -> None:
        save_json(folder / RECORD, asdict(self))

    @classmethod
    def load(cls, folder: Path) -> "Homework":
        if not (saved := load_json(folder / RECORD)):
            raise HomeworkError(
                tr(
                    "{folder} has no {file}. Give the folder that `make` wrote.",
                    folder=folder,
                    file=RECORD,
                )
            )
        saved["questions"] = [Question(**each) for each in saved["questions"]]
        saved["students"] = [Student(**each) for each in saved["students"]]
        return cls(**saved)


def load_json(path: Path) -> dict[str, Any]:
    try:
        return json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise HomeworkError(tr("{path} is damaged: {error}", path=path, error=error)) from None


def save_json(path: Path, content: dict[str, Any]) -> None:
    replace(path, json.dumps(content).encode())


def replace(path: Path, content: bytes) -> None:
    """All at once, so that an interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
