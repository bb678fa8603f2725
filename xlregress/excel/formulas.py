"""The requests behind worksheet functions. Each has its function's own name."""

from dataclasses import replace
from functools import partial
from typing import Any
from uuid import uuid4

from xlregress.data.arguments import as_range
from xlregress.declare.catalogue import worksheet_functions
from xlregress.declare.function import WorksheetFunction
from xlregress.excel.kept_areas import KeptAreas, UnknownTokenError
from xlregress.excel.protocol import Reply, Requests, Status, reply, say


def formula_requests() -> Requests:
    kept = KeptAreas()
    return {
        "token_prefix": _token_prefix,
        **{name: partial(_calculate, item, kept) for name, item in worksheet_functions().items()},
    }


def _token_prefix() -> Reply:
    """VBA has no sound source of unique names, and two Excels may share one Python."""
    return say(Status.DONE, f"{uuid4().hex}-")


def _calculate(function: WorksheetFunction, kept: KeptAreas, *arguments: Any) -> Reply:
    try:
        unpacked = kept.unpack(arguments)
    except UnknownTokenError:
        return say(Status.RESEND)
    result = function(*_in_one_date_system(unpacked))
    return reply(Status.DONE, result if isinstance(result, list) else [[result]])


def _in_one_date_system(arguments: list[object]) -> list[object]:
    """A date typed into the formula as text is counted as the ranges beside it count theirs."""
    shifts = (area.date_shift for item in arguments if isinstance(item, tuple) for area in item)
    if not (shift := max(shifts, default=0)):
        return arguments
    return [
        tuple(area if area.on_sheet else replace(area, date_shift=shift) for area in as_range(item))
        if isinstance(item, str | tuple)
        else item
        for item in arguments
    ]
