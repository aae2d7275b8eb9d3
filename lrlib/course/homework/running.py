"""Runs one student's code in a process of its own, with its time and memory capped.

The process announces each step: a statement, or an answer. If a step kills it or has to be
stopped, a new process starts again without that step, so the rest of the work still counts.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import cloudpickle
import psutil

import lrlib
from lrlib.course.homework.errors import HomeworkError
from lrlib.locale import tr

WAITING = 6  # CPU time is fair under load, so the clock runs this many times as long
WHOLE = 30  # a student has as long as this many steps, and may be stopped this many times
PATIENCE = 3  # after this many stops, the remaining statements get a fifth of the time each
MAX_REPORT_BYTES = 20 * 10**6
PASSED_ON = ["PATH", "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "WINDIR"]
PASSED_ON += ["LANG", "LC_ALL", "LD_LIBRARY_PATH", "MPLCONFIGDIR"]
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass
class Limits:
    seconds: float
    megabytes: int
    cancelled: Event = field(default_factory=Event)


@dataclass
class Outcome:
    """By step. All but `stopped` and `unfinished` is the student's word."""

    results: dict[str, Any] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    stopped: dict[str, str] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)
    unfinished: bool = True


def run(job: dict[str, Any], limits: Limits) -> Outcome:
    outcome = Outcome()
    deadline = time.monotonic() + WHOLE * WAITING * limits.seconds
    while outcome.unfinished and len(outcome.stopped) < WHOLE and not limits.cancelled.is_set():
        with TemporaryDirectory(prefix="lrlib-", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            so_far = {"stopped": set(outcome.stopped), "done": set(outcome.results)}
            process = start(job | so_far, folder)
            try:
                watch(process, folder, outcome, limits, deadline)
            finally:
                for member in family(process.pid) if process.poll() is None else []:
                    with suppress(psutil.Error):
                        member.kill()
                process.wait()
        if time.monotonic() > deadline:
            break
    return outcome


def start(job: dict[str, Any], folder: Path) -> subprocess.Popen[bytes]:
    """In an empty folder, with none of the lecturer's tokens and paths in its environment."""
    (work := folder / "work").mkdir()
    (folder / "job").write_bytes(cloudpickle.dumps(job))
    env = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    env |= dict.fromkeys(ONE_THREAD, "1") | {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
    env |= dict.fromkeys(("TMPDIR", "TEMP", "IPYTHONDIR"), str(work))
    env |= {"PYTHONPATH": str(Path(lrlib.__file__).parents[1]), "PYTHONUTF8": "1"}
    command = [sys.executable, "-P", "-m", "lrlib.course.homework.worker"]
    with (
        (folder / "job").open("rb") as given,
        (folder / "report").open("wb") as report,
        (folder / "log").open("wb") as log,
    ):
        return subprocess.Popen(command, stdin=given, stdout=report, stderr=log, cwd=work, env=env)


def watch(
    process: subprocess.Popen[bytes], folder: Path, outcome: Outcome, limits: Limits, end: float
) -> None:
    """Returns when the process has finished, died or gone over a limit."""
    step, why, unread, began = "", "", b"", (0.0, 0.0)
    with (folder / "report").open("rb") as report:
        while not why and not limits.cancelled.wait(0.03):
            ended, (cpu, megabytes) = process.poll() is not None, usage(process.pid)
            *lines, unread = (unread + report.read(MAX_REPORT_BYTES)).split(b"\n")
            for message in messages(lines):
                match message:
                    case {"step": str(name), "place": str(place)}:
                        step, began = name, (cpu, time.monotonic())
                        outcome.places[step] = place
                    case {"error": str(error)}:
                        outcome.errors[step] = error
                    case {"result": result}:
                        outcome.results[step] = result
                    case {"finished": True}:
                        outcome.unfinished = False
                        return
            hurried = step.startswith("cell") and len(outcome.stopped) >= PATIENCE
            seconds = limits.seconds / 5 if hurried else limits.seconds
            spent = max(cpu - began[0], (time.monotonic() - began[1]) / WAITING)
            if ended:
                why = tr("It made Python stop or crash.")
            elif megabytes > limits.megabytes or report.tell() >= MAX_REPORT_BYTES:
                why = tr(
                    "It was stopped at the memory limit of {megabytes} MB.",
                    megabytes=limits.megabytes,
                )
            elif (step and spent > seconds) or time.monotonic() > end:
                why = tr("It was stopped at the time limit of {seconds:g} s.", seconds=seconds)
    if why and not step:  # none of the student's code has run
        log = (folder / "log").read_text("utf-8", "replace")[-2000:]
        raise HomeworkError(
            tr("Could not start Python for marking. {why}\n{log}", why=why, log=log)
        )
    if step in outcome.stopped:  # it would be no different next time
        step += f" {len(outcome.stopped)}"
    outcome.stopped[step] = why


def messages(lines: list[bytes]) -> Iterator[Any]:
    for line in lines:
        with suppress(ValueError, RecursionError):
            yield json.loads(line)


def family(pid: int) -> list[psutil.Process]:
    """On Windows, an environment's python.exe only launches the real one."""
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def usage(pid: int) -> tuple[float, float]:
    """Seconds of CPU, and megabytes."""
    seconds = megabytes = 0.0
    for member in family(pid):
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:2])
            megabytes += member.memory_info().rss / 10**6
    return seconds, megabytes
