"""Tells the course from a learner's work, which lies in the same folder and is never published."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from lrlib.course.copying import notebooks_in
from lrlib.locale import LANGUAGES

ROOT = Path(__file__).parents[3]
STATIC = Path(__file__).parent / "static"
FOLDERS = ("notebooks", "figures")


def notebooks(folder: Path) -> list[Path]:
    """Relative paths: the English edition in order, then each translation."""
    return [path.relative_to(folder) for code in LANGUAGES for path in notebooks_in(code, folder)]


def languages(course: Path) -> list[str]:
    return [code for code in LANGUAGES if notebooks_in(code, course)]


def front_page(code: str) -> Path:
    return Path("README.md" if code == "en" else f"README.{code}.md")


def top(page: Path) -> str:
    return "../" * (len(page.parts) - 1)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def script(constants: Mapping[str, object], *files: str) -> str:
    """These scripts of ours, after the constants that they use."""
    lines = (f"const {k} = {json.dumps(v, ensure_ascii=False)};\n" for k, v in constants.items())
    return "".join([*lines, *(read(STATIC / name) for name in files)])


def is_rebuilt(path: Path) -> bool:
    """A rebuild names the language and no more. Jupyter's own saves add the kernel's details."""
    try:
        return json.loads(read(path))["metadata"]["language_info"] == {"name": "python"}
    except (ValueError, KeyError):
        return False


def export_commit(root: Path, course: Path) -> None:
    try:
        archive = subprocess.check_output(
            ["git", "archive", "--format=zip", "HEAD", *FOLDERS], cwd=root
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The site shows the committed lessons, and git could not read them: {error}")
    ZipFile(BytesIO(archive)).extractall(course)


def gather(root: Path, course: Path, uncommitted: bool = False) -> None:
    """Copy out the notebooks that were rebuilt and, in a clone, committed. Name all others."""
    if uncommitted or not (root / ".git").exists():
        shutil.copytree(root / "figures", course / "figures")
        for path in notebooks(root):
            (course / path).parent.mkdir(exist_ok=True)
            shutil.copyfile(root / path, course / path)
    else:
        export_commit(root, course)
    listed = "".join(map(read, root.glob("README*.md")))
    for path in notebooks(course):
        if not is_rebuilt(course / path):
            if f"({path.as_posix()})" in listed:
                sys.exit(
                    f"Nothing was published: {path} was saved from Jupyter, and may hold your own "
                    "work. Move it away and restore the original. Or, if everyone should see your "
                    f"changes, run `python start.py figures {path}` and commit it."
                )
            (course / path).unlink()
    for path in notebooks(root):
        if not (course / path).exists():
            print(f"Left out, as it is not part of the course: {path}")
        elif (course / path).read_bytes() != (root / path).read_bytes():
            print(f"Published as it was committed, without your changes: {path}")
