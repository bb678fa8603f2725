"""One variable. It is typed on first use, so a bad cell in an unused column does no harm."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from xlregress.data.addresses import column_letter
from xlregress.data.cells import UNCALCULATED, cell_error
from xlregress.data.dates import is_year_span
from xlregress.data.limits import MAX_CATEGORIES
from xlregress.data.numerals import has_currency, plain_marks
from xlregress.data.readings import settle
from xlregress.data.strips import Floats, Indices, Mask, Sorts, Strip, is_text, is_value
from xlregress.data.tokens import DASHES, Sort, folded, quoted
from xlregress.errors import ExcelError, InputError

_ID_HEADER = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _].*|obs\.?|observation|row ?(name|number)?s?|case|index|no\.|#)"
    r"|.*[a-z]I[Dd]"
)
_SHORTEST_COUNTER = 3


class ColumnKind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"


@dataclass(frozen=True, eq=False)
class Column:
    """The cells of `strip` at `positions`. `other_names` come from a header of several rows.

    `is_summary` marks a Total or Mean of the columns beside it, to be used only if it is chosen.
    `sum_of` names the columns that it adds up although its header does not say so.
    """

    name: str
    strip: Strip
    positions: Indices
    other_names: tuple[str, ...] = ()
    is_summary: bool = False
    sum_of: tuple[str, ...] = ()

    @property
    def letter(self) -> str:
        return column_letter(self.strip.sheet_column)

    @cached_property
    def kind(self) -> ColumnKind:
        counts = np.bincount(self._sorts, minlength=len(Sort))
        values, near = counts[Sort.NUMBER] + counts[Sort.DATE], counts[Sort.NEAR_NUMBER]
        if values < counts[Sort.WORD] + near and not self._has_many_numbers():
            return ColumnKind.TEXT
        if counts[Sort.DATE] <= counts[Sort.NUMBER]:
            return ColumnKind.NUMBER
        dates = map(self.strip.text, self.positions[self._sorts == Sort.DATE])
        are_spans = counts[Sort.DATE] + counts[Sort.WORD] > 1 and all(map(is_year_span, dates))
        return ColumnKind.TEXT if are_spans else ColumnKind.DATE

    def _has_many_numbers(self) -> bool:
        """Whether a column that is mostly text is still a measurement rather than labels."""
        values = self.strip.values[self.positions[is_value(self._sorts)]]
        near = self._texts(self._sorts == Sort.NEAR_NUMBER)
        if not values.size and 2 * len(set(near)) <= len(near):
            return False  # no numbers at all, or a few repeated levels such as "10 mg"
        words = self._texts(self._sorts == Sort.WORD)
        return len(np.unique(values)) + len(set(near)) > len(set(words))

    @cached_property
    def is_identifier(self) -> bool:
        """A row counter, or a column that its header calls an id."""
        values = self.strip.values[self.positions]
        values = values[~np.isnan(values)]
        if len(values) >= _SHORTEST_COUNTER and values[0] == 1:
            steps = np.diff(values)
            # A counter that has lost a row or two is still a counter.
            if (steps >= 1).all() and np.count_nonzero(steps != 1) <= len(values) // 10:
                return True
        return _ID_HEADER.fullmatch(self.name) is not None

    def cell_name(self, index: int) -> str:
        return self.strip.cell_name(int(self.positions[index]), self.name)

    def labels(self) -> list[str]:
        return self.strip.texts(self.positions)

    def numbers(self) -> Floats:
        """Read-only, with NaN where a value is missing."""
        return self._numbers

    def categories(self) -> tuple[Indices, tuple[str, ...]]:
        """Each row's code, -1 if missing, and the names in the order that they first appear."""
        self.refuse_errors()
        missing = [Sort.BLANK, Sort.NOT_AVAILABLE]
        if self.kind is not ColumnKind.TEXT:
            missing.append(Sort.MARKER)
            if is_value(self._sorts).any():
                self._refuse_text(self._sorts == Sort.NEAR_NUMBER)
        present = ~np.isin(self._sorts, missing)
        labels = self._texts(present)
        keys = {label: folded(label) for label in dict.fromkeys(labels)}
        names: dict[str, str] = {}
        for label, key in keys.items():
            names.setdefault(key, label)
        if len(names) > MAX_CATEGORIES:
            raise InputError(
                f"{self.name} has {len(names):,} different values. "
                f"The limit is {MAX_CATEGORIES} categories."
            )
        code_of = {key: code for code, key in enumerate(names)}
        codes = np.full(len(present), -1, np.intp)
        codes[present] = [code_of[keys[label]] for label in labels]
        return codes, tuple(names.values())

    def refuse_errors(self, *, not_available_too: bool = False) -> None:
        # NumPy compares with a plain int five times as fast as with an enum's member.
        errors = self._sorts == Sort.ERROR.value
        if not_available_too:
            errors |= self._sorts == Sort.NOT_AVAILABLE.value
        if not errors.any():
            return
        index = int(errors.argmax())
        cell, place = self.strip.cell(self.positions[index]), self.cell_name(index)
        if cell == UNCALCULATED:
            raise InputError(
                f"The formula in {place} has no saved value. Open the file in Excel and save it."
            )
        if error := cell_error(cell):
            raise InputError(f"There is a {error} error in {place}.", error)
        raise InputError(f"The number in {place} is too large.", ExcelError.NUM)

    @cached_property
    def _sorts(self) -> Sorts:
        return self.strip.sorts[self.positions]

    def _texts(self, chosen: Mask) -> list[str]:
        return self.strip.texts(self.positions[chosen])

    @cached_property
    def _numbers(self) -> Floats:
        values = self.strip.values[self.positions]
        self.refuse_errors()
        if (written := self.strip.written[self.positions]).any():
            self._refuse_text(is_text(self._sorts))
            texts = dict(zip(np.flatnonzero(written).tolist(), self._texts(written), strict=True))
            self._refuse_dash_in_money(texts)
            settle(values, texts, self.strip.decimal, self.cell_name)
            self._refuse_stray_percent(values, texts)
            written_dates = written & (self._sorts == Sort.DATE)
            if self.kind is not ColumnKind.DATE:
                self._refuse_text(written_dates)
            values[written_dates & (values >= 1)] -= self.strip.area.date_shift
        values.flags.writeable = False
        return values

    def _refuse_text(self, text: Mask) -> None:
        if not text.any():
            return
        index = int(text.argmax())
        found = f"{quoted(self.strip.cell(self.positions[index]))} in {self.cell_name(index)}"
        if self.kind is ColumnKind.TEXT:
            raise InputError(f"{self.name} holds text, such as {found}. It must hold numbers.")
        others = int(text.sum()) - 1
        more = f" The same goes for {others:,} more in {self.name.rstrip('.')}." if others else ""
        raise InputError(f"{found} is not a {self.kind}.{more}")

    def _refuse_stray_percent(self, values: Floats, texts: dict[int, str]) -> None:
        """Among 11 and 13, "12%" is not 0.12."""
        percents = [index for index, text in texts.items() if "%" in plain_marks(text)]
        plain = np.flatnonzero(np.abs(values) > 0)
        plain = plain[~np.isin(plain, percents)]
        if percents and plain.size and values[plain].min() > max(1, 5 * values[percents].max()):
            raise InputError(
                f"{quoted(texts[percents[0]])} in {self.cell_name(percents[0])} has a percent "
                f"sign, but {self.cell_name(int(plain[0]))} has none. Write them the same way."
            )

    def _refuse_dash_in_money(self, texts: dict[int, str]) -> None:
        dashes = [index for index, text in texts.items() if text in DASHES]
        if dashes and any(map(has_currency, texts.values())):
            raise InputError(
                f"The dash in {self.cell_name(dashes[0])} could mean zero or missing, since "
                f"{self.name} holds money. Type 0, or clear the cell."
            )
