"""What every shape of data provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, Self

import numpy as np

from xlregress.data.rows import Rows
from xlregress.data.table import Table

NO_ROWS = Rows(np.arange(0), "from summary figures", ())


class InputKind(ABC):
    """Data in the shape that an analysis needs, such as a model or pairs.

    `read` is a class method that takes the table and then its fields, declared as an analysis
    declares its options. `rows` says which rows were used and which were left out.

    A kind that can do without data also has `from_summary`, a class method whose fields all default
    to None. It is used instead of `read` when any of them is given, and its `rows` is `NO_ROWS`.
    """

    read: ClassVar[Callable[..., Self]]
    from_summary: ClassVar[Callable[..., Self] | None] = None
    rows: Rows

    @classmethod
    @abstractmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """The field values that a dialog starts with."""
