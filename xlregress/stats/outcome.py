"""The result of a significance test."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    statistic: float
    p_value: float
    df: float | None = None
