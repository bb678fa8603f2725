"""Data as people lay it out gives the values of the tidy form, or a message."""

import numpy as np
import pytest

import xlregress as xr
from tests.support.reports import column, words
from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.declare.inputs.blocked import Blocked
from xlregress.declare.inputs.counts import CountTable, Crossed
from xlregress.declare.inputs.described import Described, RawSamples
from xlregress.declare.inputs.frequencies import Frequencies
from xlregress.declare.inputs.model import Model
from xlregress.declare.inputs.pairs import Differences
from xlregress.declare.inputs.process import Subgrouped
from xlregress.declare.inputs.samples import Samples
from xlregress.declare.inputs.series import TimeSeries
from xlregress.declare.inputs.signs import OneOrPaired
from xlregress.declare.inputs.tallied import Tallied
from xlregress.declare.source import DataIn, read_source
from xlregress.functions import DESCRIBE

PLANTS = [
    ["Plant A", 12, 14, 15, 11, 13],
    ["Plant B", 16, 18, None, 17, 19],
    ["Plant C", 11, 10, 14, 12],
]
BY_PLANT = {name: [value for value in values if value] for name, *values in PLANTS}
QUARTERS = [
    ["Year", "Q1", "Q2", "Q3", "Q4", "Total"],
    [2020, 10, 14, 8, 25, 57],
    [2021, 16, 22, 14, 35, 87],
    [2022, 15, 27, 18, 40, 100],
    [2023, 28, 40, None, None, 68],
]
SALES = [value for row in QUARTERS[1:] for value in row[1:5] if value]


def sheet(rows, **more):
    width = max(map(len, rows))
    return (Area([[*row, *[None] * (width - len(row))] for row in rows], "S", **more),)


def table(rows, data_in="auto"):
    return read_source(sheet(rows), data_in=DataIn(data_in))


def turned(rows):
    return [list(line) for line in zip(*rows, strict=True)]


def samples(rows, kind=Samples, data_in="auto", **fields):
    data = kind.read(table(rows, data_in), **fields)
    return dict(zip(data.names, map(list, data.values), strict=True))


@pytest.mark.parametrize(
    "above",
    [[], [["Yields"], []], [["Plant", 1, 2, 3, 4, 5]], [["Plant", *(f"Obs {i}" for i in "12345")]]],
)
def test_named_rows_are_samples(above):
    assert samples([*above, *PLANTS]) == BY_PLANT


def test_a_table_read_along_rows_names_the_sheets_own_cells():
    report = xr.anova(sheet(PLANTS))
    assert "read along rows" in words(report)
    assert "missing from Plant B (column D)" in words(report)
    with pytest.raises(InputError, match=r"1O2.* S!C2"):
        xr.anova(sheet([PLANTS[0], ["Plant B", 16, "1O2", 17, 17, 19], PLANTS[2]]))


def test_rows_in_doubt_are_asked_about_and_the_answer_is_stored():
    rows = [["a", 4, 9, 5], ["b", 7, 3, 8], ["c", 6, 6, 2], ["d", 9, 8, 7]]
    with pytest.raises(InputError, match="rows or the columns"):
        samples(rows)
    assert Samples.suggest(table(rows)) == {}
    assert samples(rows, data_in="rows")["b"] == [7, 3, 8]
    assert samples(rows, data_in="columns")["B"] == [4, 7, 6, 9]
    assert xr.anova(sheet(rows), data_in="rows").recipe["options"]["data_in"] == "rows"


def test_a_hidden_row_is_a_hidden_sample():
    found = read_source(sheet(PLANTS, hidden_rows=frozenset([2])), visible_only=True)
    assert Samples.read(found).names == ("Plant A", "Plant C")


def test_one_row_is_one_sample_unless_its_cells_are_different_things():
    assert samples([[12, 14, 15, 11]], RawSamples) == {"Row 1": [12, 14, 15, 11]}
    assert len(samples([["Price", "Size", "Age"], [12, 14, 15]], RawSamples)) == 3


def test_variables_and_series_run_along_rows():
    model = Model.read(table([["x", 1, 2, 3, 4, 5], ["y", 2, 4, 5, 4, 5]]), "y")
    assert (model.x.ravel().tolist(), model.y.tolist()) == ([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
    series = TimeSeries.read(table([["Year", 2022, 2021, 2020, 2019], ["Sales", 9, 7, 8, 4]]))
    assert (series.values.tolist(), series.future_labels(1)) == ([4, 8, 7, 9], ["2023"])


def test_a_grid_is_not_turned_unasked():
    rows = [["M", 12, 19, 15], ["F", 21, 9, 30]]
    assert CountTable.read(table(rows)).row_names == Blocked.read(table(rows)).blocks == ("M", "F")
    assert Blocked.suggest(table(rows))["data_in"] == "columns"
    assert "along rows" not in words(xr.contingency(sheet(rows)))
    assert Blocked.read(table(rows, "rows")).treatments == ("M", "F")


def test_subgroups_follow_their_headings():
    values = np.random.default_rng(1).normal(10, 1, (12, 8)).round(2)

    def means(grid, corner=None, data_in="auto"):
        rows = [[f"Sample {at + 1}" for at in range(grid.shape[1])], *grid.tolist()]
        rows = [[at or corner, *row] for at, row in enumerate(rows)] if corner else rows
        return Subgrouped.read(table(rows, data_in)).subgroups.means

    assert means(values[:4]) == pytest.approx(values[:4].mean(axis=0))
    assert means(values[:6, :4], "Item") == pytest.approx(values[:6, :4].mean(axis=0))
    assert means(values[:4], "Day") == pytest.approx(values[:4].mean(axis=1))
    assert means(values[:, :4]) == pytest.approx(values[:, :4].mean(axis=1))
    with pytest.raises(InputError, match="or the rows"):
        means(values[:5, :4])
    assert means(values[:5, :4], None, "rows") == pytest.approx(values[:5, :4].mean(axis=1))
    assert means(values[:5, :4], None, "columns") == pytest.approx(values[:5, :4].mean(axis=0))


@pytest.mark.parametrize("codes", [[10, 10, 20, 20, 30, 30], [0.5, 1, 1.5] * 2])
def test_codes_with_two_rows_each_are_no_sample(codes):
    with pytest.raises(InputError, match="group codes"):
        xr.anova({"Dose": codes, "Yield": [4.1, 5.2, 6.3, 6.1, 8, 9]})


@pytest.mark.parametrize(
    ("header", "count"),
    [("A B C", 3), ("Lot1 Lot2 Lot3", 3), ("Student Low High", 2), ("Plant Mix_A Mix_B", 2)],
)
def test_one_two_three_can_be_a_sample(header, count):
    assert len(samples([header.split(), [1, 4, 7], [2, 5, 9], [3, 6, 8]])) == count


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["Control", "Low", "High"], [1, 4, 7], [2, 5, 9], [3, 6, 8]], "sample or row numbers"),
        ([[None, "M", "F"], ["x-bar", 10, 12], ["s", 2, 3], ["size", 30, 25]], "summary figures"),
        ([["Group", "Mean", "SD", "n"], ["a", 10, 2, 30], ["b", 12, 3, 25]], "summary figures"),
        (turned([["Sex", *"MFMF"], ["Pay", 5, 9, 7, 3], ["Age", 31, 25, 40, 52]]), "name groups"),
    ],
)
def test_a_doubtful_comparison_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        samples(rows)


def test_ids_totals_and_scratch_work_are_no_samples():
    rows = [["Student", "Low", "High", "Total", None], [107, 4, 7, 11], [101, 5, 9, 14, 0.05]]
    rows += [[112, 6, 8, 14], [103, 2, 3, 5]]
    assert list(samples(rows)) == ["Low", "High"]
    assert "summary of other columns: Total" in words(xr.anova(rows, columns=["Low", "High"]))
    assert samples(rows, columns=["Total"]) == {"Total": [11, 14, 14, 5]}
    rows[0][3] = "Both"
    assert "Both is the sum of Low, High" in words(xr.anova([row[:4] for row in rows]))


def test_a_label_typed_once_holds_for_its_group():
    rows = turned([["Area", "N", None, None, "S", None], ["Sales", 4, 9, 5, 7, 3]])
    assert samples(rows) == {"N": [4, 9, 5], "S": [7, 3]}
    assert len(Described.read(table(rows), group="Area").rows.used) == 5


@pytest.mark.parametrize("fields", [{}, {"columns": ["x"]}, {"frequency": "f"}])
@pytest.mark.parametrize("arrange", [list, turned])
def test_values_count_as_often_as_their_frequencies(fields, arrange):
    rows = arrange([["x", "f"], [1, 2], [2, 0], [3, 3], [4, 1]])
    assert samples(rows, RawSamples, **fields) == {"x": [1, 1, 3, 3, 3, 4]}


@pytest.mark.parametrize(("count", "message"), [(0.5, "S!B3"), (None, "S!B3"), (1e9, "limit")])
def test_a_bad_frequency_is_refused(count, message):
    with pytest.raises(InputError, match=message):
        samples([["x", "f"], [1, 2], [2, count], [3, 3]], RawSamples)


def test_tallied_rows_are_never_counted_once():
    rows = turned([["Shop", *"aabbcc"], ["Buy", *["Yes", "No"] * 3], ["Count", 5, 9, 7, 3, 8, 2]])
    assert Crossed.read(table(rows)).counts.tolist() == [[9, 5], [3, 7], [2, 8]]
    assert Tallied.read(table(rows), ["Shop"]).tallies[0].counts.ravel().tolist() == [14, 10, 10]
    with pytest.raises(InputError, match="Count seems to hold counts"):
        xr.one_proportion(rows, p0=0.5)
    rated = turned([["Shop", *"aabb"], ["Stars", 1, 2, 1, 2], ["Count", 2, 1, 1, 2]])
    assert samples(rated, y="Stars", group="Shop") == {"a": [1, 1, 2], "b": [1, 2, 2]}


def test_a_second_measurement_called_count_weighs_nothing():
    rows = turned(
        [["Plot", *"xyxy"], ["Spray", *"aabb"], ["Harm", 1, 2, 1, 2], ["Count", 2, 1, 4, 2]]
    )
    assert samples(rows, y="Harm", group="Spray") == {"a": [1, 2], "b": [1, 2]}


def test_stacked_pairs_are_matched_by_name():
    rows = turned([["Name", *"pqrrqp"], ["When", *"aaabbb"], ["Y", 4.5, 9, 5, 7, 3, 8]])
    for pairs in (Differences.read(table(rows)).source, OneOrPaired.read(table(rows))):
        assert (pairs.first - pairs.second).tolist() == [-3.5, 6, -2]


@pytest.mark.parametrize("rows", [QUARTERS, turned(QUARTERS), [QUARTERS[0], *QUARTERS[:0:-1]]])
def test_a_grid_of_years_and_quarters_is_one_series(rows):
    series = TimeSeries.read(table(rows), **TimeSeries.suggest(table(rows)))
    assert (series.values.tolist(), series.future_labels(1)) == (SALES, ["Q3 2023"])


def test_a_grid_of_fiscal_months_keeps_its_order():
    months = ["Jul", "Aug", "Sep", "Oct", "Nov", "Dec", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]
    series = TimeSeries.read(table([["FY", *months], [2020, *SALES[:12]], [2021, *SALES[2:]]]))
    assert series.values.tolist() == [*SALES[:12], *SALES[2:]]
    assert (series.period, series.future_labels(1)) == (12, ["Jul"])


def test_a_grids_gaps_are_named_and_its_columns_can_still_be_chosen():
    with pytest.raises(InputError, match="2020 is followed by 2022, in S!A3"):
        TimeSeries.read(table([*QUARTERS[:2], *QUARTERS[3:]]))
    with pytest.raises(InputError, match="no value in S!C3"):
        TimeSeries.read(table([*QUARTERS[:2], [2021, 16, None, 14, 35, 65], *QUARTERS[3:]]))
    assert TimeSeries.read(table(QUARTERS), "Q1").values.tolist() == [10, 16, 15, 28]


def test_a_category_called_average_is_not_dropped_unasked():
    rows = [["R", "M", "F"], ["Small", 10, 12], ["Big", 20, 18], ["Huge", 14, 16]]
    assert len(CountTable.read(table([*rows, ["Average", 9, 25]])).counts) == 4
    assert len(CountTable.read(table([*rows, ["Average", 14.67, 15.33]])).counts) == 3
    rows.append(["Average", 15, 15])
    with pytest.raises(InputError, match="category or a summary"):
        xr.contingency(rows)
    assert "Average" in column(xr.contingency(rows, totals="no"), "Counts", "R")


def test_a_category_has_one_row_of_counts():
    with pytest.raises(InputError, match="S!A2 and S!A3"):
        CountTable.read(table([["R", "M", "F"], ["North", 10, 12], ["north ", 5, 9], ["S", 7, 8]]))


def test_a_total_above_a_mean_is_no_data():
    counts = [45, 52, 61, 48, 66, 57, 49, 62]
    cells = [*counts, sum(counts), sum(counts) / 8]
    assert Frequencies.read(table([[cell] for cell in cells])).observed.tolist() == counts
    with pytest.raises(InputError, match="sum or the mean"):
        DESCRIBE(cells, "n")


def test_numbered_levels_that_differ_only_by_rounding_are_one_level():
    doses = [0.3, 0.7, 0.1 + 0.2, 0.7, 0.3, 0.7]
    data = {"Mg": doses, "Bed": [1, 1, 2, 2, 3, 3], "Yield": [5.1, 6.4, 4.2, 7.9, 5.5, 8.3]}
    assert "Mg was read as treatments, and Bed as blocks." in xr.blocks(data).text()


def test_selected_rows_may_differ_in_length():
    source = (
        Area([["Old", 12.5, 14.0, 15.5]], "Data", top=1),
        Area([["New", 11.0, 12.0, 16.5, 18.5, 17.0]], "Data", top=3),
    )
    analysis = xr.two_means
    table = analysis.table(source, {"data_in": "rows"})
    assert table.column("Old").labels() == ["12.5", "14", "15.5", "", ""]
    samples = analysis.run(source, {"data_in": "rows"}).table("Samples")
    assert samples["mean"].tolist() == [14, 15]


def test_a_huge_number_in_a_column_of_dates_is_labelled_as_a_number():
    source = (Area([["When"], [2e303], [45_000.0]], date_columns=frozenset({1})),)
    [column] = xr.describe.table(source, {}).columns
    assert column.labels() == ["2e+303", "2023-03-15"]


def test_counts_whose_sum_overflows_are_refused_quietly():
    with pytest.raises(InputError, match=r"A1|row 1"):
        xr.goodness_of_fit([[1e308], [1e308], [0]])
