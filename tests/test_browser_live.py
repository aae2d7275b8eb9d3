"""The lessons running on Pyodide, with outside requests refused. Collected only with a folder:

LRLIB_PYODIDE=FOLDER python start.py test tests/test_browser_live.py
"""

import json
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lrlib.course import cli
from lrlib.course.site.sources import notebooks
from tests.jupyter import LiveLab, spot
from tests.lessons import ROOT
from tests.live import HEAVY, PYODIDE, build_site, hosting, is_light, locked_packages
from tests.show import SEEN, Show

__test__ = bool(PYODIDE)
WIDGETS_SHOWN = """jupyterapp.shell.currentWidget.model.toJSON().cells
    .flatMap(cell => cell.outputs ?? [])
    .filter(out => out.data?.['application/vnd.jupyter.widget-view+json']).length"""
LARGE_FIT = """rng = np.random.default_rng(0)
len(lrlib.fit(rng.normal(size=(20_000, 10)), rng.random(20_000) < 0.5).theta) * 101"""
# Lesson 15's button by itself, since its form needs packages that the folder may lack.
UPLOAD_BUTTON = """import anywidget, ipywidgets, pathlib, traitlets
class Button(anywidget.AnyWidget):
    _esm = pathlib.Path(lrlib.__path__[0], "labs/your_own_data/upload.js").read_text("utf-8")
    limit = traitlets.Int(1000).tag(sync=True)
    words = traitlets.Dict({"upload": "Upload a file", "again": "Read again"}).tag(sync=True)
button, label = Button(), ipywidgets.Label()
button.on_msg(lambda _, file, buffers: label.set_trait("value", b"".join(buffers).decode("gbk")))
ipywidgets.VBox([button, label])"""
CHINESE = re.compile("[一-龥]")
FOR_CHINESE = re.compile("/zh_CN|/zh/.*(ipynb|gif)")
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(build_site(tmp_path_factory.mktemp("site"), "--pyodide", PYODIDE)) as host:
        yield host


@pytest.fixture
def visit(host, browser, request):
    with host.visitor(browser, **getattr(request, "param", {})) as visit:
        yield visit
    assert not host.outside


def lock():
    return json.loads(Path(PYODIDE, "pyodide-lock.json").read_bytes())["packages"]


def test_the_record_of_pyodides_packages_is_true():
    real = lock()
    for name, package in locked_packages().items():
        assert all(package[key] == real[name][key] for key in ("imports", "depends"))


@pytest.mark.parametrize("path", notebooks(ROOT), ids=Path.as_posix)
def test_a_lesson_runs_by_itself_or_names_the_package_that_the_folder_lacks(visit, path):
    visit.open(path.relative_to("notebooks").with_suffix("").as_posix()).wait()
    said = visit.bar.inner_text()
    if visit.bar.get_attribute("data-state") == "failed":
        files = (package["file_name"] for package in lock().values())
        absent = {name.split("-")[0] for name in files if not Path(PYODIDE, name).exists()}
        assert not is_light(path) and absent & set(re.findall(r"\w+", said, re.ASCII))
        print(f"{path} was not run: {said.splitlines()[0]}")
        return
    assert not visit.errors()
    expect(visit.page.locator(".jp-CodeCell .jp-InputPrompt", has_text="[ ]")).to_have_count(0)
    widgets = visit.page.locator(".jp-OutputArea-output > .jupyter-widgets")
    expect(widgets).to_have_count(visit.page.evaluate(WIDGETS_SHOWN))
    for lab in visit.labs():
        if (handles := lab.box.locator(".noUi-handle:visible")).count():
            at_top = handles.first.evaluate("h => +h.ariaValueNow >= +h.ariaValueMax")
            with lab.changing():
                handles.first.press("Home" if at_top else "End")
    assert not (is_light(path) and visit.host.packages_sent() & HEAVY)
    if path.parent.name != "zh":
        assert not [file for file in visit.host.sent if FOR_CHINESE.search(file.as_posix())]


def test_from_a_still_to_an_answer_that_is_there_after_a_failed_download(visit, tmp_path):
    page = visit.page
    page.goto(visit.host.url + "notebooks/01_sigmoid.html")
    visit.host.broken.append("matplotlib-")
    page.locator(".lrlib-still").last.click()
    visit.finish("failed")
    expect(visit.bar).to_contain_text("Could not download matplotlib")
    visit.write('check("odds_factor"', "a wrong answer stops nothing")
    visit.write("def sigmoid(z)", 'check("sigmoid", lambda z: lrlib.sigmoid(z))')
    visit.host.broken.clear()
    with page.expect_navigation():
        visit.button("Try again").click()
    visit.finish()
    expect(page.locator(".lrlib-lab canvas").last).to_be_in_viewport()
    expect(visit.cell('check("sigmoid"')).to_contain_text("✓")
    assert len(visit.errors()) == 1
    expect(page.locator(".jp-CodeCell .jp-InputPrompt", has_text="[ ]")).to_have_count(0)
    saved = visit.download(tmp_path).read_text("utf-8")
    assert "widget-view" not in saved and "image/png" in saved


def test_a_handout_runs_reads_uploaded_files_and_gets_packages_on_demand(visit, tmp_path):
    (tmp_path / "class.csv").write_text("id,name\ns01,A Student\n", "utf-8")
    options = ["--lessons", "04", "06", "--roster", str(tmp_path / "class.csv")]
    cli.main(["homework", "make", str(tmp_path / "week"), *options])
    handout = nbformat.read(path := tmp_path / "week/handout/s01.ipynb", 4)
    handout.cells += map(nbformat.v4.new_code_cell, [LARGE_FIT, UPLOAD_BUTTON])
    nbformat.write(handout, path)
    visit.open("none").finish("failed")
    with visit.page.expect_navigation():
        visit.upload(path)
    visit.finish()
    expect(visit.cell("lrlib.fit")).to_contain_text("1111")
    assert not visit.errors()
    (tmp_path / "mine.csv").write_bytes("年龄,y".encode("gbk"))
    with visit.page.expect_file_chooser() as chooser:
        visit.page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(visit.cell("anywidget")).to_contain_text("年龄,y")
    visit.page.locator(".lm-TabBar-tab[data-id=filebrowser]").click()
    with visit.page.expect_file_chooser() as chooser:
        visit.page.locator("[data-jp-item-name=uploader]").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(visit.page.locator(".jp-DirListing-item", has_text="mine.csv")).to_be_visible()
    visit.write(
        "lrlib.fit", "__import__('interface_meta'); open('mine.csv', encoding='gbk').read()"
    )
    visit.page.keyboard.press("Shift+Enter")
    expect(visit.cell("mine.csv")).to_contain_text("年龄,y")
    assert "interface_meta" in visit.host.packages_sent()


@pytest.mark.parametrize(
    ("lesson", "exercise"), [("01_sigmoid", "sigmoid"), ("06_newton", "hessian")]
)
def test_a_chinese_lesson_answers_in_chinese(visit, lesson, exercise):
    page = visit.page
    page.goto(f"{visit.host.url}zh/notebooks/{lesson}.html")
    page.get_by_text("在浏览器中运行本页").click()
    lab = next(visit.finish().labs())
    with lab.changing():
        lab.sweep(spot(lab.box.locator(".noUi-handle").first), spot(lab.picture, 0.9))
    with lab.changing():
        lab.box.get_by_role("button", name=CHINESE).filter(has_not_text="播放").first.click()
    expect(lab.readout).to_contain_text(CHINESE)
    visit.write(f'check("{exercise}"', f'check("{exercise}", lambda *given: -given[0])')
    page.keyboard.press("Shift+Enter")
    verdict = visit.cell("-given[0]").locator(".lrlib-feedback")
    expect(verdict).to_contain_text("✗")
    expect(verdict).to_contain_text(CHINESE)
    assert not visit.errors()  # as a character that no font has would be


def test_a_chinese_handout_opens_in_chinese_from_an_english_page(visit, tmp_path, chinese):
    (tmp_path / "class.csv").write_text("id,name\ns01,学生甲\n", "utf-8")
    options = ["--lessons", "04", "06", "--roster", str(tmp_path / "class.csv"), "--lang", "zh"]
    cli.main(["homework", "make", str(tmp_path / "week"), *options])
    visit.open("none").finish("failed")
    with visit.page.expect_navigation():
        visit.upload(tmp_path / "week/handout/s01.ipynb")
    expect(visit.finish().bar).to_contain_text("打开笔记本")
    expect(visit.page.locator(".lrlib-feedback").first).to_contain_text(CHINESE)
    assert not visit.errors()


def swipe(page, start, across, down):
    finger = page.context.new_cdp_session(page)
    for k in range(11):
        point = {"x": start[0] + across * k / 10, "y": start[1] + down * k / 10}
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [point]}
        finger.send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(200)  # or the page would coast, and the next tap would only stop it
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("visit", [TABLET], indirect=True, ids=["tablet"])
def test_a_finger_drags_scrolls_and_presents(visit):
    page = visit.open("00_start_here").finish().page
    lab = LiveLab(page.locator(".lrlib-lab").first)
    with lab.changing():
        swipe(page, spot(lab.box.locator(".noUi-handle").first), 60, 0)
    with lab.changing():
        swipe(page, spot(lab.picture, 0.3), 100, 0)
    top = lab.picture.bounding_box()["y"]
    swipe(page, spot(lab.picture, 0.3), 0, -200)
    scrolled = "([canvas, top]) => canvas.getBoundingClientRect().top < top - 100"
    page.wait_for_function(scrolled, arg=[lab.picture.element_handle(), top])
    page.get_by_role("button", name="Present").tap()
    show = Show(page)
    while not show.box.locator("canvas:visible").count():
        before = show.seen()
        show.box.get_by_role("button", name="Forward").tap()
        page.wait_for_function(f"before => ({SEEN})() != before", arg=before)
    expect(visit.bar).to_be_hidden()
    with lab.changing():
        swipe(page, spot(lab.picture, 0.7), -100, 0)


def test_compiled_packages_also_load_on_demand(visit):
    page = visit.host.folder / "live/lab/index.html"
    original = page.read_text("utf-8")
    assert '"matplotlib"' in original
    try:
        page.write_text(original.replace('"matplotlib"', '"numpy"'), "utf-8")
        assert next(visit.open("00_start_here").finish().labs()) and not visit.errors()
    finally:
        page.write_text(original, "utf-8")


def test_a_lesson_saved_from_an_earlier_edition_runs_and_says_that_there_is_a_newer(
    visit, tmp_path
):
    lesson = nbformat.read(ROOT / "notebooks/00_start_here.ipynb", 4)
    lesson.metadata.lrlib = {"edition": "earlier"}
    nbformat.write(lesson, tmp_path / "00_start_here.ipynb")
    visit.open("none").finish("failed")
    with visit.page.expect_navigation():
        visit.upload(tmp_path / "00_start_here.ipynb")
    expect(visit.finish().bar).to_contain_text("the course has a newer one")
    assert next(visit.labs()) and not visit.errors()
