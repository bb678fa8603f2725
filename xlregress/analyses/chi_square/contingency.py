"""The chi-square test of a table of counts."""

from xlregress.analyses.chi_square.parts import cells
from xlregress.analyses.chi_square.parts.two_way import two_way_report
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.counts import CountTable
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.report.report import Report


@analysis(
    menu=Menu.CHI_SQUARE,
    title="Contingency Table",
    position=1,
    megastat="Contingency Table",
    example=Example("chi_square", "Stop signs"),
)
def contingency(
    data: CountTable,
    expected: cells.Expected = True,
    differences: cells.Differences = True,
    contributions: cells.Contributions = True,
    chi_square_percents: cells.ChiSquarePercents = False,
    row_percents: cells.RowPercents = False,
    column_percents: cells.ColumnPercents = False,
    total_percents: cells.TotalPercents = False,
    residuals: cells.Residuals = True,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test whether the rows and columns of a table of counts are independent.

    Labels and totals may be selected with the counts; totals are left out. A blank is not 0.
    Chi-square has no continuity correction. A 2 by 2 table also gets Yates' correction, Fisher's
    exact test, the odds ratio (Woolf's interval) and the relative risk (Katz's).
    Phi is √(χ²/n), without a sign. A table has at most 200 categories each way.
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
    return two_way_report("Contingency Table", data, wanted, level, alpha)
