"""Writes a handout. It is given prompts and data, and never sees an answer."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name, xl_range_abs

from xlregress.data.cells import Cell
from xlregress.data.dates import day_number
from xlregress.data.tokens import cell_text
from xlregress.grading.handouts.perturbing import is_number
from xlregress.grading.handouts.reading import ANSWER, ANSWERS, DATA, QUESTION, TYPED_ID, Stamp
from xlregress.grading.handouts.single import slot_formulas
from xlregress.grading.model import AnswerType, Grid
from xlregress.grading.sheets import HEADING, TALLEST_ROW, TO_TYPE, Sheets, line_count
from xlregress.report.sheet import looks
from xlregress.report.sheet.looks import Look
from xlregress.report.sheet.measure import cell_width, line_height
from xlregress.report.styles import Style

_VERSIONS = "Versions"
_HEADINGS = (QUESTION, "Prompt", ANSWER, "How to answer", "Points")
_ANSWER_COLUMN = _HEADINGS.index(ANSWER)
_LAST = len(_HEADINGS) - 1
_PROSE_LINES = 6
_MOST_DECIMALS = 6
_ROW = Look(bottom=looks.LIGHT_RULE, indent=1)
_HEADING = HEADING._replace(indent=1)
_LABEL = Look(colour=looks.GREY, indent=1)
_HINT = _ROW._replace(size=10, colour=looks.GREY)
_ENTRY = Look(fill=TO_TYPE, top=looks.RULE, bottom=looks.RULE, indent=1)


class Asked(NamedTuple):
    """A question as students see it. `as_text` keeps Excel from making a date of "1-2"."""

    id: str
    prompt: str
    type: AnswerType
    hint: str
    points: float
    choices: Sequence[str]
    as_text: bool


@dataclass(frozen=True)
class Paper:
    """What all the handouts of an assignment share. `formats` are the data columns'."""

    title: str
    instructions: str
    questions: Sequence[Asked]
    formats: Sequence[str]


def number_formats(data: Grid, dates: Collection[int]) -> list[str]:
    formats = []
    for at, cells in enumerate(zip(*data[1:], strict=True)):
        values = [value for cell in cells if (value := _number(cell)) is not None]
        texts = [cell_text(value) for value in values]
        decimals = max((len(text.partition(".")[2]) for text in texts), default=0)
        if at in dates or any(isinstance(cell, datetime.date) for cell in cells):
            formats.append(Style("time" if decimals else "date").code)
        elif any(isinstance(cell, datetime.time) for cell in cells):
            formats.append("hh:mm:ss")
        elif not values or decimals > _MOST_DECIMALS or any("e" in text for text in texts):
            formats.append("General")
        else:
            formats.append(Style("plain", decimals).code)
    return formats


def own_workbook(paper: Paper, whose: Mapping[str, str], stamp: Stamp, data: Grid) -> bytes:
    """`whose` has the lines that name the student or the team."""
    book = _Book(paper, stamp)
    for label, text in whose.items():
        book.whose(label, text)
    book.questions()
    book.data(data)
    return book.content()


def single_workbook(
    paper: Paper, stamp: Stamp, versions: Sequence[Grid], id_name: str, teams: bool
) -> bytes:
    book = _Book(paper, stamp)
    id_cell = book.id_entry(id_name, teams)
    book.questions()
    book.selected_data(versions, id_cell)
    return book.content()


def _number(cell: Cell) -> float | None:
    if isinstance(cell, datetime.date | datetime.time):
        return day_number(cell)
    return cell if is_number(cell) else None


class _Book(Sheets):
    def __init__(self, paper: Paper, stamp: Stamp) -> None:
        super().__init__()
        self._paper, self._sheet = paper, self.page(ANSWERS)
        prose = any(asked.type is AnswerType.PROSE for asked in paper.questions)
        longest_id = max(cell_width(asked.id, _HEADING) for asked in paper.questions)
        self._widths = (min(max(longest_id, 84), 180), 440, 300 if prose else 200, 180, 64)
        for column, width in enumerate(self._widths):
            self._sheet.set_column_pixels(column, column, width)
        self._sheet.write_string(0, 0, stamp.text())
        self._sheet.set_row(0, options={"hidden": True})
        self._row = 1
        self._across(paper.title, looks.TITLE._replace(indent=1))

    def whose(self, label: str, text: str) -> None:
        self.write(self._sheet, self._row, 0, label, _LABEL)
        self.write(self._sheet, self._row, 1, text, Look(bold=True, indent=1, wrap=False))
        self._row += 1

    def id_entry(self, id_name: str, teams: bool) -> str:
        """Returns the address of the cell to type in."""
        self.write(self._sheet, self._row, 0, TYPED_ID, _LABEL)
        self.write(self._sheet, self._row, 1, None, _ENTRY._replace(number_format="@"))
        self._sheet.set_selection(self._row, 1, self._row, 1)
        self._fit(1, looks.BODY)
        address = f"{ANSWERS}!$B${self._row}"
        self._across(
            f"First fill in the green cell above with your {id_name}. Your data then appear on "
            f"the sheet {DATA}."
            + ' If you are in a team, type "team" and its name instead.'
            * teams,
            Look(bold=True, colour=looks.NAVY, indent=1),
        )
        return address

    def questions(self) -> None:
        for column in range(len(_HEADINGS)):
            self.write(self._sheet, self._row, column, None, looks.FACTS)
        self._fit(0, looks.FACTS, margin=6)
        for line in (
            *self._paper.instructions.splitlines(),
            "Put each answer in its green cell, and hand in this file as an Excel workbook.",
        ):
            self._across(line, Look(indent=1))
        self._fit(0, looks.BODY)
        for column, heading in enumerate(_HEADINGS):
            look = _HEADING._replace(align="right") if column == _LAST else _HEADING
            self.write(self._sheet, self._row, column, heading, look)
        self._sheet.repeat_rows(self._row)
        self._fit(1, _HEADING)
        free_column = _LAST + 2
        for asked in self._paper.questions:
            if asked.choices:
                self._drop_down(asked.choices, free_column)
                free_column += len(asked.choices)
            self._question(asked)
        self._sheet.ignore_errors({"number_stored_as_text": f"A1:C{self._row}"})
        self._sheet.print_area(1, 0, self._row - 1, _LAST)

    def data(self, data: Grid) -> None:
        sheet, column_looks = self._data_sheet(data)
        for row, cells in enumerate(data[1:], 1):
            for column, cell in enumerate(cells):
                self.write(sheet, row, column, cell, column_looks[column])

    def selected_data(self, versions: Sequence[Grid], id_cell: str) -> None:
        """A cell that differs between the versions is looked up on a hidden sheet."""
        sheet, column_looks = self._data_sheet(versions[0])
        hidden = self.book.add_worksheet(_VERSIONS)
        hidden.hide()
        formulas = slot_formulas(id_cell, len(versions))
        for row, formula in enumerate(formulas):
            hidden.write_formula(row, 0, formula, None, 0 if 0 < row < len(formulas) - 1 else "")
        slot, height = f"{_VERSIONS}!$A${len(formulas)}", len(versions[0]) - 1
        for column, look in enumerate(column_looks):
            letter = xl_col_to_name(column + 1)
            for row in range(1, height + 1):
                cells = [version[row][column] for version in versions]
                if len(set(cells)) == 1:
                    self.write(sheet, row, column, cells[0], look)
                    continue
                first = (row - 1) * len(cells)
                for at, cell in enumerate(cells, first):
                    self.write(hidden, at, column + 1, cell, look)
                source = f"{_VERSIONS}!${letter}${first + 1}:${letter}${first + len(cells)}"
                value = f"INDEX({source},{slot}+1)"
                if None in cells:
                    value = f'IF(ISBLANK({value}),"",{value})'
                formula = f'=IF({slot}="","",{value})'
                sheet.write_formula(row, column, formula, self.format(look), "")

    def _data_sheet(self, data: Grid) -> tuple[Any, list[Look]]:
        sheet = self.book.add_worksheet(DATA)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.fit_to_pages(1, 0)
        column_looks = []
        for column, (heading, *cells) in enumerate(zip(*data, strict=True)):
            align = "right" if any(_number(cell) is not None for cell in cells) else "left"
            look = Look(align=align, indent=1, wrap=False)
            column_looks.append(look._replace(number_format=self._paper.formats[column]))
            self.write(sheet, 0, column, heading, _HEADING._replace(align=align, wrap=False))
            longest = max(map(cell_text, cells), key=len)
            room = max(cell_width(text, _HEADING) for text in (cell_text(heading), longest))
            dated = len(self._paper.formats[column]) * 8 * ("yy" in self._paper.formats[column])
            sheet.set_column_pixels(column, column, min(max(room + 24, dated + 8, 72), 400))
        return sheet, column_looks

    def _question(self, asked: Asked) -> None:
        cells = (
            (asked.id, _ROW._replace(bold=True, colour=looks.NAVY, number_format="@")),
            (asked.prompt, _ROW),
            (None, _ENTRY._replace(number_format="@") if asked.as_text else _ENTRY),
            (asked.hint, _HINT),
            (asked.points, _ROW._replace(align="right")),
        )
        lines = _PROSE_LINES if asked.type is AnswerType.PROSE else 1
        for choice in asked.choices:
            lines = max(lines, line_count(choice, _ENTRY, self._widths[_ANSWER_COLUMN]))
        for column, (cell, look) in enumerate(cells):
            self.write(self._sheet, self._row, column, cell, look)
            if isinstance(cell, str):
                lines = max(lines, line_count(cell, look, self._widths[column]))
        self._fit(lines, _ROW)

    def _drop_down(self, choices: Sequence[str], column: int) -> None:
        """From cells of the hidden row: a list in the rule itself could hold no comma."""
        for at, choice in enumerate(choices, column):
            self._sheet.write_string(0, at, choice)
        rule = {
            "validate": "list",
            "source": f"={xl_range_abs(0, column, 0, column + len(choices) - 1)}",
            "error_type": "warning",
            "error_message": "That is not one of the choices in the list.",
        }
        self._sheet.data_validation(self._row, _ANSWER_COLUMN, self._row, _ANSWER_COLUMN, rule)

    def _across(self, text: str, look: Look) -> None:
        self._sheet.merge_range(self._row, 0, self._row, _LAST, "", self.format(look))
        self.write(self._sheet, self._row, 0, text, look)
        self._fit(line_count(text, look, sum(self._widths)), look, margin=4)

    def _fit(self, lines: int, look: Look, margin: int = 10) -> None:
        """Ends the row."""
        self._sheet.set_row_pixels(self._row, min(lines * line_height(look) + margin, TALLEST_ROW))
        self._row += 1
