import numpy as np
import pandas as pd
import pytest

from xlregress.data.arguments import as_range, is_single, read_cases, read_variables, single_cell
from xlregress.data.cells import Area
from xlregress.errors import ExcelError, InputError

Y, X = [3.0, 5.0, 4.0, 9.0, 7.0], [10.0, 20.0, 30.0, 40.0, 50.0]


def read(y, x):
    return read_variables({"y": as_range(y), "x": as_range(x)}, vectors={"y"})


def test_areas_pass_through_and_lists_are_copied():
    area, rows = Area([[1.0]]), [[1.0], [2.0]]
    assert as_range(area)[0] is area
    assert as_range((area, area)) == (area, area)
    copy = as_range(rows)
    rows[0][0] = 9.0
    assert copy[0].rows[0][0] == 1.0
    assert is_single(as_range(5))
    assert not is_single(copy)


def test_single_cell():
    assert [single_cell(raw, "a") for raw in (None, 2, [["p"]], (Area([[None]]),))] == [
        None,
        2,
        "p",
        None,
    ]
    with pytest.raises(InputError, match="level must be a single value"):
        single_cell([1, 2], "level")
    with pytest.raises(InputError, match="S!B2") as caught:
        single_cell(Area([[-2146828288 + 2042]], "S", 2, 2), "level")
    assert caught.value.excel_error is ExcelError.NA


@pytest.mark.parametrize("wrap", [list, tuple, np.array, pd.Series, pd.DataFrame])
def test_python_shapes(wrap):
    found = read(wrap(Y), wrap(X))
    assert found.values["x"][:, 0].tolist() == X
    assert found.names == {"y": ("y",), "x": ("x",)}


def test_results_line_up_with_the_input():
    found = read([None, "Sales", 1, None, 3, "4", None], [None, "Ads", 5, 6, "NA", 8, None])
    assert found.names == {"y": ("Sales",), "x": ("Ads",)}
    assert found.values["y"].tolist() == [[1], [4]]
    assert found.per_row([0.1, 0.2], "h") == [[""], ["h"], [0.1], [""], [""], [0.2], [""]]


def test_data_along_rows():
    found = read([["y", 1, 2]], [["a", 3, 4], ["b", 5, 6]])
    assert (found.across, found.names["x"]) == (True, ("a", "b"))
    assert found.values["x"].tolist() == [[3, 5], [4, 6]]
    assert found.per_row([7, 8], "h") == [["h", 7, 8]]
    assert read_variables({"x": as_range([X])}, vectors=()).values["x"].shape == (5, 1)


def test_a_union():
    found = read(Y, (as_range(X)[0], as_range(Y)[0]))
    assert found.names["x"] == ("x1", "x2")
    assert found.values["x"].T.tolist() == [X, Y]


@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        (Y, X[:4], "same number of rows, not 5 and 4"),
        (Y, (as_range(X)[0], as_range(X[:4])[0]), "same number of rows"),
        (["y", *Y], [1.0, *X], '"y" in row 1 of y is text, but row 1 of x is not'),
        (["y", *Y], [None, *X], "header"),
        (["y", *Y], [["a", 1]] + [[x, x] for x in X], "header"),
        (["3x", *Y], [1.0, *X], '"3x" in row 1 of y is not a number'),
        (Y, list("abcde"), "x holds text"),
        (["y", *Y], list("xabcde"), "x holds text"),
        ([[1, 2], [3, 4]], [1, 2], "single column or a single row"),
        ([*Y, 28], [*X, 150], "row 6 of y is the sum"),
        ([*Y, None, 28, None], [*X, None, 150, None], "row 7 of y is the sum"),
        ([1, None], [None, 2], "No row"),
        ([], [], "y is empty"),
    ],
)
def test_refusals(y, x, message):
    with pytest.raises(InputError, match=message):
        read(y, x)


def test_a_sum_in_one_column_alone_is_data():
    assert len(read([*Y, 28], [*X, 60]).values["y"]) == 6


def test_a_marker_in_the_first_row_is_no_header():
    assert read(["NA", *Y], [".", *X]).per_row(Y, "h")[0] == [""]


@pytest.mark.parametrize("error", list(ExcelError))
def test_errors_pass_on_even_from_an_incomplete_row(error):
    with pytest.raises(InputError) as caught:
        read([None, *Y], [-2146828288 + error.code, *X])
    assert caught.value.excel_error is error


def test_equal_cells_share_one_result_that_is_never_stale():
    y = list(Y)
    first = read(y, X)
    assert read(list(y), tuple(X)) is first
    y[0] = -2146826281.0
    assert read(y, X).values["y"][0, 0] == y[0]
    y[0] = -2146826281
    with pytest.raises(InputError, match="DIV/0"):
        read(y, X)


def test_the_cache_is_bounded():
    first = read(Y, X)
    for shift in range(40):
        read([shift, 1], [2, 3])
    assert read(Y, X) is not first


@pytest.mark.parametrize(
    ("new_x", "names", "across", "expected"),
    [
        (5, "a", False, [[5]]),
        ([[5, 6]], "a", False, [[5], [6]]),
        ([5, 6], "a", True, [[5], [6]]),
        ([5, 6], "ab", False, [[5, 6]]),
        ([[5, 6]], "ab", True, [[5, 6]]),
        ([[1, 2], [3, 4]], "ab", False, [[1, 2], [3, 4]]),
        ([[1, 2], [3, 4]], "ab", True, [[1, 3], [2, 4]]),
        ([["B", "a"], [1, 2]], "ab", False, [[2, 1]]),
        ((Area([[1]]), Area([[2]])), "ab", False, [[1, 2]]),
    ],
)
def test_cases(new_x, names, across, expected):
    assert read_cases(as_range(new_x), names, across).values.tolist() == expected


def test_case_results_line_up():
    cases = read_cases(as_range(["x", 1, None, 2]), ["x"])
    assert cases.per_case([[1, 2], [3, 4]], "lu") == [["l", "u"], [1, 2], ["", ""], [3, 4]]


@pytest.mark.parametrize(
    ("new_x", "names", "message"),
    [
        ([None, None], "a", "no numbers"),
        ("abc", "a", '"abc" in new_x'),
        ([[1, 2], [3, None]], "ab", "no number in row 2 of new_x"),
        ([[1, 2, 3], [4, 5, 6]], "ab", "2 columns"),
        ([[1, 2], [3, 4]], "a", "one column or one row"),
        ("#N/A", "a", "#N/A"),
    ],
)
def test_bad_cases(new_x, names, message):
    with pytest.raises(InputError, match=message):
        read_cases(as_range(new_x), names)
