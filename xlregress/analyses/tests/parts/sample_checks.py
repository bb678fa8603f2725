"""Whether samples are near enough to normal for inference on their means or variances."""

from collections.abc import Sequence
from math import sqrt

from xlregress.analyses.conditions import LARGE_SAMPLE, Condition, checked_normal, conditions
from xlregress.report.blocks import ResultTable
from xlregress.report.wording import number
from xlregress.stats.arrays import Floats
from xlregress.stats.description import Description
from xlregress.stats.means import Sample

_VALUES_PER_SQUARED_SKEW = 25  # Cochran's rule for when a mean is near normal


def mean_conditions(
    names: Sequence[str], samples: Sequence[Sample], values: Sequence[Floats | None]
) -> ResultTable:
    return conditions(
        *(
            Condition(f"{name}: normal, or n large", *_mean_is_normal(sample, own))
            for name, sample, own in zip(names, samples, values, strict=True)
        )
    )


def variance_conditions(names: Sequence[str], values: Sequence[Floats | None]) -> ResultTable:
    return conditions(*map(_normal, names, values))


def _mean_is_normal(sample: Sample, values: Floats | None) -> tuple[bool, str]:
    n = sample.n
    if values is None or n < 3 or not sample.std_dev:
        if n >= LARGE_SAMPLE:
            return True, f"n = {n:,} is at least {LARGE_SAMPLE}."
        return False, f"With n = {n} the population must be near normal, which cannot be checked."
    skew = Description(values).skewness
    chance = 2 * sqrt(6 * n * (n - 1) / ((n - 2) * (n + 1) * (n + 3)))
    facts = f"n = {n:,} and skewness is {number(round(skew, 2))}"
    if n >= max(LARGE_SAMPLE, _VALUES_PER_SQUARED_SKEW * skew**2):
        return True, f"{facts}: the sample is large enough."
    if abs(skew) <= chance:
        return True, f"{facts}: no clear evidence of skew."
    return False, f"{facts}: skewed for so few values. Look for outliers, or try logarithms."


def _normal(sample: str, values: Floats | None) -> Condition:
    name, needed = f"{sample}: normal", "The test needs a normal population, whatever n is."
    if values is None or len(values) < 3:
        return Condition(name, False, f"This cannot be checked here. {needed}")
    return checked_normal(name, values, needed)
