"""Keys, quick hands and fingers on the labs, in JupyterLab and in Notebook 7."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.jupyter import LiveLab, spot

CELLS = [
    "from lrlib.labs.large_data import WhatFits\nWhatFits(m=1e5)",
    "from lrlib.labs.gradient_ascent import Pulls\nPulls(frame=7)",
    "from lrlib.labs.playground import Playground\nPlayground()",
]
SHORTCUTS = ["m", "r", "x", "a", "b", "d", "d", "1", "Shift+Enter"]


def opened(jupyterlab, app, cells=CELLS, **options):
    """A page of some labs, run from the menu."""
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, jupyterlab.course / "labs.ipynb")
    page = jupyterlab.browser.new_page(viewport={"width": 1280, "height": 720}, **options)
    page.set_default_timeout(90_000)
    page.goto(f"{jupyterlab.url}{app}/labs.ipynb?reset&token={jupyterlab.token}")
    expect(page.locator(".jp-Toolbar-kernelName")).to_contain_text("Python 3")
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".lrlib-lab")).to_have_count(len(cells))
    return page


@pytest.fixture
def open_labs(jupyterlab):
    yield lambda *app, **options: opened(jupyterlab, *app, **options)
    for context in jupyterlab.browser.contexts:
        api, query = f"{jupyterlab.url}api/sessions", f"?token={jupyterlab.token}"
        for session in context.request.get(api + query).json():
            context.request.delete(f"{api}/{session['id']}{query}")
        context.close()


def lab(page, k):
    return LiveLab(page.locator(".lrlib-lab").nth(k))


def press_shortcuts(page):
    before = page.locator(".jp-CodeCell .jp-InputPrompt").all_inner_texts()
    for key in SHORTCUTS:
        page.keyboard.press(key)
    assert page.locator(".jp-CodeCell .jp-InputPrompt").all_inner_texts() == before


@pytest.mark.parametrize("app", ["lab/tree", "notebooks"])
def test_keys_and_quick_hands(open_labs, app):
    page = open_labs(app)
    sizes = lab(page, 0)
    handle = sizes.slider("rows m").locator(".noUi-handle")
    handle.click()
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    expect(sizes.readout).to_contain_text("There are 1,000,000 rows")
    press_shortcuts(page)
    sizes.drag_slider("rows m", 1.05, steps=25)
    expect(sizes.readout).to_contain_text("There are 1,000,000,000 rows")
    sizes.press("Reset")
    expect(sizes.readout).to_contain_text("There are 100,000 rows")

    pulls = lab(page, 1)
    frame = pulls.slider("step").locator(".widget-readout")
    for button, stays_at in [("Too hopeful", "0"), ("Reset", "7")]:
        pulls.press("Balanced")
        pulls.press("−1")
        expect(frame).to_have_text("19")
        pulls.box.get_by_title("Play from the start").click()
        expect(frame).to_have_text(re.compile("^[1-6]$"))
        pulls.press(button)
        expect(frame).to_have_text(stays_at)
        page.wait_for_timeout(1500)  # longer than two ticks
        expect(frame).to_have_text(stays_at)

    board = lab(page, 2)
    page.mouse.click(*spot(board.picture, 0.1, 0.2))
    expect(board.readout).to_contain_text("of 51 points")
    press_shortcuts(page)
    board.readout.click()
    press_shortcuts(page)
    solver = board.box.locator("select").last
    solver.focus()
    for key in "mr":
        page.keyboard.press(key)
    page.keyboard.press("ArrowDown")
    expect(board.readout).to_contain_text(re.compile("SGD .* of 51 points"))
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))

    page.keyboard.press("Escape")  # hands the keys back
    page.keyboard.press("b")
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS) + 1)


def test_a_lab_on_a_table(open_labs):
    by_hand = """from lrlib import data, read_table
from lrlib.labs.likelihood import FitByHand
lab = FitByHand(table=read_table(data.FILES / "penguins.csv", "sex", ["body_mass_g"]))
lab"""
    page = open_labs("lab/tree", [by_hand])
    curve = lab(page, 0)
    curve.press("Best fit")
    expect(curve.readout).to_contain_text(re.compile(r"J = (\S+); the best possible is \1\."))
    page.locator(".jp-Cell .cm-content").click()
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("lab.slope = 0.00123456")
    page.keyboard.press("Control+Enter")
    slope = curve.slider("slope θ₁")
    expect(slope.locator(".widget-readout")).to_have_text("0.00123456")
    slope.locator(".noUi-handle").press("End")
    expect(slope.locator(".widget-readout")).to_have_text(re.compile(r"^0\.005\d\d$"))


def swipe(page, start, by):
    finger = page.context.new_cdp_session(page)
    for k in range(9):
        point = {"x": start[0] + by[0] * k / 8, "y": start[1] + by[1] * k / 8}
        kind = "touchMove" if k else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_taps_drags_and_scrolls(open_labs):
    page = open_labs("lab/tree", has_touch=True)
    board = lab(page, 2)
    recipe, top = board.box.locator(".lrlib-recipe"), board.picture.bounding_box()["y"]
    swipe(page, spot(board.picture, 0.1, 0.2), (5, 150))
    scrolled = "([picture, top]) => picture.getBoundingClientRect().top > top + 60"
    page.wait_for_function(scrolled, arg=[board.picture.element_handle(), top])

    board = lab(page, 2)
    page.touchscreen.tap(*spot(board.picture, 0.12, 0.3))
    expect(recipe).to_contain_text("edits=((50, -")
    expect(board.readout).to_contain_text("of 51 points")  # so the scroll added none
    swipe(page, spot(board.picture, 0.12, 0.3), (330, 40))
    expect(recipe).to_contain_text(re.compile(r"edits=\(\(50, \d"))
    swipe(page, spot(board.slider("degree").locator(".noUi-handle")), (400, 0))
    expect(recipe).to_contain_text("degree=6")
