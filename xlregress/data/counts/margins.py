"""Which lines of a table of counts sum up the others. A line is a row, or a column turned."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from xlregress.data.strips import Floats
from xlregress.data.summary_words import FOREIGN_TOTALS, TOTAL_WORDS
from xlregress.data.tokens import folded
from xlregress.errors import InputError

_TOTAL = re.compile(rf"(grand |row |col(umn)?\.? |overall )?({TOTAL_WORDS})\W*")
_MAYBE_TOTAL = re.compile(
    rf".*\b((sub)?totals?|tot|all|overall|combined|margin(al)?s?|{'|'.join(FOREIGN_TOTALS)})\b.*"
    r"|n|count|everyone|σ|∑"
)
_SHARE = re.compile(r"(row |col(umn)? )?(%|percent(age)?s?)( of .*)?")
_STATISTICS: dict[str, Callable[..., Floats]] = {
    "mean": np.mean,
    "average": np.mean,
    "avg": np.mean,
    "median": np.median,
    "max": np.max,
    "min": np.min,
}
_CONVINCING_PARTS = 6


class Totals(StrEnum):
    """Whether the selection holds totals."""

    AUTO = "auto"
    YES = "yes"
    NO = "no"


@dataclass
class Margins:
    """`doubtful` is a total that chance could explain; `suspect` adds up, yet was kept."""

    totals: list[int] = field(default_factory=list)
    doubtful: int | None = None
    suspect: int | None = None


@np.errstate(over="ignore", invalid="ignore")  # sums that overflow simply match no total
def find_margins(
    values: Floats, row_names: Sequence[str], column_names: Sequence[str], totals: Totals
) -> tuple[Margins, Margins]:
    """For the rows, then the columns. A name is empty where the sheet has none."""
    if totals is Totals.NO:
        return Margins(), Margins()
    rows, columns = _named(values, row_names, totals), _named(values.T, column_names, totals)
    for margins, lines, names in ((rows, values, row_names), (columns, values.T, column_names)):
        if not margins.totals and not any(names[-2:]) and _ends_in_sums_and_means(lines):
            margins.totals += [len(lines) - 2, len(lines) - 1]
    kept_rows = np.delete(np.arange(len(row_names)), rows.totals)
    kept_columns = np.delete(np.arange(len(column_names)), columns.totals)
    body = values[np.ix_(kept_rows, kept_columns)]
    foot, side = _ends_in_sums(body), _ends_in_sums(body.T)
    is_framed = foot and side and row_names[kept_rows[-1]] == column_names[kept_columns[-1]]
    for margins, adds_up, lines, kept, names, across in (
        (rows, foot, body, kept_rows, row_names, columns),
        (columns, side, body.T, kept_columns, column_names, rows),
    ):
        # Under a named total, a line that adds up does so by chance.
        if not adds_up or margins.totals:
            continue
        last, parts = int(kept[-1]), lines[:-1].size
        is_sure = is_framed or totals is Totals.YES or (any(names) and not names[last])
        if not is_sure and (names[last] or parts < 3):
            margins.suspect = last
            continue
        margins.totals.append(last)
        if not (is_sure or across.totals or parts >= _CONVINCING_PARTS):
            margins.doubtful = last
    return rows, columns


def _agrees(line: Floats, figures: Floats, within: float = 0.0) -> bool:
    """A blank, such as the corner between two margins, has no say."""
    shown = ~np.isnan(line)
    return bool(shown.any() and np.allclose(line[shown], figures[shown], rtol=1e-9, atol=within))


def _ends_in_sums(lines: Floats) -> bool:
    return len(lines) > 2 and lines[-1].any() and _agrees(lines[-1], np.nansum(lines[:-1], axis=0))


def _ends_in_sums_and_means(lines: Floats) -> bool:
    if len(lines) < 5:
        return False
    sums = np.nansum(lines[:-2], axis=0)
    means = sums / (len(lines) - 2)
    pairs = (lines[-2:], lines[-2:][::-1])
    return bool(sums.any()) and any(_agrees(a, sums) and _agrees(b, means, 0.5) for a, b in pairs)


def _named(lines: Floats, labels: Sequence[str], totals: Totals) -> Margins:
    """A name is not enough, since "Total loss" and "Average" can be categories."""
    names = [folded(label) for label in labels]
    found = [at for at, name in enumerate(names) if _SHARE.fullmatch(name)]
    sums = [
        at
        for at, name in enumerate(names)
        if _TOTAL.fullmatch(name) or _MAYBE_TOTAL.fullmatch(name)
    ]
    statistics = [at for at, name in enumerate(names) if name in _STATISTICS]
    start = 0
    for at in sums:
        groups = (
            lines[start:at],
            np.delete(lines, [*found, at], axis=0),
            np.delete(lines, [*found, *sums, *statistics], axis=0),
        )
        adds_up = any(
            len(group) > 1 and _agrees(lines[at], np.nansum(group, axis=0)) for group in groups
        )
        if adds_up or (
            _TOTAL.fullmatch(names[at]) and _is_total(lines[at], groups[-1], labels[at])
        ):
            found.append(at)
            start = at + 1
    parts = np.delete(lines, [*found, *statistics], axis=0)
    agreeing = [
        at
        for at in statistics
        if parts.size and _agrees(lines[at], _STATISTICS[names[at]](parts, 0), 0.5)
    ]
    for at in agreeing:
        is_beside_summary = len(agreeing) > 1 or (bool(found) and min(found) < at)
        if np.nansum(lines[at] % 1) or is_beside_summary or totals is Totals.YES:
            found.append(at)
        elif parts.size >= _CONVINCING_PARTS and not found:
            raise InputError(
                f'"{labels[at]}" could be a category or a summary of the others. Set "Totals in '
                'the selection" to no if it is a category, or to yes if it is not.',
                field="totals",
            )
    return Margins(sorted(found))


def _is_total(line: Floats, parts: Floats, label: str) -> bool:
    """For a line called Total that does not add up. Damage can be none, partial or total."""
    if not len(parts):
        return False
    shown = ~np.isnan(line)
    line, parts = line[shown], np.nan_to_num(parts[:, shown])
    sums = parts.sum(axis=0)
    if (line >= 0.98 * sums).all() or 2 * (line == sums).sum() >= len(line):
        return True
    if (line < parts.max(axis=0)).any():
        return False
    raise InputError(
        f'The figures called "{label}" are not the sums of the others. If they are totals, correct '
        "them or leave them out. If they are a category, give it another name."
    )
