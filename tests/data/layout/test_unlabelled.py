import numpy as np
import pytest

from xlregress import InputError, regression
from xlregress.data.unlabelled import summary_rows
from xlregress.functions import REG_PI, REG_STAT

HEADER = ["Store", "x", "y", "Margin"]
STORES = [
    ["A", 12, 101, 0.2],
    ["B", 15, 120, 0.3],
    ["C", 11, 135, 0.25],
    ["D", 18, 141, 0.1],
    ["E", 13, 111, 0.2],
    ["F", 17, 150, 0.3],
]
SUMS, MEANS = [86, 758, 0.225], [14.33, 126.33, 0.225]


@pytest.mark.parametrize(
    "rows",
    [
        [*STORES, ["All stores", *SUMS]],
        [["United States", *SUMS], *STORES],
        [*STORES, [None, *SUMS], [None, *MEANS]],
        [*STORES, ["Typical", *MEANS], ["Spread", 2.8, 18.72, 0.076]],
        [*STORES, [None] * 4, ["Skewness", 0.2, -0.1, -0.8], ["CV", 0.2, 0.15, 0.34]],
    ],
)
def test_summaries_are_left_out_whatever_their_label(rows):
    assert regression([HEADER, *rows], y="y", x="x").figure("n") == 6


@pytest.mark.parametrize(
    ("y", "x"),
    [([10, 20, 35, 41, 106], [2, 5, 1, 8, 16]), ([2, 3, 4, 8, 6, 4.6], [1, 2, 3, 4, 5, 3])],
)
def test_a_formula_refuses_a_row_of_sums_or_means(y, x):
    with pytest.raises(InputError, match="Leave totals out"):
        REG_STAT(y, x, "n")


def test_ordinary_data_are_almost_never_taken_for_summaries():
    random = np.random.default_rng(0)
    tables = (
        (random.lognormal(size=(columns, rows)) * size).round(decimals)
        for columns in (2, 3, 8)
        for rows in (6, 12, 30)
        for size, decimals in [(2, 0), (30, 0), (5, 1), (1, 2)]
        for _ in range(50)
    )
    assert sum(bool(summary_rows(table)) for table in tables) == 0


def test_mistyped_numbers_under_a_header_are_not_more_headings():
    with pytest.raises(InputError, match="12k"):
        regression([HEADER[:3], ["Al", "12k", "1.2M"], *(row[:3] for row in STORES)], y="x", x="y")


def test_a_misspelt_heading_does_not_swap_new_cases():
    y, x = [row[2:3] for row in [HEADER, *STORES]], [row[1::2] for row in [HEADER, *STORES]]
    with pytest.raises(InputError, match="predictors are x, Margin"):
        REG_PI(y, x, [["Margin", "xx"], [0.2, 14]])


def test_a_counter_with_a_row_deleted_is_still_not_a_predictor():
    rows = [[at, at * at % 7, at * at % 11] for at in range(1, 15) if at != 6]
    assert regression([["Student", "x", "y"], *rows], y="y").figure("k") == 1
