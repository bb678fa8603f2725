"""Regression output that MegaStat and the Analysis ToolPak printed."""

import json

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

import xlregress
from tests.support.oracles import all_printed, printed
from tests.support.reports import column
from xlregress.data.files import read_file


@pytest.fixture(scope="module")
def cases(shared_data):
    listed = json.loads((shared_data / "megastat_cases.json").read_text(encoding="utf-8"))
    return {case["id"]: (case["input"], case["printed"]) for case in listed}


def test_megastat_full_output(cases):
    data, shown = cases["reg_simple_n5"]
    report = xlregress.regression(data, y="y", x="x")
    for key, label in [("r2", "r²"), ("r", "r"), ("std_error", "Std. Error")]:
        assert report.figure(label) == printed(shown[key])
    for table, headings in {
        "ANOVA": {"ss": "SS", "df": "df", "ms": "MS", "F": "F", "p": "p-value"},
        "Regression output": {
            "coef": "coefficients",
            "se": "std. error",
            "t": "t (df=3)",
            "coef_p": "p-value",
            "lower95": "95% lower",
            "upper95": "95% upper",
        },
        "Residuals": {"predicted": "Predicted", "residual": "Residual"},
    }.items():
        for key, heading in headings.items():
            values = [value for value in column(report, table, heading) if value is not None]
            assert values == all_printed(shown[key])


@pytest.mark.parametrize("name", ["reg_summary_n35", "reg_summary_n64"])
def test_megastat_summaries_from_data_with_the_same_sums(cases, name):
    given, shown = cases[name]
    n = given["n"]
    _, trend, noise = np.linalg.qr(np.vander(np.arange(n), 3, increasing=True))[0].T
    variance = given["ss_residual"] / (n - 2)
    x = trend + np.sqrt(given["intercept_se"] ** 2 / variance - 1 / n)
    y = given["intercept"] + given["ss_regression"] ** 0.5 * x + given["ss_residual"] ** 0.5 * noise
    fit = xlregress.regress(y, x)
    for key, value in {
        "r2": fit.r_squared,
        "std_error": fit.residual_std_err,
        "ss_total": fit.ss_total,
        "ms_residual": fit.ms_residual,
        "F": fit.f_statistic,
        "p": fit.f_p_value,
        "slope_t": fit.t_values[1],
        "intercept_t": fit.t_values[0],
        "intercept_p": fit.p_values[0],
    }.items():
        assert value == printed(shown[key]), key
    # The published standard error has four decimals, and t doubles its rounding.
    limits = [float(limit) for limit in shown["intercept_ci"]]
    assert fit.confidence_interval()[0] == pytest.approx(limits, abs=2e-4)


def toolpak_standard_residuals(fit):
    return fit.residuals / np.sqrt(fit.ss_residual / (fit.n - 1))


def test_toolpak_residuals(cases):
    data, shown = cases["toolpak_std_resid_n9"]
    fit = xlregress.regress(data["y"], data["x"])
    truncated = [shown["standard_error"], *shown["standard_residual_obs_1_2_8_9"]]
    ours = [fit.residual_std_err, *toolpak_standard_residuals(fit)[[0, 1, 7, 8]]]
    assert ours == pytest.approx([float(figure) for figure in truncated], abs=1e-4)

    data, shown = cases["toolpak_probability_output"]
    fit = xlregress.regress(data["y"], data["x"])
    assert [fit.r_squared, *fit.coef] == all_printed([shown["r2"], *shown["coef"]])
    assert list(abs(toolpak_standard_residuals(fit))) == all_printed(shown["abs_standard_residual"])


def test_linest_through_the_origin(cases):
    data, shown = cases["excel_origin_r2"]
    for intercept, key in [(False, "linest_r2"), (True, "r2_with_intercept")]:
        fit = xlregress.regress(data["y"], data["x"], intercept=intercept)
        assert fit.r_squared == pytest.approx(float(shown[key]), abs=0.005)


@pytest.mark.parametrize(
    ("name", "address", "y", "x"),
    [("umbrellas", "B1:C13", "C", "B"), ("title_row", "B2:C6", "B", "C")],
)
def test_toolpak_workbooks(shared_data, name, address, y, x):
    path = shared_data / "workbooks" / f"tp_regression_{name}.xlsx"
    book = CalamineWorkbook.from_path(path)
    rows = book.get_sheet_by_name("analysis", load_merged_cells=False).to_python()

    def beside(label, count=1, down=0):
        [(at, start)] = [(at, row.index(label)) for at, row in enumerate(rows) if label in row][:1]
        return pytest.approx(rows[at + down][start + 1 : start + 1 + count], rel=1e-10)

    source = read_file(path, sheet="analysis", address=address)
    report = xlregress.regression.run(source, {"y": y, "x": x})
    assert [report.figure("r²")] == beside("R Square")
    assert [report.figure("Adjusted r²")] == beside("Adjusted R Square")
    assert [report.figure("n")] == beside("Observations")
    anova = [column(report, "ANOVA", heading)[0] for heading in ("df", "SS", "MS", "F", "p")]
    assert anova == beside("Regression", 5)
    for term in (0, 1):
        assert report.table("Regression output").iloc[term].tolist()[-8:-2] == beside(
            "Intercept", 6, term
        )
