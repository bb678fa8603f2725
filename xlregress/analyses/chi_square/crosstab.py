"""A two-way table counted from raw data, and its chi-square test."""

from xlregress.analyses.chi_square.parts import cells
from xlregress.analyses.chi_square.parts.two_way import two_way_report
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.counts import Crossed
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.report.report import Report


@analysis(
    menu=Menu.CHI_SQUARE,
    title="Crosstabulation",
    position=2,
    megastat="Crosstabulation",
    example=Example("chi_square", "Customers", {"columns": ["Plan", "Renewed"]}),
)
def crosstab(
    data: Crossed,
    expected: cells.Expected = True,
    differences: cells.Differences = False,
    contributions: cells.Contributions = False,
    chi_square_percents: cells.ChiSquarePercents = False,
    row_percents: cells.RowPercents = True,
    column_percents: cells.ColumnPercents = False,
    total_percents: cells.TotalPercents = False,
    residuals: cells.Residuals = True,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Count two columns of categories against each other, and test their independence.

    The categories are found in the data: numbers in order of size, then words by the alphabet.
    A row that lacks either is left out. The test is that of Contingency Table.
    """
    wanted = cells.Wanted(
        expected,
        differences,
        contributions,
        chi_square_percents,
        row_percents,
        column_percents,
        total_percents,
        residuals,
    )
    return two_way_report("Crosstabulation", data, wanted, level, alpha)
