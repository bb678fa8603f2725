"""What to show when assumptions fail."""

import numpy as np

from xlregress.analyses.columns import limit_columns
from xlregress.analyses.regression.parts.side_by_side import side_by_side
from xlregress.declare.fields import blaming
from xlregress.declare.inputs.model import Model
from xlregress.errors import InputError
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import P_VALUE, TEXT, fixed
from xlregress.report.wording import level_text, listed
from xlregress.stats.arrays import Mask
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.inference import TheilSen, robust_terms, theil_sen


def with_and_without(model: Model, fit: Fit, unusual: Mask, alpha: float) -> list[Block]:
    if not unusual.any():
        return []
    names = listed(model.labels.values(model.rows.used[unusual]))
    try:
        trimmed = model.fit_rows(fit.intercept, ~unusual)
    except InputError as problem:
        return [Note(f"The model cannot be fitted without {names}. {problem}")]
    effect = _effect(fit, trimmed, alpha)
    return [
        *side_by_side(
            "With and without the unusual observations", {"All rows": fit, "Without them": trimmed}
        ),
        Sentences(
            [
                f"Leaving out {names} {effect}. Being unusual is no reason to drop a row: look for "
                "an error in it, and otherwise report both models."
            ]
        ),
    ]


def _effect(fit: Fit, trimmed: Fit, alpha: float) -> str:
    if trimmed.is_perfect:
        return "leaves a perfect fit, which has no tests"
    before, after = (
        dict(zip(each.names, each.p_values <= alpha, strict=True)) for each in (fit, trimmed)
    )
    terms = fit.names[fit.intercept :]
    changed = [name for name in terms if name in after and after[name] != before[name]]
    lost = [name for name in terms if name not in after]
    effects = [f"changes the significance of {listed(changed)}"] if changed else []
    effects += [f"leaves no way to estimate {listed(lost)}"] if lost else []
    return ", and ".join(effects) or "changes no term's significance"


def robust_table(fit: Fit, level: float) -> list[Block]:
    std_err, t, p_values, lower, upper = robust_terms(fit, level).T
    if not np.isfinite(t).all():
        cause = "the fit is perfect" if fit.is_perfect else "a row has leverage 1"
        return [Note(f"Robust standard errors are undefined here, because {cause}.")]
    columns = [
        ResultColumn("variables", fit.names, TEXT),
        ResultColumn("coefficients", fit.coef),
        ResultColumn("std. error", std_err),
        ResultColumn(f"t (df={fit.df_residual})", t, fixed(3)),
        ResultColumn("p-value", p_values, P_VALUE),
        *limit_columns(lower, upper, level, "confidence interval"),
    ]
    note = "These do not assume constant variance. The report's other intervals and tests still do."
    return [ResultTable("Robust (HC3) standard errors", columns, [note])]


def resistant_line(fit: Fit, level: float) -> TheilSen:
    with blaming("theil_sen"):
        return theil_sen(fit, level)


def theil_sen_table(fit: Fit, line: TheilSen, level: float) -> ResultTable:
    lower, upper = fit.confidence_interval(level)[1]
    spanner = f"{level_text(level)} interval for the slope"
    columns = [
        ResultColumn("line", ["Least squares", "Theil-Sen"], TEXT),
        ResultColumn("intercept", [fit.coef[0], line.intercept]),
        ResultColumn("slope", [fit.coef[1], line.slope]),
        ResultColumn("lower", [lower, line.lower], spanner=spanner),
        ResultColumn("upper", [upper, line.upper], spanner=spanner),
    ]
    note = "The Theil-Sen slope is the median of the slopes between all pairs of points."
    return ResultTable("Theil-Sen line", columns, [note])
