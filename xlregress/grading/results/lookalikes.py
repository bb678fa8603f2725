"""Finds answers that are wrong for a student's own data, and right for another's.

Among 300 versions almost any one wrong answer fits somebody's. So each fit gets a rough chance of
being luck, from the digits given and the spread of the class's answers, and a student is listed
only if the chances together are too small to expect anywhere in the class.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from xlregress.data.cells import Cell
from xlregress.data.numerals import read_numeral
from xlregress.data.strips import Floats
from xlregress.grading.model import AnswerType, Outcome
from xlregress.grading.results.graded import Notice, Result, first_mark
from xlregress.report.wording import listed

_FALSE_ALARMS = 0.01  # in a class
_FINEST = 1e-9  # relative: programs differ in the last digits
_SAME_NEWS = 0.95  # the rank correlation above which two questions, such as r and t, count as one
_FEWEST_TO_RANK = 8


def lookalikes(
    results: Sequence[Result], expected: Mapping[str, Mapping[str, Cell]]
) -> Iterator[Notice]:
    """`expected` has the right answers by owner, and then by question id."""
    ids = [q.id for q in results[0].questions if q.type is AnswerType.NUMBER]
    sharing: dict[tuple[float | None, ...], list[str]] = {}
    for owner, answers in expected.items():
        sharing.setdefault(tuple(_number(answers.get(id)) for id in ids), []).append(owner)
    if len(sharing) < 2:
        return
    versions = _Versions(np.array([*sharing], dtype=np.float64))
    names = {result.owner: result.name for result in results}
    for result in results:
        marks = [result.marks[id] for id in ids if result.marks]
        given = np.array([_number(mark.given) for mark in marks], dtype=np.float64)
        right = np.array([mark.outcome is Outcome.RIGHT for mark in marks], dtype=bool)
        if found := versions.best_fit(given, right):
            version, questions = found
            if result.owner not in (owners := [*sharing.values()][version]):
                yield Notice(
                    result.owner,
                    "Answers fit other data",
                    f"The answers to {listed([ids[at] for at in questions])} fit the data given to "
                    f"{listed(f'{names[owner]} ({owner})' for owner in owners)}, and not this "
                    "student's own. There may be a simple reason. Nothing was deducted for it.",
                )


def _number(cell: Cell) -> float | None:
    if isinstance(cell, str):
        return first_mark(*read_numeral(cell))
    return float(cell) if isinstance(cell, float | int) and math.isfinite(cell) else None


def _half_unit(value: float) -> float:
    """Of the last digit given."""
    last = Decimal(f"{value:.15g}").as_tuple().exponent
    return max(0.5 * 10.0 ** int(last), abs(value) * _FINEST)


class _Versions:
    """`answers` has a row for each different version, and a column for each question."""

    def __init__(self, answers: Floats) -> None:
        self._answers = answers
        count = len(answers)
        with np.errstate(all="ignore"):
            self._spread = _width(answers)
            self._relative_spread = _width(np.log(np.abs(answers)))
            ranks = answers.argsort(axis=0).argsort(axis=0)
            related = np.abs(np.atleast_2d(np.corrcoef(ranks.T))) > _SAME_NEWS
        self._related = related & (count >= _FEWEST_TO_RANK)

    def best_fit(self, given: Floats, right: NDArray[np.bool_]) -> tuple[int, list[int]] | None:
        """The version that explains most of the wrong answers, and which, unless luck could."""
        wrong = np.flatnonzero(~right & np.isfinite(given))
        if not wrong.size:
            return None
        reach = np.array([_half_unit(value) for value in given[wrong].tolist()])
        fits = np.abs(self._answers[:, wrong] - given[wrong]) <= reach
        version = int(fits.sum(axis=1).argmax())
        fitted = np.flatnonzero(fits[version])
        if 2 * fitted.size < wrong.size:
            return None
        count = len(self._answers)
        with np.errstate(all="ignore"):
            by_spread = 2 * reach / self._spread[wrong]
            by_ratio = 2 * reach / np.abs(given[wrong]) / self._relative_spread[wrong]
        chances = np.fmax(np.fmax(by_spread, by_ratio), (fits.sum(axis=0) - 1) / count)
        luck, counted = float(math.comb(wrong.size, fitted.size)), list[int]()
        for at in sorted(fitted, key=chances.__getitem__):
            if not self._related[wrong[at]][counted].any():
                counted.append(wrong[at])
                luck *= min(1.0, chances[at])
        is_telling = luck * count * (count - 1) < _FALSE_ALARMS
        return (version, wrong[fitted].tolist()) if is_telling else None


def _width(values: Floats) -> Floats:
    """Twice each column's standard deviation, without its gaps."""
    deviations: Floats = np.ma.masked_invalid(values).std(axis=0, ddof=1).filled(0)
    return 2 * deviations
