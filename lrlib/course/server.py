"""What lrlib adds to a Jupyter server. Installing lrlib registers it with every server."""

import os
import re
from pathlib import Path
from typing import Any

from tornado.web import RedirectHandler

from lrlib.course.saving import keep_stills
from lrlib.locale import LANGUAGES, speaking, tr

# Jupyter prints a broken address if its default one has a query. So /start leads to the real one.
START, TARGET = "start", "LRLIB_START"
SCRIPTS = Path(__file__).parent / "jupyter"


def words_of(folder: Path) -> dict[str, dict[str, str]]:
    """The messages that the scripts in a folder pass to `tr`, in every language."""
    scripts = "".join(path.read_text("utf-8") for path in folder.rglob("*.js"))
    english, words = sorted(re.findall(r'\btr\(\s*"([^"]+)"', scripts)), {}
    for code in LANGUAGES:
        with speaking(code):
            words[code] = {message: tr(message) for message in english}
    return words


def page_config() -> dict[str, Any]:
    return {"lrlibSlides": words_of(SCRIPTS)}


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
    server.web_app.settings.setdefault("page_config_data", {}).update(page_config())
    if target := os.environ.get(TARGET):
        redirect = {"url": server.base_url + target, "permanent": False}
        server.web_app.add_handlers(".*", [(server.base_url + START, RedirectHandler, redirect)])
