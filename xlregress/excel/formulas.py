"""The requests behind worksheet functions. Each has its function's own name."""

from functools import partial
from typing import Any

from xlregress.declare.catalogue import worksheet_functions
from xlregress.declare.function import WorksheetFunction
from xlregress.excel.protocol import Reply, Requests, Status, reply, unpack_argument


def formula_requests() -> Requests:
    return {name: partial(_calculate, item) for name, item in worksheet_functions().items()}


def _calculate(function: WorksheetFunction, *arguments: Any) -> Reply:
    result = function(*map(unpack_argument, arguments))
    return reply(Status.DONE, result if isinstance(result, list) else [[result]])
