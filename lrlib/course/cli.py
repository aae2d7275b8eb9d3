"""The `lrlib` command. Each subcommand is a module with a `main`, loaded only when asked for."""

import argparse
import io
import sys
from importlib import import_module

from lrlib.locale import LANGUAGES, set_language

COMMANDS = {
    "lessons": ("lrlib.course.copying", "copy out the course"),
    "present": ("lrlib.course.slides", "open a lesson or a lecture plan as slides"),
    "homework": ("lrlib.course.homework", "make and mark homework"),
}


def add_language_option(parser: argparse.ArgumentParser) -> None:
    """With --lang, the command speaks that language from the moment that it is parsed."""

    def speak(code: str) -> str:
        if code in LANGUAGES:  # argparse refuses any other, and lists these
            set_language(code)
        return code

    names = ", ".join(f"{code} for {name}" for code, name in LANGUAGES.items())
    parser.add_argument("--lang", type=speak, choices=LANGUAGES, help=names)


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack some characters
    parser = argparse.ArgumentParser(prog="lrlib", description="A course on logistic regression.")
    add_language_option(parser)
    commands = parser.add_subparsers(required=True)
    for name, (module, purpose) in COMMANDS.items():
        commands.add_parser(name, help=purpose, add_help=False).set_defaults(module=module)
    chosen, rest = parser.parse_known_args(arguments)
    import_module(chosen.module).main([*rest, "--lang", chosen.lang] if chosen.lang else rest)


if __name__ == "__main__":
    main()
