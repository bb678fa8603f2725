"""The table of what a test assumes, and whether the data bear it out."""

from typing import NamedTuple

from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import TEXT
from xlregress.report.wording import p_text
from xlregress.stats.arrays import Floats
from xlregress.stats.normality import SHAPIRO_WILK_ROWS, normality_test

CHECK_ALPHA = 0.05
LARGE_SAMPLE = 30


class Condition(NamedTuple):
    name: str
    is_met: bool
    detail: str


def conditions(*checks: Condition) -> ResultTable:
    doubts = [not check.is_met for check in checks]
    return ResultTable(
        "Conditions",
        [
            ResultColumn("condition", [check.name for check in checks], TEXT),
            ResultColumn(
                "met", ["doubtful" if doubt else "yes" for doubt in doubts], TEXT, flagged=doubts
            ),
            ResultColumn("detail", [check.detail for check in checks], TEXT),
        ],
    )


def checked(name: str, test: str, p_value: float, claim: str, advice: str = "") -> Condition:
    """`claim` continues "evidence". `advice` is given only if there is some."""
    is_met = p_value > CHECK_ALPHA
    detail = f"{test} {p_text(p_value)}: {'no ' * is_met}evidence {claim}."
    return Condition(name, is_met, detail if is_met else f"{detail} {advice}".strip())


def normality_method(n: int) -> str:
    return "Shapiro-Wilk" if n <= SHAPIRO_WILK_ROWS else "Jarque-Bera"


def checked_normal(name: str, values: Floats, advice: str = "") -> Condition:
    method, p_value = normality_method(len(values)), normality_test(values).p_value
    return checked(name, method, p_value, "against normality", advice)
