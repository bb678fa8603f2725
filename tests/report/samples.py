"""Made-up reports that use every kind of block."""

import numpy as np

from xlregress.report.blocks import (
    Figure,
    Headline,
    Histogram,
    Mark,
    Note,
    ResultColumn,
    ResultTable,
    Scatter,
    Sentences,
    Series,
    Summary,
)
from xlregress.report.charts import histogram_counts, round_edges
from xlregress.report.formats import AS_TYPED, COUNT, P_VALUE, TEXT, fixed
from xlregress.report.report import Report

LONG_NAME = "Median household income after taxes and transfers, in dollars"
CHINESE = "每个家庭每年的平均可支配收入按照人民币计算"
FORMULA_LIKE = ["=1+1", "10-59", "@x", "[bold]", "Sheet1!A1", "<b>", "{=A1}", "<r>x</r>", "_x0041_"]


def per_row_table(rows, name="Sales", scale=1.0):
    random = np.random.default_rng(1)
    residuals = random.normal(size=rows)
    unusual = np.abs(residuals) > 2
    columns = [
        ResultColumn("Observation", np.arange(1, rows + 1), COUNT),
        ResultColumn(name, random.integers(100, 900, rows) * scale, AS_TYPED),
        ResultColumn("Residual", residuals * 30 * scale),
        ResultColumn("Studentized Deleted Residual", residuals, fixed(3), flagged=unusual),
        ResultColumn("Flag", ["large residual" if flag else None for flag in unusual], TEXT),
    ]
    return ResultTable("Residuals", columns, essential=unusual)


def sample_report(name="Sales", scale=1.0, rows=25):
    random = np.random.default_rng(2)
    x = random.uniform(400, 700, rows)
    noise = random.normal(size=rows) * 30 * scale
    ends, edges = np.array([400.0, 700.0]), round_edges(noise)
    points = Series(Mark.POINTS, x, x * scale + noise, name)
    blocks = [
        Note("2 rows were left out because they have blank cells: 7 and 12."),
        Headline(f"{name} = 0.7 + 1.3 × Price"),
        Sentences([f"Price accounts for 72.8% of the variation in {name}. " * 4, "That is all."]),
        Summary(
            "Fit",
            [
                [Figure("r²", 0.728, fixed(3)), Figure("Std. Error", 1.449 * scale)],
                [Figure("n", rows, COUNT), Figure("k", 1, COUNT), Figure("Dep. Var.", name, TEXT)],
            ],
        ),
        ResultTable(
            "ANOVA table",
            [
                ResultColumn("Source", ["Regression", "Residual", "Total"], TEXT),
                ResultColumn("SS", np.array([16.9, 6.3, 23.2]) * scale**2),
                ResultColumn("df", [1, 3, 4], COUNT),
                ResultColumn("F", [8.625, None, None], fixed(2)),
                ResultColumn("p-value", [0.0658, None, None], P_VALUE),
            ],
            has_total=True,
        ),
        ResultTable(
            "Regression output",
            [
                ResultColumn("variables", ["Intercept", name, "Price", "Size"], TEXT),
                ResultColumn("coefficients", [0.7 * scale, 3.2e-7, -1.3, np.nan]),
                ResultColumn("p-value", [0.03, 6.93e-6, 0.0, np.nan], P_VALUE),
                ResultColumn("lower", [-4.1369 * scale, 0.0, -2.0, None], spanner="95% interval"),
                ResultColumn("upper", [5.5369 * scale, 1e-6, -0.6, None], spanner="95% interval"),
            ],
            footnotes=["Size was dropped."],
        ),
        ResultTable(
            "Checks",
            [
                ResultColumn("Check", ["Normality", "Constant variance"], TEXT),
                ResultColumn("Test", ["Shapiro-Wilk", "Breusch-Pagan"], TEXT),
                ResultColumn("p-value", [0.5, 0.008], P_VALUE),
                ResultColumn(
                    "Verdict", ["No evidence.", f"The spread of {name} grows. " * 5], TEXT
                ),
            ],
        ),
        Scatter(
            f"{name} against Price",
            "Price",
            name,
            "The data and the fitted line.",
            [points, Series(Mark.LINE, ends, ends * scale, "Fitted line")],
            wide=True,
        ),
        Scatter(
            name,
            name,
            "Residual",
            "Residuals against Price.",
            [Series(Mark.POINTS, x, noise), Series(Mark.REFERENCE, ends, np.zeros(2))],
        ),
        Histogram("Histogram", "Residual", "Rows", "Bars.", edges, histogram_counts(noise, edges)),
        per_row_table(rows, name, scale),
    ]
    recipe = {"format": 1, "analysis": "sample", "options": {"y": name}}
    return Report("Regression Analysis", blocks, ["Data!A1:B26", f"{rows} rows used"], recipe)
