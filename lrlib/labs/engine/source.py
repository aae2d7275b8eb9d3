"""Lets a lesson show the library's real code in place of a copy."""

import inspect
import textwrap
from collections.abc import Callable
from io import StringIO
from tokenize import COMMENT, TokenInfo, generate_tokens
from typing import Any

from IPython.display import HTML
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lrlib.locale import tr


def source(*definitions: Callable[..., Any]) -> HTML:
    """The source of some functions or classes, in the colours of the page's theme."""
    # Not Markdown: saved as a list of lines, it breaks JupyterLite's table of contents.
    return HTML(highlight(translated(code_of(*definitions)), PythonLexer(), HtmlFormatter()))


def code_of(*definitions: Callable[..., Any]) -> str:
    return "\n\n".join(textwrap.dedent(inspect.getsource(each)) for each in definitions)


def remarks(code: str) -> dict[TokenInfo, str]:
    """Each docstring and comment, with its words."""
    tokens = generate_tokens(StringIO(code).readline)
    found = (each for each in tokens if each.type == COMMENT or each.string.startswith('"""'))
    return {each: each.string.strip('#" \n') for each in found}


def translated(code: str) -> str:
    """The same code, with those remarks that the catalogue has in the current language."""
    lines = StringIO(code).readlines()
    for token, words in reversed(remarks(code).items()):
        (first, start), (last, end) = token.start, token.end
        remark = token.string.replace(words, tr(words), 1)
        lines[first - 1 : last] = [lines[first - 1][:start] + remark + lines[last - 1][end:]]
    return "".join(lines)
