import pytest

from tests.support.oracles import all_printed, printed
from tests.support.reports import by_row, column, words
from xlregress import InputError, functions
from xlregress.analyses.intervals.interval_proportion import interval_proportion
from xlregress.analyses.tests.one_proportion import one_proportion
from xlregress.analyses.tests.two_proportions import two_proportions


def counts(report):
    return list(
        zip(column(report, "Sample", "successes"), column(report, "Sample", "n"), strict=True)
    )


def test_megastats_two_proportions_from_decimals():
    report = two_proportions(proportion1=0.00013, n1=153348, successes2=3e-05, n2=135035)
    assert column(report, "Samples", "successes") == all_printed("19.93524 4.05105 23.98629")
    assert by_row(report, "Samples", "proportion")["Pooled"] == printed("8.32E-05")
    figures = [report.figure(label) for label in ("Difference", "Std. error", "z")]
    assert figures == all_printed("0.0001 3.4E-05 2.938318")
    assert functions.TWO_PROPS_TEST(0.00013, 153348, 3e-05, 135035, "z") == printed("2.938318")


def test_newcombes_published_intervals_for_one_proportion():
    """Statistics in Medicine 17 (1998), 857-872, Table II."""
    report = interval_proportion(successes=81, n=263)
    assert column(report, "Confidence", "95% lower") == all_printed("0.2522 0.2553 0.2527")
    assert column(report, "Confidence", "95% upper") == all_printed("0.3638 0.3662 0.3676")
    assert functions.PROP_CI(81, 263, 95, "wilson") == [all_printed("0.2553 0.3662")]
    assert functions.TWO_PROPS_CI(56, 70, 48, 80, None, "newcombe") == [
        all_printed("0.0524 0.3339")
    ]


def test_one_proportion_by_arithmetic():
    report = one_proportion(proportion="75%", n=100, alternative="greater")
    assert report.figure("z") == pytest.approx(5)
    assert report.figure("Cohen's h") == printed("0.523599")  # pi / 6
    assert functions.PROP_TEST(9, 10, 0.5, "exact_p") == pytest.approx(22 / 1024)


def test_another_difference_is_not_pooled():
    report = two_proportions(successes1=50, n1=100, successes2=20, n2=100, difference=0.1)
    assert report.figure("z") == pytest.approx(0.2 / 0.0041**0.5)
    assert "Fisher" not in words(report)
    with pytest.raises(InputError):
        functions.TWO_PROPS_TEST(50, 100, 20, 100, "exact_p", None, 0.1)


def test_small_counts_point_to_the_better_method():
    assert "95% Wilson interval for the proportion: 0 to 0.1611" in words(
        interval_proportion(successes=0, n=20)
    )
    text = words(one_proportion(successes=2, n=10, p0=0.05))
    assert "there is evidence" in text
    assert "rely on the exact test, which does not reject H₀ (p = .0861)" in text
    text = words(two_proportions(successes1=0, n1=10, successes2=0, n2=20))
    assert "There is no z test" in text
    assert "not enough evidence" in text


@pytest.mark.parametrize(
    ("cells", "success", "expected"),
    [
        (["no", "Yes ", None, "N/A", "NA", "YES", "No", "no"], None, (2, 5)),
        ([0, 1, True, "1", False, "."], None, (3, 5)),
        (["No", "No", "No"], None, (0, 3)),
        (["Not defective", "Defective", "Not defective"], None, (1, 3)),
        (["Dissatisfied", "Satisfied", "Satisfied"], None, (2, 3)),
        (["NA", "EU", "Asia", "NA"], "eu", (1, 4)),
        ([1, 2, 2, 2, 1], 2, (3, 5)),
    ],
)
def test_outcomes_are_counted(cells, success, expected):
    report = interval_proportion({"Answer": cells}, success=success)
    assert counts(report) == [expected]
    assert "as a success" in words(report)


def test_layouts_agree():
    east, west = ["Yes", "No", "Yes", "Yes", "No"], ["No", "No", "Yes"]
    stacked = {"Region": ["East"] * 5 + ["West"] * 3, "Bought": east + west}
    expected = [(3, 5), (1, 3), (4, 8)]
    assert counts(two_proportions({"East": east, "West": [*west, None, None]})) == expected
    assert counts(two_proportions(stacked)) == expected
    assert counts(two_proportions(stacked, group="Region")) == expected
    assert counts(two_proportions(stacked, first_group="west"))[0] == (1, 3)
    more = {"Region": ["North", *stacked["Region"]], "Bought": ["Yes", *stacked["Bought"]]}
    chosen = {"y": "Bought", "group": "Region"}
    assert (
        counts(two_proportions(more, **chosen, first_group="East", second_group="West")) == expected
    )
    with pytest.raises(InputError, match="Name the First group"):
        two_proportions(more, **chosen)
    with pytest.raises(InputError, match="no outcome in common"):
        two_proportions(stacked, columns=["Region", "Bought"])


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (None, {"successes": 12, "n": 10}, "cannot be 12 successes"),
        (None, {"successes": 45.5, "n": 100}, "neither a whole count"),
        (None, {"successes": 4}, "size n"),
        (None, {"successes": 4, "proportion": 0.4, "n": 10}, "one of the two"),
        ({"A": ["Yes", "No", "Yes"]}, {"success": "Yse"}, 'No outcome is "Yse"'),
        ({"A": ["Yes", "Y", "No", "No"]}, {}, "Say which outcome"),
        ({"Count": [30, 70]}, {}, "summary figures"),
        ({"A": [1, 0, "#DIV/0!", 1]}, {}, "#DIV/0!"),
        ([["Yes"], ["No"], ["No"], ["No"]], {}, "looks like an outcome"),
    ],
)
def test_bad_input_is_explained(data, options, message):
    with pytest.raises(InputError, match=message):
        one_proportion(data, **options)


def test_a_table_of_counts_is_not_read_as_one_trial_to_a_row():
    for analysis in (one_proportion, interval_proportion):
        with pytest.raises(InputError, match="Count seems to hold counts"):
            analysis({"Answer": ["Yes", "No"], "Count": [40, 60]})
    votes = {"Sex": list("MMFF"), "Vote": ["Yes", "No"] * 2, "Count": [20, 30, 35, 15]}
    with pytest.raises(InputError, match="Count seems to hold counts"):
        two_proportions(votes, y="Vote", group="Sex")
