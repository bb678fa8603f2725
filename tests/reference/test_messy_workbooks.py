"""Real workbooks, read as they are, against copies cleaned with pandas."""

import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import xlregress
from tests.support.reports import column
from xlregress.data.files import read_file
from xlregress.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")

CO2 = "ghg-concentrations_fig-1"
# The workbook, the sheet, the data's first and last rows, Y and X, and ways to select them.
TABLES = [
    ("messy_co2", CO2, 4, 21, "CD", ["A:I", "A1:I21", "C:D"]),
    ("messy_ny_temperature", "Lab 5 B", 3, 32, "BA", ["A:B", "A2:B32", "A3:B32"]),
    ("messy_un_gender_index", "Table 5", 8, 202, "CG", ["B:G", "C4:I202", "A6:U202", "C:C,G:G"]),
    ("messy_un_gender_index", "Table 5", 8, 202, "MO", ["M:O"]),
    ("messy_box_office", "2022", 2, 212, "CD", ["A:G", "C:D"]),
    ("messy_box_office", "2024", 2, 214, "CD", ["B:E"]),
    ("messy_dow_text_volume", None, 2, 77, "BC", ["A:G", "B2:C77"]),
    ("tp_regression_umbrellas", "analysis", 2, 13, "CB", ["A:C", "B:C"]),
    ("tp_regression_title_row", "analysis", 3, 6, "BC", ["A1:D6"]),
    ("tp_anova_oneway_f_t", "analysis with F test", 2, 10, "AB", ["A:C"]),
]


@pytest.fixture
def workbook(shared_data):
    return lambda name: shared_data / "workbooks" / f"{name}.xlsx"


def cells(path, sheet, first, last):
    frame = pd.read_excel(path, sheet or 0, header=None, engine="openpyxl")
    return frame.iloc[first - 1 : last].rename(columns=lambda at: chr(ord("A") + at))


def numbers(cells):
    return pd.to_numeric(cells, errors="coerce")


@pytest.mark.parametrize(("name", "sheet", "first", "last", "letters", "selections"), TABLES)
def test_every_selection_gives_the_clean_figures(
    workbook, name, sheet, first, last, letters, selections
):
    y, x = letters
    clean = cells(workbook(name), sheet, first, last)[[y, x]].apply(numbers)
    fit = sm.OLS(clean[y], sm.add_constant(clean[x]), missing="drop").fit()
    welch = stats.ttest_ind(clean[y].dropna(), clean[x].dropna(), equal_var=False)
    for address in (None, *selections):
        data = read_file(workbook(name), sheet=sheet, address=address)
        report = xlregress.regression(data, y=y, x=x)
        assert column(report, "Regression output", "coef") == pytest.approx(list(fit.params))
        assert report.figure("r²") == pytest.approx(fit.rsquared)
        report = xlregress.describe(data, columns=[y, x])
        assert column(report, "Mean and spread", "count") == list(clean.count())
        assert column(report, "Mean and spread", "mean") == pytest.approx(list(clean.mean()))
        assert xlregress.two_means(data, columns=[y, x]).figure("t") == pytest.approx(welch[0])


def test_groups_under_a_header_of_five_rows(workbook):
    path = workbook("messy_un_gender_index")
    clean = cells(path, "Table 5", 8, 202)
    groups = [part for _, part in numbers(clean["C"]).dropna().groupby(clean["U"])]
    report = xlregress.anova(read_file(path, sheet="Table 5"), y="C", group="Category")
    assert column(report, "ANOVA table", "F")[0] == pytest.approx(stats.f_oneway(*groups)[0])


@pytest.mark.parametrize("sheet", ["analysis", "analysis with F test", "analysis with t tests"])
def test_groups_among_old_output(workbook, sheet):
    path = workbook("tp_anova_oneway_f_t")
    groups = [numbers(cells(path, "practice", 2, 10)[letter]).dropna() for letter in "ABC"]
    report = xlregress.anova(read_file(path, sheet=sheet))
    assert column(report, "ANOVA table", "F")[0] == pytest.approx(stats.f_oneway(*groups)[0])


def test_volumes_as_text_are_refused_by_their_cell(workbook):
    with pytest.raises(InputError, match=r'"189.98M" in .*F2'):
        xlregress.regression(workbook("messy_dow_text_volume"), y="Price", x="Vol.")
