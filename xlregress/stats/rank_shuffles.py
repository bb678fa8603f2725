"""Exact p-values of rank statistics, from every way to shuffle the ranks that were observed.

Shuffles that give the same rank sums are counted together. Doubled midranks are whole numbers, so
ties cost no accuracy. Each function gives None where the counting would keep a user waiting.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from xlregress.stats.arrays import Floats

Wholes = NDArray[np.int64]
# A column for each state, and a row for each group or treatment. Short integers are quickest.
States = NDArray[np.signedinteger]

MOST_PAIRS = 12  # the most whose orders can be counted in 32 bits
_MOST_VALUES, _MOST_BLOCKS, _MOST_TREATMENTS = 50, 100, 8
_MOST_STATES = 1_200_000  # in all steps together: a few hundredths of a second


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
    states: States = np.zeros((len(sizes), 1), np.int32)
    ways, work = np.ones(1), 0
    alike = [np.flatnonzero(sizes == size).tolist() for size in set(sizes)]
    for done, rank in enumerate(dealt.tolist()):
        with_room = [np.flatnonzero(own < most) for own, most in zip(states, full, strict=True)]
        source = np.concatenate(with_room)
        # The steps grow until the groups begin to fill, so a lost cause shows early.
        if work + len(source) * max(1, 3 * len(dealt) // 4 - done) > _MOST_STATES:
            return None
        work += len(source)
        states, start = states.take(source, axis=1), 0
        for own, taken in zip(states, with_room, strict=True):
            own[start : start + len(taken)] += unit + rank
            start += len(taken)
        for rows in alike:  # groups of one size are interchangeable
            _put_in_order(states, rows)
        states, ways = _merged(states, ways[source], limits[:-1])
    weights = np.lcm.reduce(sizes) // sizes
    observed = np.array([own.sum() for own in groups]) ** 2 @ weights
    return _share(ways, (states.T - full) ** 2 @ weights >= observed)


def blocks_p_value(ranks: Floats) -> float | None:
    """The chance of a Friedman statistic as large, if each row's ranks were in random order."""
    blocks, treatments = ranks.shape
    if blocks > _MOST_BLOCKS or treatments > _MOST_TREATMENTS:
        return None
    doubled = _doubled(ranks)
    first, *rows = map(tuple, np.sort(doubled).tolist())
    counts = [factorial(treatments) // prod(map(factorial, Counter(row).values())) for row in rows]
    states: States = np.array([first], np.int16).T
    ways, work = np.ones(1), 0
    for done, row in enumerate(rows):
        limits = [2 * treatments * (done + 2) + 1] * (treatments - 1)
        # No step has fewer states than the one before, so a lost cause shows early.
        if work + len(ways) * sum(counts[done:]) > _MOST_STATES or prod(limits) >= 2**63:
            return None
        work += len(ways) * counts[done]
        states = (_orders(row)[:, :, None] + states[:, None]).reshape(treatments, -1)
        ways = np.tile(ways, counts[done])
        if done + 1 < len(rows):  # the last step is the largest, and needs no merging
            _put_in_order(states, range(treatments))
            states, ways = _merged(states, ways, limits)
    observed = (doubled.sum(axis=0) ** 2).sum()
    return _share(ways, sum(np.square(own, dtype=np.int32) for own in states) >= observed)


def pairs_tails(first: Floats, second: Floats) -> tuple[float, float] | None:
    """The chances of a rank correlation as low and as high, if the ranks were paired at random."""
    if len(first) > MOST_PAIRS:
        return None
    a, b = _smallest_steps(first), _smallest_steps(second)
    sums, ways = _product_sums(tuple(sorted(a.tolist())), tuple(sorted(b.tolist())))
    return _share(ways, sums <= a @ b), _share(ways, sums >= a @ b)


@lru_cache(maxsize=32)
def _product_sums(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[Wholes, Floats]:
    """Each sum of products, and how many different orders of `second` give it.

    A row stands for how often each of its values has been used so far, and a column for a sum.
    """
    partners, stocks = np.unique(second, return_counts=True)
    uses = np.indices((stocks + 1).tolist()).reshape(len(stocks), -1)
    strides, sizes = uses.shape[1] // np.cumprod(stocks + 1), uses.sum(axis=0)
    used, ways, least = np.zeros(1, np.intp), np.ones((1, 1), np.int32), 0
    for count, value in enumerate(first, 1):
        grown, width = np.flatnonzero(sizes == count), ways.shape[1]
        more = np.zeros((len(grown), width + value * second[-1]), np.int32)
        for partner, stock, own, stride in zip(partners, stocks, uses, strides, strict=True):
            is_free = own[used] < stock
            rows, shift = np.searchsorted(grown, used[is_free] + stride), value * partner
            more[rows, shift : shift + width] += ways[is_free]
        low, high = np.flatnonzero(more.any(axis=0))[[0, -1]]
        used, ways, least = grown, more[:, low : high + 1], least + low
    return least + np.arange(ways.shape[1]), ways[0].astype(float)


@lru_cache(maxsize=16)
def _orders(row: tuple[int, ...]) -> States:
    """Each different order of these doubled ranks."""
    orders: States = np.empty((0, 1), np.int16)
    for count, rank in enumerate(row):
        orders = np.hstack([np.insert(orders, at, rank, axis=0) for at in range(count + 1)])
    return _merged(orders, np.ones(orders.shape[1]), [2 * len(row) + 1] * (len(row) - 1))[0]


def _doubled(ranks: Floats) -> Wholes:
    return (2 * ranks).astype(np.int64)


def _smallest_steps(ranks: Floats) -> Wholes:
    steps = _doubled(ranks - ranks.min())
    return np.asarray(steps // np.gcd.reduce(steps))


def _put_in_order(states: States, rows: Sequence[int]) -> None:
    """Sorts these rows within each state. On so few, np.sort takes many times as long."""
    for low, high in combinations(rows, 2):
        least = np.minimum(states[low], states[high])
        np.maximum(states[low], states[high], out=states[high])
        states[low] = least


def _merged(states: States, ways: Floats, limits: list[int]) -> tuple[States, Floats]:
    """Equal states as one. Each row is below its limit, but the last, which follows from them."""
    keys = np.zeros(len(ways), np.int64)
    for row, limit in zip(states, limits, strict=False):
        keys *= limit
        keys += row
    order = np.argsort(keys, kind="stable")  # which gains from the runs that are in order already
    keys = keys[order]
    starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
    return states.take(order[starts], axis=1), np.add.reduceat(ways[order], starts)


def _share(ways: Floats, is_as_extreme: NDArray[np.bool_]) -> float:
    return min(1.0, float(ways[is_as_extreme].sum() / ways.sum()))
