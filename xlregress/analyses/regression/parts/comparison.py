"""Which models can be compared, their ranks, and the tests of those that are nested."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import inf, isnan, log
from typing import TypeAlias

import numpy as np

from xlregress.analyses.conclusions import evidence
from xlregress.declare.inputs.models import COMMON_ROWS, Candidate
from xlregress.progress import advance
from xlregress.report.blocks import Note, ResultColumn, ResultTable, Value
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.wording import listed
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.nested import PartialF, contains, partial_f

Group: TypeAlias = Sequence[Candidate]

_TIE = 1e-9
# Lower is better, and differences have no units. Unlike R², all apply with no intercept too.
_MEASURES: dict[str, Callable[[Fit], float]] = {
    "std. error": lambda fit: log(fit.residual_std_err),
    "PRESS": lambda fit: log(fit.press),
    "AIC": lambda fit: fit.aic / fit.n,
    "BIC": lambda fit: fit.bic / fit.n,
}


def _same_rows(first: Candidate, second: Candidate) -> bool:
    return np.array_equal(first.rows, second.rows)


def _same_y(first: Candidate, second: Candidate) -> bool:
    """By its values, since two columns may hold the same variable."""
    _, here, there = np.intersect1d(first.rows, second.rows, True, return_indices=True)
    if not here.size:
        return first.formula.y == second.formula.y
    return np.array_equal(first.fit.y[here], second.fit.y[there])


def _grouped(candidates: Group, *alike: Callable[[Candidate, Candidate], bool]) -> list[Group]:
    groups: list[list[Candidate]] = []
    for candidate in candidates:
        for group in groups:
            if all(same(group[0], candidate) for same in alike):
                group.append(candidate)
                break
        else:
            groups.append([candidate])
    return list(groups)


def comparable_groups(candidates: Group) -> list[Group]:
    """The sets of two or more models that explain the same numbers."""
    return [group for group in _grouped(candidates, _same_rows, _same_y) if len(group) > 1]


def names_of(group: Group) -> str:
    return listed(candidate.name for candidate in group)


def obstacles(candidates: Group) -> list[Note]:
    """Why the models cannot all be ranked together."""
    notes = []
    if len(by_y := _grouped(candidates, _same_y)) > 1:
        responses = "; ".join(f"{group[0].formula.y} in {names_of(group)}" for group in by_y)
        notes.append(
            f"The response differs ({responses}). R², the standard error, AIC and BIC depend on "
            "the scale of Y, so models are not ranked or tested across responses. Judge between "
            "them by their residual plots."
        )
    if any(len(_grouped(group, _same_rows)) > 1 for group in by_y):
        by_rows = _grouped(candidates, _same_rows)
        counts = "; ".join(f"{group[0].fit.n:,} in {names_of(group)}" for group in by_rows)
        notes.append(
            f"The rows used differ ({counts}). A model can look better just for lacking the "
            "rows that are hard to fit, so models are not ranked or tested across different rows. "
            f'To compare them, choose "{COMMON_ROWS}".'
        )
    return list(map(Note, notes))


def _ranks(group: Group, measure: str) -> list[Value]:
    scores = [-inf if each.fit.is_perfect else _MEASURES[measure](each.fit) for each in group]
    return [
        None if isnan(score) else 1 + sum(other < score - _TIE for other in scores)
        for score in scores
    ]


def best_by(group: Group, measure: str) -> Group:
    return [each for each, rank in zip(group, _ranks(group, measure), strict=True) if rank == 1]


def ranking_table(title: str, group: Group) -> ResultTable:
    ranks = (ResultColumn(name, _ranks(group, name), COUNT, "rank by") for name in _MEASURES)
    return ResultTable(
        title,
        [ResultColumn("model", [each.name for each in group], TEXT), *ranks],
        ["1 is best. Std. error ranks as adjusted R² does, and PRESS as predicted R² does."],
    )


@dataclass(frozen=True)
class Nesting:
    """`test` is None if the two are one model, written in two ways."""

    reduced: Candidate
    full: Candidate
    test: PartialF | None

    @property
    def added(self) -> str:
        """The full model's further terms, if their names show them."""
        kept, terms = self.reduced.fit.names, self.full.fit.names
        return listed(t for t in terms if t not in kept) if set(kept) <= set(terms) else ""

    def conclusion(self, alpha: float) -> str:
        if not self.test:
            return f"{self.reduced.name} and {self.full.name} are the same model: they fit alike."
        claim = f"that {self.full.name} improves on {self.reduced.name}"
        if isnan(self.test.p_value):
            return f"{self.full.name} fits perfectly, so there is no test {claim}."
        claim += f" by adding {self.added}" * bool(self.added)
        return evidence(claim, self.test.p_value, alpha)


def nestings(group: Group) -> list[Nesting]:
    found = []
    pairs = list(combinations(sorted(group, key=lambda each: len(each.fit.names)), 2))
    for done, (reduced, full) in enumerate(pairs):
        advance("Comparing", done / len(pairs))
        if contains(full.fit.design, reduced.fit.design):
            is_larger = full.fit.df_residual < reduced.fit.df_residual
            test = partial_f(full.fit, reduced.fit) if is_larger else None
            found.append(Nesting(reduced, full, test))
    return found


def single_steps(nested: Sequence[Nesting]) -> list[Nesting]:
    """Those with no other model between the two."""
    steps = {(pair.reduced.name, pair.full.name) for pair in nested if pair.test}
    return [
        pair
        for pair in nested
        if not any(
            low == pair.reduced.name and (mid, pair.full.name) in steps for low, mid in steps
        )
    ]


def partial_f_table(nested: Sequence[Nesting]) -> ResultTable | Note:
    pairs = [pair for pair in nested if pair.test]
    tests = [pair.test for pair in pairs if pair.test]
    if not tests:
        return Note("There is no partial F test, since no model is a smaller case of another.")
    return ResultTable(
        "Partial F tests",
        [
            ResultColumn("reduced model", [pair.reduced.name for pair in pairs], TEXT),
            ResultColumn("full model", [pair.full.name for pair in pairs], TEXT),
            ResultColumn("extra SS", [test.extra_ss for test in tests]),
            ResultColumn("df1", [test.extra_df for test in tests], COUNT),
            ResultColumn("df2", [test.df_residual for test in tests], COUNT),
            ResultColumn("F", [test.f_statistic for test in tests], fixed(2)),
            ResultColumn("p-value", [test.p_value for test in tests], P_VALUE),
            ResultColumn("partial R²", [test.partial_r_squared for test in tests], fixed(3)),
        ],
        ["H₀: the full model explains no more than the reduced one."],
    )
