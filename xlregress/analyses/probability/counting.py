"""Factorials, permutations and combinations."""

import math
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Choice, Whole
from xlregress.declare.menu import Menu
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import Note, ResultColumn, ResultTable, Sentences, Value
from xlregress.report.formats import COUNT, TEXT
from xlregress.report.report import Report

_MOST_FACTORS = 20_000
_EXCEL_DIGITS = 15
_MOST_DIGITS_SHOWN = 45


class Rule(StrEnum):
    ALL = "all"
    FACTORIAL = "factorial"
    PERMUTATIONS = "permutations"
    COMBINATIONS = "combinations"


@analysis(
    menu=Menu.PROBABILITY,
    title="Counting Rules",
    position=1,
    megastat="Counting Rules",
    example=Example(options={"n": 10, "r": 3}),
)
def counting(
    n: Annotated[int, Whole("Items (n)", "How many items there are.", at_least=0, at_most=1e15)],
    r: Annotated[
        int | None,
        Whole("Items chosen (r)", "How many are chosen. A factorial needs none.", at_least=0),
    ] = None,
    rule: Annotated[Rule, Choice("Rule", "The count to work out.", Rule)] = Rule.ALL,
) -> Report:
    """Count arrangements and selections: factorials, permutations and combinations."""
    if r is None and rule in (Rule.PERMUTATIONS, Rule.COMBINATIONS):
        raise InputError(f"To count {rule}, say how many items are chosen (r).", field="r")
    if r is not None and r > n:
        raise InputError(f"You cannot choose {r:,} items from {n:,}.", ExcelError.NUM, "r")
    counts = {}
    if rule in (Rule.ALL, Rule.FACTORIAL) and n <= _MOST_FACTORS:
        counts[Rule.FACTORIAL] = (f"{n}!", math.factorial(n), f"put {n:,} items in order")
    if r is not None:
        choose = f"choose {r:,} of {n:,} items when order"
        if rule in (Rule.ALL, Rule.PERMUTATIONS) and r <= _MOST_FACTORS:
            counts[Rule.PERMUTATIONS] = (f"{n}P{r}", math.perm(n, r), f"{choose} matters")
        if rule in (Rule.ALL, Rule.COMBINATIONS) and min(r, n - r) <= _MOST_FACTORS:
            counts[Rule.COMBINATIONS] = (f"{n}C{r}", math.comb(n, r), f"{choose} does not matter")
    if not counts:
        raise InputError(
            f"The limit is a product of {_MOST_FACTORS:,} numbers.", ExcelError.NUM, "n"
        )
    symbols, ways, tasks = zip(*counts.values(), strict=True)
    too_long = max(ways) >= 10**_EXCEL_DIGITS
    return Report(
        "Counting Rules",
        [
            Sentences([_sentence(count, task) for count, task in zip(ways, tasks, strict=True)]),
            ResultTable(
                "Counts",
                [
                    ResultColumn("rule", [name.value for name in counts], TEXT),
                    ResultColumn("symbol", symbols, TEXT),
                    ResultColumn("ways", [_cell(count) for count in ways], COUNT),
                ],
            ),
            *[Note("A count of more than 15 digits is given as text: Excel would round it.")]
            * too_long,
        ],
    )


def _spelled(count: int) -> str:
    return f"{count:,}" if count < 10**_MOST_DIGITS_SHOWN else f"{Decimal(count):.14E}"


def _cell(count: int) -> Value:
    return count if count < 10**_EXCEL_DIGITS else _spelled(count)


def _sentence(count: int, task: str) -> str:
    return (
        f"There is 1 way to {task}."
        if count == 1
        else f"There are {_spelled(count)} ways to {task}."
    )
