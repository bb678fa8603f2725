import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils import get_column_letter

from xlregress.data.addresses import (
    area_address,
    cell_name,
    column_letter,
    column_number,
    parse_address,
    row_list,
)
from xlregress.data.cells import Area
from xlregress.errors import InputError


@given(st.integers(1, 16384))
def test_letters_agree_with_openpyxl(number):
    assert column_letter(number) == get_column_letter(number)
    assert column_number(column_letter(number)) == number


def test_area_address():
    assert area_address(Area([[1, 2, 3]] * 21)) == "A1:C21"
    assert area_address(Area([[1]], top=7, left=27)) == "AA7"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [("Data", "Data!B7"), ("", "B7"), ("Bo's data", "'Bo''s data'!B7"), ("Q1", "'Q1'!B7")],
)
def test_cell_on_a_sheet(sheet, expected):
    assert cell_name(Area([[1, 2]] * 3, sheet, top=5), 2, 1, "y") == expected


def test_cell_on_no_sheet():
    assert cell_name(Area([[1]] * 3, on_sheet=False), 2, 0, "y") == "row 3 of y"
    assert cell_name(Area([[1, 2]], on_sheet=False), 0, 1, "y") == "value 2 of y"


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("A1:C21", [(1, 1, 21, 3)]),
        ("$c$21:$a$1", [(1, 1, 21, 3)]),
        ("B:D", [(1, 2, 1048576, 4)]),
        ("2:9", [(2, 1, 9, 16384)]),
        ("A1:A9, C1:C9", [(1, 1, 9, 1), (1, 3, 9, 3)]),
    ],
)
def test_parsing(address, expected):
    assert list(parse_address(address)) == expected


@pytest.mark.parametrize(
    "address", ["", "A", "A0:B2", "A1:B", "XFE1", "A1:B2:C3", "A1:B2,", "A1-B2", "A1:B2 0", "ß1"]
)
def test_bad_addresses(address):
    with pytest.raises(InputError, match="not a range"):
        parse_address(address)


def test_row_lists():
    assert row_list([5]) == "row 5"
    assert row_list([5, 9, 12, 13, 14]) == "rows 5, 9, 12-14"
    assert row_list(range(1, 30, 2)).endswith("17, 19 and 5 more")
