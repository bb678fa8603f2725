import datetime

import numpy as np
import pytest

from xlregress.data.cells import Area
from xlregress.data.frames import range_from_python
from xlregress.data.layout import read_table
from xlregress.data.rows import complete_rows
from xlregress.errors import InputError


def table_of(**columns):
    return read_table(range_from_python(columns))


def test_a_header_comes_before_a_letter():
    table = table_of(B=[1], Weight=[2], weight=[3], Height=[4])
    keys = ("B", "weight", " HEIGHT ", "d")
    assert [table.column(key).numbers()[0] for key in keys] == [1, 3, 4, 4]
    assert table.find("WEIGHT") is None


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(InputError, match='Did you mean "Height"'):
        table_of(Age=[1], Height=[2]).column("hieght")


def test_label_column():
    table = table_of(No=[1, 2, 3, 4], Sex=list("MFMF"), Name=list("abcd"), y=[4, 1, 9, 2])
    assert table.label_column().name == "Name"
    assert table.label_column(excluding=["Name"]).name == "No"
    assert table.label_column(excluding=["Name", "No"]) is None


@pytest.mark.parametrize(
    ("days", "found"), [([1, 2, 5], True), ([5, 2, 1], True), ([1, 5, 2], False)]
)
def test_time_column(days, found):
    table = table_of(y=[1, 2, 3], day=[datetime.date(2024, 1, day) for day in days])
    assert table.time_column() is (table.column("day") if found else None)


def test_rows_left_out_are_listed_once_by_sheet_row():
    table = read_table((Area([["y"], *[[1.5]] * 8], top=3),))
    at = np.arange(8)
    rows = complete_rows(
        table,
        {"Weight": np.isin(at, [0, 2, 3]), "y": np.isin(at, [3, 7]), "z": at < 0},
        set_aside={"predicted, because y is blank": at == 7},
    )
    assert rows.used.tolist() == [1, 4, 5, 6]
    assert rows.summary == "4 rows used, 4 left out"
    assert rows.notes == (
        "Predicted, because y is blank: row 11.",
        "Left out because Weight is missing: rows 4, 6-7.",
    )
    assert complete_rows(table, {}).summary == "8 rows used"
