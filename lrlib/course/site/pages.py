"""The pages to read, made by Sphinx. They need no network, and link to the live lessons."""

import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64decode
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import urlencode

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lrlib import exercises
from lrlib.course.copying import home, notebooks_in
from lrlib.course.site import theme
from lrlib.course.site.sources import (
    ROOT,
    STATIC,
    front_page,
    languages,
    read,
    script,
    top,
)
from lrlib.exercises import Feedback
from lrlib.locale import LANGUAGES, language, speaking, tr

MANUAL = [
    *sorted(path.relative_to(ROOT) for path in ROOT.glob("docs/*.md")),
    Path("CONTRIBUTING.md"),
    Path("CHANGELOG.md"),
    Path("lrlib/data/files/README.md"),
]


def raw(html: str) -> str:
    return f"````{{raw}} html\n{html}\n````"


def fold_outs(name: str) -> str:
    exercise = exercises.catalogue()[name]
    hints = enumerate(exercise.hints, 1)
    folds = {tr("Hint {k}", k=k): Feedback("hint", tr(hint)) for k, hint in hints}
    folds[tr("Solution")] = exercise.worked()
    html = "\n".join(
        f'<details class="lrlib"><summary>{title}</summary>{feedback._repr_html_()}</details>'
        for title, feedback in folds.items()
    )
    return raw(html)


def page_of(lesson: Path) -> Path:
    """A lesson has the same place among the pages of every language."""
    return Path("notebooks", lesson.name)


def live_link(page: Path, lesson: Path, **place: str) -> str:
    query = urlencode({"path": lesson.as_posix(), **place}, safe="/")
    return escape(f"{top(home(language()) / page)}live/lab/index.html?{query}")


def still(output: NotebookNode, source: Path, link: str, page: Path) -> str:
    """A picture, or its animation if it has one, as a link to its place in the live lesson."""
    details, stills = output.metadata.get("image/png", {}), source / "static/stills"
    lab = output.metadata.get("lrlib", {}).get("lab")
    animation = source / "figures" / home(language()) / f"{lab}.gif"
    if animation.exists():
        name, picture = animation.name, animation.read_bytes()
    else:
        picture = b64decode(output.data["image/png"])
        name = f"{sha256(picture).hexdigest()[:16]}.png"
    (stills / name).write_bytes(picture)
    alt = escape(details.get("alt", tr("The figure that the code above draws.")))
    width = f' width="{details["width"]}"' if "width" in details else ""
    image = f'<img src="{top(page)}_static/stills/{name}" alt="{alt}"{width}>'
    words = tr("Open this live")
    return f'<a class="lrlib-still" href="{link}">{image}<span>▶ {words}</span></a>'


def for_reading(course: Path, lesson: Path, source: Path) -> NotebookNode:
    """A notebook with what stands in for a kernel: links, animations, hints and solutions."""
    notebook, page = nbformat.read(course / lesson, as_version=4), page_of(lesson)
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type != "code":
            continue
        for output in list(cell.outputs):
            data = output.get("data", {})
            if "image/png" in data:
                link = live_link(page, lesson, cell=cell.id)
                output.data = {"text/html": still(output, source, link, page)}
            elif data.get("text/plain", "").startswith("○"):
                cell.outputs.remove(output)
        if asked := re.search(r'check\(\s*"(\w+)"', cell.source):
            cells.append(new_markdown_cell(fold_outs(asked[1])))
    words = tr("Run this page in your browser")
    cells[0].source = with_button(cells[0].source, live_link(page, lesson), words)
    notebook.cells = cells
    notebook.metadata.language_info.pygments_lexer = "python"
    return notebook


def with_button(markdown: str, link: str, words: str) -> str:
    title, _, rest = markdown.partition("\n")
    button = raw(f'<p><a class="lrlib-run" href="{link}">▶ {words}</a></p>')
    return f"{title}\n\n{button}\n{rest}"


def contents(caption: str, pages: list[Path]) -> str:
    names = "\n".join(page.with_suffix("").as_posix() for page in pages)
    return f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{names}\n```\n"


def search_script(texts: dict[Path, str]) -> str:
    """Sphinx's index knows which pages have a word, but not how often."""
    counts = {
        page.with_suffix("").as_posix(): Counter(re.findall(r"\w{3,}|[^\W!-~]+", text.lower()))
        for page, text in texts.items()
    }
    constants = {"WORD_COUNTS": counts, "FORMULA": tr("[formula]")}
    return script(constants, "search.js")


def relinked(markdown: str, page: Path, course: Path) -> str:
    """Links to the front pages and to translated lessons, whose places differ in the site."""
    places = {front_page(code): home(code) / "index.html" for code in LANGUAGES}
    for code in set(LANGUAGES) - {"en"}:
        for path in notebooks_in(code, course):
            places[path.relative_to(course)] = home(code) / page_of(path).with_suffix(".html")
    for path, place in places.items():
        link = top(home(language()) / page) + place.as_posix()
        target = re.escape(top(page) + path.as_posix())
        markdown = re.sub(rf"\[([^][]+)\]\({target}\)", rf'<a href="{link}">\1</a>', markdown)
    return markdown


def write_sources(course: Path, source: Path) -> None:
    """Sphinx's input for the current language. Every edition has the English manual."""
    lessons = [path.relative_to(course) for path in notebooks_in(language(), course)]
    index, pages = Path("index.md"), list(map(page_of, lessons))
    originals = {page: page for page in MANUAL} | {index: front_page(language())}
    files = {page: relinked(read(ROOT / path), page, course) for page, path in originals.items()}
    start = live_link(index, lessons[0])
    files[index] = with_button(files[index], start, tr("Start the course in your browser"))
    files[index] += contents(tr("The course"), pages) + contents(tr("Manual"), MANUAL)
    texts = dict(files)
    shutil.copytree(course / "figures", source / "figures")
    (source / "static/stills").mkdir(parents=True)
    for page, lesson in zip(pages, lessons, strict=True):
        notebook = for_reading(course, lesson, source)
        files[page] = nbformat.writes(notebook)
        texts[page] = "\n".join(cell.source for cell in notebook.cells)
    files[Path("conf.py")] = theme.conf()
    files[Path("static/pages.css")] = read(STATIC / "pages.css")
    files[Path("static/search.js")] = search_script(texts)
    for name, text in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text, encoding="utf-8")


def sphinx(source: Path) -> int:
    """In a process of its own, since Sphinx keeps the first language that it is given."""
    command = [sys.executable, "-m", "sphinx", "--fail-on-warning", "--quiet"]
    return subprocess.call([*command, "--doctree-dir", "_doctrees", ".", "_built"], cwd=source)


def build(course: Path, output: Path) -> int:
    """Sphinx's exit code, with warnings as errors."""
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        sources = {code: Path(scratch, code) for code in languages(course)}
        for code, source in sources.items():
            with speaking(code):
                write_sources(course, source)
        if failed := max(pool.map(sphinx, sources.values()), key=abs):
            return failed
        built = {code: source / "_built" for code, source in sources.items()}
        editions = {
            code: {page.relative_to(folder) for page in folder.rglob("*.html")}
            for code, folder in built.items()
        }
        for code, folder in built.items():
            with speaking(code):
                theme.finish(folder, editions, {page.with_suffix(".html") for page in MANUAL})
            shutil.move(folder, output / home(code))  # English, at the top, comes first
    return 0
