"""The survey of an .xlsx or .xlsm sheet. Its tags may have a prefix, as in <x:row>."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import and_

import numpy as np

from xlregress.data.addresses import column_number
from xlregress.data.files.package import Package
from xlregress.data.files.survey import Survey
from xlregress.data.limits import MOST_STRAYS, check_cells

BOOK = "xl/workbook.xml"
_IS_FILLED = rb'"[^>/]{0,200}+>\s*+<[^/]'
_COLUMN = re.compile(rb'r="([A-Z]{1,3}+)\d++' + _IS_FILLED)
_PAST_Z = re.compile(rb'r="([A-Z][A-Z][A-Z]?+)\d++' + _IS_FILLED)
_ROW = re.compile(rb'r="[A-Z]{1,3}+(\d{1,9}+)' + _IS_FILLED)
_CELL = re.compile(
    rb'(?s)<((?:\w+:)?c)\b[^<>]*?r="([A-Z]{1,3})(\d{1,9})(?=%s).*?(?:</\1>|\Z)' % _IS_FILLED
)
_HIDDEN_ROW = re.compile(rb'row (?=[^>]{0,400}\bhidden="(?:1|true)")[^>]{0,400}?\br="(\d{1,9})"')
_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,9})"([^<>]*+)>\s*+<f\b[^<>]*(?:/>|>[^<]*+</f>)\s*+'
    rb"(?:<v>([^<]*)|(<v ?/>|<is>))?"
)


def sheet_part(package: Package, sheet: str) -> str:
    entries = {item.get("name"): item for item in package.xml(BOOK).iterfind("{*}sheets/{*}sheet")}
    links = {key.rpartition("}")[2]: value for key, value in entries[sheet].items()}
    return package.linked_part("workbook.xml", links["id"])


def opening(package: Package, part: str) -> Iterator[bytes]:
    """The first rows, as a sheet of their own."""
    yield from islice(package.whole_rows(part), 1)
    yield b"</sheetData></worksheet>"


def sift(package: Package, part: str, survey: Survey) -> Iterator[bytes]:
    """Fills in the survey, and yields the part without its strays."""
    letters: Counter[bytes] = Counter()
    last_filled: deque[bytes] = deque(maxlen=MOST_STRAYS + 1)
    zeros: list[tuple[int, int]] = []
    cells, any_result = 0, False
    for xml in package.whole_rows(part):
        if survey.has_strays and _reaches_far(xml, survey):
            xml = _CELL.sub(lambda cell: b"" if _is_stray(cell, survey) else cell[0], xml)
        if first := _ROW.search(xml):
            if not last_filled:
                survey.rows[int(first[1])] = 0
            # Counting is slow, and columns A to Z are never far.
            if not last_filled or _has_two_capitals(xml):
                letters.update((_PAST_Z if last_filled else _COLUMN).findall(xml))
            last_filled.append(xml)
            check_cells(cells := cells + _count(xml, b"</c>"), survey.title)
        if _count(xml, b'den="t') or _count(xml, b'den="1'):
            survey.hidden_rows.update(map(int, _HIDDEN_ROW.findall(xml)))
        formulas = _FORMULA.findall(xml) if _count(xml, b"<f") else ()
        for column, row, attributes, value, other in formulas:
            if value == b"0" or not (value or b'"str"' in attributes or other == b"<is>"):
                place = (int(row), column_number(column.decode()))
                (zeros if value else survey.uncalculated).append(place)
            else:
                any_result = True
        yield xml
    survey.columns.update({column_number(key.decode()): count for key, count in letters.items()})
    counted = 0
    while last_filled and counted <= 2 * MOST_STRAYS:
        rows = _ROW.findall(last_filled.pop())
        survey.rows.update(map(int, rows))
        counted += len(rows)
    # Programs that cannot calculate store 0 for every formula, and ask Excel to do it on loading.
    is_asked = zeros and package.xml(BOOK).find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    if is_asked and not any_result:
        survey.uncalculated += zeros


def _count(xml: bytes, mark: bytes) -> int:
    """Several times as fast as bytes.count, and as `in`, for a short mark."""
    if not all(byte in xml for byte in mark):
        return 0
    codes, places = np.frombuffer(xml, np.uint8), max(len(xml) - len(mark) + 1, 0)
    found = reduce(and_, (codes[at : at + places] == byte for at, byte in enumerate(mark)))
    return int(np.count_nonzero(found))


def _has_two_capitals(xml: bytes) -> bool:
    """Side by side, as in the address of any cell past column Z."""
    is_capital = np.frombuffer(xml, np.uint8) - ord("A") < 26  # lower bytes wrap around
    return bool((is_capital[1:] & is_capital[:-1]).any())


def _reaches_far(xml: bytes, survey: Survey) -> bool:
    last = re.match(rb"(?s).*" + _ROW.pattern, xml)
    right = max(map(column_number, map(bytes.decode, set(_PAST_Z.findall(xml)))), default=0)
    return right > survey.right or (last is not None and int(last[1]) > survey.bottom)


def _is_stray(cell: re.Match[bytes], survey: Survey) -> bool:
    return survey.is_stray(int(cell[3]), column_number(cell[2].decode()))
