import pandas as pd
import pytest

from xlregress import InputError
from xlregress.data.frames import range_from_python
from xlregress.declare.inputs.series import TimeSeries
from xlregress.declare.source import read_source

SALES = [12, 15, 11, 19, 14, 18, 13, 22]


def read(times, sales=SALES, **fields):
    data = pd.DataFrame({**times, "Sales": sales})
    return TimeSeries.read(read_source(range_from_python(data)), **fields)


def dates(start, step, count=8):
    return list(pd.date_range(start, periods=count, freq=step).date)


QUARTERS = [3, 4, 1, 2, 3, 4, 1, 2]
YEARS = [2020, 2020, 2021, 2021, 2021, 2021, 2022, 2022]
ORDERED = [
    ({"Year": range(2001, 2009)}, "2001", "2009", None),
    ({"Date": dates("2001-12-31", "YE")}, "2001", "2009", None),
    ({"Date": dates("2023-11-30", "ME")}, "Nov 2023", "Jul 2024", 12),
    ({"Date": dates("2023-07-01", "QS")}, "Q3 2023", "Q3 2025", 4),
    ({"Date": dates("2024-01-01", "7D")}, "2024-01-01", "2024-02-26", None),
    ({"Date": dates("2024-01-01", "28D")}, "2024-01-01", "2024-08-12", None),
    ({"Date": dates("2024-01-03", "B")}, "2024-01-03", "2024-01-15", None),
    ({"Year": YEARS, "Quarter": QUARTERS}, "Q3 2020", "Q3 2022", 4),
    (
        {"When": [f"{y} Q{q}" for y, q in zip(YEARS, QUARTERS, strict=True)]},
        "Q3 2020",
        "Q3 2022",
        4,
    ),
    ({"Month": [f"{day:%b-%y}" for day in dates("1999-11-01", "MS")]}, "Nov 1999", "Jul 2000", 12),
    ({"Month": [202311, 202312, *range(202401, 202407)]}, "Nov 2023", "Jul 2024", 12),
]


@pytest.mark.parametrize(("times", "first", "following", "period"), ORDERED)
def test_times_are_named_continued_and_ordered(times, first, following, period):
    backwards = read({name: list(column)[::-1] for name, column in times.items()}, SALES[::-1])
    for series in read(times), backwards:
        assert series.values.tolist() == SALES
        assert (series.labels[0], *series.future_labels(1)) == (first, following)
        assert series.period == period
        assert series.future_axis(1)[0] > series.axis[-1]
    assert "time order" in backwards.rows.notes[0]


@pytest.mark.parametrize("times", [case[0] for case in ORDERED] + [{"Quarter": QUARTERS}])
def test_a_missing_row_is_named(times):
    kept = [0, 1, 2, 3, 4, 6, 7]
    short = {name: [column[at] for at in kept] for name, column in times.items()}
    try:
        said = " ".join(read(short, SALES[:7]).rows.notes)
    except InputError as problem:
        said = str(problem)
    assert "not evenly spaced" in said or "holidays" in said


@pytest.mark.parametrize(
    ("times", "following"),
    [
        ({}, "9"),
        ({"Day": [f"{day:%b-%d}" for day in dates("2024-01-28", "D")]}, "Next 1"),
        ({"Quarter": QUARTERS}, "3"),
        ({"Month": [7, 8, 9, 10, 11, 12, 1, 2]}, "Next 1"),
        ({"Year": [2020, None, 2021, None, None, None, 2022, None], "Qtr": QUARTERS}, "Q3 2022"),
        ({"Year": [2020] * 4 + [2021] * 4, "Quarter": QUARTERS}, "3"),  # fiscal years
    ],
)
def test_rows_already_in_order_stay_so(times, following):
    series = read(times)
    assert (series.values.tolist(), series.future_labels(1)) == (SALES, [following])


def test_blanks_may_only_be_at_the_ends():
    years = {"Year": range(2001, 2009)}
    assert read(years, [None, *SALES[:6], None]).future_labels(1) == ["2008"]
    for times in years, {}:
        with pytest.raises(InputError, match="no value in"):
            read(times, [*SALES[:3], None, *SALES[4:]])


def test_a_counter_does_not_hide_a_missing_year():
    with pytest.raises(InputError, match="2003 is followed by 2005"):
        read({"t": range(1, 9), "FY": [2001, 2002, 2003, *range(2005, 2010)]}, y="Sales")


def test_a_repeated_time_is_refused():
    with pytest.raises(InputError, match="same time"):
        read({"Year": [2001, 2002, 2003, 2003, 2004, 2005, 2006, 2007]})
