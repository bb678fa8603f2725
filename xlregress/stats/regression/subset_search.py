"""The exact best subsets of each size, by branch and bound on whole stacks of models at once.

A branch has some columns fixed in, and others free. With the free ones sorted from strongest to
weakest, one QR gives the fit of each leading run of them. Its j-th child fixes the first j, drops
the next and leaves the rest free, so that every subset is met once (Gatu and Kontoghiorghes, 2006).
A child is skipped when nothing in it could beat the leaders so far.
"""

from typing import NamedTuple

import numpy as np

from xlregress.progress import advance
from xlregress.stats.arrays import Floats, Indexes, Mask
from xlregress.stats.regression.candidates import Candidates
from xlregress.stats.regression.solve import MOST_FIT_NOISE
from xlregress.stats.regression.triangles import inverses_of, triangles_of

_STACK = 2000  # branches worked on together; this bounds the memory
_SMALLEST_PIVOT = 1e-11
_INVERSE_ERROR = 1e-14
_TIE = 1e-12


class _Branches(NamedTuple):
    """Branches with equally many `free` columns. `fixed` has a bit for each fixed column.

    `matrices` hold what the fixed columns leave of the free ones and, last, of Y.
    """

    fixed: Indexes
    free: Indexes
    matrices: Floats

    def pick(self, which: Mask | slice) -> "_Branches":
        return _Branches(self.fixed[which], self.free[which], self.matrices[which])


class _Leaders:
    """The best subsets so far, as bits. `to_beat[size]` is what a newcomer must stay under."""

    def __init__(self, candidates: Candidates, best: int) -> None:
        full, self.count, self.best = candidates.full, candidates.count, best
        # Perfect fits differ only by rounding, and must tie or the search could skip none of them.
        self.perfect = 0.0 if full.unexplained else (candidates.noise[-1] + MOST_FIT_NOISE) ** 2
        self.subsets, self.unexplained = np.empty(0, np.intp), np.empty(0)
        self.to_beat = np.zeros(self.count + 1)
        self.to_beat[1 : len(full.columns) + 1] = np.inf

    def offer(self, subsets: Indexes, unexplained: Floats) -> None:
        better = unexplained < self.to_beat[np.bitwise_count(subsets)]
        if not better.any():
            return
        subsets = np.concatenate([self.subsets, subsets[better]])
        unexplained = np.concatenate([self.unexplained, unexplained[better]])
        unexplained[unexplained <= self.perfect] = 0.0
        sizes = np.bitwise_count(subsets)
        order = np.lexsort((unexplained, sizes))
        sizes = sizes[order]
        place = np.arange(len(order)) - np.searchsorted(sizes, sizes)
        kept, last = order[place < self.best], place == self.best - 1
        self.subsets, self.unexplained = subsets[kept], unexplained[kept]
        self.to_beat[sizes[last]] = unexplained[order[last]] * (1 - _TIE)

    def members(self) -> Mask:
        return np.asarray(self.subsets[:, None] >> np.arange(self.count) & 1, dtype=bool)


def search(candidates: Candidates, best: int) -> Mask:
    """A row for each of the `best` subsets of each size, marking its columns."""
    count, leaders = candidates.count, _Leaders(candidates, best)
    waiting = {
        count: [_Branches(np.zeros(1, np.intp), np.arange(count)[None], candidates.compact[None])]
    }
    while waiting:
        held = {free: sum(len(part.fixed) for part in parts) for free, parts in waiting.items()}
        advance("Searching", (1 - max(held) / count) ** 2)
        # Go wide, for large stacks, but finish a full stack before making more.
        free = min((free for free in held if held[free] >= _STACK), default=max(held))
        branches = _Branches(*map(np.concatenate, zip(*waiting.pop(free), strict=True)))
        if held[free] > 2 * _STACK:
            waiting[free] = [branches.pick(slice(_STACK, None))]
            branches = branches.pick(slice(_STACK))
        for child in _explore(branches, leaders, candidates.noise):
            waiting.setdefault(child.free.shape[1], []).append(child)
    return leaders.members()


def _explore(branches: _Branches, leaders: _Leaders, noise: Floats) -> list[_Branches]:
    count = branches.free.shape[1]
    triangles = triangles_of(branches.matrices)
    costs, overlap, order = _costs_of_dropping(triangles)
    rows = np.arange(len(order))[:, None]
    free = branches.free[rows, order]
    triangles[:, :, :-1] = triangles.mT[rows, order].mT
    triangles = triangles_of(triangles)

    runs = branches.fixed[:, None] + np.cumsum(1 << free, axis=1)
    unexplained = np.cumsum(triangles[:, :0:-1, -1] ** 2, axis=1)[:, ::-1]
    pivots = np.abs(triangles.diagonal(axis1=1, axis2=2)[:, :-1])
    sound = np.logical_and.accumulate(pivots > noise[free] + _SMALLEST_PIVOT, axis=1)
    leaders.offer(runs[sound], unexplained[sound])

    # Column r is for dropping r more columns besides the child's own: at best, the r cheapest.
    sizes = np.bitwise_count(branches.fixed)[:, None] + np.arange(count - 1, 0, -1)
    room = leaders.to_beat[sizes] - unexplained[:, -1:]
    cheapest = np.cumsum(costs[:, :0:-1], axis=1) - costs[:, :0:-1]
    affordable = np.minimum(room, room * overlap[:, None] - cheapest)
    hopeful = costs[:, :-1] < np.maximum.accumulate(affordable, axis=1)[:, ::-1]
    hopeful[:, 1:] &= sound[:, :-2]
    fixed = runs - (1 << free)
    return [
        _Branches(fixed[:, j], free[:, j + 1 :], triangles[:, j:, j + 1 :]).pick(hopeful[:, j])
        for j in np.flatnonzero(hopeful.any(axis=0)).tolist()
    ]


@np.errstate(all="ignore")
def _costs_of_dropping(triangles: Floats) -> tuple[Floats, Floats, Indexes]:
    """The least that dropping each free column costs, dearest first; the overlap; and that order.

    Dropping several costs at least the dearest, and at least their sum divided by the overlap:
    a bound on the largest eigenvalue of the correlations among the coefficients.
    """
    inverses = inverses_of(triangles[:, :-1, :-1])
    lengths = np.sqrt(np.vecdot(inverses, inverses))
    inverses /= lengths[:, :, None]
    strengths = np.abs(np.vecdot(inverses, triangles[:, None, :-1, -1]))
    order = np.argsort(-strengths, axis=1, kind="stable")
    # Rounding must never overstate a cost. Among redundant columns this leaves no cost at all.
    strengths -= _INVERSE_ERROR * lengths.max(axis=1, keepdims=True)
    costs = np.take_along_axis(np.fmax(strengths, 0.0) ** 2, order, axis=1)
    power = inverses @ np.ascontiguousarray(inverses.mT)
    for _ in range(2):
        power = power @ power
    overlap = np.einsum("bij,bij->b", power, power) ** (1 / 8)
    return costs, np.fmax(overlap, 1.0), order
