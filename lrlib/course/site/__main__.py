"""python -m lrlib.course.site [FOLDER] [--pyodide FOLDER]: builds the website."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from lrlib.course.site import live, pages
from lrlib.course.site.sources import ROOT, gather
from lrlib.locale import LANGUAGES


def publish(built: Path, output: Path) -> None:
    """Replace an earlier build, whose pages may show what is no longer meant to be public."""
    if (output / ".buildinfo").exists():
        translations = [code for code in LANGUAGES if (output / code / ".buildinfo").exists()]
        for folder in ("live", "_images", "_static/stills", *translations):
            shutil.rmtree(output / folder, ignore_errors=True)
        for page in output.glob("notebooks/**/*.html"):
            page.unlink()
    shutil.copytree(built, output, dirs_exist_ok=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="start.py site", description="Build the website.")
    parser.add_argument("output", nargs="?", type=Path, default=ROOT / "site", metavar="FOLDER")
    parser.add_argument(
        "--pyodide", type=live.distribution, metavar="FOLDER",
        help="serve this unpacked Pyodide distribution from the site itself",
    )  # fmt: skip
    parser.add_argument(
        "--uncommitted", action="store_true", help="also publish rebuilt, uncommitted notebooks"
    )
    chosen = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as scratch:
        course, built = Path(scratch, "course"), Path(scratch, "site")
        gather(ROOT, course, chosen.uncommitted)
        if failed := pages.build(course, built):
            sys.exit(failed)
        live.build(course, built / "live", chosen.pyodide)
        (built / ".nojekyll").touch()  # or GitHub Pages would drop _static from a branch
        publish(built, chosen.output)
    print(f"To read, open {chosen.output / 'index.html'}. The live lessons need a web server:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{chosen.output}"')


if __name__ == "__main__":
    main()
