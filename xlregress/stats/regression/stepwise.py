"""Stepwise selection by partial F tests. A group of columns, such as a category, moves as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import inf, isclose
from typing import NamedTuple

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.progress import advance
from xlregress.stats.distributions import f_p_value
from xlregress.stats.regression.candidates import Candidates, Span
from xlregress.stats.regression.solve import MOST_FIT_NOISE


class Method(StrEnum):
    BOTH = "both"
    FORWARD = "forward"
    BACKWARD = "backward"


class PartialTest(NamedTuple):
    """A group that adds nothing at all has an F of 0. One that makes the fit perfect, infinity."""

    group: int
    df: int
    f: float
    p_value: float


class Step(NamedTuple):
    """The model after a move. Backward elimination starts with a step that has no `test`."""

    groups: tuple[int, ...]
    span: Span
    test: PartialTest | None = None


class Path(NamedTuple):
    """`outside` tests each group that could still be added to the last model, strongest first."""

    steps: list[Step]
    last: Step
    outside: list[PartialTest]


@dataclass(frozen=True)
class Selection:
    """`groups` lists each predictor's columns among the candidates."""

    candidates: Candidates
    groups: Sequence[Sequence[int]]

    def run(self, method: Method, enter: float, remove: float, most: int | None = None) -> Path:
        """`most` limits the number of groups in the last model."""
        backward, most = method is Method.BACKWARD, most or len(self.groups)
        now = self._start_with_all() if backward else self._step(())
        steps, seen = [now] * backward, {now.groups}
        while True:
            advance("Selecting", min(len(steps) / len(self.groups), 1.0))
            weakest = None if method is Method.FORWARD else _first(self.inside(now)[::-1], -1)
            if weakest and (weakest.p_value > remove or len(now.groups) > most):
                move = weakest
            elif backward or len(now.groups) >= most:
                break
            elif (strongest := _first(self.outside(now), 1)) and strongest.p_value <= enter:
                move = strongest
            else:
                break
            groups = tuple(sorted(set(now.groups) ^ {move.group}))
            if groups in seen:  # groups of unequal df could go round in a circle
                break
            seen.add(groups)
            now = self._step(groups, move)
            steps.append(now)
        return Path(steps, now, sorted(self.outside(now), key=lambda test: (test.p_value, -test.f)))

    def inside(self, now: Step) -> list[PartialTest]:
        """The test of dropping each group of the model."""
        span = now.span
        if not span.unexplained or len(span.columns) < sum(len(self.groups[g]) for g in now.groups):
            others = ([other for other in now.groups if other != group] for group in now.groups)
            return [
                self._test(group, self._step(rest).span, span)
                for group, rest in zip(now.groups, others, strict=True)
            ]
        if not span.columns:
            return []
        solved, tests, start = self.candidates.solve(np.array([span.columns])), [], 0
        for group in now.groups:
            df = len(self.groups[group])
            # These rows of the inverse span what the group alone brings to the model.
            own = np.linalg.qr(solved.inverses[0, start : start + df].T).Q.T @ solved.effects[0]
            tests.append(self._f_test(group, df, float(own @ own), span))
            start += df
        return tests

    def outside(self, now: Step) -> list[PartialTest]:
        """The test of adding each group that brings something new and leaves an error df."""
        span, compact, noise = now.span, self.candidates.compact, self.candidates.noise
        room = self.candidates.n - 2 - len(span.columns)
        if not span.unexplained or room < 1:
            return []
        basis, triangle = np.linalg.qr(compact[:, span.columns], mode="complete")
        inner, outer = np.split(basis.T @ compact, [len(span.columns)])
        rounding = noise + noise[span.columns] @ np.abs(
            np.linalg.solve(triangle[: len(inner)], inner)
        )
        tests = []
        for group in sorted(set(range(len(self.groups))) - set(now.groups)):
            first, *more = self.groups[group]
            new, y = outer[:, first], outer[:, -1]
            if not more:
                if (length := float(np.linalg.norm(new))) <= rounding[first]:
                    continue
                effect = float(new @ y) / length
                left = float(np.linalg.norm(y - new * (effect / length)))
                if left > noise[-1] + MOST_FIT_NOISE:
                    tests.append(
                        self._f_test(group, 1, effect**2, Span([*span.columns, first], left**2))
                    )
                    continue
            larger = self.candidates.span([*span.columns, first, *more])
            if 0 < len(larger.columns) - len(span.columns) <= room:
                tests.append(self._test(group, span, larger))
        return tests

    def _start_with_all(self) -> Step:
        n, count = self.candidates.n, int((~self.candidates.constant).sum())
        if n < count + 2:
            raise InputError(
                f"Backward elimination starts with all {count:,} terms, which needs at least "
                f"{count + 2:,} complete rows, not {n:,}. Choose fewer predictors, or the method "
                '"forward" or "both".',
                ExcelError.NUM,
                "method",
            )
        varying = ~self.candidates.constant
        return self._step(
            [at for at, group in enumerate(self.groups) if varying[list(group)].any()]
        )

    def _columns(self, groups: Sequence[int]) -> list[int]:
        return list(dict.fromkeys(at for group in groups for at in self.groups[group]))

    def _step(self, groups: Sequence[int], test: PartialTest | None = None) -> Step:
        return Step(tuple(groups), self.candidates.span(self._columns(groups)), test)

    def _test(self, group: int, smaller: Span, larger: Span) -> PartialTest:
        df = len(larger.columns) - len(smaller.columns)
        return self._f_test(group, df, smaller.unexplained - larger.unexplained, larger)

    def _f_test(self, group: int, df: int, gain: float, larger: Span) -> PartialTest:
        if df <= 0 or gain <= 0:
            return PartialTest(group, max(df, 0), 0.0, 1.0)
        error_df = self.candidates.n - 1 - len(larger.columns)
        f = gain / df / (larger.unexplained / error_df) if larger.unexplained else inf
        return PartialTest(group, df, f, f_p_value(f, df, error_df))


def _first(tests: Sequence[PartialTest], sign: int) -> PartialTest | None:
    """The strongest (1) or weakest (-1). Of those that differ only by rounding, the first."""
    if not tests:
        return None
    top = min(tests, key=lambda test: (sign * test.p_value, -sign * test.f, -sign * test.df))
    return next(test for test in tests if test.df == top.df and isclose(test.f, top.f))
