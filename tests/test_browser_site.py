"""The website: its pages, read with no network, and all of the live course that needs no Python."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlparse
from urllib.request import url2pathname

import nbformat
import pytest
from playwright.sync_api import expect

from lrlib.course.copying import COURSE, folder_of, home
from lrlib.exercises import catalogue
from lrlib.locale import LANGUAGES
from tests.lessons import NOTEBOOKS
from tests.live import build_site, hosting

pytestmark = pytest.mark.slow
PRIVATE = ("notebooks/private.html", "zh/notebooks/private.html")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip(
        "myst_nb", reason="the site's tools are missing: run `python start.py site`"
    )
    folder = tmp_path_factory.mktemp("site")
    for earlier in (".buildinfo", "CNAME", "zh/.buildinfo", *PRIVATE):
        (folder / earlier).parent.mkdir(parents=True, exist_ok=True)
        (folder / earlier).touch()
    return build_site(folder)


@pytest.fixture(scope="module")
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def visit(host, browser):
    with host.visitor(browser) as visit:
        yield visit


@pytest.fixture
def page(browser):
    page = browser.new_page(offline=True)
    yield page
    page.close()


def check_pictures(page, site, lesson):
    """Each is shown and described, and links to its own cell of the live lesson."""
    cells, path = nbformat.read(lesson, 4).cells, lesson.relative_to(COURSE).as_posix()
    outputs = [(cell.id, out) for cell in cells for out in cell.get("outputs", [])]
    drawn = [name for name, out in outputs if "image/png" in out.get("data", {})]
    assert page.locator(".lrlib-run").get_attribute("href").endswith(f"?path={path}")
    assert (site / "live/files" / path).exists()
    pictures = page.evaluate("""[...document.querySelectorAll('.cell_output img')]
        .map(img => [img.alt, img.closest('a').href, img.naturalWidth])""")
    for (alt, link, width), cell in zip(pictures, drawn, strict=True):
        assert len(alt) > 8 and ".png" not in alt and width
        assert parse_qs(urlparse(link).query) == {"path": [path], "cell": [cell]}


@pytest.mark.parametrize("code", LANGUAGES)
def test_pages_fit_a_phone_with_no_raw_markup_broken_link_or_outside_request(site, page, code):
    trouble, folder = [], site / home(code)
    page.set_viewport_size({"width": 375, "height": 700})
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.on("requestfailed", lambda request: trouble.append(request.url))
    page.on("pageerror", lambda error: trouble.append(str(error)))
    pages = [folder / "index.html", *folder.glob("notebooks/*.html"), *folder.glob("docs/*.html")]
    assert len(pages) > len(NOTEBOOKS)
    for path in pages:
        page.goto(path.as_uri())
        expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
        assert page.locator("mjx-merror").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        if path.parent.name == "notebooks":
            check_pictures(page, site, folder_of(code) / f"{path.stem}.ipynb")
        links = page.evaluate("[...document.links].map(link => link.href)")
        prose = page.evaluate("""() => {
            document.querySelectorAll('pre, code, .math, .cell').forEach(each => each.remove());
            return document.querySelector('article').innerText }""")
        assert not re.search(r"[$\\]|\*\*", prose), path
        for link in map(urlparse, set(links)):
            if link.scheme == "file":
                target = Path(url2pathname(link.path))
                assert target.exists(), (path, link)
                assert not link.fragment or f'id="{link.fragment}"' in target.read_text("utf-8")
    assert not trouble


def test_animations_fold_outs_and_search(site, page):
    everything = unescape(
        "".join(path.read_text("utf-8") for path in site.glob("notebooks/*.html"))
    )
    assert everything.count("<summary>Solution</summary>") >= len(catalogue())
    page.goto((site / "notebooks/06_newton.html").as_uri())
    expect(page.locator("img[src$='race.gif']")).to_be_visible()
    reasoning = page.get_by_text(catalogue()["hessian"].reasoning)
    expect(reasoning).to_be_hidden()
    page.get_by_text("Solution", exact=True).first.click()
    expect(reasoning).to_be_visible()
    page.goto((site / "search.html").as_uri() + "?q=reweighted")
    expect(page.locator("ul.search")).to_contain_text("Newton")


def test_a_build_replaces_the_pages_of_an_earlier_one_and_nothing_else(site):
    assert (site / "CNAME").exists() and not any((site / page).exists() for page in PRIVATE)


def test_every_page_names_its_language_and_links_to_itself_in_the_other(site):
    chinese = [path.relative_to(site / "zh") for path in (site / "zh").rglob("*.html")]
    assert len(chinese) > len(NOTEBOOKS)
    for name in chinese:
        pair = {site / name: "en", site / "zh" / name: "zh-CN"}
        for (path, language), other in zip(pair.items(), reversed(pair), strict=True):
            html = path.read_text("utf-8")
            assert re.search('<html [^>]*lang="(.*?)"', html)[1] == language
            link = re.search('<a href="([^"]*)"[^>]* hreflang', html)[1]
            assert (path.parent / link).resolve() == other.resolve()


def test_a_chinese_page_has_chinese_surroundings_hints_and_pictures(site, page):
    page.goto((site / "notebooks/06_newton.html").as_uri())
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("h1")).to_contain_text("牛顿法")
    words = page.evaluate("""[
        ...[...document.querySelectorAll('[aria-label]')].map(each => each.ariaLabel),
        ...[...document.querySelectorAll(`.skip-to-content, .back-to-top, .toc-title, .context,
            .caption, .left-details, .lrlib-run, .lrlib-still, summary, .lrlib-feedback`)]
            .map(each => each.textContent),
        ...[...document.images].map(each => each.alt)]""")
    assert len(words) > 20 and not [each for each in words if not re.search("[一-龥]", each)]
    expect(page.locator("img[src$='race.gif']")).to_be_visible()
    shown = (site / "zh/_static/stills/race.gif").read_bytes()
    assert shown == (COURSE / "figures/zh/race.gif").read_bytes()


@pytest.mark.parametrize(
    ("edition", "query", "best", "shown"),
    [
        ("zh/", "海森", "(06|14)_", "海森矩阵"),
        ("zh/", "几率", "01_", "几率"),
        ("zh/", "牛顿", "0[69]_", "牛顿法"),
        ("zh/", "熵", "(02|12)_", "交叉熵"),
        ("zh/", "softmax回归", "12_", "Softmax 回归"),
        ("zh/", "牛顿法海森矩阵", "0[69]_", "牛顿法"),
        ("zh/", "什么是过拟合", "08_", "过拟合"),
        ("", "海森", "glossary", "海森矩阵"),
    ],
)
def test_search_finds_chinese_words_and_parts_of_them(visit, edition, query, best, shown):
    page = visit.page
    page.goto(f"{visit.host.url}{edition}search.html")
    page.locator(".sidebar-search").press_sequentially(query)
    page.keyboard.press("Enter")
    expect(page.locator("ul.search a").first).to_have_attribute("href", re.compile(best))
    expect(page.locator("ul.search")).to_contain_text(shown)


@pytest.mark.parametrize(
    ("query", "best"), [("L-BFGS", "09_"), ("softmax", "12_"), ("likelihood", "02_")]
)
def test_search_puts_the_right_lesson_first_and_shows_no_latex(visit, query, best):
    visit.page.goto(f"{visit.host.url}search.html?q={query}")
    expect(visit.page.locator(".search-summary")).to_contain_text("found")
    results = visit.page.locator("ul.search li")
    expect(results.locator(".context")).to_have_count(results.count())
    assert best in results.first.locator("a").get_attribute("href")
    assert "\\" not in "".join(results.all_inner_texts())


def test_a_live_link_opened_from_disk_says_that_it_needs_a_server(site, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_text("Start the course in your browser").first.click()
    expect(page.locator("#lrlib-bar")).to_contain_text("python -m http.server")


def test_a_failed_download_is_named_and_can_be_tried_again(visit):
    visit.host.broken.append("jlab_core")
    visit.open("06_newton").finish("failed")
    expect(visit.bar).to_contain_text("Could not download a part of this page")
    visit.host.broken.clear()
    visit.page.add_init_script("""window.said = [];
        new MutationObserver(() => said.push(document.querySelector('#lrlib-bar')?.textContent))
            .observe(document, {childList: true, subtree: true})""")
    visit.button("Try again").click()
    expect(visit.bar).to_contain_text("Could not download Python")
    said = visit.page.evaluate("said.join()")
    assert "Loading the notebook" in said and "Starting Python" in said
    assert set(visit.host.outside) == {"cdn.jsdelivr.net:443"}
    expect(visit.page.locator(".jp-OutputArea img").first).to_be_attached()


def test_work_survives_a_reload_and_a_newer_build_and_travels_both_ways(visit, site, tmp_path):
    page, served = visit.page, site / "live/files/notebooks/01_sigmoid.ipynb"
    visit.open("01_sigmoid").finish("failed")
    visit.write("def sigmoid(z)", "mine = '我的'")
    page.wait_for_function("jupyterapp.shell.currentWidget.model.dirty === false")
    original = served.read_text("utf-8")
    try:
        served.write_text(original.replace("import lrlib", "import lrlib  # newer"), "utf-8")
        page.reload()
        expect(visit.cell("mine = '我的'")).to_be_attached()
        kept = visit.download(tmp_path)
        page.once("dialog", lambda dialog: dialog.accept())
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        visit.button("Start afresh").click()
        expect(visit.cell("# newer")).to_be_attached()
    finally:
        served.write_text(original, "utf-8")
    expect(visit.cell("mine =")).to_have_count(0)
    notebook = nbformat.read(kept, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    lab = next(
        out
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        if "lrlib" in out.get("metadata", {})
    )
    lab.data["application/vnd.jupyter.widget-view+json"] = {"model_id": "gone", "version_major": 2}
    kept.write_text(nbformat.writes(notebook).replace("我的", "at home"), "utf-8")
    visit.upload(kept)
    expect(visit.cell("mine = 'at home'")).to_be_attached()
    assert "widget-view" not in visit.download(tmp_path).read_text("utf-8") and not visit.errors()
    visit.open("01_sigmoid (copy)")
    expect(visit.cell("mine = '我的'")).to_be_attached()


def test_each_language_has_its_own_interface_and_its_own_work(visit, tmp_path):
    page = visit.open("01_sigmoid").finish("failed").page
    visit.write("def sigmoid(z)", "mine = 'English'")
    visit.bar.get_by_role("link", name="简体中文").click()
    expect(page).to_have_url(re.compile("notebooks/zh/01_sigmoid"))
    expect(visit.finish("failed").bar).to_contain_text("下载失败：Python")
    expect(page.get_by_role("menuitem", name="文件")).to_be_visible()
    expect(page.get_by_role("button", name="Present")).to_have_count(0)
    visit.write("def sigmoid(z)", "mine = '中文'")
    chinese = visit.download(tmp_path)
    visit.bar.get_by_role("link", name="English").click()
    expect(visit.cell("mine = 'English'")).to_be_attached()
    expect(page.get_by_role("menuitem", name="File")).to_be_visible()
    (tmp_path / "en").mkdir()
    english = visit.download(tmp_path / "en")
    for file, folder, mine in [(chinese, "zh/", "中文"), (english, "", "English")]:
        visit.upload(file)  # from a page of the other language
        expect(page).to_have_url(re.compile(f"notebooks/{folder}01_sigmoid"))
        expect(visit.cell(f"mine = '{mine}'")).to_be_attached()
    visit.open("zh/01_sigmoid").finish("failed").button("All lessons").click()
    expect(page).to_have_url(f"{visit.host.url}zh/index.html")


def test_a_still_leads_to_its_cell_without_starting_to_edit_it(visit):
    visit.page.goto(visit.host.url + "zh/notebooks/01_sigmoid.html")
    visit.page.locator(".lrlib-still").last.click()
    visit.finish("failed")
    cell = visit.page.locator(".jp-Notebook.jp-mod-commandMode .jp-Cell.jp-mod-active")
    expect(cell).to_contain_text("labs.Boundary()")
    expect(cell).to_be_in_viewport()


def test_a_wrong_address_or_file_is_explained_and_a_handout_opens(visit, tmp_path):
    visit.open("99_none").finish("failed")
    expect(visit.bar).to_contain_text("no notebook called notebooks/99_none.ipynb")
    (tmp_path / "data.csv").write_text("a,b", "utf-8")
    visit.upload(tmp_path / "data.csv")
    expect(visit.bar).to_contain_text("data.csv is not a Jupyter notebook")
    handout = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("answer = None")])
    (tmp_path / "张 #1.ipynb").write_text(json.dumps(handout), "utf-8")
    visit.upload(tmp_path / "张 #1.ipynb")
    expect(visit.cell("answer = None")).to_be_visible()


def test_a_link_to_another_lesson_saves_this_one_and_back_returns_to_it(visit):
    visit.open("01_sigmoid").finish("failed")
    visit.write("def sigmoid(z)", "mine = 1")
    visit.page.locator(".jp-Notebook a[href*='02_likelihood']").last.click()
    expect(visit.page).to_have_url(re.compile("02_likelihood"))
    visit.finish("failed").page.go_back()
    expect(visit.cell("mine = 1")).to_be_attached()


@pytest.mark.parametrize(("version", "cause"), [(None, "has no pyodide.mjs"), ("0.27", "0.27")])
def test_a_folder_without_the_right_pyodide_is_refused(site, tmp_path, capsys, version, cause):
    from lrlib.course.site.__main__ import main

    for name in ("pyodide.mjs", "pyodide-lock.json", "package.json") if version else ():
        (tmp_path / name).write_text(json.dumps({"version": version}), "utf-8")
    with pytest.raises(SystemExit):
        main([str(tmp_path / "site"), "--pyodide", str(tmp_path)])
    assert cause in capsys.readouterr().err
