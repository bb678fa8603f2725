"""What calamine does not tell of an .xlsx sheet: its hidden rows and its uncalculated formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

from xlregress.data.addresses import column_number

_CHUNK = 4 * 1024**2
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"([^>]*)>\s*<f\b[^>]*(?:/>|>[^<]*</f>)\s*(?:<v>([^<]*)|(<v ?/>|<is>))?'
)


@dataclass
class SheetFacts:
    """Rows and columns count from 1."""

    hidden_rows: set[int] = field(default_factory=set)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)


def sheet_facts(package: ZipFile, sheet: str) -> SheetFacts:
    facts = SheetFacts()
    if "xl/workbook.xml" not in package.namelist():
        return facts
    book = ElementTree.fromstring(package.read("xl/workbook.xml"))
    zeros: list[tuple[int, int]] = []
    any_result = False
    for xml in _whole_rows(package, _sheet_part(package, book, sheet)):
        if b'hidden="1"' in xml or b'hidden="true"' in xml:
            facts.hidden_rows.update(map(int, _HIDDEN_ROW.findall(xml)))
        for letters, row, attributes, value, other in _FORMULA.findall(xml) if b"<f" in xml else ():
            if value == b"0" or not (value or b'"str"' in attributes or other == b"<is>"):
                place = (int(row), column_number(letters.decode()))
                (zeros if value else facts.uncalculated).append(place)
            else:
                any_result = True
    # Programs that cannot calculate store 0 for every formula, and ask Excel to do it on loading.
    if not any_result and book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None:
        facts.uncalculated += zeros
    return facts


def _sheet_part(package: ZipFile, book: ElementTree.Element, sheet: str) -> str:
    entry = next(item for item in book.iterfind("{*}sheets/{*}sheet") if item.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    target = next(item.attrib["Target"] for item in links if item.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _whole_rows(package: ZipFile, part: str) -> Iterator[bytes]:
    """The part in pieces that end where a row does, so that memory stays flat."""
    with package.open(part) as file:
        rest = b""
        while chunk := file.read(_CHUNK):
            rows, _, rest = (rest + chunk).rpartition(b"</row>")
            yield rows
            rest = rest[-_CHUNK:]
        yield rest
