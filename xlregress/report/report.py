"""A finished analysis. Its renderers are imported on first use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from xlregress.errors import InputError
from xlregress.report.blocks import Block, ResultTable, Summary, Value

if TYPE_CHECKING:
    import pandas as pd

_Item = TypeVar("_Item")


def _named(wanted: str, items: Sequence[tuple[str, _Item]], kind: str) -> _Item:
    """The first item of that name. Letter case counts only where it tells two apart: r and R."""
    matches = [item for name, item in items if name == wanted]
    matches += [item for name, item in items if name.casefold() == wanted.casefold()]
    if not matches:
        names = ", ".join(f'"{name}"' for name, _ in items) or "none"
        raise InputError(f'This report has no {kind} "{wanted}". It has: {names}.')
    return matches[0]


@dataclass(frozen=True, repr=False)
class Report:
    """`facts` make the quiet line under the title. `recipe` is what it takes to run it again."""

    title: str
    blocks: Sequence[Block]
    facts: Sequence[str] = ()
    recipe: Mapping[str, object] = field(default_factory=dict)

    def text(self) -> str:
        """The report for a terminal. Long per-row tables are shortened."""
        from xlregress.report.text import render_text

        return render_text(self)

    def json(self) -> str:
        """The whole report, with full-precision numbers."""
        from xlregress.report.json import render_json

        return render_json(self)

    def save(self, path: str | Path, *, force: bool = False) -> None:
        """Write an .xlsx file. Without `force`, only an untouched report is ever replaced."""
        from xlregress.report.saving import save_report

        save_report(self, Path(path), force)

    def table(self, title: str) -> "pd.DataFrame":
        """The table with this title, with every row and full-precision numbers."""
        import pandas as pd

        from xlregress.report.tables import column_keys

        tables = [(block.title, block) for block in self.blocks if isinstance(block, ResultTable)]
        table = _named(title, tables, "table")
        columns = (column.values for column in table.columns)
        return pd.DataFrame(dict(zip(column_keys(table), columns, strict=True)))

    def figure(self, label: str) -> Value:
        """The summary figure with this label."""
        stacks = [s for block in self.blocks if isinstance(block, Summary) for s in block.stacks]
        return _named(label, [(f.label, f.value) for stack in stacks for f in stack], "figure")

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from xlregress.report.html import render_html

        return render_html(self)
