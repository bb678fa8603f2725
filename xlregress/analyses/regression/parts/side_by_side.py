"""Several fits in the same tables."""

from collections.abc import Mapping

from xlregress.report.blocks import Block, ResultColumn, ResultTable
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed, scaled
from xlregress.report.wording import listed
from xlregress.stats.regression.fit import Fit

_MOST_ACROSS = 3  # More would not be legible on one page's width.


def side_by_side(title: str, fits: Mapping[str, Fit]) -> list[Block]:
    """The tables "`title`: fit" and "`title`: coefficients". `fits` are keyed by short names."""
    named = list(fits.items())
    table_count = -(-len(named) // _MOST_ACROSS)
    across = -(-len(named) // table_count)
    blocks: list[Block] = [_fit_table(f"{title}: fit", fits)]
    for start in range(0, len(named), across):
        heading = f"{title}: coefficients{', continued' * bool(start)}"
        blocks.append(_coefficient_table(heading, dict(named[start : start + across])))
    return blocks


def _fit_table(title: str, named: Mapping[str, Fit]) -> ResultTable:
    fits = named.values()
    footnotes = []
    if uncentered := [name for name, fit in named.items() if not fit.intercept]:
        footnotes.append(
            f"No intercept in {listed(uncentered)}: there R² and F are uncentered, and cannot be "
            "compared with those of a model that has one."
        )
    return ResultTable(
        title,
        [
            ResultColumn("model", list(named), TEXT),
            ResultColumn("n", [fit.n for fit in fits], COUNT),
            ResultColumn("R²", [fit.r_squared for fit in fits], fixed(3)),
            ResultColumn("Adj R²", [fit.adjusted_r_squared for fit in fits], fixed(3)),
            ResultColumn("Pred R²", [1 - fit.press / fit.ss_total for fit in fits], fixed(3)),
            ResultColumn("std. error", [fit.residual_std_err for fit in fits], scaled(3)),
            ResultColumn("F", [fit.f_statistic for fit in fits], fixed(2)),
            ResultColumn("p-value", [fit.f_p_value for fit in fits], P_VALUE),
            ResultColumn("AIC", [fit.aic for fit in fits], fixed(2)),
            ResultColumn("BIC", [fit.bic for fit in fits], fixed(2)),
            ResultColumn("max VIF", [float(fit.vif.max()) for fit in fits], fixed(2)),
        ],
        footnotes,
    )


def _coefficient_table(title: str, fits: Mapping[str, Fit]) -> ResultTable:
    intercepts = (fit.names[0] for fit in fits.values() if fit.intercept)
    terms = list(dict.fromkeys([*intercepts, *(t for fit in fits.values() for t in fit.names)]))
    columns = [ResultColumn("variables", terms, TEXT)]
    for name, fit in fits.items():
        for heading, values, style in (
            ("coefficient", fit.coef, scaled()),
            ("std. error", fit.std_err, scaled()),
            ("p-value", fit.p_values, P_VALUE),
        ):
            by_term = dict(zip(fit.names, values.tolist(), strict=True))
            columns.append(ResultColumn(heading, list(map(by_term.get, terms)), style, name))
    return ResultTable(title, columns)
