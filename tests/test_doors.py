"""Python, a command, the ribbon, a formula and the grader make the same figures of one table."""

import csv
import datetime
import json
import shlex
from functools import cache
from io import BytesIO
from itertools import chain

import numpy as np
import pytest
import xlsxwriter
from click.testing import CliRunner

from docs.build.reference import example_lines
from tests.support.addin import Shown, packed, report_cells
from tests.support.function_calls import NamedRange, arguments_for
from xlregress.cli.main import cli
from xlregress.data.addresses import area_address
from xlregress.data.cells import Area
from xlregress.data.dates import day_number
from xlregress.declare.catalogue import analyses, find_analysis, worksheet_functions
from xlregress.excel.bridge import Bridge
from xlregress.excel.mac import wire
from xlregress.excel.opening import EDIT_AND_RERUN
from xlregress.excel.protocol import Status
from xlregress.grading.checking.calc import calc_report

FUNCTIONS = worksheet_functions()
EXAMPLES = [analysis for analysis in analyses() if analysis.example]


def messy(rows):
    """With a title, a footnote, and every third row's numbers stored as text."""
    title, blank, note = (
        [text, *[None] * (len(rows[0]) - 1)] for text in ("Our own figures", None, "Source: us")
    )
    body = [
        [f" {cell:.15g}" if type(cell) in (int, float) and at % 3 == 2 else cell for cell in row]
        for at, row in enumerate(rows)
    ]
    return [title, blank, *body, blank, note]


def results(report_json):
    blocks = json.loads(report_json)["blocks"]
    return [block for block in blocks if block["type"] in ("summary", "table")]


def numbers(cells):
    return [float(cell) for cell in cells if type(cell) in (int, float)]


def figures(report):
    rows = (
        row
        for block in results(report.json())
        for row in block.get("rows") or [block.get("figures", {})]
    )
    return numbers(chain.from_iterable(row.values() for row in rows))


def absent(wanted, among):
    return [x for x in wanted if not np.isclose(among, x, rtol=1e-9, atol=1e-13).any()]


@pytest.fixture
def windows(tmp_path):
    bridge = Bridge(tmp_path / "scratch", tmp_path / "the.log")
    yield bridge.answer
    bridge.answer("finish", [])


@pytest.fixture
def mac(windows):
    def answer(request, arguments):
        reply = windows(*wire.decoded(wire.request_text(request, arguments)))
        return wire.decoded(wire.reply_text(reply))[:2]

    return answer


def command_results(analysis, rows, folder):
    """By the command that the reference prints."""
    words = shlex.split(example_lines(analysis)[1])[1:]
    if rows:
        with (folder / "data.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        words[1:4] = [str(folder / "data.csv")]
    outcome = CliRunner().invoke(cli, [*words, "--json"], catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return results(outcome.stdout)


def ribbon_numbers(answer, recipe, rows):
    """Edit and Re-run fills in the dialog from the recipe, and the user clicks OK."""
    is_date = [[isinstance(cell, datetime.date) for cell in row] for row in rows]
    dates = "".join("01"[any(column)] for column in zip(*is_date, strict=True))
    cells = [
        [
            day_number(c) if dated else float(c) if type(c) is int else c
            for c, dated in zip(*pair, strict=True)
        ]
        for pair in zip(rows, is_date, strict=True)
    ]
    assert answer("begin", [EDIT_AND_RERUN, ".", True])[0] == Status.SOURCE
    source = packed(cells, dates=dates) if rows else None
    status, grid = answer("take_report", [json.dumps(recipe), source])
    assert status == Status.DIALOG, grid
    assert not Shown(grid).problem
    status, grid = answer("act", Shown(grid).use("OK"))
    while status == Status.WORKING:
        status, grid = answer("poll", [])
    assert status == Status.REPORT, Shown(grid).problem if status == Status.DIALOG else grid
    return numbers(
        day_number(cell) if isinstance(cell, datetime.date) else cell
        for cell in report_cells(grid[0][0])
    )


@pytest.mark.parametrize("analysis", EXAMPLES, ids=lambda analysis: analysis.name)
def test_an_example_is_the_same_through_every_door(analysis, windows, mac, tmp_path):
    options = analysis.example.options
    clean = [list(row) for area in analysis.example.source() for row in area.rows]
    expected = figures(analysis(clean or None, **options))
    assert expected
    for rows, transport in ((clean, windows), (clean and messy(clean), mac)):
        report = analysis.run((Area(rows, "Data"),) if rows else (), options)
        assert command_results(analysis, rows, tmp_path) == results(report.json())
        assert figures(analysis(rows or None, **options)) == figures(report)
        # What the example does not choose is left to the dialog's own suggestions.
        stored = {name: report.recipe["options"][name] for name in options}
        recipe = report.recipe | {"options": stored}
        assert not absent(figures(report), ribbon_numbers(transport, recipe, rows))
        # Only row numbers may differ.
        assert len(figures(report)) == len(expected)
        assert {b - a for a, b in zip(expected, figures(report), strict=True)} <= {0, 2}


MODEL = {"y": "Sales", "x": ["Ads", "Price", "Staff"]}
LINE = {"y": "Sales", "x": "Ads"}
PAIR, TWO = {"columns": ["After", "Before"]}, {"columns": ["East", "West"]}
TWO_MEANS = {"mean1": 52.1, "sd1": 6.4, "n1": 25, "mean2": 48.7, "sd2": 5.9, "n2": 30}
TWO_SHARES = {"successes1": 58, "n1": 100, "successes2": 54, "n2": 120}
# The functions, and the analysis whose report holds the figures of their examples.
REPORTS = [
    ("REG_COEF REG_ANOVA REG_STAT", "regression", MODEL | {"time_order": True}),
    ("REG_RESID LEVERAGE REG_VIF", "regression", MODEL | {"residuals": True}),
    ("REG_ROBUST REG_COV", "regression", MODEL | {"robust": True, "matrices": True}),
    ("REG_TEST", "regression", MODEL | {"test": "Ads", "test_value": 2}),
    ("REG_PI REG_CI REG_PREDICT REG_LACK_OF_FIT", "regression", LINE | {"predict": 25}),
    ("THEIL_SEN", "regression", LINE | {"theil_sen": True}),
    ("REG_POLY", "regression", LINE | {"degree": 2}),
    ("REG_BEST REG_CP", "best-subsets", MODEL | {"best": 3}),
    ("REG_PARTIAL_F", "compare-models", {"model": ["Sales ~ Ads", "Sales ~ Ads + Price + Staff"]}),
    ("BOXCOX", "transform", MODEL),
    ("MARKET_MODEL", "market-model", {"y": "Stock", "x": "Market"}),
    ("CORR_TTEST CORR_CI CORR_MATRIX", "correlation", {}),
    ("CORR_ZTEST", "correlation", {"rho0": 0.5}),
    ("CORR_CRIT", "correlation", {"r": 0.3, "n": 20}),
    ("DESCRIBE OUTLIERS NORMALITY_TEST", "describe", {"normality": True, "empirical_rule": True}),
    ("FREQ_TABLE", "frequency", {}),
    ("MEAN_CI", "interval-mean", {}),
    ("MEAN_TEST", "one-mean", {"hypothesized": 50}),
    ("MEAN_TEST_SUMMARY", "one-mean", {"mean": 52.1, "sd": 6.4, "n": 25, "hypothesized": 50}),
    ("TWO_MEANS_TEST", "two-means", TWO),
    ("TWO_MEANS_TEST_SUMMARY", "two-means", TWO_MEANS),
    ("PAIRED_TEST", "paired", PAIR),
    ("VARIANCE_TEST", "one-variance", {"hypothesized": 25}),
    ("TWO_VARIANCES_TEST", "two-variances", TWO),
    ("PROP_TEST PROP_CI", "one-proportion", {"successes": 58, "n": 100, "p0": 0.5}),
    ("TWO_PROPS_TEST TWO_PROPS_CI", "two-proportions", TWO_SHARES),
    ("SAMPLE_SIZE_MEAN", "sample-size", {"margin": 3, "sd": 15}),
    ("SAMPLE_SIZE_PROP", "sample-size", {"parameter": "proportion", "margin": 0.03}),
    ("POWER_SIZE_MEAN", "sample-size", {"difference": 5, "sd": 15}),
    (
        "POWER_SIZE_PROP",
        "sample-size",
        {"parameter": "proportion", "difference": 0.1, "proportion": 0.5},
    ),
    ("ANOVA_TEST WELCH_ANOVA_TEST LEVENE_TEST TUKEY_TEST PAIRWISE_TTEST", "anova", {}),
    ("GAMES_HOWELL_TEST", "anova", {"games_howell": True}),
    ("CONTRAST_TEST", "anova", {"contrasts": ["2, -1, -1"]}),
    ("BLOCKS_TEST", "blocks", {}),
    ("TWO_FACTOR_TEST", "two-factor", {}),
    ("CHISQ_TABLE CHISQ_CELLS ODDS_RATIO RELATIVE_RISK", "contingency", {"expected": True}),
    ("CROSSTAB", "crosstab", {}),
    ("CHISQ_FIT", "goodness-of-fit", {}),
    ("FISHER_EXACT_TEST", "fisher-exact", {}),
    ("SIGN_TEST", "sign", PAIR),
    ("SIGNED_RANK_TEST", "signed-rank", PAIR),
    ("MANN_WHITNEY_TEST", "mann-whitney", TWO),
    ("RUNS_TEST", "runs", {}),
    ("KRUSKAL_TEST KRUSKAL_PAIRS", "kruskal-wallis", {}),
    ("FRIEDMAN_TEST FRIEDMAN_PAIRS", "friedman", {}),
    ("CONCORDANCE_TEST", "concordance", {}),
    ("SPEARMAN_TEST", "spearman", {}),
    ("TREND_FORECAST TREND_FITTED TREND_COEF", "trend", {"model": "linear", "horizon": 4}),
    ("SEASONAL_INDEX SEASONAL_ADJUST SEASONAL_FORECAST", "seasonal", {"period": 4}),
    ("MOVING_AVERAGE", "moving-average", {"terms": 4}),
    ("SMOOTH_FORECAST SMOOTH_FITTED SMOOTH_STAT", "smoothing", {}),
    ("XBAR_LIMITS RANGE_LIMITS CAPABILITY", "xbar-r", {"lsl": 494, "usl": 506}),
    ("STDEV_LIMITS", "xbar-r", {"spread": "stdev"}),
    ("INDIV_LIMITS MR_LIMITS", "individuals", {}),
    ("P_LIMITS", "p-chart", {"y": "Defects", "sizes": "Inspected"}),
    ("C_LIMITS", "c-chart", {}),
    ("U_LIMITS", "c-chart", {"y": "Defects", "sizes": "Inspected"}),
    (
        "GEOM_DIST",
        "discrete",
        {"distribution": "geometric", "question": "exactly", "x": 3, "p": 0.2},
    ),
    ("RAND_NUMBERS", "random", {"n": 10, "seed": 1}),
]
REPORT_OF = {name: rest for names, *rest in REPORTS for name in names.split()}
# These answer in words, or with figures that no report lists for the same arguments.
WITHOUT_REPORT = """GRADE DECIDE PICK_COLUMNS REG_UNUSUAL OUTLIER_FLAGS NORMAL_SCORES AUTOCORR
    FORECAST_ACCURACY TUKEY_PVALUE TUKEY_CRIT CONTROL_CONSTANTS NP_LIMITS RAND_ROWS GEOM_INV
    POISSON_INV HYPGEOM_INV EXPON_INV CATEGORY_TABLE"""
NOT_IN_REPORTS = {
    "KRUSKAL_TEST": "n",
    "REG_STAT": "press aic bic",
    "SMOOTH_STAT": "beta gamma start_trend trend",
}


@cache
def sheet_of(name):
    """One messy table of its example's ranges, and the arguments with each range as an Area."""
    arguments = arguments_for(FUNCTIONS[name], 24, np.random.default_rng(8))
    blocks = [item for item in arguments if isinstance(item, NamedRange)]
    columns = {column[0]: column for block in blocks for column in zip(*block, strict=True)}
    if name in ("LEVERAGE", "REG_VIF"):
        columns["Sales"] = ("Sales", *map(float, range(24)))
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    if len(blocks) > 1:
        rows[4][0], rows[9][1] = "NA", None
    if rows and name not in ("CATEGORY_TABLE", "PICK_COLUMNS"):
        rows = messy(rows)

    def area(block):
        left = list(columns).index(block[0][0])
        return Area([row[left : left + len(block[0])] for row in rows], "Data", left=left + 1)

    return rows, [area(item) if isinstance(item, NamedRange) else item for item in arguments]


def formula_cells(name, answer):
    def sent(item):
        if isinstance(item, Area):
            return packed(item.rows, left=item.left)
        return packed(item, "") if isinstance(item, list) else item

    status, grid = answer(name, list(map(sent, sheet_of(name)[1])))
    assert status == Status.DONE, grid
    return [list(row) for row in grid]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """What the grader's engine makes of a workbook with a sheet for each function."""
    content = BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, function in FUNCTIONS.items():
            sheet, (rows, arguments) = book.add_worksheet(name), sheet_of(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
            typed = function.example.split(", ")
            for at, item in enumerate(arguments):
                typed[at] = area_address(item) if isinstance(item, Area) else typed[at]
            sheet.write_dynamic_array_formula("K1", f"={name}({', '.join(typed)})")
    path = tmp_path_factory.mktemp("doors") / "functions.xlsx"
    path.write_bytes(content.getvalue())
    values = {name: [] for name in FUNCTIONS}
    for row in results(calc_report(path).json())[0]["rows"]:
        values[row["Cell"].partition("!")[0].strip("'")].append(row["Value"])
    return values


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_formula_agrees_with_python_the_grader_and_the_report(name, windows, mac, graded):
    rows, arguments = sheet_of(name)
    grid = formula_cells(name, windows)
    assert formula_cells(name, mac) == grid
    assert FUNCTIONS[name](*arguments) in (grid, grid[0][0])
    assert [cell or "" for cell in graded[name]] == [cell or "" for cell in chain(*grid)]
    assert (name in REPORT_OF) != (name in WITHOUT_REPORT.split()), "List it in one of them."
    if name in REPORT_OF:
        command, options = REPORT_OF[name]
        shown = figures(find_analysis(command)(rows or None, **options))
        wanted = [row for row in grid if row[0] not in NOT_IN_REPORTS.get(name, "").split()]
        if name == "FREQ_TABLE":  # a report gives the limits in words
            wanted = [row[2:] for row in wanted]
        assert not [row for row in wanted if absent(numbers(row), shown)]
