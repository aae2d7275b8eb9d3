"""What surrounds a page's text: Sphinx's settings, the theme's words and the other languages."""

import re
from pathlib import Path

from lrlib.course.copying import home
from lrlib.course.launch import jupyter_locale
from lrlib.course.site.sources import read, top
from lrlib.locale import LANGUAGES, language, tr, translatable

CONF = """
extensions = ["myst_nb", "sphinx.ext.mathjax"]
if language == "en":
    extensions.append("sphinx-mathjax-offline")
else:
    mathjax_path = "../../_static/mathjax/tex-chtml.js"  # the English pages' copy, of 30 MB
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
html_theme = "furo"
html_theme_options = {"announcement": "<!-- languages -->"}
html_show_copyright = html_copy_source = html_show_sphinx = False
html_search_language = "en"  # for names in code. search.js sees to text without spaces
html_static_path = ["static"]
html_css_files = ["pages.css"]

def setup(app):
    def extend_search(app, page, *_):
        if page == "search":
            app.add_js_file("search.js", loading_method="defer")

    app.connect("html-page-context", extend_search)
"""
# Furo has no translations, and Sphinx's lack these.
WORDS = (
    translatable("Skip to content"),
    translatable("Back to top"),
    translatable("On this page"),
    translatable("Previous page"),
    translatable("Next page"),
    translatable("Home"),
    translatable("Made with"),
    translatable("Toggle site navigation sidebar"),
    translatable("Toggle table of contents sidebar"),
    translatable("Toggle Light / Dark / Auto color theme"),
)


def conf() -> str:
    title = tr("Logistic regression, by experiment")
    return f"project = html_title = {title!r}\nlanguage = {jupyter_locale(language())!r}{CONF}"


def in_our_words(html: str) -> str:
    html = re.sub(r"<span>(Previous|Next)</span>", r"<span>\1 page</span>", html)
    return re.sub(rf'(?<=[>"])\s*({"|".join(WORDS)})(?=\s*[<"])', lambda m: tr(m[1]), html)


def switch(page: Path, editions: dict[str, set[Path]]) -> str:
    """Links to this page in each other language, or to the front page of one that lacks it."""
    links = {code: LANGUAGES[code] for code in editions}
    for code in editions.keys() - {language()}:
        other = home(code) / (page if page in editions[code] else "index.html")
        link = top(home(language()) / page) + other.as_posix()
        links[code] = f'<a href="{link}" lang="{code}" hreflang="{code}">{links[code]}</a>'
    return " · ".join(links.values())


def finish(folder: Path, editions: dict[str, set[Path]], english: set[Path]) -> None:
    """Completes the built pages of the current language. The text of some is in English."""
    for page in editions[language()]:
        before, text, after = re.split(r"(?s)(<article .*</article>)", read(folder / page))
        before = before.replace("<!-- languages -->", switch(page, editions))
        if page in english:
            text = text.replace("<article ", '<article lang="en" ')
        html = in_our_words(before) + text + in_our_words(after)
        (folder / page).write_text(html, encoding="utf-8")
