"""Tests of means and variances, as MegaStat and the Analysis ToolPak printed them."""

import json

import pytest
from openpyxl import load_workbook

import xlregress
from tests.support.oracles import all_printed, printed
from tests.support.reports import by_row
from xlregress.data.files import read_file


@pytest.mark.parametrize("symbol", ["t", "z"])
def test_megastat_one_mean(shared_data, symbol):
    listed = json.loads((shared_data / "megastat_cases.json").read_text(encoding="utf-8"))
    [case] = [case for case in listed if case["id"] == f"{symbol}_one_sample_summary"]
    given = case["input"]
    report = xlregress.one_mean(hypothesized=given.pop("mu0"), z=symbol == "z", **given)
    for name, figure in case["printed"].items():
        label = {"std_error": "Std. error", "p": "p-value"}.get(name, name)
        assert report.figure(label) == printed(figure)


def toolpak_tests(shared_data, title, analysis, **options):
    """Our report on the two columns of each such block, and the block's figures."""
    path, sheet = shared_data / "workbooks" / "tp_anova_oneway_f_t.xlsx", "analysis with t tests"
    rows = list(load_workbook(path, data_only=True)[sheet].iter_rows(max_col=3, values_only=True))
    source = read_file(path, sheet=sheet, address="A1:C10")
    starts = [at for at, row in enumerate(rows) if str(row[0]).startswith(title)]
    assert len(starts) == 3
    for at in starts:
        report = analysis.run(source, {"columns": rows[at + 2][1:], **options})
        yield report, {row[0]: row[1] for row in reversed(rows[at + 3 : at + 14])}


def test_toolpak_f_tests(shared_data):
    tests = toolpak_tests(shared_data, "F-Test Two", xlregress.two_variances, alternative="greater")
    for report, theirs in tests:
        ours = [report.figure(label) for label in ("F", "p-value", "Critical value")]
        labels = ("F", "P(F<=f) one-tail", "F Critical one-tail")
        assert ours == pytest.approx([theirs[label] for label in labels], rel=1e-11)


def test_toolpak_pooled_t_tests(shared_data):
    for report, theirs in toolpak_tests(shared_data, "t-Test: Two", xlregress.two_means):
        headings = ("statistic", "df", "p-value", "critical")
        ours = [by_row(report, "Tests compared", heading)["Pooled t"] for heading in headings]
        labels = ("t Stat", "df", "P(T<=t) two-tail", "t Critical two-tail", "Pooled Variance")
        assert [*ours, report.figure("Pooled variance")] == pytest.approx(
            [theirs[label] for label in labels], rel=1e-11
        )


@pytest.mark.parametrize(("last", "limits"), [(12, "0.447 11.553"), (120, "-36.641 91.841")])
def test_the_courses_interval_with_one_bad_value(last, limits):
    report = xlregress.interval_mean({"x": [1, 3, 5, 9, last]})
    assert [report.figure("95% lower"), report.figure("95% upper")] == all_printed(limits)
