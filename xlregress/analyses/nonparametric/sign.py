"""The sign test."""

from xlregress.analyses.distribution_charts import dot_plot
from xlregress.analyses.nonparametric.parts.exact_test import exact_test, null_chart
from xlregress.analyses.nonparametric.parts.medians import Median, median_opening
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.signs import Signs
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Tail
from xlregress.report.blocks import Figure
from xlregress.report.formats import COUNT
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.rank_tests import Signed, sign_test

_TITLE = "Sign Test"
_SYMBOL = "Plus signs"


@analysis(
    menu=Menu.NONPARAMETRIC,
    title=_TITLE,
    position=1,
    megastat=_TITLE,
    example=Example("signs_and_ranks", "Repairs", {"columns": ["Days"], "median": 5}),
)
def sign(
    data: Signs,
    median: Median = 0.0,
    alternative: Tail = Alternative.TWO_SIDED,
    alpha: Alpha = 0.05,
) -> Report:
    """Test a median, or the median difference within pairs, by counting plus and minus signs.

    Values equal to the hypothesized median are left out, and so is a pair with a blank.
    The p-value is the exact binomial one, with the normal approximation beside it.
    """
    signed = Signed(data.first, data.second, median)
    above, below, equal = data.counts or signed.counts
    test = sign_test(above, below)
    counts = [
        Figure("Minus signs", below, COUNT),
        Figure("Zeros, left out", equal, COUNT),
        Figure("n", above + below, COUNT),
    ]
    return Report(
        _TITLE,
        [
            *median_opening(data, signed, test, alternative, alpha),
            *exact_test(_SYMBOL, test, alternative, alpha, counts),
            *(
                [dot_plot([data.name], [signed.values], data.name, wide=False)]
                if data.names
                else []
            ),
            null_chart(_SYMBOL, test, alternative, alpha),
        ],
    )
