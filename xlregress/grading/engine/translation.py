"""Puts a formula into the part of Excel's language that formualizer calculates rightly.

Names, tables and LET are written out, and whole columns end where the cells do. A formula that
cannot be translated raises InputError, with a clause for the caller to put the cell's name before.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import formualizer

from xlregress.data.addresses import Bounds
from xlregress.data.limits import MAX_COLUMNS, MAX_ROWS
from xlregress.data.tokens import cell_text
from xlregress.declare.catalogue import worksheet_functions
from xlregress.errors import InputError
from xlregress.grading.engine import vocabulary
from xlregress.grading.engine.book import Book, Formula, Place, contains
from xlregress.grading.engine.calls import Call
from xlregress.grading.engine.references import Reference, read_reference, sheet_and_rest
from xlregress.grading.engine.standins import COMPARISONS, ELEMENTWISE, STAND_INS
from xlregress.grading.engine.text import as_typed, moved, tokens

Rewrite: TypeAlias = Callable[[str], str]
_Node: TypeAlias = dict[str, Any]
_LONGEST = 200_000
# A range that runs this far past the cells, as B2:B100000 may, is meant as a whole column.
_SPARE_ROWS = 5000
_COUNT_CELLS = ("ROW", "ROWS", "COUNTBLANK")


class _Term(NamedTuple):
    """Part of a formula. It may be an array if `many`. A union has `areas`, an omission no text."""

    text: str
    many: bool = False
    reference: Reference | None = None
    areas: tuple["_Term", ...] = ()


@dataclass
class Translation:
    """`reads` are the ranges as they were written, whole columns uncut."""

    text: str = ""
    reads: list[Reference] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    uses_arrays: bool = False
    may_spill: bool = False
    counts_cells: bool = False


@dataclass(frozen=True)
class Dialect:
    """`rewrite` changes each formula first. A sheet in `last_rows` ends there, ranges and all."""

    rewrite: Rewrite | None = None
    last_rows: Mapping[str, int] = field(default_factory=dict)


def translate(
    book: Book, home: Place, formula: Formula, dialect: Dialect, number: int
) -> Translation:
    """`number` tells the calculator which formula a call comes from."""
    first = _Translator(book, home, dialect, number, MAX_ROWS).translated(formula)
    tall = [each for each in first.reads if each.bounds.bottom > _SPARE_ROWS and not each.is_cell]
    heights = [(reference, _height(book, reference, dialect)) for reference in tall]
    long = [
        height
        for reference, height in heights
        if reference.is_whole_column or reference.bounds.bottom > height + _SPARE_ROWS
    ]
    if not long:
        return first
    # All of a formula's whole columns must be equally long.
    second = _Translator(book, home, dialect, number, max(long), not first.counts_cells)
    return second.translated(formula)


def _height(book: Book, columns: Reference, dialect: Dialect) -> int:
    sheet, (top, _, _, right) = book.sheet(columns.sheet), columns.bounds
    strays = [at for at in sheet.strays if contains(columns.bounds, *at)]
    rows = (at[0] for at in strays if at in sheet.formulas or cell_text(sheet.values.get(at)))
    height = max([dialect.last_rows.get(sheet.name, sheet.height), *rows])
    if any(column <= right for _, column in sheet.formulas):
        height += max(other.height for other in book.sheets.values())  # room for a spill to grow
    return min(max(height, top), MAX_ROWS)


class _Translator:
    def __init__(
        self,
        book: Book,
        home: Place,
        dialect: Dialect,
        number: int,
        height: int,
        shortens: bool = False,
    ) -> None:
        self._book, self._home, self._dialect = book, home, dialect
        self._number, self._height, self._shortens = number, height, shortens
        self._result = Translation()
        self._operands: list[tuple[str, str]] = []
        self._open_names: list[str] = []

    def translated(self, formula: Formula) -> Translation:
        # Excel saves any formula that works on arrays as an array formula. The others take, of a
        # range where one value is due, the cell in their own row or column.
        single = not formula.extent and self._book.was_calculated
        try:
            term = self._formula(formula.text, single)
        except RecursionError:
            raise InputError("has a formula that is too long to calculate") from None
        text = self._value(term)
        if term.many and formula.extent and not formula.dynamic:
            top, left, bottom, right = formula.extent
            text = f"XLR.FIT({text},{bottom - top + 1},{right - left + 1})"
        elif term.many and single:
            text = self._intersected(term).text
        self._result.text, self._result.may_spill = f"={text}", term.many
        self._result.uses_arrays |= term.many
        return self._result

    def _formula(self, text: str, single: bool = False) -> _Term:
        text = as_typed(text, self._book.other_links)
        if self._dialect.rewrite:
            text = self._dialect.rewrite(text)
        # The parser gives the structure. Operands stay as written, since it would reword them.
        outline, constant = [], ""
        for token, kind in tokens(text):
            if constant or kind == "Array":
                constant += token
                if token != "}":
                    continue
                token, constant = constant, ""
            if kind in ("Range", "Number", "Text", "Logical", "Error", "Array"):
                self._operands.append((token, kind))
                token = f"operand_{len(self._operands) - 1}"
            elif kind == "call" and "!" in token:
                raise InputError(f"uses {token[:-1]}, a function of another workbook or add-in")
            outline.append(token)
        try:
            tree = formualizer.parse("=" + "".join(outline)).to_dict()
        except formualizer.ParserError:
            raise InputError("has a formula that xlregress cannot read") from None
        return self._term(tree, {}, single)

    def _term(self, node: _Node, variables: Mapping[str, _Term], single: bool = False) -> _Term:
        single &= node.get("operator") not in (",", ":", "#")
        match node["node_type"]:
            case "Omitted":
                return _Term("")
            case "Reference":
                term = self._operand(*self._written(node), variables)
                return self._intersected(term) if single and term.reference else term
            case "UnaryOp":
                return self._unary(node["operator"], self._term(node["operand"], variables, single))
            case "BinaryOp":
                left, right = (
                    self._term(node[side], variables, single) for side in ("left", "right")
                )
                return self._binary(node["operator"], left, right)
            case "Function" if node["name"].upper() == "LET" and len(node["args"]) % 2:
                *pairs, body = node["args"]
                for name, value in zip(pairs[::2], pairs[1::2], strict=True):
                    known = {self._written(name)[0].lower(): self._term(value, variables)}
                    variables = {**variables, **known}
                return self._term(body, variables)
            case "Function":
                name = node["name"].upper()
                _check_known(name)
                kinds = zip(node["args"], _pattern(name, len(node["args"])), strict=True)
                arguments = [self._term(x, variables, single and kind == "v") for x, kind in kinds]
                return self._function(name, arguments)
        raise InputError("has a formula that xlregress cannot read")

    def _written(self, node: _Node) -> tuple[str, str]:
        if not (number := node.get("reference", "").removeprefix("operand_")).isdigit():
            raise InputError("has a formula that xlregress cannot read")
        return self._operands[int(number)]

    def _operand(self, text: str, kind: str, variables: Mapping[str, _Term]) -> _Term:
        if kind != "Range":
            return _Term(text[text.rindex("#") :] if kind == "Error" else text, kind == "Array")
        if text.lower() in variables:
            return variables[text.lower()]
        sheet, name = sheet_and_rest(text.removeprefix("[0]!").lower())
        for scope in (sheet or self._home.sheet.lower(), "" if "[" not in sheet else sheet):
            if definition := self._book.names.get((scope, name)):
                if definition in self._open_names:
                    raise InputError(f'uses the name "{text}", which is defined by itself')
                self._open_names.append(definition)
                term = self._formula(moved(definition, self._home.row - 1, self._home.column - 1))
                self._open_names.pop()
                return term
        reference = read_reference(text, self._book, self._home)
        self._result.reads.append(reference)
        return self._cells(reference)

    def _cells(self, reference: Reference) -> _Term:
        top, left, bottom, right = reference.bounds
        if reference.is_whole_column:
            bottom = self._height
        elif top <= (last := self._dialect.last_rows.get(reference.sheet, MAX_ROWS)) < bottom:
            bottom = last
        elif self._shortens and bottom - top > self._height + _SPARE_ROWS:
            # By whole hundreds, so that ranges which differ by a row or two still do.
            bottom = top + self._height + (bottom - top) % 100
        if right == MAX_COLUMNS:
            sheet = self._book.sheet(reference.sheet)
            strays = (at[1] for at in sheet.strays if contains(reference.bounds, *at))
            right = max(left, sheet.width, *strays)
        cut = Reference(reference.sheet, Bounds(top, left, bottom, right))
        return _Term(str(cut), not cut.is_cell, cut)

    def _value(self, term: _Term) -> str:
        if term.areas:
            raise InputError("uses a union of ranges where xlregress cannot calculate one")
        if len(term.text) > _LONGEST:
            raise InputError("has a formula that is too long to calculate")
        return term.text

    def _intersected(self, term: _Term) -> _Term:
        """The one value that Excel's @ takes."""
        if not term.reference:
            return _Term(f"INDEX(XLR.FIT({self._value(term)},1,1),1,1)")
        top, left, bottom, right = term.reference.bounds
        row = top if top == bottom else self._home.row
        column = left if left == right else self._home.column
        if not (top <= row <= bottom and left <= column <= right):
            return _Term("#VALUE!")
        return self._cells(Reference(term.reference.sheet, Bounds(row, column, row, column)))

    def _unary(self, operator: str, term: _Term) -> _Term:
        if operator == "@":
            return self._intersected(term)
        text = self._value(term)
        if operator == "#":
            return _Term(f"{text}#", many=True)
        self._result.uses_arrays |= term.many
        return _Term(f"({text}/100)" if operator == "%" else f"({operator}{text})", term.many)

    def _binary(self, operator: str, left: _Term, right: _Term) -> _Term:
        if operator == ",":
            return _Term("", True, areas=(*(left.areas or [left]), *(right.areas or [right])))
        if not operator.strip():
            raise InputError("uses the intersection of two ranges, which xlregress lacks")
        first, second = self._value(left), self._value(right)
        if operator == ":":
            return _Term(f"({first}:{second})", many=True)
        many = left.many or right.many
        self._result.uses_arrays |= many
        if operator in COMPARISONS:
            return _Term(f'XLR.COMPARE("{operator}",{first},{second})', many)
        if operator == "&":
            return _Term(f"CONCATENATE({first},{second})", many)
        return _Term(f"({first}{operator}{second})", many)

    def _function(self, name: str, arguments: list[_Term]) -> _Term:
        self._result.counts_cells |= name in _COUNT_CELLS
        if name in worksheet_functions():
            return self._own(name, arguments)
        if name in _OPERATORS and len(arguments) == 1:
            return self._unary(_OPERATORS[name], arguments[0])
        if name in ("ROW", "COLUMN"):
            return self._position(name, arguments)
        arguments = [_filled_in(name, at, argument) for at, argument in enumerate(arguments)]
        if name in vocabulary.TAKES_LISTS:
            arguments = [area for argument in arguments for area in argument.areas or [argument]]
        listed = ",".join(map(self._value, arguments))
        text, many = f"{name}({listed})", any(argument.many for argument in arguments)
        if name in vocabulary.PATTERNS:
            kinds = list(zip(arguments, _pattern(name, len(arguments)), strict=True))
            if many := any(argument.many and kind == "v" for argument, kind in kinds):
                pattern = "".join(kind if argument.text else "-" for argument, kind in kinds)
                text = f'XLR.EACH("{name}","{pattern}",{listed})'
        self._result.uses_arrays |= many
        if name in vocabulary.ON_ERROR:
            text = f"IFERROR({text},{vocabulary.ON_ERROR[name]})"
        return _Term(text, many or _gives_array(name, arguments))

    def _position(self, name: str, arguments: Sequence[_Term]) -> _Term:
        if not arguments:
            return _Term(str(self._home.row if name == "ROW" else self._home.column))
        if not arguments[0].reference:
            raise InputError(f"uses {name} on a computed range, which xlregress cannot calculate")
        top, left, bottom, right = arguments[0].reference.bounds
        first, last = (top, bottom) if name == "ROW" else (left, right)
        if first == last:
            return _Term(str(first))
        shape = f"{last - first + 1},1" if name == "ROW" else f"1,{last - first + 1}"
        self._result.uses_arrays = True
        return _Term(f"SEQUENCE({shape},{first})", many=True)

    def _own(self, name: str, arguments: Sequence[_Term]) -> _Term:
        function = worksheet_functions()[name]
        if len(arguments) > len(function.arguments):
            raise InputError(f"gives {name} too many arguments. It takes {function.syntax}")
        areas = [argument.areas or ((argument,) if argument.text else ()) for argument in arguments]
        corners = tuple(tuple(map(_corner, parts)) for parts in areas)
        calls = self._result.calls
        calls.append(Call(name, corners, self._book.counts_from_1904))
        self._result.uses_arrays = True
        values = "".join(f",{self._value(area)}" for parts in areas for area in parts)
        return _Term(f"XLR.CALL({self._number},{len(calls) - 1}{values})", many=True)


_OPERATORS = {"ANCHORARRAY": "#", "SINGLE": "@"}
_KNOWN = {*vocabulary.PATTERNS, *vocabulary.BRANCHING, *STAND_INS, *_OPERATORS, "ROW", "COLUMN"}


def _check_known(name: str) -> None:
    if name not in worksheet_functions() and (name not in _KNOWN or name.startswith("XLR.")):
        reason = vocabulary.REFUSALS.get(name, "a function that xlregress cannot calculate")
        raise InputError(f"uses {name}, {reason}")


def _pattern(name: str, count: int) -> str:
    is_elementwise = name in ELEMENTWISE or name in vocabulary.BRANCHING
    letters = vocabulary.PATTERNS.get(name, "v" if is_elementwise else "r")
    return letters.ljust(count, letters[-1])[:count]


def _filled_in(name: str, at: int, argument: _Term) -> _Term:
    if argument.text or argument.areas:
        return argument
    if default := vocabulary.DEFAULTS.get(name, {}).get(at):
        return _Term(default)
    if name in vocabulary.GIVES_ARRAY:
        raise InputError(f"leaves out argument {at + 1} of {name}, which xlregress needs")
    return argument


def _gives_array(name: str, arguments: Sequence[_Term]) -> bool:
    if name == "INDEX" and len(arguments) == 3:
        return not all(item.text.isdigit() and int(item.text) for item in arguments[1:])
    return name in vocabulary.GIVES_ARRAY or (name in STAND_INS and name not in ELEMENTWISE)


def _corner(area: _Term) -> Place | None:
    return Place(area.reference.sheet, *area.reference.bounds[:2]) if area.reference else None
