"""Changes cells in a sheet's XML."""

import re
from xml.dom.minidom import Document, Element, parseString

from xlregress.data.addresses import Bounds, column_letter
from xlregress.data.cells import Cell
from xlregress.errors import ExcelError
from xlregress.grading.engine.book import row_and_column
from xlregress.grading.engine.values import to_value

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-F]{4}_)")
# Newer errors are saved as #VALUE!, with details that Excel works out again.
_NEWER_ERRORS = (ExcelError.SPILL, ExcelError.CALC)


def _address(row: int, column: int) -> str:
    return f"{column_letter(column)}{row}"


class SheetXml:
    """Through minidom, which keeps the namespace prefixes that Excel insists on."""

    def __init__(self, content: bytes) -> None:
        self._document: Document = parseString(content)
        self._body = self._document.getElementsByTagNameNS("*", "sheetData")[0]
        self._prefix = self._body.tagName.removesuffix("sheetData")
        self._rows: dict[int, tuple[Element, dict[int, Element]]] = {}
        number = 0
        for row in self._children(self._body, "row"):
            number, column = int(row.getAttribute("r") or number + 1), 0
            self._rows[number] = row, {}
            for cell in self._children(row, "c"):
                column = row_and_column(at)[1] if (at := cell.getAttribute("r")) else column + 1
                self._rows[number][1][column] = cell

    def _children(self, parent: Element, *names: str) -> list[Element]:
        tags = [self._prefix + name for name in names]
        return [x for x in parent.childNodes if isinstance(x, Element) and x.tagName in tags]

    def _added(self, parent: Element, name: str, text: str | None = None) -> Element:
        child = parent.appendChild(self._document.createElement(self._prefix + name))
        if text is not None:
            child.appendChild(self._document.createTextNode(text))
        return child

    def _cell(self, at: tuple[int, ...]) -> Element:
        row, column = at
        if row not in self._rows:
            self._rows[row] = self._added(self._body, "row"), {}
        element, cells = self._rows[row]
        if column not in cells:
            cells[column] = self._added(element, "c")
        return cells[column]

    def set_value(self, at: tuple[int, ...], value: Cell, calculated: bool = False) -> None:
        cell = self._cell(at)
        for child in self._children(cell, "v", "is"):
            cell.removeChild(child)
        for attribute in filter(cell.hasAttribute, ("t", "vm")):
            cell.removeAttribute(attribute)
        if value is None:
            return
        kind, text = _written(value)
        if kind == "str" and not calculated:
            kind = "inlineStr"
            self._added(self._added(cell, "is"), "t", text).setAttribute("xml:space", "preserve")
        else:
            self._added(cell, "v", text)
        cell.setAttribute("t", kind)

    def set_formula(self, at: tuple[int, int], text: str) -> None:
        [formula] = self._children(self._cell(at), "f")
        if formula.firstChild:
            formula.replaceChild(self._document.createTextNode(text), formula.firstChild)

    def set_spill(self, extent: Bounds) -> None:
        cell = self._cell(extent[:2])
        [formula] = self._children(cell, "f")
        cell.setAttribute("cm", cell.getAttribute("cm") or "1")
        formula.setAttribute("t", "array")
        corners = dict.fromkeys([_address(*extent[:2]), _address(*extent[2:])])
        formula.setAttribute("ref", ":".join(corners))

    def content(self) -> bytes:
        """With rows and cells in order, as Excel requires."""
        for number, (row, cells) in sorted(self._rows.items()):
            self._body.appendChild(row).setAttribute("r", str(number))
            if row.hasAttribute("spans"):
                row.removeAttribute("spans")
            for column, cell in sorted(cells.items()):
                row.appendChild(cell).setAttribute("r", _address(number, column))
        last = max(self._rows), max(max(cells, default=1) for _, cells in self._rows.values())
        for dimension in self._document.getElementsByTagNameNS("*", "dimension"):
            dimension.setAttribute("ref", f"A1:{_address(*last)}")
        return self._document.toxml("utf-8", standalone=True)


def _written(value: Cell) -> tuple[str, str]:
    if isinstance(value, ExcelError):
        return "e", str(ExcelError.VALUE if value in _NEWER_ERRORS else value)
    if isinstance(value, str):
        return "str", _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if isinstance(value, bool):
        return "b", str(int(value))
    return "n", repr(to_value(value))
