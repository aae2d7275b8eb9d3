"""The student's process: runs their cells, calls their functions and reports what came out.

It is given inputs and no keys, and gives no marks. So nothing that a student prints or patches
here earns one: only the right numbers do.
"""

import ast
import json
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lrlib.course.homework import fence
from lrlib.course.homework.values import encode
from lrlib.exercises import find
from lrlib.exercises.checker.attempts import attempts
from lrlib.locale import set_language

# What a Chinese keyboard types in place of ASCII.
PLAIN = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
PLAIN |= str.maketrans("\u3000。、【】“”\u2018’−", " .,[]\"\"''-")


class Shell(InteractiveShell):
    """A notebook's Python, in which `%matplotlib`, `%pip` and `!` do nothing."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def system(self, command: str) -> None:
        pass


class Worker:
    def __init__(self, job: dict[str, Any], report: TextIO) -> None:
        self.job, self.report = job, report
        self.shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self.functions: dict[str, Any] = {}

    def say(self, **message: Any) -> None:
        self.report.write(json.dumps(message) + "\n")
        self.report.flush()

    def step(self, name: str, place: str, action: Callable[[], Any]) -> Any:
        if name in self.job["stopped"] or name in self.job["done"]:
            return None
        self.say(step=name, place=place)
        try:
            return action()
        except BaseException as error:  # sys.exit() too
            self.say(error=traceback.format_exception_only(error)[-1].strip()[:300])
            return None

    def run_cell(self, k: int, source: str) -> None:
        """A statement at a time, so that a bad one costs nothing that follows it."""
        lines = source.strip().splitlines() or [""]
        statements = self.step(f"cell {k} all", lines[0][:80], partial(self.parse, k, source))
        names = self.shell.user_ns
        for j, (place, code) in enumerate(statements or []):
            before = {variable: names.get(variable) for variable in self.job["answers"]}
            self.step(f"cell {k} {j}", place, partial(exec, code, names))
            # A later `cost = cost(theta, X, y)` or `from lrlib import *` is not a new answer.
            for variable, old in before.items():
                new = names.get(variable)
                if new is not old and callable(new) and not place.startswith("from "):
                    self.functions[variable] = new

    def parse(self, k: int, source: str) -> list[tuple[str, Any]]:
        """Code that is refused as it stands is tried with its full-width signs made plain."""
        try:
            ast.parse(python := self.shell.transform_cell(source))
        except SyntaxError:
            python = self.shell.transform_cell(source.translate(PLAIN))
        file, lines = self.shell.compile.cache(python, k), python.split("\n")
        return [
            (lines[node.lineno - 1][:80], compile(ast.Module([node], []), file, "exec"))
            for node in ast.parse(python, file).body
        ]

    def answer(self, variable: str, cases: list[tuple[Any, ...]] | None) -> None:
        if variable not in self.shell.user_ns:
            return
        given = self.shell.user_ns[variable]
        if cases is None or not callable(given):
            self.say(result={"value": encode(given)})
            return
        tried = attempts(given, cases, probing=False)
        self.say(result={"tried": [encode(vars(each)) for each in tried]})
        if tried[-1].endless:
            self.job["stopped"].add(f"answer {variable}")

    def explain(self, name: str, variable: str) -> None:
        """Some diagnoses need the function itself. These are only words, and never a mark."""
        told = find(name).mark(self.shell.user_ns.get(variable), self.job["seed"])
        if told.kind == "wrong":
            self.say(result=[told.words, told.listing, told.diagnosis])

    def run(self) -> None:
        fence.put_up(self.job["private"])
        for k, source in enumerate(self.job["cells"]):
            self.run_cell(k, source)
        self.shell.user_ns.update(self.functions)
        set_language(self.job["language"])  # their cells may have set another
        for variable, cases in self.job["answers"].items():
            self.step(f"answer {variable}", "", partial(self.answer, variable, cases))
        for name, variable in self.job["explain"].items():
            if f"answer {variable}" not in self.job["stopped"]:
                self.step(f"words {variable}", "", partial(self.explain, name, variable))
        self.say(finished=True)


if __name__ == "__main__":
    with open(os.dup(1), "w", encoding="utf-8") as channel, open(os.devnull, "wb") as nowhere:
        worker = Worker(pickle.load(sys.stdin.buffer), channel)
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
        worker.run()
