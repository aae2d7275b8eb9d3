"""The language of labs, exercises and messages. Names in code stay English in every language."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English", "zh": "简体中文"}  # each by its own name

_language, _messages = "en", gettext.NullTranslations()


def set_language(code: str) -> None:
    """Use this language from now on: "en" for English, or "zh" for Simplified Chinese."""
    global _language, _messages
    if code not in LANGUAGES:
        raise ValueError(
            tr("The language is one of {known}, not {code!r}.", known=list(LANGUAGES), code=code)
        )
    _messages = gettext.translation("lrlib", FOLDER, [code], fallback=code == "en")
    _language = code


def language() -> str:
    return _language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _language
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def tr(message: str, /, **values: Any) -> str:
    """A whole sentence or label in the current language, with these values in its braces."""
    words = _messages.gettext(message) if message else ""  # gettext keeps its header under ""
    return words.format(**values) if values else words


def tr_count(one: str, many: str, count: int, /, **values: Any) -> str:
    """As `tr`, where the wording depends on a number. The message may show it as {count}."""
    return _messages.ngettext(one, many, int(count)).format(count=count, **values)


def translatable(message: str, /) -> str:
    """Marks words that are kept in English, for `tr` to translate when they are shown."""
    return message
