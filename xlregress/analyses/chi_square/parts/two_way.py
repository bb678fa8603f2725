"""The report on a two-way table, however its counts were come by."""

from xlregress.analyses.chi_square.parts import shared
from xlregress.analyses.chi_square.parts.cells import Wanted, cell_table, residual_table
from xlregress.analyses.columns import limit_columns
from xlregress.analyses.conclusions import evidence, rely_on
from xlregress.declare.inputs.counts import TwoWay
from xlregress.report.blocks import (
    Bars,
    Block,
    Figure,
    Headline,
    ResultColumn,
    ResultTable,
    Sentences,
    Summary,
)
from xlregress.report.formats import P_VALUE, TEXT, fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.chi_square import TableTest, independence_test
from xlregress.stats.fisher import fisher_exact, odds_ratio, relative_risk

_MOST_SERIES = 8


def two_way_report(title: str, data: TwoWay, wanted: Wanted, level: float, alpha: float) -> Report:
    test = independence_test(data.counts, data.row_names, data.column_names)
    down, across = data.variables
    pair = f"{down} and {across}" if across else "the rows and the columns"
    if down and not across:
        pair = f"{down} and the column variable"
    cell_names = [f"{row}, {column}" for row in data.row_names for column in data.column_names]
    effects = [
        Figure("Phi", test.phi, fixed(3)),
        Figure("Contingency coefficient", test.contingency_coefficient, fixed(3)),
        Figure("Cramér's V", test.cramers_v, fixed(3)),
    ]
    blocks: list[Block] = [
        Headline(f"H₀: {pair} are independent, against H₁: they are related"),
        Sentences(
            [
                evidence(f"that {pair} are related", test.p_value, alpha),
                *shared.farthest(test, cell_names, alpha),
                *(_by_fisher(test, alpha) if test.is_two_by_two else shared.caution(test)),
            ]
        ),
        cell_table(data, test, wanted),
        shared.chi_square_test(test, alpha, effects),
    ]
    if test.is_two_by_two:
        blocks += [_other_tests(test), ratio_blocks(data, level)]
    if wanted.residuals:
        blocks.append(residual_table(data, test))
    blocks.append(shared.expected_counts(test))
    if len(data.column_names) <= _MOST_SERIES and len(data.row_names) <= shared.MOST_BARS:
        blocks.append(row_share_chart(data))
    return Report(title, [*blocks, shared.chi_square_curve(test, alpha)])


def _by_fisher(test: TableTest, alpha: float) -> list[str]:
    if not shared.count_below(test, 5):
        return []
    exact = fisher_exact(test.observed, Alternative.TWO_SIDED)
    return [rely_on("Fisher's exact test", exact, "chi-square", test.p_value, alpha)]


def _other_tests(test: TableTest) -> Summary:
    def exact(label: str, alternative: Alternative) -> Figure:
        return Figure(f"Fisher's exact p{label}", fisher_exact(test.observed, alternative), P_VALUE)

    return Summary(
        "Other tests of a 2 × 2 table",
        [
            [
                Figure("χ² with Yates' correction", test.yates, fixed(3)),
                Figure("p with Yates' correction", test.yates_p_value, P_VALUE),
            ],
            [
                exact("", Alternative.TWO_SIDED),
                exact(", odds ratio < 1", Alternative.LESS),
                exact(", odds ratio > 1", Alternative.GREATER),
            ],
        ],
    )


def ratio_blocks(data: TwoWay, level: float) -> ResultTable:
    """Either column may be the outcome of interest, so both are given."""
    tables = dict(zip(data.column_names, (data.counts, data.counts[:, ::-1]), strict=True))
    found = {
        f"{measure} of {name}": ratio(counts, level)
        for name, counts in tables.items()
        for measure, ratio in (("Odds ratio", odds_ratio), ("Relative risk", relative_risk))
    }
    estimates, lower, upper = zip(*found.values(), strict=True)
    first, second = data.row_names
    footnotes = [
        f"Each compares {first} with {second}: above 1, the outcome is likelier for {first}."
    ]
    if not data.counts.all():
        footnotes.append("A count of 0 leaves some of these undefined.")
    return ResultTable(
        "Odds ratio and relative risk",
        [
            ResultColumn("measure", list(found), TEXT),
            ResultColumn("estimate", estimates),
            *limit_columns(lower, upper, level),
        ],
        footnotes,
    )


def row_share_chart(data: TwoWay) -> Bars:
    percents = 100 * data.counts / data.counts.sum(axis=1, keepdims=True)
    down, across = data.variables
    return Bars(
        f"{across} by {down}" if across else "How each row divides",
        down,
        "% of row",
        "Each row's counts as percentages. Under independence every group of bars looks alike.",
        data.row_names,
        dict(zip(data.column_names, percents.T, strict=True)),
    )
