"""`lrlib homework mark`: from the files that came back to the sheet and the pages."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from lrlib.common.text import sentences
from lrlib.course.homework import pages
from lrlib.course.homework.judging import Judge, Result
from lrlib.course.homework.marks import read_marks, write_marks
from lrlib.course.homework.record import Homework, Student, load_json, save_json
from lrlib.course.homework.running import Limits, run
from lrlib.course.homework.sheets import Row
from lrlib.course.homework.submissions import Submission, choose, collect, owner
from lrlib.locale import set_language, tr, translatable

RESULTS = "keys/results.json"
UNMATCHED = translatable(
    "It is not clear whose this is. Rename it as their handout is named, and mark again."
)


def mark(
    folder: Path,
    seconds: float = 10,
    megabytes: int = 1000,
    jobs: int = 1,
    encoding: str = "utf-8",
    lang: str | None = None,
) -> None:
    homework = Homework.load(folder)
    set_language(lang or homework.language)
    read_marks(folder, encoding)  # a sheet that can't be read should be known of before the wait
    earlier = load_json(folder / RESULTS)
    files: dict[str, list[Submission]] = defaultdict(list)
    for found in collect(folder / "submitted", encoding):
        student = owner(found, homework.students)
        files[student.id if student else ""].append(found)
    chosen = {s.id: choose(files[s.id], s) for s in homework.students if s.id in files}
    results = run_class(Judge(homework, folder), chosen, Limits(seconds, megabytes), jobs)

    for student in homework.students:
        if student.id in chosen:
            found = chosen[student.id]
            result = results.setdefault(student.id, Result("unreadable", found.file, [found.fault]))
            result.notes += doubts(student, found, files[student.id], homework.students)
            earlier[student.id] = asdict(result)
        elif student.id in earlier:
            results[student.id] = Result.from_json(earlier[student.id])
            results[student.id].notes.append(
                tr("The file has gone, so its earlier marks are kept.")
            )
        else:
            results[student.id] = Result("missing", "", [tr("Nothing was handed in.")])
    save_json(folder / RESULTS, earlier)

    names = [question.name for question in homework.questions]
    rows = [row_of(student, results[student.id], names) for student in homework.students]
    for found in files[""]:
        about = {"status": "unmatched", "reason": sentences(found.fault, tr(UNMATCHED))}
        rows.append(dict.fromkeys(rows[0], "") | about | {"file": found.file})
    sheet = write_marks(folder, rows, names, encoding)
    results = {student.id: results[student.id] for student in homework.students}
    pages.write_pages(folder, homework.questions, rows, results)
    tell(rows, results, sheet)


def run_class(
    judge: Judge, chosen: dict[str, Submission], limits: Limits, jobs: int
) -> dict[str, Result]:
    """The threads only watch processes. The checker takes over stdout, so it stays in this one."""
    results = {}
    with ThreadPoolExecutor(jobs) as pool:
        try:
            running = {
                pool.submit(run, judge.job(student, chosen[student.id]), limits): student
                for student in judge.homework.students
                if student.id in chosen and not chosen[student.id].fault
            }
            for done in tqdm(
                as_completed(running), tr("Marking"), len(running), unit=tr("student")
            ):
                student = running.pop(done)
                results[student.id] = judge.result(student, chosen[student.id], done.result())
        finally:
            limits.cancelled.set()
    return results


def doubts(
    student: Student, found: Submission, files: list[Submission], students: list[Student]
) -> list[str]:
    notes = []
    if len(files) > 1:
        notes.append(
            tr(
                "There are {count} files, and {file} is the one that was marked.",
                count=len(files),
                file=found.file,
            )
        )
    elif Path(found.file).name != f"{student.stem}.ipynb":
        notes.append(tr("The file was renamed to {file}.", file=found.file))
    if not found.begun():
        notes.append(tr("No answer was changed. Perhaps the file was handed in without saving."))
    if found.serial and found.serial != student.serial:
        if found.serial in [other.serial for other in students]:
            notes.append(
                tr("This is a copy of another student's handout, so its sample is theirs.")
            )
        else:
            notes.append(tr("This handout belongs to another homework."))
    return notes


def row_of(student: Student, result: Result, names: list[str]) -> Row:
    marks = {name: result.verdicts[name].mark() if result.verdicts else "0" for name in names}
    return {
        "id": student.id,
        "name": student.name,
        "total": "",
        "out_of": str(len(names)),
        **marks,
        "status": result.status,
        "reason": sentences(*result.notes),
        "file": result.file,
        "feedback": f"{student.stem}.html",
    }


def tell(rows: list[Row], results: dict[str, Result], sheet: Path) -> None:
    print(pages.summary(rows, results))
    statuses = [row["status"] for row in rows]
    for status in sorted(set(statuses) - {"marked"}):
        print(f"  {tr(pages.STATUSES[status])}: {statuses.count(status)}")
    if mistakes := pages.commonest(results)[:5]:
        print(tr("The commonest mistakes:"))
    for students, question, words in mistakes:
        print(f"{students:5}  {question}: {''.join(filter(str.isprintable, words))}")
    if sheet.name != "marks.csv":
        print(tr("marks.csv is open in another program. Close it and mark again to update it."))
    print(tr("Marks:    {path}", path=sheet))
    print(tr("Feedback: {path}", path=sheet.parent / "feedback"))
    print(tr("Report:   {path}", path=sheet.parent / "report.html"))
