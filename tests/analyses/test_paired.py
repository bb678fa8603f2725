import pytest

from tests.support.oracles import needs_r, run_r
from tests.support.reports import column, words
from xlregress import InputError, paired
from xlregress.functions import PAIRED_TEST

BEFORE, AFTER = [12.1, 9.8, None, 14.0, 11.2, 10.5], [10.9, 9.9, 8.0, 12.2, None, 9.1]


@needs_r
@pytest.mark.parametrize("alternative", ["two-sided", "less", "greater"])
def test_agrees_with_r_when_blanks_fall_in_different_rows(alternative):
    expected = run_r(
        """
        test <- t.test(a, b, paired = TRUE, mu = 0.5, alternative = side)
        limits <- t.test(a, b, paired = TRUE, conf.level = 0.9)$conf.int
        as.numeric(c(test$statistic, test$parameter, test$p.value, limits))
        """,
        a=BEFORE,
        b=AFTER,
        side=alternative.replace("-", "."),
    )
    data = {"Before": BEFORE, "After": AFTER}
    report = paired(data, difference=0.5, alternative=alternative, level=90)
    labels = ["t", "df", "p-value", "90% lower", "90% upper"]
    assert [report.figure(label) for label in labels] == pytest.approx(expected)
    assert column(report, "Samples", "n") == [4, 4, 4]
    table = dict(PAIRED_TEST(BEFORE, AFTER, None, alternative, 0.5, 90))
    assert [table[name] for name in ("t", "df", "p", "lower", "upper")] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"a": [0.3, 0.5, 1.1], "b": [0.1, 0.3, 0.9]}, "Every difference a − b is 0.2"),
        ({"a": [1.5, None], "b": [2.5, 3.5]}, "at least 2 complete pairs"),
        ({"a": [1.5, 2], "b": [2.5, 3], "c": [4.5, 1]}, "Choose two"),
        ({"Subject": [1, 2, 3, 4], "Score": [12, 15, 11, 18]}, "Choose two"),
        ({"Treatment": [1, 1, 2, 2], "Score": [12, 15, 11, 18]}, "group codes"),
    ],
)
def test_degenerate_pairs_are_explained(data, message):
    with pytest.raises(InputError, match=message):
        paired(data)


@pytest.mark.parametrize("scale", [1e-60, 1e60])
def test_units_do_not_change_t(scale):
    data = {"a": [scale, 3 * scale, 8 * scale], "b": [0, 0, 0]}
    assert paired(data).figure("t") == pytest.approx(4 / (13 / 3) ** 0.5)


def test_summary_figures_give_the_same_test():
    from_data = paired({"Before": BEFORE, "After": AFTER})
    stated = paired(mean=1.075, sd=(2.0275 / 3) ** 0.5, n=4)
    for label in ("t", "p-value", "95% lower", "Cohen's d"):
        assert stated.figure(label) == pytest.approx(from_data.figure(label))


def test_stacked_values_are_paired_by_subject_and_not_by_order():
    data = {
        "Who": [*"abcdef", *"FEDCBA"],
        "When": ["Before"] * 6 + ["After"] * 6,
        "Score": BEFORE + AFTER[::-1],
    }
    options = {"y": "Score", "group": "When"}
    report = paired(data, subject="Who", **options)
    assert report.figure("t") == paired({"Before": BEFORE, "After": AFTER}).figure("t")
    assert "for want of a pair" in words(report)
    with pytest.raises(InputError, match="need three columns"):
        paired(data, **options)
    with pytest.raises(InputError, match="has a second value for Before"):
        paired(data | {"Who": [*"aacdef", *"FEDCBA"]}, subject="Who", **options)
