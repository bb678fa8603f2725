"""What to draw at random: rows of a table, or so many numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from xlregress.data.column import Column
from xlregress.data.limits import check_cells
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import Choice, Flag, ManyColumns, Whole
from xlregress.declare.inputs.parts.columns import all_chosen
from xlregress.declare.kind import NO_ROWS, InputKind, unturned
from xlregress.errors import InputError
from xlregress.stats.random_draws import Shape

MOST_DRAWS = 1_000_000
_MOST_SAMPLES = 1000
_SAMPLING = "Sample rows"

Distribution = Annotated[
    Shape, Choice("Distribution", '"uniform", "normal" or "exponential".', Shape)
]
Decimals = Annotated[
    int | None,
    Whole("Decimal places", "Left blank, the numbers keep every digit.", at_least=0, at_most=12),
]
WithReplacement = Annotated[
    bool, Flag("With replacement", "A row may be drawn more than once.", section=_SAMPLING)
]


@dataclass(frozen=True)
class Population(InputKind):
    """`size` draws from the rows of `columns`; or, with no columns, `samples` of `size` numbers."""

    size: int
    rows: Rows
    samples: int = 1
    columns: tuple[Column, ...] = ()
    row_numbers: Sequence[int] = ()
    with_replacement: bool = False

    @classmethod
    @unturned
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns("Columns to copy", "The columns of the sampled rows; by default, all."),
        ] = None,
        sample_size: Annotated[
            int | None,
            Whole(
                "Rows to sample",
                "How many of the table's rows to draw.",
                at_least=1,
                at_most=MOST_DRAWS,
                section=_SAMPLING,
            ),
        ] = None,
        with_replacement: WithReplacement = False,
    ) -> Self:
        if sample_size is None:
            raise InputError(
                "Say how many rows to sample, or else how many numbers to generate.",
                field="sample_size",
            )
        copied = tuple(all_chosen(table, columns)) or table.columns
        check_cells(sample_size * len(copied), "The sample")
        numbers = table.row_numbers.tolist()
        return cls(sample_size, complete_rows(table, {}), 1, copied, numbers, with_replacement)

    @classmethod
    def from_summary(
        cls,
        n: Annotated[
            int | None,
            Whole(
                "Numbers to generate",
                "How many random numbers go in each sample. They need no data.",
                at_least=1,
                at_most=MOST_DRAWS,
                section="Options",
            ),
        ] = None,
        samples: Annotated[
            int | None,
            Whole(
                "Samples",
                "How many columns of them; by default, one.",
                at_least=1,
                at_most=_MOST_SAMPLES,
                section="Options",
            ),
        ] = None,
    ) -> Self:
        if n is None:
            raise InputError("Say how many numbers to generate.", field="n")
        check_cells(n * (samples or 1), "The table of numbers")
        return cls(n, Rows(NO_ROWS.used, "computer-generated", ()), samples or 1)

    @classmethod
    @unturned
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {}
