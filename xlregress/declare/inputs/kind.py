"""What every shape of data provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar, Self

from xlregress.data.rows import Rows
from xlregress.data.table import Table


class InputKind(ABC):
    """Data in the shape that an analysis needs, such as a model or pairs.

    `read` is a class method that takes the table and then its fields, declared as an analysis
    declares its options. `rows` says which rows were used and which were left out.
    """

    read: ClassVar[Callable[..., Self]]
    rows: Rows

    @classmethod
    @abstractmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """The field values that a dialog starts with."""
