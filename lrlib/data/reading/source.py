"""From a path or an open file to its columns."""

import os
import re
from pathlib import Path
from typing import Any, BinaryIO

from lrlib.data.reading.columns import Columns
from lrlib.data.reading.options import Options, Source
from lrlib.data.reading.text_file import read_text
from lrlib.data.reading.workbook import read_workbook
from lrlib.locale import tr

MAX_TEXT_MB, MAX_WORKBOOK_MB = 500, 50
# The first bytes tell the format, since many an ".xls" export is really text.
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    "Stata (.dta)": rb"<stata_dta>|[f-s][\x01\x02]\x01",
    "SPSS (.sav)": rb"\$FL[23]@",
    "SAS": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "Parquet / Arrow": rb"PAR1\x15|ARROW1\0",
    "Weka ARFF (.arff)": rb"(?i)(\s|%[^\n]*\n)*@relation\s",
    "JSON": rb'[\s\[]*\{\s*"',
    "HTML / XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)",
    "gzip / bzip2 / xz (.gz, .bz2, .xz, .rds)": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ",
}


def open_file(source: Source, **given: Any) -> Columns:
    options, path = Options(**given), None
    if isinstance(source, str | os.PathLike):
        if "://" in str(source):
            raise ValueError(tr("That is a web address. Download the file and give its path."))
        with (path := Path(source).expanduser()).open("rb") as file:
            content = _content(file)
    else:
        content = _content(source)
    if content.startswith(_WORKBOOK):
        return Columns(read_workbook(content, options), options)
    for name, start in _OTHER_FORMATS.items():
        if re.match(start, content[:100_000]):
            raise ValueError(
                tr("The file's format is {name}. Save it as .csv or .xlsx.", name=name)
            )
    return Columns(read_text(content, options, path), options)


def _content(file: BinaryIO) -> bytes:
    if not hasattr(file, "read") or not isinstance(file.read(0), bytes):
        raise TypeError(tr("Give a path, or a file opened with open(path, 'rb')."))
    file.seek(0)
    limit = MAX_WORKBOOK_MB if file.read(4) in _WORKBOOK else MAX_TEXT_MB
    if file.seek(0, os.SEEK_END) > limit * 1_000_000:
        raise ValueError(tr("The file is over the limit of {n} MB. Save less of it.", n=limit))
    file.seek(0)
    return file.read()
