import json
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.oracles import needs_r, run_r
from tests.support.reports import column, words
from xlregress import InputError
from xlregress.analyses.frequency.frequency import frequency
from xlregress.declare.options.classes import ClassRule
from xlregress.functions.frequencies import freq_table

VALUES = np.random.default_rng(3).gamma(4, 10, 200).round()


def counted(values, **options):
    report = frequency({"Cost": values}, **options)
    return dict(zip(column(report, "Cost", ""), column(report, "Cost", "frequency"), strict=True))


def chart(report, title):
    return next(block for block in report.blocks if getattr(block, "title", "").startswith(title))


@needs_r
def test_table_and_charts_agree_with_r():
    limits = [0, 20, 30, 45, 80, 200]
    r = run_r(
        """h <- hist(x, limits, right = FALSE, plot = FALSE)
        list(counts = h$counts, mids = h$mids, density = 100 * h$density,
             below = ecdf(x)(limits - 0.5),
             equal = as.vector(table(cut(x, seq(0, 200, 25), right = FALSE))))""",
        x=VALUES,
        limits=limits,
    )
    report = frequency({"Cost": VALUES}, limits=limits)
    assert column(report, "Cost", "frequency") == [*r["counts"], 200]
    assert column(report, "Cost", "midpoint")[:-1] == r["mids"]
    assert column(report, "Cost", "percent per")[:-1] == pytest.approx(r["density"])
    assert column(report, "Cost", "percent", "cumulative")[:-1] == pytest.approx(r["below"][1:])
    assert chart(report, "Histogram").series[0].y[1::4] == pytest.approx(r["density"])
    assert chart(report, "Frequency polygon").series[-1].y == pytest.approx([0, *r["density"], 0])
    assert chart(report, "Ogive").series[0].y / 100 == pytest.approx(r["below"])
    assert [row[3] for row in freq_table(VALUES.tolist(), 25, 0, 8)[1:]] == r["equal"]


@pytest.mark.parametrize("start", ["0", "-0.7", "1000000.1"])
@pytest.mark.parametrize("width", ["0.1", "0.05", "0.3"])
def test_each_value_on_a_limit_starts_its_own_class(start, width):
    typed = [float(Decimal(start) + Decimal(width) * step) for step in range(30)]
    computed = [float(start) + float(width) * step for step in range(30)]
    _, [found] = ClassRule(float(width), float(start)).distribute([np.array(typed + computed)])
    assert found.counts.tolist() == [2] * 30


def test_values_outside_the_limits_get_open_classes_and_a_note():
    costs = [7, 2, 10, 12, 31, 30, 19]
    assert counted(costs, limits="10, 20, 30") == {
        "under 10": 2,
        "10 to < 20": 3,
        "20 to < 30": 0,
        "30 or more": 2,
        "Total": 7,
    }
    report = frequency({"Cost": costs}, limits="10,20,30", sentences=False)
    assert "4 values outside" in words(report)
    assert chart(report, "Ogive").series[0].y == pytest.approx(np.array([2, 5, 5]) / 0.07)
    assert freq_table(costs, limits=[10, 20, 30])[1][:4] == ["", 10, "", 2]
    assert counted(costs, start=10, width=5, classes=1)["15 or more"] == 3


def test_limits_may_have_thousands_separators_and_survive_the_recipe():
    report = frequency({"Cost": [700, 1500, 90]}, limits="0, 500, 1,000, 2,000")
    options = json.loads(json.dumps(report.recipe))["options"]
    assert options["limits"] == [0, 500, 1000, 2000]
    assert frequency({"Cost": [700, 1500, 90]}, **options).text() == report.text()


def test_default_classes_are_round_and_never_split_whole_numbers():
    assert list(counted([3, 2, 2, 4] * 30)) == ["2 to < 3", "3 to < 4", "4 to < 5", "Total"]
    assert counted([5, 5, 5]) == {"4 to < 6": 3, "Total": 3}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(-(10**5), 10**5), min_size=2, max_size=30, unique=True),
    st.sampled_from([1e-9, 0.01, 1, 1e9]),
    st.integers(1, 200),
)
def test_a_number_of_classes_is_met_exactly_with_both_ends_filled(values, scale, count):
    _, [found] = ClassRule(count=count).distribute([np.array(values) * float(scale)])
    assert (found.counts.size, found.total) == (count, len(values))
    assert found.counts[[0, -1]].all()


def test_groups_share_classes_in_either_layout():
    stacked = {"Cost": [4, 12, 15, 27, 21], "Shop": ["N", "N", "S", "S", "S"]}
    side_by_side = {"N": [4, 12, None], "S": [15, 27, 21]}
    for name, report in {
        "Cost": frequency(stacked, y="Cost", group="Shop", width=10),
        "Value": frequency(side_by_side, compare=True, width=10),
    }.items():
        assert column(report, f"{name} by", "frequency", "N") == [1, 1, 0, 2]
        assert column(report, f"{name} by", "percent", "S") == pytest.approx([0, 1 / 3, 2 / 3, 1])
        assert column(report, f"{name}: all", "frequency") == [1, 2, 2, 5]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"limits": "0, 10, 10"}, "must rise"),
        ({"limits": 5}, "from 2 to"),
        ({"limits": "0, ten"}, "not a number"),
        ({"limits": "0, 10", "width": 5}, "not both"),
        ({"width": 1e-6}, "limit of 200"),
        ({"width": 1e-30}, "too narrow"),
        ({"width": 1e308}, "too large"),
        ({"start": 5000}, "above every value"),
    ],
)
def test_impossible_classes_are_explained(options, message):
    with pytest.raises(InputError, match=message):
        counted(VALUES, **options)
