"""Opens a notebook in JupyterLab: python -m lrlib.course.launch [NOTEBOOK] [OPTION...]."""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from babel import Locale
from jupyter_core.paths import jupyter_data_dir

from lrlib.course.cli import add_language_option
from lrlib.course.copying import FIRST, folder_of
from lrlib.course.server import START, TARGET
from lrlib.locale import language


def jupyter_locale(code: str) -> str:
    """As JupyterLab's language packs are named, with the likeliest country: zh_CN for zh."""
    if code == "en":
        return code
    likeliest = Locale.parse(f"{code}_ZZ")  # ZZ is the unknown country
    return f"{likeliest.language}_{likeliest.territory}"


def settings_in(code: str) -> Path:
    """JupyterLab's language is a user's setting. So a language gets a copy of their settings."""
    copy = Path(jupyter_data_dir(), "lrlib/settings", code)
    if not copy.exists():
        from jupyterlab.commands import get_user_settings_dir  # this takes a second

        with suppress(FileNotFoundError):
            shutil.copytree(get_user_settings_dir(), copy)
    file = copy / "@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"locale": jupyter_locale(code)}), encoding="utf-8")
    return copy


def open_in_lab(folder: Path, notebook: Path | str, *options: str, query: str = "") -> int:
    """Serve the folder and open one of its notebooks, whatever folders Jupyter's config names."""
    places = [
        f"--{owner}.{setting}={folder.absolute()}"
        for owner in ("ServerApp", "FileContentsManager")
        for setting in ("root_dir", "preferred_dir")
    ]
    if language() != "en":
        places.append(f"--LabApp.user_settings_dir={settings_in(language())}")
    command = [
        *(sys.executable, "-m", "jupyterlab", *places, "--allow-root"),
        *([] if any(option.startswith("--ip") for option in options) else ["--ip=127.0.0.1"]),
        f"--LabApp.default_url=/{START}",
        "--ServerApp.jpserver_extensions=lrlib.course.server=True",
    ]
    target = f"lab/tree/{quote(Path(notebook).as_posix())}?{query}"
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for JupyterLab, which asks first
    return subprocess.call([*command, *options], env=os.environ | {TARGET: target})


def main() -> int:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    add_language_option(parser)
    options = parser.parse_known_args()[1]
    named = options and not options[0].startswith("-")
    path = Path(options.pop(0)) if named else folder_of(language()) / FIRST
    return open_in_lab(path.parent, path.name, *options)


if __name__ == "__main__":
    sys.exit(main())
