"""Writes calculated values into a workbook's file, and leaves all else in it as it was."""

import re
from collections.abc import Mapping
from io import BytesIO
from xml.dom.minidom import parseString
from xml.etree.ElementTree import fromstring
from xml.sax.saxutils import escape, unescape
from zipfile import ZIP_DEFLATED, ZipFile

from xlregress.data.cells import Cell
from xlregress.declare.catalogue import worksheet_functions
from xlregress.grading.engine.book import (
    WORKBOOK_PART,
    Book,
    Place,
    Sheet,
    cells_of,
    item_text,
)
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.sheet_xml import SheetXml
from xlregress.grading.engine.text import as_saved
from xlregress.report.addin_link import with_addin_link

_SCHEMAS = "http://schemas.openxmlformats.org"
_METADATA_PART = "xl/metadata.xml"
# What a cell's cm="1" points to: it says that the formula spills.
_METADATA = (
    f'<metadata xmlns="{_SCHEMAS}/spreadsheetml/2006/main" '
    'xmlns:xda="http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray">'
    '<metadataTypes count="1"><metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" '
    'pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" '
    'clearComments="1" assign="1" coerce="1" cellMeta="1"/></metadataTypes>'
    '<futureMetadata name="XLDAPR" count="1"><bk><extLst>'
    '<ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">'
    '<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk></futureMetadata>'
    '<cellMetadata count="1"><bk><rc t="1" v="0"/></bk></cellMetadata></metadata>'
)
_METADATA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml"
# Excel recalculates, on loading, a workbook that an older version calculated.
_CALCULATION = '<calcPr calcId="191029"/>'
_NAME = re.compile(r"(?<=>)[^<>]*\([^<>]*(?=</definedName>)")


def saved(content: bytes, calculator: Calculator, changes: Mapping[Place, Cell]) -> bytes:
    """A workbook that Excel has not saved yet also gets its link to the add-in, and its spills."""
    book = calculator.book
    with ZipFile(BytesIO(content)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    is_raw = not book.was_calculated and not book.links
    called: set[str] = set()

    def linked(formula: str) -> str:
        text, functions = as_saved(f"={formula}", worksheet_functions())
        called.update(functions)
        return text[1:]

    for sheet in book.sheets.values():
        own = {at[1:]: cell for at, cell in changes.items() if at.sheet == sheet.name}
        if own or sheet.formulas:
            xml = SheetXml(parts[sheet.part])
            for at, cell in own.items():
                xml.set_value(at, cell)
            _write_results(xml, sheet, calculator, is_raw)
            for at, formula in sheet.formulas.items():
                if is_raw or at in own:
                    xml.set_formula(at, linked(formula.text[1:]))
            parts[sheet.part] = xml.content()
    if changes and book.strings_part:
        parts[book.strings_part] = _strings_in_use(parts[book.strings_part], book)
    if is_raw:
        text = re.sub("<calcPr [^>]*/>", _CALCULATION, parts[WORKBOOK_PART].decode())
        text = _NAME.sub(lambda found: escape(linked(unescape(found[0]))), text)
        parts[WORKBOOK_PART] = text.encode()
        _add_metadata(parts)
    result = BytesIO()
    with ZipFile(result, "w", ZIP_DEFLATED) as package:
        for name, part in parts.items():
            package.writestr(name, part)
    return with_addin_link(result.getvalue(), called) if called else result.getvalue()


def _strings_in_use(part: bytes, book: Book) -> bytes:
    """The text of a cell that was changed would stay in the file. Cells know the rest by place."""
    used = {value for sheet in book.sheets.values() for value in sheet.values.values()}
    document = parseString(part)
    items = document.getElementsByTagNameNS("*", "si")
    for item, read in zip(items, fromstring(part).iterfind("{*}si"), strict=True):
        if item_text(read) not in used:
            item.childNodes[:] = [document.createElement(item.tagName.removesuffix("si") + "t")]
    return document.toxml("utf-8", standalone=True)


def _write_results(xml: SheetXml, sheet: Sheet, calculator: Calculator, is_raw: bool) -> None:
    for at, formula in sheet.formulas.items():
        for old in cells_of(formula.extent) if formula.extent else [at]:
            xml.set_value(old, None)
    for at, formula in sheet.formulas.items():
        if (place := Place(sheet.name, *at)) in calculator.refusals:
            continue  # no value is better than one from other data
        for cell, value in calculator.results(place).items():
            xml.set_value(cell[1:], value, calculated=True)
        becomes_array = is_raw and not formula.extent and calculator.formulas[place].uses_arrays
        if formula.dynamic or becomes_array:
            xml.set_spill(calculator.extent(place))


def _add_metadata(parts: dict[str, bytes]) -> None:
    if _METADATA_PART in parts or not any(b' cm="1"' in part for part in parts.values()):
        return
    parts[_METADATA_PART] = _METADATA.encode()
    kind = f"{_SCHEMAS}/officeDocument/2006/relationships/sheetMetadata"
    for part, end, entry in (
        (
            "xl/_rels/workbook.xml.rels",
            "</Relationships>",
            f'<Relationship Id="spills" Type="{kind}" Target="metadata.xml"/>',
        ),
        (
            "[Content_Types].xml",
            "</Types>",
            f'<Override PartName="/{_METADATA_PART}" ContentType="{_METADATA_TYPE}"/>',
        ),
    ):
        parts[part] = parts[part].replace(end.encode(), (entry + end).encode())
