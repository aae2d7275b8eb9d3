"""Each Chinese notebook against its English: the same cells, code, mathematics and numbers."""

import ast
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from lrlib.course.saving import WIDGET
from lrlib.course.translating import notebooks
from lrlib.labs import catalogue
from lrlib.locale import tr
from tests.lessons import CHINESE, NOTEBOOKS, ROOT, labs_shown

pytestmark = pytest.mark.parametrize("name", NOTEBOOKS)
HAN = re.compile("[\u4e00-\u9fff，：；（）。]")
MATHS = re.compile(r"\$\$.*?\$\$|\$[^$]+\$", re.S)
CODE = re.compile(r"```.*?```|`[^`]+`", re.S)


def pairs(name, kind):
    both = zip(NOTEBOOKS[name].cells, CHINESE[name].cells, strict=True)
    return [(english, chinese) for english, chinese in both if english.cell_type == kind]


def notes(cell):
    return cell.metadata.get("lrlib", {}).get("notes", "")


def test_no_cell_has_fallen_behind(name):
    stale = notebooks.stale(ROOT / f"notebooks/{name}.ipynb", CHINESE[name])
    assert not stale, "The English has changed: see CONTRIBUTING.md.\n" + "\n".join(stale)


def test_the_same_cells_slides_and_headings(name):
    def shape(cell):
        headings = re.findall(r"^#+ ", cell.source, re.M) if cell.cell_type == "markdown" else []
        return cell.id, cell.metadata.get("slideshow"), headings, len(notes(cell).splitlines())

    assert list(map(shape, CHINESE[name].cells)) == list(map(shape, NOTEBOOKS[name].cells))


def is_text(node):
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def values_in(text):
    parts = (part for part in ast.walk(text) if isinstance(part, ast.FormattedValue))
    return sorted(ast.dump(part.value) for part in parts if not is_text(part.value))


def same_logic(english, chinese):
    """A string may differ only by being Chinese, and must show the same values."""
    if is_text(english) and is_text(chinese) and HAN.search(ast.unparse(chinese)):
        return values_in(english) == values_in(chinese)
    if type(english) is not type(chinese):
        return False
    if isinstance(english, ast.AST):
        return same_logic(*([v for _, v in ast.iter_fields(each)] for each in (english, chinese)))
    if isinstance(english, list):
        return len(english) == len(chinese) and all(map(same_logic, english, chinese))
    return english == chinese


def test_the_code_differs_only_in_its_words(name):
    for k, (english, chinese) in enumerate(pairs(name, "code")):
        source, found = re.subn(
            r'^(lrlib\.)?set_language\("zh"\).*', "", chinese.source, flags=re.M
        )
        assert found == (k == 0), "the first code cell sets the language"
        source = source.replace("from lrlib import set_language\n", "")
        assert same_logic(ast.parse(english.source), ast.parse(source)), chinese.source
        for comment in re.findall(r"# .*[a-z]{3} [a-z]{3}.*", source):
            assert HAN.search(comment), comment


def printed(cell):
    texts = (out.get("text") or out.data["text/plain"] for out in cell.outputs)
    return "\n".join(text for text in texts if not re.fullmatch(r"\[\D.*\]", text))


def test_the_outputs_have_the_same_numbers(name):
    for english, chinese in pairs(name, "code"):
        numbers = [Counter(re.findall(r"\d+\.\d+|\d\d+", printed(c))) for c in (english, chinese)]
        assert numbers[0] == numbers[1], chinese.source
        assert chinese.execution_count == english.execution_count
        assert [out.output_type for out in chinese.outputs] == [
            out.output_type for out in english.outputs
        ]
        for output in chinese.outputs:
            assert output.get("name") != "stderr" and WIDGET not in output.get("data", {})
            if "lrlib" in output.get("metadata", {}):
                assert HAN.search(output.metadata["image/png"]["alt"])


def formulas(cell):
    bare = (re.sub(r"\\text(bf)?\{[^}]*\}|\s", "", each) for each in MATHS.findall(cell.source))
    return {each.strip("$").rstrip(".,") for each in bare}


def test_the_same_mathematics_code_names_and_links(name):
    for english, chinese in pairs(name, "markdown"):
        assert formulas(chinese) == formulas(english), chinese.source
        names = [set(re.findall(r"`([\w.]+)`", cell.source)) for cell in (english, chinese)]
        assert names[0] <= names[1], chinese.source
        links = [re.findall(r"\]\(([^)#]+)", cell.source) for cell in (english, chinese)]
        assert len(links[0]) == len(links[1]), chinese.source
        for link in links[1]:
            assert link in links[0] or (ROOT / "notebooks/zh" / link).exists(), link
            assert not link.startswith("..") or (ROOT / "notebooks/zh" / link).exists(), link


def test_the_prose_is_chinese_and_its_markdown_renders(name):
    for english, chinese in pairs(name, "markdown"):
        prose = MATHS.sub("$x$", CODE.sub("`x`", chinese.source))
        assert HAN.search(prose) or chinese.source == english.source
        if name != "glossary":
            assert not re.search(r"([a-z]+ ){4}", re.sub("（.*?）", "", prose + notes(chinese))), (
                prose
            )
        # Bold that ends in punctuation does not close if a Chinese character follows at once.
        assert "**" not in MarkdownIt().render(prose), prose


def test_buttons_are_named_as_they_are_labelled(name, chinese):
    labs = [lab for lab in catalogue() if lab.slug() in labs_shown(name)]
    labels = {words for lab in labs for words in lab.wording()}
    for english, translated in pairs(name, "markdown") + pairs(name, "code"):
        bold = re.findall(r"\*\*(.+?)\*\*", english.source)
        # A new term, which has its English in brackets, may chance to label a slider too.
        bold = [words for words in bold if f"（{words.removesuffix('s')}" not in translated.source]
        pressed = re.findall(r"[Pp]ress \*\*(.+?)\*\*", english.source)
        buttons = {tr(words) for words in bold if words in labels or words in pressed}
        shown = set(re.findall(r"\*\*(.+?)\*\*", translated.source))
        assert {words for words in buttons if HAN.search(words)} <= shown, translated.source
        if labels and all(words in labels for words in pressed):
            clicked = set(re.findall(r"点击 ?\*\*(.+?)\*\*", translated.source))
            assert clicked <= {*buttons, *map(tr, labels), tr("Reset")}, translated.source
        presets = map(tr, re.findall(r"^Preset: (.*)", notes(english), re.M))
        assert re.findall(r"^预设：(.*)", notes(translated), re.M) == list(presets)
