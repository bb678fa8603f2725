"""The options that say how a range is read. Every analysis of data has them."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.cells import Range
from xlregress.data.table import Table
from xlregress.data.turned import OPTION, read_along_rows, read_down_columns, read_either_way
from xlregress.declare.fields import Choice, Flag


class Header(StrEnum):
    AUTO = "auto"
    YES = "yes"
    NO = "no"


class DataIn(StrEnum):
    AUTO = "auto"
    COLUMNS = "columns"
    ROWS = "rows"


def read_source(
    source: Range,
    header: Annotated[
        Header,
        Choice("First row holds labels", "Whether the first row names the columns.", Header),
    ] = Header.AUTO,
    data_in: Annotated[
        DataIn,
        Choice(
            OPTION,
            'Whether each sample, series or variable fills one of the "columns" or one of the '
            '"rows". With rows, the labels are in the first column.',
            DataIn,
        ),
    ] = DataIn.AUTO,
    visible_only: Annotated[
        bool, Flag("Visible rows only", "Leave out rows that are hidden or filtered away.")
    ] = False,
) -> Table:
    stated = None if header is Header.AUTO else header is Header.YES
    if data_in is DataIn.AUTO:
        return read_either_way(source, stated, visible_only)
    if data_in is DataIn.ROWS:
        return read_along_rows(source, stated, visible_only)
    return read_down_columns(source, stated, visible_only)
