"""A response and its predictors."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Lag, Plain, Power, Term, Where, walk
from xlregress.declare.fields import ManyTerms, OneTerm
from xlregress.declare.inputs.parts.columns import chosen_term, measurements, source_names
from xlregress.declare.inputs.parts.labels import LabelColumn, LeaveOut, RowLabels
from xlregress.declare.inputs.parts.numeric import edge_notes
from xlregress.declare.inputs.parts.periods import Calendar
from xlregress.declare.kind import InputKind
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes, Mask
from xlregress.stats.regression.factorize import MOST_TERMS, factorize
from xlregress.stats.regression.fit import Fit

_MOST_SUGGESTED = 12


@dataclass(frozen=True)
class Model(InputKind):
    """`y` and `x` hold the complete rows. Rows that lack only Y are `pending`, to be predicted.

    `terms` has an entry for each column of `x`, and `degrees` its highest power in the fit.
    `groups` lists the columns that each chosen predictor became: several, for a category.
    """

    outcome: Term
    terms: tuple[Term, ...]
    degrees: tuple[int, ...]
    groups: Mapping[str, tuple[str, ...]]
    y: Floats
    x: Floats
    pending: Indexes
    rows: Rows
    labels: RowLabels
    ordered_by: str | None

    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[
            str, OneTerm("Response (Y)", "The column to explain, or a term such as ln(Sales).")
        ],
        x: Annotated[
            Sequence[str],
            ManyTerms(
                "Predictors (X)",
                "The columns or terms that explain it; by default, all measurements.",
            ),
        ] = (),
        labels: LabelColumn = None,
        leave_out: LeaveOut = (),
    ) -> Self:
        outcome = chosen_term(table, y, "y")
        for category in _categories([outcome]):
            if outcome is category:
                category.column.numbers()  # names the first cell of text
            raise InputError("The response must be a number, not a category.", field="y")
        predictors = _predictors(table, outcome, x)
        used = set(source_names([outcome, *predictors]))
        row_labels = RowLabels.read(table, labels, used)
        rows, pending = _rows(table, outcome, predictors, row_labels, leave_out)
        notes = _time_notes(table, [outcome, *predictors])
        if not x and (unused := [item.name for item in table.columns if item.name not in used]):
            notes.append(f"No predictors were chosen, so all were used but {listed(unused)}.")
        notes += edge_notes(table, [outcome, *predictors])
        groups = {term.name: term.expanded(rows.used) for term in predictors}
        terms = {term.name: term for group in groups.values() for term in group}
        if len(terms) > MOST_TERMS:
            raise InputError(f"The model has {len(terms):,} terms, and the limit is {MOST_TERMS}.")
        where, time = Where(rows.used), table.time_column()
        return cls(
            outcome,
            tuple(terms.values()),
            (1,) * len(terms),
            {name: tuple(term.name for term in group) for name, group in groups.items()},
            outcome.values(where),
            np.array([term.values(where) for term in terms.values()]).T,
            np.flatnonzero(pending),
            replace(rows, notes=(*notes, *rows.notes, *_reference_notes(predictors, rows.used))),
            row_labels,
            time.name if time else None,
        )

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """Textbooks put Y last. In a wide table, any guess at the predictors would be wrong.

        Of several areas, Y is the last that holds just one column, and all the rest are X.
        """
        columns = measurements(table, fewest=2)
        names = [column.name for column in columns]
        sizes = Counter(column.strip.area for column in columns)
        if len(sizes) > 1:
            alone = [column.name for column in columns if sizes[column.strip.area] == 1]
            y = (alone or names)[-1]
            return {"y": y, "x": [name for name in names if name != y]}
        if not names:
            return {}
        if len(names) > _MOST_SUGGESTED + 1:
            return {"y": names[0]}
        return {"y": names[-1], "x": names[:-1]}

    @property
    def response(self) -> str:
        return self.outcome.name

    @property
    def predictors(self) -> tuple[str, ...]:
        """The name of each column of `x`, which can also be given as a predictor by itself."""
        return tuple(term.name for term in self.terms)

    @property
    def inputs(self) -> list[Term]:
        """What a case to predict has to give, in order."""
        return list({part.name: part for term in self.terms for part in term.inputs()}.values())

    def only(self, columns: Sequence[int]) -> Self:
        """The model with just these columns of `x`, on the same rows."""
        terms = tuple(self.terms[at] for at in columns)
        kept = {term.name for term in terms}
        groups = {name: group for name, group in self.groups.items() if kept.issuperset(group)}
        degrees = tuple(self.degrees[at] for at in columns)
        return replace(self, terms=terms, degrees=degrees, groups=groups, x=self.x[:, columns])

    def with_powers(self, degree: int = 1) -> Self:
        """Hands A^2, A^3, ... over to A, since the engine's own powers lose no digits.

        `degree` raises each predictor, unless it has just two values and so no curve to follow.
        """
        names, degrees, absorbed = self.predictors, [], set()
        for term, column in zip(self.terms, self.x.T, strict=True):
            highest = degree
            if degree > 1 and len(names) > 1:
                highest = 1 if isinstance(term, Power) or len(np.unique(column)) < 3 else degree
            while Power(term, highest + 1).name in names:
                highest += 1
            absorbed |= {Power(term, power).name for power in range(2, highest + 1)}
            degrees.append(highest)
        if not absorbed:
            return self
        kept = [at for at, name in enumerate(names) if name not in absorbed]
        return replace(self, degrees=tuple(degrees)).only(kept)

    def fit(self, intercept: bool = True, keep: Mask | slice = slice(None)) -> Fit:
        """`keep` picks among the rows used. A redundant term is omitted."""
        for name, columns in self.groups.items():
            if not intercept and columns != (name,):
                raise InputError(
                    f"Without an intercept, the reference category of {name} would be forced to "
                    f"zero. Keep the intercept, or give each category as a term: {columns[0]}.",
                    field="intercept",
                )
        design = factorize(
            self.x[keep],
            self.predictors,
            intercept=intercept,
            degrees=self.degrees,
            omit_redundant=True,
        )
        return Fit(design, self.y[keep], self.response)

    def fit_rows(self, intercept: bool, keep: Mask) -> Fit:
        """On some of the rows used, without any category that has no row left."""
        present = np.flatnonzero(self.x[keep].any(axis=0)).tolist()
        return (self.only(present) if present and not keep.all() else self).fit(intercept, keep)


def _predictors(table: Table, outcome: Term, keys: Sequence[str]) -> list[Term]:
    terms = [chosen_term(table, key, "x") for key in keys]
    if not terms:
        terms = [Plain(column) for column in measurements(table, source_names([outcome]), 1)]
    if not terms:
        raise InputError(
            f"There is no column of numbers to predict {outcome.name} from.", field="x"
        )
    own = [part.name for part in outcome.inputs()]
    for term in terms:
        if term.name == outcome.name:
            raise InputError(
                f"{outcome.name} is the response, so it cannot also be a predictor.", field="x"
            )
        if len(own) == 1 and own == [part.name for part in term.inputs()]:
            raise InputError(
                f"{term.name} cannot predict {outcome.name}: both are forms of {own[0]}.", field="x"
            )
    return list({term.name: term for term in terms}.values())


def _categories(terms: Sequence[Term]) -> list[Category]:
    found = (part for term in terms for part in walk(term) if isinstance(part, Category))
    return list({category.name: category for category in found}.values())


def _rows(
    table: Table, outcome: Term, predictors: list[Term], labels: RowLabels, leave_out: Sequence[str]
) -> tuple[Rows, Mask]:
    left_out = labels.named(leave_out)
    gaps = {term.name: term.missing() for term in (outcome, *predictors)}
    has_x = ~left_out & ~np.any([gaps[term.name] for term in predictors], axis=0)
    source = outcome.sources()[0]
    pending = has_x & gaps[outcome.name] & Plain(source).missing()
    complete = np.flatnonzero(has_x & ~gaps[outcome.name])
    for category in _categories(predictors):
        # A category that no complete row has cannot be predicted for.
        codes = category.values(Where(np.arange(table.row_count)))
        pending &= np.isin(codes, category.present(complete))
    set_aside = {
        f"left out as asked ({listed(leave_out)})": left_out,
        f"predicted, because {source.name} is blank": pending,
    }
    return complete_rows(table, gaps, set_aside=set_aside), pending


def _reference_notes(predictors: Sequence[Term], rows: Indexes) -> list[str]:
    whole = [term for term in predictors if isinstance(term, Category)]
    return [
        f"The categories of {term.column.name} are compared with "
        f"{term.levels[term.present(rows)[0]]}, the reference."
        for term in whole
    ]


def _time_notes(table: Table, terms: Sequence[Term]) -> list[str]:
    lags = [part for term in terms for part in walk(term) if isinstance(part, Lag)]
    if not lags:
        return []
    side = "below" if lags[0].newest_first else "above"
    note = f"Lags and differences take the row {side} as the earlier period."
    if time := table.time_column():
        known = np.flatnonzero(~np.isnan(time.numbers()))
        known = known[np.argsort(time.numbers()[known])]
        times = time.numbers()[known]
        steps = np.diff(times)
        # Numbered periods have no weekends.
        skips = Calendar(times).skips if time.kind is ColumnKind.DATE else steps > 1.5 * steps.min()
        if skips.any():
            note += f" {time.name} skips periods at {table.places(np.sort(known[1:][skips]))}."
    return [note]
