"""`python start.py translate LANGUAGE`: takes in changes to the English, and lists what to do."""

import argparse
from pathlib import Path

from lrlib.course.copying import COURSE, folder_of, notebooks_in
from lrlib.course.rebuild import write
from lrlib.course.translating import font, messages, notebooks
from lrlib.locale import LANGUAGES


def main(arguments: list[str] | None = None, course: Path = COURSE) -> None:
    parser = argparse.ArgumentParser(prog="python start.py translate")
    parser.add_argument("language", choices=[code for code in LANGUAGES if code != "en"])
    parser.add_argument(
        "--accept", nargs="+", default=[], type=Path, metavar="NOTEBOOK",
        help="record that these translated notebooks are up to date",
    )  # fmt: skip
    parser.add_argument(
        "--font", type=Path, metavar="FOLDER",
        help="cut the font again, from the NotoSansCJK-*.ttc files in this folder",
    )  # fmt: skip
    options = parser.parse_args(arguments)
    originals = notebooks_in("en", course)
    accepted = {path.stem for path in options.accept}
    if unknown := accepted - {path.stem for path in originals}:
        parser.error(f"the course has no notebook called {min(unknown)}")

    catalogue = messages.updated(options.language)
    messages.save(catalogue, options.language)
    if options.font:
        font.cut(options.font, messages.file_of(options.language).read_text("utf-8"))
    stale = messages.stale(catalogue)
    (folder := folder_of(options.language, course)).mkdir(exist_ok=True)
    for original in originals:
        notebook = notebooks.in_step(original, options.language)
        if original.stem in accepted:
            notebooks.accept(original, notebook)
        write(notebook, folder / original.name)
        stale += notebooks.stale(original, notebook)
    print("\n".join(stale) or "Everything is up to date.")


if __name__ == "__main__":
    main()
