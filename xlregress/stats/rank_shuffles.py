"""Exact p-values of rank statistics, from every way to shuffle the ranks that were observed.

Shuffles that give the same rank sums are counted together. Doubled midranks are whole numbers, so
ties cost no accuracy. Each function gives None where the counting would keep a user waiting.
"""

from functools import lru_cache
from itertools import permutations
from math import prod

import numpy as np
from numpy.typing import NDArray

from xlregress.stats.arrays import Floats

Wholes = NDArray[np.int64]

MOST_PAIRS = 12
_MOST_VALUES, _MOST_BLOCKS, _MOST_TREATMENTS = 50, 100, 8
_MOST_STATES = 1_200_000  # in all steps together: about a fifth of a second


def groups_p_value(ranks: list[Floats]) -> float | None:
    """The chance of a Kruskal-Wallis H as large, if the ranks were dealt to groups at random."""
    if sum(map(len, ranks)) > _MOST_VALUES:
        return None
    groups = sorted(map(_doubled, ranks), key=len)
    sizes, dealt = np.array([len(own) for own in groups]), np.sort(np.concatenate(groups))
    # A state has, for each group, its count times `unit` plus its sum.
    unit = int(dealt[-sizes[-1] :].sum()) + 1
    full = sizes * unit
    limits = (full + unit).tolist()
    if prod(limits) >= 2**63:
        return None
    states, ways, work = np.zeros((1, len(sizes)), np.int64), np.ones(1), 0
    for rank in dealt:
        source, group = np.nonzero(states < full)
        if (work := work + len(source)) > _MOST_STATES:
            return None
        states = states[source]
        states[np.arange(len(group)), group] += unit + rank
        for size in set(sizes):  # groups of one size are interchangeable
            states[:, sizes == size] = np.sort(states[:, sizes == size], axis=1)
        states, ways = _merged(states, ways[source], limits)
    weights = np.lcm.reduce(sizes) // sizes
    observed = np.array([own.sum() for own in groups]) ** 2 @ weights
    return _share(ways, (states - full) ** 2 @ weights >= observed)


def blocks_p_value(ranks: Floats) -> float | None:
    """The chance of a Friedman statistic as large, if each row's ranks were in random order."""
    blocks, treatments = ranks.shape
    if blocks > _MOST_BLOCKS or treatments > _MOST_TREATMENTS:
        return None
    rows = _doubled(ranks)
    states, ways, work = np.sort(rows[:1]), np.ones(1), 0
    for done, row in enumerate(rows[1:].tolist(), 2):
        orders = np.array(list(set(permutations(row))))
        limits = [2 * treatments * done + 1] * (treatments - 1)  # the last sum follows from these
        work += len(states) * len(orders)
        if work > _MOST_STATES or prod(limits) >= 2**63:
            return None
        sums = np.sort((states[:, None] + orders).reshape(-1, treatments))
        states, ways = _merged(sums, np.repeat(ways, len(orders)), limits)
    return _share(ways, (states**2).sum(axis=1) >= (rows.sum(axis=0) ** 2).sum())


def pairs_tails(first: Floats, second: Floats) -> tuple[float, float] | None:
    """The chances of a rank correlation as low and as high, if the ranks were paired at random."""
    if len(first) > MOST_PAIRS:
        return None
    a, b = _smallest_steps(first), _smallest_steps(second)
    ways, observed = _product_sums(tuple(sorted(a.tolist())), tuple(sorted(b.tolist()))), a @ b
    sums = np.arange(len(ways))
    return _share(ways, sums <= observed), _share(ways, sums >= observed)


@lru_cache(maxsize=32)
def _product_sums(first: tuple[int, ...], second: tuple[int, ...]) -> Floats:
    """How many pairings give each sum of products. A row is a set of `second`'s used so far."""
    sets = np.arange(2 ** len(second))
    sizes = sum((sets >> bit & 1 for bit in range(len(second))), np.zeros_like(sets))
    used, ways = sets[:1], np.ones((1, 1))
    for count, value in enumerate(first, 1):
        grown, width = sets[sizes == count], ways.shape[1]
        more = np.zeros((len(grown), width + value * second[-1]))
        for bit, partner in enumerate(second):
            is_free = used >> bit & 1 == 0
            rows, shift = np.searchsorted(grown, used[is_free] | 1 << bit), value * partner
            more[rows, shift : shift + width] += ways[is_free]
        used, ways = grown, more
    return np.asarray(ways[0])


def _doubled(ranks: Floats) -> Wholes:
    return (2 * ranks).astype(np.int64)


def _smallest_steps(ranks: Floats) -> Wholes:
    steps = _doubled(ranks - ranks.min())
    return np.asarray(steps // np.gcd.reduce(steps))


def _merged(states: Wholes, ways: Floats, limits: list[int]) -> tuple[Wholes, Floats]:
    """Equal states as one. The leading columns, each below its limit, tell states apart."""
    keys = states[:, : len(limits)] @ np.cumprod([1, *limits[:-1]], dtype=np.int64)
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return states[order[starts]], np.add.reduceat(ways[order], starts)


def _share(ways: Floats, is_as_extreme: NDArray[np.bool_]) -> float:
    return min(1.0, float(ways[is_as_extreme].sum() / ways.sum()))
