"""Tests of whether each sample could come from a normal population."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from xlregress.analyses.conclusions import evidence
from xlregress.analyses.conditions import normality_method
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.wording import listed, number
from xlregress.stats.description import Description
from xlregress.stats.normal_fit import FEWEST_FOR_FIT, SAFE_EXPECTED, NormalFit, normal_fit
from xlregress.stats.normality import normality_test
from xlregress.stats.outcome import Outcome


def normality_blocks(
    samples: Mapping[str, Description], heading: str, alpha: float
) -> Iterator[Block]:
    rows: list[tuple[str, str, Outcome]] = []
    verdicts, fits = [], {}
    for name, data in samples.items():
        if data.n >= 3 and data.varies:
            test = normality_test(data.values)
            method = normality_method(data.n)
            rows.append((name, method, test))
            claim = f"by the {method} test that {name} is not normally distributed"
            verdicts.append(evidence(claim, test.p_value, alpha))
        if fit := normal_fit(data):
            fits[name] = fit
            rows.append((name, "Chi-square goodness of fit", fit.test))
    if rows:
        yield ResultTable(
            "Tests of normality",
            [
                ResultColumn(heading, [name for name, _, _ in rows], TEXT),
                ResultColumn("test", [method for _, method, _ in rows], TEXT),
                ResultColumn("statistic", [test.statistic for _, _, test in rows], fixed(4)),
                ResultColumn("df", [test.df for _, _, test in rows], COUNT),
                ResultColumn("p-value", [test.p_value for _, _, test in rows], P_VALUE),
            ],
            ["H₀: the population is normal."],
        )
        yield Sentences(verdicts)
    if untested := [name for name in samples if name not in fits]:
        yield Note(
            f"Too few values, or none that differ, in {listed(untested)}: Shapiro-Wilk needs 3 "
            f"and the goodness of fit {FEWEST_FOR_FIT}."
        )
    yield from (_classes(name, fit) for name, fit in fits.items())


def _classes(name: str, fit: NormalFit) -> ResultTable:
    limits = next(
        texts
        for digits in range(4, 18)
        if len(set(texts := [number(limit, digits) for limit in fit.limits])) == len(texts)
        or digits == 17
    )
    between = [f"{low} to under {high}" for low, high in pairwise(limits)]
    caution = f"Expected counts are under {SAFE_EXPECTED}, so this test is only a rough guide."
    return ResultTable(
        f"Normal goodness of fit of {name}",
        [
            ResultColumn("class", [f"under {limits[0]}", *between, f"{limits[-1]} or more"], TEXT),
            ResultColumn("observed", fit.observed.tolist(), COUNT),
            ResultColumn("expected", [fit.expected] * len(fit.observed), fixed(2)),
            ResultColumn("(O − E)² / E", fit.contributions, fixed(3)),
        ],
        [caution] if fit.expected < SAFE_EXPECTED else [],
    )
