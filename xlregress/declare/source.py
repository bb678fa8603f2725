"""The options that say how a range is read. Every analysis of data has them."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.cells import Range
from xlregress.data.layout import read_table
from xlregress.data.table import Table
from xlregress.declare.fields import Choice, Flag


class Header(StrEnum):
    AUTO = "auto"
    YES = "yes"
    NO = "no"


def read_source(
    source: Range,
    header: Annotated[
        Header,
        Choice("First row holds labels", "Whether the first row names the columns.", Header),
    ] = Header.AUTO,
    visible_only: Annotated[
        bool, Flag("Visible rows only", "Leave out rows that are hidden or filtered away.")
    ] = False,
) -> Table:
    stated = None if header is Header.AUTO else header is Header.YES
    return read_table(source, header=stated, visible_only=visible_only)
