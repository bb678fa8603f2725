import pytest

import xlregress as xr
from tests.support.reports import words
from xlregress import InputError
from xlregress.data.frames import range_from_python
from xlregress.declare.inputs.described import Described
from xlregress.declare.inputs.pairs import Pairs
from xlregress.declare.inputs.samples import Samples
from xlregress.declare.inputs.summarized import EachMean, TwoSamples
from xlregress.declare.source import read_source
from xlregress.functions import KRUSKAL_PAIRS, KRUSKAL_TEST

YIELDS = [41.5, 38, 52, 47, 40, 44, 55, 49.5, 43, 58, 46, 51]
TALLY = [["Children", "Frequency"], [0, 12], [1, 7], [2, 9], [3, 4]]


def table(data):
    return read_source(range_from_python(data))


@pytest.mark.parametrize(
    "run", [xr.anova, xr.kruskal_wallis, xr.two_means, xr.two_variances, xr.paired]
)
@pytest.mark.parametrize("codes", [[10, 20] * 6, [10, 20, 30] * 4, [1, 2, 3] * 4])
@pytest.mark.parametrize("values", [YIELDS, [None, *YIELDS[1:]]])
def test_group_codes_are_never_a_sample(run, codes, values):
    with pytest.raises(InputError, match="Dose looks like group codes"):
        run({"Dose": codes, "Yield": values})


@pytest.mark.parametrize("run", [xr.anova, xr.kruskal_wallis])
def test_stacked_blocks_are_not_three_samples(run):
    data = {"Store": [1, 2, 3, 4] * 3, "Offer": sorted([1, 2, 3] * 4), "Sales": YIELDS}
    with pytest.raises(InputError, match="group codes"):
        run(data)
    assert "Store" in words(run(data, columns=list(data)))


@pytest.mark.parametrize("function", [KRUSKAL_TEST, KRUSKAL_PAIRS])
def test_functions_refuse_group_codes(function):
    with pytest.raises(InputError, match="group codes"):
        function([[10 + 10 * (at % 3), value] for at, value in enumerate(YIELDS)])


def test_dialogs_do_not_name_the_columns_that_would_be_refused():
    coded = table({"Dose": [10, 20] * 6, "Yield": YIELDS})
    assert Samples.suggest(coded) == TwoSamples.suggest(coded) == {"y": "Yield", "group": "Dose"}
    assert Pairs.suggest(coded) == {}
    filled = {"columns": ["Children"], "frequency": "Frequency"}
    assert Described.suggest(table(TALLY)) == EachMean.suggest(table(TALLY)) == filled


@pytest.mark.parametrize(
    ("run", "options"),
    [
        (xr.describe, {}),
        (xr.frequency, {}),
        (xr.interval_mean, {}),
        (xr.one_mean, {"hypothesized": 1}),
    ],
)
def test_a_column_called_count_could_be_frequencies_or_data(run, options):
    rows = [["Children", "Count"], *TALLY[1:]]
    with pytest.raises(InputError, match="frequency table"):
        run(rows, **options)
    assert "Count" in words(run(rows, columns=["Count"], **options))
    assert "32 in all" in words(run(rows, frequency="Count", **options))


def test_counts_stacked_by_group_are_raw_data():
    assert "Count by Spray" in words(xr.describe({"Spray": list("ABABAB"), "Count": YIELDS[:6]}))


def test_a_shorter_column_has_nothing_missing():
    def notes(second):
        return Samples.read(table({"North": [4, 8, 7, 5], "South": second})).rows.notes

    assert notes([9, 2, None, None]) == ()
    assert notes([9, None, 6, None]) == ("Values are missing from South (row 2).",)
    assert notes([9, 2, 6, "N/A"]) == ("Values are missing from South (row 4).",)


def test_means_and_ranges_are_not_a_subgroups_measurements():
    with pytest.raises(InputError, match="Mean and Range look like summaries"):
        xr.xbar_r({"Sample": [1, 2, 3, 4], "Mean": YIELDS[:4], "Range": [3, 5, 2, 6]})


def test_years_are_not_a_sample():
    data = {"Year": [2019, 2020, 2021, 2022], "A": YIELDS[:4], "B": YIELDS[4:8]}
    assert Samples.read(table(data)).names == Pairs.read(table(data)).names == ("A", "B")
    for kind in (Samples, TwoSamples):
        assert kind.suggest(table(data)) == {"columns": ["A", "B"]}
