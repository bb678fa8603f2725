"""A finished analysis, ready for any renderer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xlregress.report.blocks import Block


@dataclass(frozen=True)
class Report:
    """`facts` make the quiet line under the title. `recipe` is what it takes to run it again."""

    title: str
    blocks: Sequence[Block]
    facts: Sequence[str] = ()
    recipe: Mapping[str, object] = field(default_factory=dict)
