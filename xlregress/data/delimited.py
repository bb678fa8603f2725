"""CSV and tab-separated files."""

import csv
import io
from pathlib import Path

from charset_normalizer import from_bytes

from xlregress.data.cells import Area
from xlregress.data.frames import rectangle


def read_delimited(path: Path) -> Area:
    text = str(from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best())
    dialect = csv.Sniffer().sniff(text[:8000], ",;\t")
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=dialect.delimiter))
    return Area(rectangle(rows), decimal="," if dialect.delimiter == ";" else ".")
