"""Planned contrasts, typed as weights or as "A, B vs C"."""

import re
from collections.abc import Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from xlregress.analyses.anova.parts.post_hoc import t_columns
from xlregress.data.cells import Cell
from xlregress.data.scalars import read_number
from xlregress.data.tokens import folded
from xlregress.declare.fields import Cases, TypedRows, blaming
from xlregress.errors import InputError
from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import TEXT, fixed
from xlregress.report.wording import listed, number
from xlregress.stats.arrays import Floats
from xlregress.stats.one_way import OneWay

_VERSUS = re.compile(r"\s+(?:vs\.?|versus)\s+", re.IGNORECASE)
_FRACTION = re.compile(r"[+−-]?[0-9]{1,9}/[1-9][0-9]{0,8}")
_HOW = 'Give a weight for each group, such as 1, -1/2, -1/2, or name groups, as in "A vs B, C".'


class Contrasts(TypedRows):
    """A line that names groups stays whole, and a fraction stays text."""

    def parse(self, raw: object, decimal: str) -> Any:
        cases: list[Any] = []
        entries = list(raw) if isinstance(raw, list | tuple | np.ndarray) else [raw]
        is_one_list = entries and all(isinstance(entry, Real) for entry in entries)
        for entry in [entries] if is_one_list else entries:
            if isinstance(entry, str):
                for line in entry.splitlines():
                    cases += [[line]] if _VERSUS.search(line) else Cases.split(line, decimal)
            else:
                cases.append(np.atleast_1d(np.array(entry, object)).tolist())
        return tuple(tuple(_part(part, decimal) for part in case) for case in cases)


def _part(part: object, decimal: str) -> Cell:
    if isinstance(part, str) and (_VERSUS.search(part) or _FRACTION.fullmatch(part.strip())):
        return part.strip()
    try:
        return read_number(part, decimal)
    except InputError:
        raise InputError(f'"{part}" is not a weight. {_HOW}') from None


def contrast_tables(
    fit: OneWay, factor: str, lines: Sequence[Sequence[Cell]], level: float
) -> list[ResultTable]:
    with blaming("contrasts"):
        weights = [_weights(line, fit.names, factor) for line in lines]
        estimates = [fit.contrast(own) for own in weights]
    values = np.array([own.value for own in estimates])
    std_errs = np.array([own.std_err for own in estimates])
    labels = ResultColumn("contrast", [f"C{at}" for at in range(1, len(lines) + 1)], TEXT)
    ratios = values / std_errs
    return [
        ResultTable(
            "Planned contrasts",
            [
                labels,
                ResultColumn("estimate", values),
                ResultColumn("std. error", std_errs),
                ResultColumn("SS", ratios * ratios * fit.ms_within),
                ResultColumn("F", ratios * ratios, fixed(2)),
                ResultColumn("means compared", [_formula(own, fit.names) for own in weights], TEXT),
            ],
        ),
        ResultTable(
            "Tests of the contrasts",
            [labels, *t_columns(values, std_errs, fit.df_within, level)],
            [f"Two-sided. Bonferroni allows for the number of contrasts, {len(lines)}."],
        ),
    ]


def _weights(line: Sequence[Cell], names: Sequence[str], factor: str) -> Floats:
    if not any(_VERSUS.search(str(cell)) for cell in line):
        return np.array([float(Fraction(str(cell).replace("−", "-"))) for cell in line])
    sides = _VERSUS.split(str(line[0]))
    if len(line) != 1 or len(sides) != 2:
        raise InputError(_HOW)
    first, second = (_members(side, names, factor) for side in sides)
    if first @ second:
        raise InputError(f'"{line[0]}" has a group on both sides.')
    return np.asarray(first / first.sum() - second / second.sum())


def _members(side: str, names: Sequence[str], factor: str) -> Floats:
    """1 for each group named. A numbered group may go by its number alone."""
    places = {folded(name.removeprefix(f"{factor} ")): at for at, name in enumerate(names)}
    places |= {folded(name): at for at, name in enumerate(names)}
    members = np.zeros(len(names))
    for name in [side] if folded(side) in places else map(str.strip, re.split("[,;]", side)):
        if folded(name) not in places:
            raise InputError(f'There is no group "{name}", only {listed(names)}.')
        members[places[folded(name)]] = 1
    return members


def _formula(weights: Floats, names: Sequence[str]) -> str:
    terms = [
        f"{'−' if weight < 0 else '+'} {f'{number(abs(weight))} × ' * (abs(weight) != 1)}{name}"
        for weight, name in zip(weights.tolist(), names, strict=True)
        if weight
    ]
    return " ".join(sorted(terms, key=lambda term: term[0] != "+")).removeprefix("+ ")
