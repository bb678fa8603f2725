"""Keys: their cells, settings, tolerances, formulas and files, and the ids that pick slots."""

import math
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.inputs import TYPED, joined
from tests.fuzz.runner import fuzz
from workbooks.keys import HINTS, key_workbook
from xlregress.data.answers.agreement import agrees
from xlregress.data.answers.tolerance import read_tolerance
from xlregress.errors import InputError
from xlregress.grading.assign import assign_report
from xlregress.grading.checking.calc import calc_report
from xlregress.grading.engine.book import Book, Formula, Place, Sheet
from xlregress.grading.engine.calculator import Calculator
from xlregress.grading.engine.standins import STAND_INS
from xlregress.grading.engine.vocabulary import BRANCHING, PATTERNS
from xlregress.grading.grade import grade_report
from xlregress.grading.handouts.single import slot_formulas, slot_of

DATA = [("x", "y"), (1, 2.3), (2, 3.1), (3, 4.4), (4, 8.2), (5, 6.5), (6, 9.1), (9, 7.7)]
NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-2, 9)
TOLERANCES = NUMBERS | joined(*"019.,-±% ²٣", "dp", "sf", "e308", "e-320", "99", "exact", "$")
OPERANDS = st.sampled_from(
    [
        *("0", "1", "2", "-1", "0.5", "1E308", "1E9", '""', '"a"', '">2"', "TRUE", "#N/A", ""),
        *("Data!A:A", "Data!B:B", "Data!A:B", "Data!A2", "Data!A2:A8", "Data!2:2", "Z1:Z999999"),
        *("Data!A:XFD", "C4", "C5", "C4#", "{1,2;3,4}", "{1;2}", "name", "XFD1048576", "No!A1"),
    ]
)
NAMES = st.sampled_from(
    sorted({*PATTERNS, *BRANCHING, *STAND_INS, "LET", "ROW", "COLUMN", "REG_COEF", "GRADE"})
)


def _compound(parts):
    return st.one_of(
        st.builds(
            lambda name, rest: f"{name}({','.join(rest)})", NAMES, st.lists(parts, max_size=4)
        ),
        st.builds("({}{}{})".format, parts, st.sampled_from("+-*/^&=<:, "), parts),
        st.builds(str.format, st.sampled_from(["-{}", "{}%", "@{}", "{}#"]), parts),
    )


FORMULAS = st.recursive(OPERANDS, _compound, max_leaves=6).map("={}".format)
BROKEN = joined(*"(){}[]'\"!:;,#@$.1A ", "SUM(", "Data", "LET(", "é", "²", most=8).map("={}".format)
WORDS = st.sampled_from(["same", "sample", "perturb", "number", "choice", "labels", "input", "y"])
CELLS = st.one_of(st.none(), st.booleans(), NUMBERS, WORDS, TYPED, TOLERANCES, FORMULAS)


def calculated(cells, formulas):
    """The calculator of a sheet Key, beside the Data."""
    data = {(r, c): cell for r, row in enumerate(DATA, 1) for c, cell in enumerate(row, 1)}
    sheets = {
        "key": Sheet("Key", "", cells, formulas, height=max(formulas)[0], width=3),
        "data": Sheet("Data", "", data, height=len(DATA), width=2),
    }
    calculator = Calculator(Book(sheets, was_calculated=False))
    calculator.calculate_all()
    return calculator


def used(content):
    """Does all that an instructor would with a key."""
    with TemporaryDirectory() as name:
        key, roster, out = (Path(name, file) for file in ("key.xlsx", "class.csv", "out"))
        key.write_bytes(content)
        roster.write_text("id,name\n1,Ann\n")
        with suppress(InputError):
            calc_report(key)
            assign_report(key, roster, out)
            grade_report(key, out, roster, Path(name, "marks"))
            grade_report(key, out, roster, Path(name, "marks"), student="1")


@given(TOLERANCES | TYPED, NUMBERS, NUMBERS | TYPED)
def a_tolerance_allows_the_key_itself(cell, key, given):
    with suppress(InputError):
        tolerance = read_tolerance(cell)
        assert tolerance.allows(key, key)
        assert tolerance.text(key)
        agrees(given, key, cell)


@given(FORMULAS | BROKEN)
def a_formula_has_a_value_or_is_refused(text):
    with suppress(InputError):
        calculator, place = calculated({}, {(4, 3): Formula(text)}), Place("Key", 4, 3)
        value = None if place in calculator.refusals else calculator.value(place)
        assert isinstance(value, float | str | bool | None)
        assert not isinstance(value, float) or math.isfinite(value)


@given(joined("team", "Team", "TEAM", *"te0aZ9 .*?~é", most=70) | TYPED, st.sampled_from([11, 211]))
def the_sheet_picks_the_slot_that_python_does(typed, count):
    formulas = {(at, 1): Formula(text) for at, text in enumerate(slot_formulas("C1", count), 1)}
    slot = calculated({(1, 3): typed}, formulas).value(Place("Key", len(formulas), 1))
    assert (slot or 0) == slot_of(typed, count)


@given(
    st.dictionaries(st.integers(0, 6), CELLS, max_size=2),
    st.dictionaries(st.sampled_from([*HINTS, "Credit for z for t"]), CELLS, max_size=2),
    st.dictionaries(st.tuples(st.integers(0, 7), st.integers(0, 1)), CELLS, max_size=1),
)
def a_key_works_or_is_refused(cells, settings, data):
    usual = ("1", "Slope?", "=SLOPE(Data!B:B,Data!A:A)", "2 dp", 1, None, None)
    question = [cells.get(at, cell) for at, cell in enumerate(usual)]
    rows = [[data.get((r, c), cell) for c, cell in enumerate(row)] for r, row in enumerate(DATA)]
    settings = {"Data": "perturb", "Secret": "plum"} | settings
    used(key_workbook(rows, [question, ("2", "Twice?", "=2*C4")], settings, try_out=True))


@given(st.data())
def a_damaged_key_works_or_is_refused(data):
    whole = key_workbook(DATA, [("1", "?", "=SUM(Data!A:A)")], {"Secret": "plum"})
    content = BytesIO()
    with ZipFile(BytesIO(whole)) as old, ZipFile(content, "w") as new:
        read = [name for name in old.namelist() if name.startswith("xl/") and "theme" not in name]
        chosen = data.draw(st.sampled_from(read))
        for name in old.namelist():
            pieces = old.read(name).decode().split('"')
            if name == chosen:
                odd = st.sampled_from(
                    ["", "0", "-1", "9" * 12, "A0", "ZZZZ1", "A1:B", "s", "e", "d"]
                )
                pieces[data.draw(st.sampled_from(range(1, len(pieces), 2)))] = data.draw(odd)
            new.writestr(name, '"'.join(pieces))
    used(content.getvalue())


if __name__ == "__main__":
    fuzz(
        a_tolerance_allows_the_key_itself,
        a_formula_has_a_value_or_is_refused,
        the_sheet_picks_the_slot_that_python_does,
        a_key_works_or_is_refused,
        a_damaged_key_works_or_is_refused,
    )
