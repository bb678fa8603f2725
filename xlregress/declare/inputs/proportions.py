"""Successes out of n, in one sample or two: counted from outcomes, or given as figures."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from math import prod
from typing import Annotated, Self
from weakref import WeakKeyDictionary

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.outcomes import Outcomes, Success, outcome_key, quoted_list
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.strips import Mask
from xlregress.data.table import Table
from xlregress.data.tokens import quoted
from xlregress.declare.fields import ManyColumns, Number, OneColumn, Text, Whole, blaming
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.inputs.parts.mistaken import tally_column
from xlregress.declare.kind import NO_ROWS, InputKind, noted
from xlregress.errors import ExcelError, InputError
from xlregress.stats.proportions import LARGEST_N, Difference, Proportion

SuccessValue = Annotated[
    str | None,
    Text("Success value", "The outcome to count. Left blank, it is Yes, 1, TRUE or the like."),
]
_already_read: WeakKeyDictionary[Column, Outcomes] = WeakKeyDictionary()
_CHOOSE = (
    "Choose two columns of outcomes, or one column of outcomes and one of groups, "
    "or give summary figures."
)
_COUNT = Number("Successes x", "How many successes there were.", at_least=0)
_SHARE = Number("Or proportion", "The sample proportion, as 0.45 or 45%.", at_least=0, at_most=1)
_SIZE = Whole("Sample size n", "Successes and failures together.", at_least=1, at_most=LARGEST_N)


@dataclass(frozen=True)
class OneProportion(InputKind):
    """`success` is the outcome that was counted; it is empty for summary figures."""

    name: str
    sample: Proportion
    success: str
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[
            str | None, OneColumn("Outcomes", "A column of outcomes, such as Yes and No.")
        ] = None,
        success: SuccessValue = None,
    ) -> Self:
        name = y or cls.suggest(table).get("y")
        if name is None:
            raise InputError("Choose the column of outcomes, or give summary figures.", field="y")
        outcomes = _outcomes(table, name, "y")
        _refuse_tallied(table, outcomes)
        counted = Success.among([outcomes], success)
        rows = complete_rows(table, {outcomes.name: outcomes.missing})
        guess = [] if y or len(table.columns) == 1 else [f"{name} was taken as the outcomes."]
        rows = noted(rows, *guess, counted.note)
        return cls(outcomes.name, _count(outcomes, counted, ~outcomes.missing), counted.label, rows)

    @classmethod
    def from_summary(
        cls,
        successes: Annotated[float | None, _COUNT] = None,
        proportion: Annotated[float | None, _SHARE] = None,
        n: Annotated[int | None, _SIZE] = None,
    ) -> Self:
        return cls("Sample", _stated(successes, proportion, n), "", NO_ROWS)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, str]:
        if len(table.columns) == 1:
            return {"y": table.columns[0].name}
        return {"y": found[0].name} if (found := _two_valued(table)) else {}


@dataclass(frozen=True)
class TwoProportions(InputKind):
    """`success` is the outcome that was counted; it is empty for summary figures."""

    names: Sequence[str]
    samples: Difference
    success: str
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns(
                "Two columns, side by side",
                "Two columns of outcomes, one for each sample.",
                pair=True,
            ),
        ] = None,
        y: Annotated[
            str | None, OneColumn("Or stacked outcomes", "One column with all the outcomes.")
        ] = None,
        group: Annotated[
            str | None, OneColumn("Grouped by", "The column that says which sample a row is in.")
        ] = None,
        success: SuccessValue = None,
        first_group: Annotated[
            str | None,
            Text("First group, if stacked", "Of stacked data; by default, the first to appear."),
        ] = None,
        second_group: Annotated[
            str | None,
            Text("Second group, if stacked", "Needed only if there are more than two groups."),
        ] = None,
    ) -> Self:
        if columns and (y or group):
            raise InputError(
                "Choose either two columns side by side, or stacked outcomes and groups. "
                "Clear the other choice.",
                field="columns",
            )
        notes = []
        if not (columns or (y and group)):
            columns, y, group = _layout(table, y, group)
            notes.append(
                f"{' and '.join(columns)} were taken as two independent samples, side by side."
                if columns
                else f"{y} was taken as the outcomes, and {group} as the groups."
            )
        if y and group:
            found = cls._stacked(table, y, group, success, (first_group, second_group))
        elif not columns:
            raise InputError(_CHOOSE, field="columns")
        elif first_group or second_group:
            raise InputError(
                "First group and Second group are for stacked data.",
                field="first_group" if first_group else "second_group",
            )
        else:
            found = cls._side_by_side(table, columns, success)
        return replace(found, rows=noted(found.rows, *notes))

    @classmethod
    def from_summary(
        cls,
        successes1: Annotated[float | None, replace(_COUNT, label="Successes x₁")] = None,
        proportion1: Annotated[float | None, replace(_SHARE, label="Or proportion p₁")] = None,
        n1: Annotated[int | None, replace(_SIZE, label="Sample size n₁")] = None,
        successes2: Annotated[float | None, replace(_COUNT, label="Successes x₂")] = None,
        proportion2: Annotated[float | None, replace(_SHARE, label="Or proportion p₂")] = None,
        n2: Annotated[int | None, replace(_SIZE, label="Sample size n₂")] = None,
    ) -> Self:
        samples = Difference(
            _stated(successes1, proportion1, n1, "1"), _stated(successes2, proportion2, n2, "2")
        )
        return cls(("Sample 1", "Sample 2"), samples, "", NO_ROWS)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        columns, y, group = _layout(table, None, None)
        return {"columns": columns} if columns else {"y": y, "group": group} if group else {}

    @classmethod
    def _side_by_side(cls, table: Table, columns: Sequence[str], success: str | None) -> Self:
        pair = [_outcomes(table, key, "columns") for key in columns]
        names = [outcomes.name for outcomes in pair]
        if len(names) != 2 or names[0] == names[1]:
            raise InputError("Choose exactly two different columns.", field="columns")
        first, second = (set(outcomes.labels) for outcomes in pair)
        if len(first | second) > 2 and first.isdisjoint(second):
            raise InputError(
                f"{names[0]} and {names[1]} have no outcome in common. If one of them names the "
                "groups, choose them as stacked data.",
                field="columns",
            )
        counted = Success.among(pair, success)
        notes = [counted.note]
        for outcomes in pair:
            gaps = np.flatnonzero(np.trim_zeros(~outcomes.missing, "b") == 0)
            if gaps.size:
                places = table.places(gaps)
                notes.append(f"Values are missing from {outcomes.name}: {places}.")
        rows = complete_rows(table, {"every value": pair[0].missing & pair[1].missing})
        samples = Difference(*(_count(one, counted, ~one.missing) for one in pair))
        return cls(names, samples, counted.label, noted(rows, *notes))

    @classmethod
    def _stacked(
        cls, table: Table, y: str, group: str, success: str | None, wanted: Sequence[str | None]
    ) -> Self:
        outcomes, groups = _outcomes(table, y, "y"), _outcomes(table, group, "group")
        if outcomes.name == groups.name:
            raise InputError("The outcomes and the groups must be two columns.", field="group")
        _refuse_tallied(table, outcomes, groups)
        keys = _two_groups(groups, wanted)
        counted = Success.among([outcomes], success)
        rows = complete_rows(
            table,
            {outcomes.name: outcomes.missing, groups.name: groups.missing},
            set_aside={"left out as other groups": ~groups.among(*keys) & ~groups.missing},
        )
        names = [groups.labels[key] for key in keys]
        members = [groups.among(key) & ~outcomes.missing for key in keys]
        for name, member in zip(names, members, strict=True):
            if not member.any():
                raise InputError(f"The group {quoted(name)} has no outcomes.", ExcelError.NUM)
        if groups.is_yes_or_no or all(name.isdigit() for name in names):
            names = [f"{groups.name} {name}" for name in names]
        samples = Difference(*(_count(outcomes, counted, member) for member in members))
        return cls(names, samples, counted.label, noted(rows, counted.note))


def _refuse_tallied(table: Table, *used: Outcomes) -> None:
    """Labels that never repeat, beside numbers, were counted already: a row is not one trial."""
    columns = [table.column(outcomes.name) for outcomes in used]
    counts = tally_column(table, columns)
    if not counts and 1 < table.row_count <= prod(len(outcomes.labels) for outcomes in used):
        rows = set(zip(*(column.labels() for column in columns), strict=True))
        numbers = (
            own for own in table.columns if own not in columns and own.kind is ColumnKind.NUMBER
        )
        counts = next(numbers, None) if len(rows) == table.row_count else None
    if counts:
        raise InputError(
            f"{counts.name} seems to hold counts, but here each row would count as one trial. "
            "Give the successes and n as summary figures."
        )


def _stated(
    count: float | None, share: float | None, n: int | None, suffix: str = ""
) -> Proportion:
    whose = f" of sample {suffix}" if suffix else ""
    if n is None:
        raise InputError(f"Give the size n{whose} too.", field=f"n{suffix}")
    with blaming(f"successes{suffix}"):
        if count is not None and share is None:
            return Proportion.stated(count, n)
        if share is not None and count is None:
            return Proportion.of_share(share, n)
        raise InputError(f"Give either the successes or the proportion{whose}: one of the two.")


def _read_once(column: Column) -> Outcomes:
    if column not in _already_read:
        _already_read[column] = Outcomes.of(column)
    return _already_read[column]


def _outcomes(table: Table, key: str, field: str) -> Outcomes:
    with blaming(field):
        outcomes = _read_once(chosen(table, key, field))
        if not outcomes.labels:
            raise InputError(f"{outcomes.name} is empty.")
    return outcomes


def _count(outcomes: Outcomes, success: Success, rows: Mask) -> Proportion:
    return Proportion(int((outcomes.among(success.key) & rows).sum()), int(rows.sum()))


def _two_valued(table: Table) -> list[Outcomes]:
    """The columns that could be outcomes or groups, those like Yes and No first."""
    found = []
    for column in table.columns:
        with suppress(InputError):  # a fault matters only in a column that is chosen
            found += [] if column.is_identifier else [_read_once(column)]
    suitable = [one for one in found if len(one.labels) == 2 or one.is_yes_or_no]
    return sorted(suitable, key=lambda one: not one.is_yes_or_no)


def _layout(
    table: Table, y: str | None, group: str | None
) -> tuple[list[str], str | None, str | None]:
    """Guesses the columns side by side, or else whichever of y and group is not given."""
    found = _two_valued(table)
    if y or group:
        taken = chosen(table, y or group or "", "y" if y else "group").name
        others = [one.name for one in found if one.name != taken]
        if not others:
            raise InputError(_CHOOSE, field="group" if y else "y")
        return [], y or others[0], group or others[-1]
    for first, second in combinations(found, 2):
        if len({*first.labels, *second.labels}) > 2:
            # Unless one is like Yes and No, the outcome is likely to stand right of its group.
            outcomes, groups = (first, second) if first.is_yes_or_no else (second, first)
            return [], outcomes.name, groups.name
    return [one.name for one in found] if len(found) == 2 else [], None, None


def _two_groups(groups: Outcomes, wanted: Sequence[str | None]) -> list[str]:
    present = f"{groups.name} has {quoted_list(list(groups.labels.values()))}."
    keys = [outcome_key(label) if label else None for label in wanted]
    for key, label, field in zip(keys, wanted, ("first_group", "second_group"), strict=True):
        if key and key not in groups.labels:
            raise InputError(f"There is no group {quoted(label)}. {present}", field=field)
    rest = [key for key in groups.labels if key not in keys]
    if len(groups.labels) < 2 or (keys[0] and keys[0] == keys[1]):
        raise InputError(f"Two different groups are needed. {present}", field="group")
    if None in keys and len(groups.labels) > 2:
        raise InputError(
            f"{present} Name the First group and the Second group.", field="first_group"
        )
    return [key or rest.pop(0) for key in keys]
