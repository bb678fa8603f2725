"""Welch's, the pooled and the z test of two independent means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot, isnan, sqrt
from math import log as ln
from typing import Annotated

import numpy as np

from xlregress.analyses.columns import limit_columns, limit_figures
from xlregress.analyses.conclusions import alpha_text
from xlregress.analyses.tests.parts.mean_test import interval_and_effect, mean_test
from xlregress.analyses.tests.parts.sample_blocks import (
    UseZ,
    compared,
    estimate_text,
    opening,
    samples_table,
)
from xlregress.analyses.tests.parts.sample_checks import mean_conditions
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag, Number
from xlregress.declare.inputs.summarized import TwoMeans
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import InputError
from xlregress.report.blocks import Block, Figure, ResultColumn, ResultTable, Summary
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.mean_tests import (
    Estimate,
    known_sigmas,
    pooled,
    pooled_std_dev,
    require_spread,
    welch,
    welch_whole_df,
)
from xlregress.stats.variance_tests import variance_ratio

_TITLE = "Compare Two Independent Groups"
_MORE = "Sigmas, logs"
_KNOWN = "The population's standard deviation, if known, for the z test."


@analysis(
    menu=Menu.TESTS,
    title=_TITLE,
    position=2,
    megastat=_TITLE,
    example=Example("means", "Deliveries", {"y": "Minutes", "group": "Courier"}),
)
def two_means(
    data: TwoMeans,
    difference: Annotated[
        float,
        Number("Hypothesized difference", "The first mean minus the second, under the null."),
    ] = 0.0,
    alternative: Tail = Alternative.TWO_SIDED,
    z: UseZ = False,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
    sigma1: Annotated[float | None, Number("Known sigma 1", _KNOWN, above=0, section=_MORE)] = None,
    sigma2: Annotated[float | None, Number("Known sigma 2", _KNOWN, above=0, section=_MORE)] = None,
    log: Annotated[
        bool,
        Flag("Log scale", "Compare natural logs, read as a ratio of medians.", section=_MORE),
    ] = False,
    ratio: Annotated[
        float,
        Number(
            "Hypothesized ratio",
            "On the log scale: the first median over the second, under the null.",
            above=0,
            section=_MORE,
        ),
    ] = 1.0,
) -> Report:
    """Compare the means of two independent groups, with Welch's t, the pooled t or z.

    The conclusion is Welch's, with fractional df as in R, unless sigmas are given or z is asked
    for. Beside it are the pooled test, and Welch's with df rounded down as in textbooks.
    Intervals and the F test are two-sided. Cohen's d uses the pooled standard deviation.
    On the log scale the ratio is of geometric means: a ratio of medians if the logs are symmetric.
    """
    _check_scale(log, difference, ratio, bool(sigma1 or sigma2))
    subjects, names = data.subjects, data.names
    parameter = f"mean of {names[0]} − mean of {names[1]}"
    if log:
        data, difference = data.logged(), ln(ratio)
        parameter = f"median of {names[0]} / median of {names[1]}"
    versions, std_dev = _versions(data, sigma1, sigma2, z)
    title, estimate = next(iter(versions.items()))
    test, chart = mean_test(
        f"{title} test{' of the logs' * log}", estimate, difference, alternative, alpha
    )
    ends = np.array([estimate.value, *estimate.interval(level)])
    value, *interval = (np.exp(ends) if log else ends).tolist()
    what = (
        f"estimated ratio of medians, {names[0]} / "
        if log
        else f"difference in means, {names[0]} − "
    )
    claim = compared("median" if log else "mean", subjects, alternative)
    blocks = [
        *opening(
            parameter,
            ratio if log else difference,
            alternative,
            estimate.p_value(difference, alternative),
            alpha,
            estimate_text(f"{what}{names[1]},", value, interval, level),
            claim="" if difference else claim,
        ),
        samples_table([f"ln({name})" if log else name for name in names], data.samples),
        test,
        interval_and_effect("Difference", estimate, difference, std_dev, level, ", in logs" * log),
    ]
    if log:
        stacks = [[Figure("Ratio of medians", value)], limit_figures(interval, level, "Ratio")]
        blocks.append(Summary("Back on the original scale", stacks))
    if len(versions) > 1:
        blocks += [_side_by_side(versions, difference, alternative, level, alpha)]
        blocks += _equal_variances(data)
    return Report(_TITLE, [*blocks, mean_conditions(names, data.samples, data.values), chart])


def _check_scale(log: bool, difference: float, ratio: float, has_sigmas: bool) -> None:
    if log and difference:
        raise InputError(
            "On the log scale, give a hypothesized ratio, not a difference.", field="difference"
        )
    if log and has_sigmas:
        raise InputError("Known sigmas do not apply on the log scale.", field="log")
    if not log and ratio != 1:
        raise InputError("A hypothesized ratio needs the log scale.", field="ratio")


def _versions(
    data: TwoMeans, sigma1: float | None, sigma2: float | None, z: bool
) -> tuple[dict[str, Estimate], float]:
    """The test that decides comes first. With them goes the standard deviation for Cohen's d."""
    first, second = data.samples
    if sigma1 and sigma2:
        known = known_sigmas(replace(first, std_dev=sigma1), replace(second, std_dev=sigma2))
        return {"z": known}, hypot(sigma1, sigma2) / sqrt(2)
    if sigma1 or sigma2:
        raise InputError("Give both sigmas, or neither.", field="sigma2" if sigma1 else "sigma1")
    require_spread(data.names, data.samples)
    versions = {
        **({"z": known_sigmas(first, second)} if z else {}),
        "Welch t": welch(first, second),
        "Pooled t": pooled(first, second),
        "Welch t, whole df": welch_whole_df(first, second),
    }
    return versions, pooled_std_dev(first, second)


def _side_by_side(
    versions: Mapping[str, Estimate],
    difference: float,
    alternative: Alternative,
    level: float,
    alpha: float,
) -> ResultTable:
    tests = list(versions.values())
    lower, upper = zip(*(test.interval(level) for test in tests), strict=True)
    critical = [test.distribution.critical(alpha, alternative)[-1] for test in tests]
    sign = " (±)" if alternative is Alternative.TWO_SIDED else ""
    return ResultTable(
        "Tests compared",
        [
            ResultColumn("method", list(versions), TEXT),
            ResultColumn("std. error", [test.std_err for test in tests]),
            ResultColumn("statistic", [test.statistic(difference) for test in tests], fixed(3)),
            ResultColumn("df", [None if isnan(test.df) else test.df for test in tests], fixed(2)),
            ResultColumn(f"critical{sign}", critical, fixed(3)),
            ResultColumn(
                "p-value", [test.p_value(difference, alternative) for test in tests], P_VALUE
            ),
            *limit_columns(lower, upper, level),
        ],
        [
            "Only the pooled test assumes equal variances. Textbooks and MegaStat round Welch's "
            f"df down to a whole number. Critical values are at the {alpha_text(alpha)} level."
        ],
    )


def _equal_variances(data: TwoMeans) -> Sequence[Block]:
    std_dev = pooled_std_dev(*data.samples)
    stacks = [[Figure("Pooled variance", std_dev * std_dev), Figure("Pooled std. dev.", std_dev)]]
    if not all(sample.std_dev for sample in data.samples):
        return [Summary("Pooled spread", stacks)]
    spread = variance_ratio(data.names, data.samples)
    numerator, denominator = spread.distribution.df
    test = [
        Figure("F", spread.value, fixed(3)),
        Figure("df1", numerator, COUNT),
        Figure("df2", denominator, COUNT),
        Figure("p-value of F", spread.p_value(1, Alternative.TWO_SIDED), P_VALUE),
    ]
    return [Summary(f"F test of equal variances: {' / '.join(data.names)}", [test, *stacks])]
