"""Lesson 15's form in Chinese. The files here are Chinese too, so any English is the form's own."""

import ast
import re
from html import unescape

import pytest
from matplotlib.text import Text

from lrlib import set_language
from lrlib.labs.your_own_data import Form
from lrlib.labs.your_own_data.boxes import ENCODINGS
from lrlib.labs.your_own_data.recipe import recipe

NAMES = {"Jupyter", "Excel", "Unicode", "utf", "gbk", "cp"}
FILE = "编号,甜度,两倍,产地,等级\n" + "".join(
    f"{k + 1},{k % 7}.5,{2 * (k % 7) + 1},{'东西'[k % 2] if k else '南'},{'好中差'[k % 5 % 3]}\n"
    for k in range(40)
)


@pytest.fixture
def form(chinese):
    return Form()


def upload(form, text, target=None, encoding="utf-8"):
    form.start(None, "")
    form.on_upload(form.upload, {"name": "瓜", "size": 1}, [text.encode(encoding)])
    if target:
        form.target.value = target


def words_in(widget):
    yield from (getattr(widget, name, "") for name in ("description", "placeholder"))
    for name in ("words", "marks"):
        yield from (re.sub(r"\{\w+\}", "", each) for each in getattr(widget, name, {}).values())
    yield from (option[0] for option in getattr(widget, "options", ()) if option not in ENCODINGS)
    for child in getattr(widget, "children", ()):
        yield from words_in(child)


def english_in(form):
    page = re.sub(r"<pre.*</pre>", "", form.page.value, flags=re.S)
    shown = [*words_in(form.box), unescape(re.sub("<.*?>", " ", page))]
    shown += re.findall('alt="(.*?)"', page) + re.findall("# .*", form.page.value)
    if form.report:
        shown += map(Text.get_text, form.report.findings.canvas.figure.findobj(Text))
    return set(re.findall("[A-Za-z][a-z]+", " ".join(shown))) - NAMES


def test_no_english_is_left_in_a_report(form):
    upload(form, FILE)
    assert "请选择目标变量" in form.page.value and not english_in(form)
    form.target.value = "等级"
    for words in ("最优拟合不存在", "“跳过的行”", "已略去"):
        assert words in form.page.value
    assert not english_in(form)
    upload(form, FILE.replace("差", "中").replace("南", "东"), "等级")
    assert "没有各自的系数" in form.page.value and not english_in(form)


def test_a_refusal_names_a_box_by_its_chinese_label(form):
    upload(form, FILE, encoding="gbk")
    assert "“编码”一栏设为“gbk”" in form.page.value and not english_in(form)
    upload(form, "甜度,人数,好\n1,28,0\n1,33,1\n2,97,0\n2,54,1\n3,93,0\n3,28,1", "好")
    assert "菜单中选择“计数”" in form.page.value and not english_in(form)
    form.options["skip_rows"].value = "末行"
    assert "“跳过的行”一栏" in form.page.value and not english_in(form)
    form.path.value = "没有这个文件"
    assert "找不到这个文件" in form.page.value and not english_in(form)


def test_a_users_words_and_the_code_are_not_translated(form):
    rows = (f"{k % 7},{['true', 'predicted'][k % 3 % 2]}" for k in range(30))
    upload(form, "\n".join(["features,target", *rows]), "target")  # each is also a message
    assert {"features", "target", "true", "predicted"} == english_in(form)
    assert "“true”对“predicted”" in form.page.value
    code = recipe(form.report.choices, form.report.analysis)
    set_language("en")
    english = recipe(form.report.choices, form.report.analysis)
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(english))
