"""The figures of a description: stacked for one sample, or in tables with a row for each."""

from collections.abc import Iterator, Mapping
from math import erf, sqrt

from xlregress.analyses.columns import limit_figures
from xlregress.report.blocks import Block, Figure, Note, ResultColumn, ResultTable, Summary
from xlregress.report.formats import COUNT, TEXT, fixed, percent
from xlregress.report.wording import listed, number
from xlregress.stats.description import EXTREME, MILD, Description

_NORMAL_SHARES = {reach: erf(reach / sqrt(2)) for reach in (1, 2, 3)}


def _stacks(data: Description, level: float) -> dict[str, list[Figure]]:
    first, median, third = data.quartiles
    return {
        "Mean and spread": [
            Figure("count", data.n, COUNT),
            Figure("mean", data.sample.mean),
            Figure("sample std. dev.", data.sample.std_dev),
            Figure("sample variance", data.variance),
            Figure("std. error", data.sample.std_err),
            *limit_figures(data.interval(level), level),
        ],
        "Quartiles": [
            Figure("minimum", data.minimum),
            Figure("1st quartile", first),
            Figure("median", median),
            Figure("3rd quartile", third),
            Figure("maximum", data.maximum),
            Figure("range", data.range),
            Figure("IQR", data.iqr),
        ],
        "Shape": [
            Figure("mode", data.mode if data.modes.size else "none"),
            Figure("skewness", data.skewness, fixed(4)),
            Figure("kurtosis", data.kurtosis, fixed(4)),
            Figure("CV", data.cv, percent(2)),
        ],
        "Sums and population figures": [
            Figure("sum", data.sum),
            Figure("sum of squares", data.sum_of_squares),
            Figure("SSX", data.ssx),
            Figure("population variance", data.population_variance),
            Figure("population std. dev.", data.population_std_dev),
        ],
        "Fences": [
            Figure("lower outer fence", data.fences(EXTREME)[0]),
            Figure("lower inner fence", data.fences(MILD)[0]),
            Figure("upper inner fence", data.fences(MILD)[1]),
            Figure("upper outer fence", data.fences(EXTREME)[1]),
        ],
        "Outlier counts": [
            Figure("low extreme", data.outlier_count(high=False, extreme=True), COUNT),
            Figure("low mild", data.outlier_count(high=False, extreme=False), COUNT),
            Figure("high mild", data.outlier_count(high=True, extreme=False), COUNT),
            Figure("high extreme", data.outlier_count(high=True, extreme=True), COUNT),
        ],
    }


def figures(samples: Mapping[str, Description], heading: str, level: float) -> Iterator[Block]:
    """`heading` is over the samples' names."""
    every = [_stacks(data, level) for data in samples.values()]
    if len(samples) == 1:
        stacks = list(every[0].values())
        yield Summary(next(iter(samples)), stacks[:2])
        yield Summary("Shape, sums and population figures", stacks[2:4])
        yield Summary("Fences and outlier counts", stacks[4:])
    else:
        for title in every[0]:
            columns = [
                ResultColumn(same[0].label, [figure.value for figure in same], same[0].format)
                for same in zip(*(stacks[title] for stacks in every), strict=True)
            ]
            yield ResultTable(title, [ResultColumn(heading, list(samples), TEXT), *columns])
    if tied := [
        f"{name} ({listed(number(mode, 10) for mode in data.modes)})"
        for name, data in samples.items()
        if data.modes.size > 1
    ]:
        yield Note(f"Where modes tie, the first in the data is shown: {listed(tied)}.")


def empirical_rule_table(samples: Mapping[str, Description], heading: str) -> ResultTable:
    rows = [(name, data, reach) for name, data in samples.items() for reach in _NORMAL_SHARES]

    def limits(sign: int) -> list[float]:
        return [data.sample.mean + sign * reach * data.sample.std_dev for _, data, reach in rows]

    return ResultTable(
        "Empirical rule",
        [
            ResultColumn(heading, [name for name, _, _ in rows], TEXT),
            ResultColumn("interval", [f"mean ± {reach}s" for _, _, reach in rows], TEXT),
            ResultColumn("from", limits(-1)),
            ResultColumn("to", limits(1)),
            ResultColumn(
                "inside", [data.share_within(reach) for _, data, reach in rows], percent()
            ),
            ResultColumn("if normal", [_NORMAL_SHARES[reach] for _, _, reach in rows], percent(2)),
        ],
    )
