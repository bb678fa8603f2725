"""The requests behind worksheet functions. Each has its function's own name."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from xlregress import functions
from xlregress.data.arguments import as_range
from xlregress.excel.kept_areas import KeptAreas, UnknownTokenError
from xlregress.excel.protocol import Reply, Status, reply, say


def token_prefix() -> Reply:
    """VBA has no sound source of unique names, and two Excels may share one Python."""
    return say(Status.DONE, f"{uuid4().hex}-")


def calculate(name: str, kept: KeptAreas, *arguments: Any) -> Reply:
    try:
        unpacked = kept.unpack(arguments)
    except UnknownTokenError:
        return say(Status.RESEND)
    result = getattr(functions, name)(*_in_one_date_system(unpacked))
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
