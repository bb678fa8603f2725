"""Random numbers, and random samples of a table's rows."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Annotated, cast

import numpy as np

from xlregress.analyses.columns import with_blanks
from xlregress.data.cells import Range
from xlregress.data.column import Column, ColumnKind
from xlregress.declare.analysis import Analysis, Example, analysis
from xlregress.declare.fields import Number, Whole
from xlregress.declare.inputs.population import Decimals, Distribution, Population
from xlregress.declare.menu import Menu
from xlregress.errors import InputError
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import AS_TYPED, DATE, TEXT, fixed, scaled
from xlregress.report.report import Report
from xlregress.report.wording import listed, number
from xlregress.stats.arrays import Indexes
from xlregress.stats.random_draws import LARGEST_SEED, Shape, Source, sample_positions

_LEADING_ZERO = re.compile(r"0\d+")
_SEEDS_OFFERED = 1_000_000  # short enough to copy by eye


class _Seeded(Analysis):
    """Moves the seed that a run used into its recipe's options.

    It is picked no earlier, or the dialog would remember it and give the same numbers next time.
    """

    def run(self, source: Range, entries: Mapping[str, object], decimal: str = ".") -> Report:
        report = super().run(source, entries, decimal)
        recipe = dict(report.recipe)
        options = cast(Mapping[str, object], recipe["options"])
        recipe["options"] = {**options, "seed": recipe.pop("seed")}
        return replace(report, recipe=recipe)


def _seeded(declared: Analysis) -> Analysis:
    return _Seeded(**{field.name: getattr(declared, field.name) for field in fields(declared)})


@_seeded
@analysis(
    menu=Menu.RANDOM,
    title="Random Numbers and Samples",
    megastat="Generate Random Numbers",
    example=Example(
        options={"n": 30, "distribution": "normal", "mean": 100, "sd": 15, "decimals": 1, "seed": 1}
    ),
)
def random(
    population: Population,
    distribution: Distribution = Shape.UNIFORM,
    minimum: Annotated[float | None, Number("Minimum", "Uniform only; by default 0.")] = None,
    maximum: Annotated[float | None, Number("Maximum", "Uniform only; by default 1.")] = None,
    mean: Annotated[
        float | None, Number("Mean", "By default 0 for the normal, and 1 for the exponential.")
    ] = None,
    sd: Annotated[float | None, Number("Std. dev.", "Normal only; by default 1.")] = None,
    decimals: Decimals = None,
    seed: Annotated[
        int | None,
        Whole(
            "Seed",
            "The same seed gives the same draws. Left blank, a new one is picked and recorded.",
            at_least=0,
            at_most=LARGEST_SEED,
        ),
    ] = None,
) -> Report:
    """Generate uniform, normal or exponential numbers, or sample the rows of a table.

    Refresh gives the same draws, since the report keeps its seed. With decimal places, every
    uniform value from the minimum to the maximum is equally likely: 1 to 6 with 0 places is a fair
    die. The generator is the Mersenne Twister. To analyze the draws, select their table.
    """
    seed = secrets.randbelow(_SEEDS_OFFERED) if seed is None else seed
    notes = [Note(f"The seed is {seed}. Enter it again to repeat these draws.")]
    if population.columns:
        if distribution is not Shape.UNIFORM or {minimum, maximum, mean, sd, decimals} != {None}:
            notes.append(Note("Rows were sampled, so the distribution's settings were not used."))
        title, (headline, columns) = "Random Sample", _sampled(population, seed)
    else:
        source = Source.of(distribution, minimum=minimum, maximum=maximum, mean=mean, sd=sd)
        title = "Random Numbers"
        headline, columns = _generated(population, source, decimals, seed)
    # Only text stands above the table and nothing below, so the whole sheet reads as data.
    blocks: tuple[Block, ...] = (
        Headline(headline),
        *notes,
        Sentences(["To analyze the draws, select the table below and choose any analysis."]),
        ResultTable("Draws", columns, essential=np.zeros(population.size, bool), keep_whole=True),
    )
    return Report(title, blocks, recipe={"seed": seed})


def _generated(
    population: Population, source: Source, decimals: int | None, seed: int
) -> tuple[str, list[ResultColumn]]:
    n, samples = population.size, population.samples
    names = [f"Sample {at + 1}" for at in range(samples)] if samples > 1 else ["Value"]
    drawn = source.draw(seed, n, samples, decimals)
    shown = scaled() if decimals is None else fixed(decimals)
    columns = [ResultColumn(name, own, shown) for name, own in zip(names, drawn, strict=True)]
    stated = listed(f"{name} {number(value, 15)}" for name, value in source.parameters.items())
    headline = f"{n:,} {source.shape} number{'s' * (n > 1)} with {stated}"
    return (
        f"{samples:,} samples of {headline}" if samples > 1 else headline,
        [ResultColumn("Observation", np.arange(1, n + 1), TEXT), *columns],
    )


def _sampled(population: Population, seed: int) -> tuple[str, list[ResultColumn]]:
    size, count = population.size, len(population.row_numbers)
    drawn = sample_positions(seed, size, count, population.with_replacement)
    how = "with" if population.with_replacement else "without"
    line = population.rows.line
    return f"A sample of {size:,} from {count:,} {line}s, {how} replacement", [
        ResultColumn(f"{line.title()} number", np.array(population.row_numbers)[drawn], TEXT),
        *(_copied(column, drawn) for column in population.columns),
    ]


def _holds_codes(column: Column) -> bool:
    written = column.positions[column.strip.written[column.positions]].tolist()
    return any(_LEADING_ZERO.fullmatch(column.strip.text(at)) for at in written)


def _copied(column: Column, drawn: Indexes) -> ResultColumn:
    """As numbers if they all are; otherwise, and for codes such as 007, as they are written."""
    column.refuse_errors()
    if column.kind is not ColumnKind.TEXT and not _holds_codes(column):
        with suppress(InputError):
            values = column.numbers()[drawn]
            plain = TEXT if column.is_identifier else AS_TYPED
            shown = DATE if column.kind is ColumnKind.DATE else plain
            if not np.isnan(values).any():
                return ResultColumn(column.name, values, shown)
            return ResultColumn(column.name, with_blanks(values), shown)
    texts = [column.strip.text(at) or None for at in column.positions[drawn].tolist()]
    return ResultColumn(column.name, texts, TEXT)
