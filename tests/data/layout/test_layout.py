import contextlib
import datetime
from itertools import zip_longest

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xlregress.data.cells import Area
from xlregress.data.frames import rectangle
from xlregress.data.layout import read_table
from xlregress.data.turned import read_either_way
from xlregress.errors import InputError

HEADER = ["Name", "Height", "Weight"]
DATA = [["Al", 61, 120], ["Bo", 72, 181], ["Cy", 66, 150], ["Di", 70, 166], ["Ed", 64, 133]]
NUMBERS = [row[1:] for row in DATA]
STATISTICS = [["Mean", 66.6], ["Median", 66], ["SD", 4.4]]


def beside(left, right):
    width = max(map(len, left)) + 1
    pairs = zip_longest(left, right, fillvalue=())
    return [[*one, *[None] * (width - len(one)), *other] for one, other in pairs]


def read(rows, **options):
    return read_table((Area(rectangle(rows), "Data"),), **options)


def names(table):
    return [column.name for column in table.columns]


def test_a_clean_table():
    table = read([HEADER, *DATA])
    assert names(table) == HEADER
    assert (table.source, table.notes) == ("Data!A1:C6", ())
    assert (table.has_header, table.header_in_doubt) == (True, False)
    assert table.row_numbers.tolist() == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ([["Class survey"], [], HEADER, *DATA, [], []], None),
        ([[None, "Class survey"], HEADER, *DATA], None),
        ([[None, "Body", None], HEADER, *DATA], None),
        ([["Survey"], ["Year:", 2024], HEADER, *DATA], "titles: row 2"),
        ([["Printed", datetime.date(2024, 1, 1)], [], HEADER, *DATA], "titles: row 1"),
        ([HEADER, [None, "(in)", "(lb)"], *DATA], "headings: rows 1-2"),
        ([HEADER, [None, "(000)", "$000"], *DATA], "headings: rows 1-2"),
        ([HEADER, ["(1)", "(2)", "(3)"], *DATA], "headings: rows 1-2"),
        ([HEADER, *DATA, [None, 66.6, 150, "mean"]], "summaries: row 7"),
        ([HEADER, *DATA[:2], [], *DATA[2:]], "blank: row 4"),
        ([HEADER, *DATA[:2], HEADER, *DATA[2:]], "header repeated: row 4"),
        ([HEADER, *DATA, ["Source: a survey"]], "notes: row 7"),
        ([HEADER, *DATA, [], ["Draft"]], "notes: row 8"),
        ([HEADER, *DATA, ["TOTAL:", 333, 750]], "summaries: row 7"),
        ([HEADER, ["Total", 333, 750], *DATA], "summaries: row 2"),
        ([HEADER, *DATA, [], ["Mean", 67, 150], ["SD", 4.4, 24.5]], "summaries: rows 8-9"),
        ([HEADER, *DATA, ["Min", 61, 120], ["Max", 72, 181]], "summaries: rows 7-8"),
        ([HEADER, *DATA, [None, 333, 750]], "from the other rows: row 7"),
        (
            [HEADER, *DATA[:2], ["A total", 133, 301], *DATA[2:], ["B total", 200, 449]],
            "summaries: rows 4, 8",
        ),
        ([HEADER, *DATA, [], ["Output"], [None, "df", "SS"], ["Model", 1, 9]], "data: rows 8-10"),
        ([[*HEADER, None, "mean", 66.6], *DATA], "columns E, F"),
        ([HEADER, *DATA, [], [], [None, 0.95], [], [None, "df", "SS"]], "data: rows 9-11"),
        ([HEADER, *DATA, ["Name"]], "header repeated: row 7"),
        ([HEADER, *DATA, ["(a) estimated"]], "notes: row 7"),
        ([HEADER, *DATA, ["Class average", 67, 150]], "summaries: row 7"),
        ([HEADER, *DATA, ["Total", 330, 700]], "summaries: row 7"),
        ([HEADER, *DATA, [], ["slope", 5.3], ["intercept", -203]], "workings under the data"),
        ([HEADER, *DATA, [], ["r =", 0.99]], "workings under the data: row 8"),
        ([HEADER, *DATA, [], [None, 66.6]], "from the other rows: row 8"),
        ([HEADER, *DATA, [], ["City", 2019, 2020], ["Ely", 9, 8]], "separate table"),
        ([HEADER, *DATA, *[[]] * 50, [None, 7]], "far from the table: row 57"),
        ([HEADER, [None, 2022, 2020], *DATA], "headings: rows 1-2"),
        (beside([HEADER, *DATA], [["Figure", "Value"], *STATISTICS]), "columns E, F"),
        (beside([["Figure", "Value"], *STATISTICS], [HEADER, *DATA]), "columns A, B"),
        (beside([HEADER, *DATA], [*[[]] * 5, ["alpha", 0.05]]), "columns E, F"),
        (
            [*beside([HEADER, *DATA], [["Output"], *[["F", 2, 3]] * 3]), [], list("abcdefg")],
            "columns D, E, F, G",
        ),
    ],
)
def test_messy_layouts_give_the_clean_table(rows, note):
    table = read(rows)
    assert names(table) == HEADER
    assert table.column("Name").labels() == [row[0] for row in DATA]
    assert table.column("Weight").numbers().tolist() == [row[2] for row in DATA]
    assert any(note in text for text in table.notes) if note else not table.notes


@pytest.mark.parametrize("label", ["Max", "SD", "Total Recall"])
def test_a_last_row_that_only_sounds_like_a_summary(label):
    assert read([HEADER, *DATA, [label, 72, 181]]).row_count == 6


def test_a_rating_called_average_is_data():
    assert read([["Rating", "n"], ["Average", 3], ["Good", 5], ["Average", 4]]).row_count == 3


@pytest.mark.parametrize("rated", [["Poor", "Good", "Excellent"], ["Poor", "Good", "Poor"]])
def test_a_last_rating_is_data_even_if_it_equals_the_mean(rated):
    table = read([["Rating", "n"], *zip([*rated, "Average"], [10, 20, 15, 15], strict=True)])
    assert (table.row_count, table.notes) == (4, ())


@pytest.mark.parametrize("place", [0, 4])
def test_a_company_called_total_is_data_and_pointed_out(place):
    rows = [["Exxon", 344, 62], ["Shell", 316, 103], ["BP", 210, 87], ["Chevron", 200, 45]]
    rows.insert(place, ["Total", 218, 102])
    table = read([["Company", "Revenue", "Staff"], *rows])
    assert table.row_count == 5
    assert f"Row {place + 2}, Total, was used as data" in table.notes[0]


def test_a_total_of_rates_is_no_sum_but_still_a_total():
    rows = [["Area", "Rate"], ["A", 4.1], ["B", 5.9], ["C", 5.0], ["D", 6.3], ["Total", 5.2]]
    assert read(rows).row_count == 4


@pytest.mark.parametrize("order", [1, -1])
def test_the_total_of_a_shorter_table_beside_costs_no_row(order):
    costs = [["Item", "Cost"], ["a", 5], ["b", 8], ["c", 9], ["Total", 22]]
    table = read(beside(*[costs, [HEADER, *DATA]][::order]))
    assert np.nansum(table.column("Cost").numbers()) == 22
    assert table.column("Weight").numbers().tolist() == [row[2] for row in DATA]


def test_a_header_of_years_that_comes_again():
    header = ["Name", 2019, 2020]
    assert read([header, *DATA[:3], header, *DATA[3:]]).row_count == 5


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ([["Name", "Body"], [None, "Height", "Weight"]], ["Body Height", "Body Weight"]),
        ([[None, 2023, 2024], ["Name", "Q1", "Q1"]], ["2023 Q1", "2024 Q1"]),
        ([[None, "Height", "Weight"], ["Name", "(in)", "lb"]], ["Height (in)", "Weight lb"]),
    ],
)
def test_names_from_two_rows(header, expected):
    assert names(read([*header, *DATA]))[1:] == expected


def test_a_mean_is_found_above_rows_with_unknown_labels():
    table = read([HEADER, *DATA, ["Mean", 66.6, 150], ["Flo", 60, 110]])
    assert table.column("Name").labels()[-2:] == ["Ed", "Flo"]


def test_a_sum_that_chance_explains_is_data():
    assert read([["x", "y"], [1, 2], [2, 4], [3, 6], [6, 12]]).row_count == 4


def test_no_header():
    table = read(NUMBERS)
    assert (names(table), table.has_header, table.row_count) == (["A", "B"], False, 5)


@pytest.mark.parametrize("first", [["NA", 5], [".", "."], ["NA", None]])
def test_a_missing_first_value_is_no_header(first):
    table = read([first, *NUMBERS])
    assert (table.has_header, table.row_count) == (False, 6)


@pytest.mark.parametrize(
    "rows",
    [
        [["6O", 140], *NUMBERS],
        [["sixty", 140], *NUMBERS],
        [["6O"], [61], [72]],
        [["Flo", "6O", 140], *DATA],
        [["Name", "Height"], ["Flo", "tall"], *(row[:2] for row in DATA)],
    ],
)
def test_a_typo_in_the_first_row_is_not_dropped(rows):
    with pytest.raises(InputError, match="is not a number"):
        [column.numbers() for column in read(rows).columns if column.kind != "text"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (["Name", 2019, 2020], ["Name", "2019", "2020"]),
        ([None, 2019, 2020], ["A", "2019", "2020"]),
        (["Name", "Base", 2020], ["Name", "Base", "2020"]),
        (["Name", "5 mg", "10 mg"], ["Name", "5 mg", "10 mg"]),
        (["Name", "NA", "EU"], ["Name", "NA", "EU"]),
        (["Name", "x", "x"], ["Name", "x (B)", "x (C)"]),
        (["C", "x", None], ["C", "x", "C (C)"]),
        (
            ["Name", datetime.date(2024, 1, 1), datetime.date(2024, 2, 1)],
            ["Name", "2024-01-01", "2024-02-01"],
        ),
    ],
)
def test_odd_headers(header, expected):
    table = read([header, *DATA])
    assert (names(table), table.row_count) == (expected, 5)


def test_years_under_a_merged_heading():
    table = read([["Name", "Sales", None], [None, 2019, 2020], *DATA])
    assert (table.column("2019").numbers()[0], table.column("2020").numbers()[0]) == (61, 120)


def test_an_outlier_under_a_full_header_is_no_year():
    assert read([["x", "y"], [None, 2000], *NUMBERS]).column("y").numbers()[0] == 2000


def test_two_words_above_one_column_are_both_pointed_out():
    table = read([["Score"], ["absent"], [5], [7]])
    assert table.column("Score").numbers().tolist() == [5, 7]
    assert table.notes == ("Read as headings: rows 1-2.",)


def test_a_column_of_years_is_no_header():
    assert read([[2019, 2020], [2020, 2021], [2021, 2022]]).row_count == 3


def test_doubt_is_shown_and_the_user_decides():
    rows = [[10, 20, 30], [5, 7, 9], [6, 2, 8]]
    assert read(rows).header_in_doubt
    assert "Row 1 was read as data" in read(rows).notes[0]
    assert names(read(rows, header=True)) == ["10", "20", "30"]
    assert names(read([["Doses"], *rows], header=True)) == ["10", "20", "30"]
    assert read([["Name", 2019, 2020], *DATA], header=False).row_count == 6


def test_merged_headings_tell_repeated_names_apart():
    table = read([["Men", None, "Women"], ["n", "pay", "n", "pay"], [1, 5, 3, 4], [5, 6, 7, 8]])
    assert names(table) == ["Men n", "Men pay", "Women n", "Women pay"]
    with pytest.raises(InputError, match='Choose "Men pay" or "Women pay"'):
        table.column("pay")


def test_tables_of_text():
    rows = [["M", "Yes"], ["F", "No"], ["M", "No"], ["F", "Yes"]]
    assert names(read([["Survey"], ["Sex", "Vote"], *rows])) == ["Sex", "Vote"]
    assert read(rows).row_count == 4


@pytest.mark.parametrize("titles", [[], [["Acme"], []], [["Figures for the spring term"]]])
def test_one_column_of_categories(titles):
    regions = ["West", *["North", "Coast"] * 3]
    table = read([*titles, ["Region"], *zip(regions), [], ["Source: ours"]])
    assert table.column("Region").labels() == regions


def test_a_header_that_looks_like_a_typo_is_told_by_the_categories():
    rows = [["Van", 39.5], ["Bike", 41], ["Van", 38], ["Bike", 44]]
    assert names(read([["Mode", "5km"], *rows])) == ["Mode", "5km"]
    assert read([["Van", "4O"], *rows]).row_count == 5


def test_a_merged_heading_over_columns_of_text():
    rows = [["Details", None, "Values"], ["Order", "Depot", "Minutes"]]
    rows += [[f"Order {at}", "Harbor", 30 + at] for at in range(4)]
    assert names(read(rows)) == ["Order", "Depot", "Minutes"]


def test_hidden_rows():
    source = (Area([HEADER, *DATA], top=3, hidden_rows=frozenset({5, 6})),)
    assert read_table(source).row_count == 5
    assert read_table(source).notes == ("Used although hidden or filtered (2 in all): rows 5-6.",)
    assert read_table(source, visible_only=True).row_numbers.tolist() == [4, 7, 8]


def test_areas_join_side_by_side():
    left, right = Area([["y"], [1], [2], [4]], "S"), Area([["x"], [5], ["?!"]], "S", left=4)
    table = read_table((left, right, left))
    assert names(table) == ["y", "x"]
    assert table.column("D").cell_name(1) == "S!D3"
    with pytest.raises(InputError, match="start on different rows"):
        read_table((left, Area(left.rows, "S", top=2, left=2)))


@pytest.mark.parametrize("rows", [[], [[None]], [["a", "b"]]])
def test_nothing_to_read(rows):
    with pytest.raises(InputError, match=r"empty|no rows of data"):
        read(rows)


def test_numbers_near_the_largest_float():
    assert (
        read([[2019, -1e308, 1e308], [1, 1e308, 2], [1, 1e308, 1], ["Total", 1, 1]]).row_count == 3
    )


def test_past_the_limit():
    with pytest.raises(InputError, match="20,000,000 cells"):
        read_table((Area([[1.0] * 21] * 1_000_000),))


@given(
    seed=st.integers(0, 2**32),
    height=st.integers(3, 30),
    width=st.integers(2, 5),
    titles=st.lists(st.sampled_from([[], ["A title"], ["Date:", "2024-01-31"]]), max_size=3),
    units=st.booleans(),
    foot=st.sampled_from([[], [["Note: made up"]], [[], ["end"]]]),
    margin=st.integers(0, 2),
    written=st.sampled_from([float, "{:,.2f}".format, "${:.2f}".format]),
)
@settings(max_examples=150)
def test_dressing_changes_no_number(seed, height, width, titles, units, foot, margin, written):
    values = np.random.default_rng(seed).uniform(0, 5000, (height, width)).round(2)
    header = [f"v{at}" for at in range(width)]
    body = [[written(value) for value in row] for row in values]
    rows = [*titles, header, *[["(kg)"] * width] * units, *body, *foot]
    table = read([[None] * margin + row for row in rows])
    assert np.array_equal([table.column(name).numbers() for name in header], values.T)


CELLS = st.one_of(
    st.floats(),
    st.integers(-3, 2030),
    st.dates(),
    st.sampled_from([None, None, True, "", "NA", "x", "Total", "Mean", "Max", "1,234", "#REF!"]),
    st.text(max_size=4),
)


@given(st.lists(st.lists(CELLS, max_size=4), max_size=9), st.sampled_from([None, True, False]))
@settings(max_examples=300)
def test_any_grid_is_read_or_refused(rows, header):
    try:
        table = read(rows, header=header)
    except InputError:
        return
    assert len(set(names(table))) == len(table.columns) > 0
    table.label_column(), table.time_column()
    for column in table.columns:
        assert len(column.labels()) == table.row_count
        with contextlib.suppress(InputError):
            assert not np.isinf(column.numbers()).any()
        with contextlib.suppress(InputError):
            assert len(column.categories()[0]) == table.row_count


@pytest.mark.parametrize(
    ("foot", "used"),
    [
        ([["Summe", 12]], 3),
        ([["Promedio:", 4]], 3),
        ([["Gesamt", 12], ["Mittelwert", 4]], 3),
        ([["Suma", 7]], 4),
        ([[], ["N", 15], ["S", 18]], 5),
    ],
)
def test_words_that_may_name_a_summary(foot, used):
    assert read([["Name", "Score"], ["E", 3], ["W", 4], ["C", 5], *foot]).row_count == used


def test_a_last_total_is_no_category_unless_it_recurs():
    brands = [["Brand"], ["BP"], ["Esso"], ["BP"]]
    assert read([*brands, ["Total"]]).notes == ("Left out as totals or other summaries: row 5.",)
    assert read([*brands, ["Total"], ["Esso"], ["Total"]]).row_count == 6


def test_samples_may_be_called_1_2_3():
    table = read([[1, 2, 3], [58, 58, 48], [64, 69, 57], [55, 71, 59]])
    assert (names(table), table.header_in_doubt) == (["1", "2", "3"], True)
    assert read([[1, 2, 3], [2, 1, 3], [3, 1, 2], [1, 3, 2]]).row_count == 4


def test_a_first_row_of_evenly_spaced_rates_is_in_doubt():
    assert read([[0.05, 0.1, 0.15], [7, 12, 14], [8, 17, 18], [15, 13, 19]]).header_in_doubt


@pytest.mark.parametrize(("word", "line"), [("Machine", "row"), ("Week", "column")])
def test_only_numbered_periods_turn_a_table(word, line):
    header = ["Time", f"{word} 1", f"{word} 2", f"{word} 3"]
    rows = [header, ["Morning", 10, 12, 14], ["Night", 11, 13, 16]]
    assert read_either_way((Area(rows),), None, False).line == line


def test_a_table_of_summaries_alone_says_where_they_belong():
    with pytest.raises(InputError, match="as summary figures"):
        read([[None, "Men", "Women"], ["Mean", 5, 6], ["SD", 1, 2], ["n", 10, 12]])
