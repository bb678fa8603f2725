"""Fisher's exact test of a 2 by 2 table."""

from typing import Annotated

from xlregress.analyses.chi_square.parts.cells import Expected, Wanted, cell_table
from xlregress.analyses.chi_square.parts.two_way import ratio_blocks, row_share_chart
from xlregress.analyses.conclusions import alpha_text, comparison, evidence, hypotheses
from xlregress.analyses.significance import decision, tests_compared
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice
from xlregress.declare.inputs.counts import CountTable
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.errors import InputError
from xlregress.report.blocks import Figure, Headline, ResultTable, Sentences, Summary
from xlregress.report.formats import COUNT, P_VALUE, TEXT
from xlregress.report.report import Report
from xlregress.report.wording import percentage
from xlregress.stats import fisher
from xlregress.stats.alternative import Alternative
from xlregress.stats.chi_square import TableTest, independence_test

_TITLE = "Fisher Exact Test"


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=9,
    megastat=_TITLE,
    example=Example("signs_and_ranks", "Offers"),
)
def fisher_exact(
    data: CountTable,
    alternative: Annotated[
        Alternative,
        Choice(
            "Alternative",
            "two-sided, or the first column's share is less or greater in row 1 than in row 2.",
            Alternative,
        ),
    ] = Alternative.TWO_SIDED,
    expected: Expected = True,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Test a 2 by 2 table of counts exactly, however small they are.

    Labels and totals may be selected with the counts. The two-sided p-value adds up every table
    that is no likelier than the one observed, as in R. The odds ratio is ad/bc, with Woolf's
    interval, where R gives a conditional estimate. For raw data, Crosstabulation has this test.
    """
    if data.counts.shape != (2, 2):
        raise InputError(
            f"Fisher's exact test needs a 2 by 2 table, not {len(data.row_names):,} by "
            f"{len(data.column_names):,}. For a larger one, use Contingency Table."
        )
    test = independence_test(data.counts, data.row_names, data.column_names)
    p_values = {tail: fisher.fisher_exact(data.counts, tail) for tail in Alternative}
    p_value, (first, second), outcome = p_values[alternative], data.row_names, data.column_names[0]
    shares = [percentage(row[0] / row.sum()) for row in data.counts]
    claim = f"that the share of {outcome} for {first} {comparison(alternative)} that for {second}"
    stacks = [
        [Figure("n", test.n, COUNT), Figure("p-value", p_value, P_VALUE)],
        [Figure("Alpha", alpha_text(alpha), TEXT), decision(p_value, alpha)],
    ]
    return Report(
        _TITLE,
        [
            Headline(hypotheses("odds ratio", "1", alternative)),
            Sentences(
                [
                    evidence(claim, p_value, alpha),
                    f"The share is {shares[0]} for {first} and {shares[1]} for {second}.",
                ]
            ),
            cell_table(data, test, Wanted(expected)),
            Summary("Exact test", stacks),
            _side_by_side(p_values, test),
            ratio_blocks(data, level),
            row_share_chart(data),
        ],
    )


def _side_by_side(exact: dict[Alternative, float], test: TableTest) -> ResultTable:
    tests = {
        "Exact, two-sided": (None, exact[Alternative.TWO_SIDED]),
        "Exact, odds ratio < 1": (None, exact[Alternative.LESS]),
        "Exact, odds ratio > 1": (None, exact[Alternative.GREATER]),
        "Chi-square": (test.statistic, test.p_value),
        "Chi-square, Yates' correction": (test.yates, test.yates_p_value),
    }
    note = "Chi-square is two-sided, and only rough if an expected count is below 5."
    return tests_compared("χ²", tests, note)
