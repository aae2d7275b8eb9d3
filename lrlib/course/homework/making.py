"""`lrlib homework make`. Run again, it adds new students, and never overwrites a file."""

import secrets
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import nbformat
import numpy as np

from lrlib.course.homework import questions, sample
from lrlib.course.homework.errors import HomeworkError
from lrlib.course.homework.handout import handout
from lrlib.course.homework.marks import COLUMNS
from lrlib.course.homework.record import RECORD, Homework, Student
from lrlib.course.homework.roster import file_stem, folded, read_roster
from lrlib.locale import LANGUAGES, language, set_language, tr, tr_count


def make(
    folder: Path,
    roster: Path,
    lessons: Sequence[str] = (),
    own: Sequence[Path] = (),
    encoding: str = "utf-8",
    lang: str | None = None,
) -> None:
    earlier = Homework.load(folder) if (folder / RECORD).exists() else None
    set_language(lang or (earlier.language if earlier else language()))
    names = read_roster(roster, encoding)
    homework = plan(lessons, own)
    if earlier:
        if [q.name for q in earlier.questions] != [q.name for q in homework.questions]:
            raise HomeworkError(
                tr("{folder} holds other questions already. Choose a new folder.", folder=folder)
            )
        if earlier.language != homework.language:
            raise HomeworkError(
                tr(
                    "{folder} holds homework in {language} already. Choose a new folder.",
                    folder=folder,
                    language=LANGUAGES[earlier.language],
                )
            )
        homework = earlier
    else:
        for path in own:
            copy = folder / "keys" / path.name
            if not copy.exists() or copy.read_bytes() != path.read_bytes():
                write_new(copy, path.read_bytes())
            questions.own_exercises(copy)  # marking runs the copy, so it must need no neighbours
    enrol(homework, names, folder)
    homework.save(folder)
    (folder / "submitted").mkdir(exist_ok=True)
    wanted = [each for each in homework.students if not handout_path(folder, each).exists()]
    for student in wanted:
        notebook = handout(folder.name, homework.questions, student)
        write_new(handout_path(folder, student), nbformat.writes(notebook).encode())

    print(
        tr_count(
            "Wrote {count} handout to {folder}.",
            "Wrote {count} handouts to {folder}.",
            len(wanted),
            folder=folder / "handout",
        )
    )
    if kept := len(homework.students) - len(wanted):
        print(
            tr_count(
                "{count} was there already, and was left as it is.",
                "{count} were there already, and were left as they are.",
                kept,
            )
        )
    for student in wanted:
        if student.stem != student.id:
            print(
                tr(
                    "The handout for the ID {id!r} is {stem}.ipynb.",
                    id=student.id,
                    stem=student.stem,
                )
            )
    print(
        tr(
            "Each has {count} questions. Keep {folder} to yourself.",
            count=len(homework.questions),
            folder=folder / "keys",
        )
    )
    print(tr("Put the files that come back in {folder}.", folder=folder / "submitted"))


def plan(lessons: Sequence[str], own: Sequence[Path]) -> Homework:
    if not lessons and not own:
        raise HomeworkError(tr("Choose some exercises, with --lessons 04 06 or --own FILE."))
    course = questions.lessons()
    stems = sorted({questions.lesson_named(name, list(course)) for name in lessons})
    asked = [question for stem in stems for question in course[stem]]
    for path in own:
        asked += questions.own_questions(path, questions.own_exercises(path))
    asked += sample.questions(stems)
    used = Counter([*COLUMNS, *(name for q in asked for name in {q.name, q.variable})])
    if (clash := used.most_common(1)[0])[1] > 1:
        raise HomeworkError(
            tr("The name {name!r} is in use. Give your exercise another.", name=clash[0])
        )
    return Homework(secrets.randbits(31), stems, [str(path) for path in own], asked, [], language())


def enrol(homework: Homework, names: dict[str, str], folder: Path) -> None:
    """Those who are enrolled keep their samples, though a name may be corrected."""
    enrolled = {student.id: student for student in homework.students}
    taken = {folded(student.stem) for student in homework.students}
    for id, name in names.items():
        if id in enrolled:
            enrolled[id].name = name
            continue
        serial, rng = f"lrlib-{secrets.token_hex(6)}", np.random.default_rng()
        student = Student(id, name, file_stem(id, taken), serial, sample.draw(rng))
        if (path := handout_path(folder, student)).exists():
            raise HomeworkError(
                tr("{path} is in the way, and has no key here. Choose a new folder.", path=path)
            )
        taken.add(folded(student.stem))
        homework.students.append(student)


def handout_path(folder: Path, student: Student) -> Path:
    return folder / "handout" / f"{student.stem}.ipynb"


def write_new(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
