"""Requests and replies as ASCII text. `vba/MacText.bas` is the other side.

The text is tokens between commas. A token's first letter gives its type:

    d  a Double, as the two Longs that its eight bytes make, low then high
    i  a Long          b  a Boolean, 0 or 1          x  an Excel error's number          e  Empty
    s  text, with "%" and five digits for each UTF-16 unit that is not plain
    a  an array of so many items, which follow      g  a grid of so many rows and columns
    f  a file's bytes in hexadecimal

A reply ends in a token of its own, so that one cut short by a crash is never taken for whole.
"""

import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from xlregress.data.cells import COM_ERROR_BASE
from xlregress.excel.protocol import Reply

REPLY_END = ",."
_DOUBLE = struct.Struct("<d")
_HALVES = struct.Struct("<ii")


def request_text(request: str, arguments: Sequence[object]) -> str:
    return _encoded([request, arguments])


def reply_text(reply: Reply, attachment: bytes | None = None) -> str:
    status, grid = reply
    cells = (_encoded(cell) for row in grid for cell in row)
    file = "e" if attachment is None else f"f{attachment.hex()}"
    return (
        ",".join(["a3", _encoded(status), f"g{len(grid)} {len(grid[0])}", *cells, file]) + REPLY_END
    )


def decoded(text: str) -> Any:
    """(request, arguments) or (status, grid, attachment), with tuples for arrays as from COM.

    Raises ValueError for text that is cut short or damaged, and quotes none of it.
    """
    tokens = iter(text.removesuffix(REPLY_END).split(","))
    with suppress(ValueError, StopIteration, struct.error, RecursionError):
        value = _next_value(tokens)
        if next(tokens, None) is None:
            return value
    raise ValueError("The text is cut short or damaged")


def _encoded(value: object) -> str:
    match value:
        case None:
            return "e"
        case bool():
            return f"b{value:d}"
        case int():
            return f"i{value:d}"
        case float():
            return "d{} {}".format(*_HALVES.unpack(_DOUBLE.pack(value)))
        case str():
            return "s" + re.sub(r"[^0-9A-Za-z ._]", _escaped, value)
        case Sequence():
            return ",".join([f"a{len(value)}", *map(_encoded, value)])
    raise TypeError(f"{type(value).__name__} is not a plain value")


def _escaped(character: re.Match[str]) -> str:
    units = memoryview(character[0].encode("utf-16-le", "surrogatepass")).cast("H")
    return "".join(f"%{unit:05}" for unit in units)


def _next_value(tokens: Iterator[str]) -> Any:
    token = next(tokens)
    body = token[1:]
    match token[:1]:
        case "d":
            low, high = body.split()
            return _DOUBLE.unpack(_HALVES.pack(int(low), int(high)))[0]
        case "s":
            units = re.sub(r"%(\d{5})", lambda unit: chr(int(unit[1])), body)
            return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
        case "e":
            return None
        case "i":
            return int(body)
        case "b":
            return body == "1"
        case "x":  # as the number that COM makes of it on Windows
            return COM_ERROR_BASE + int(body)
        case "a":
            return _next_values(tokens, int(body))
        case "g":
            height, width = map(int, body.split())
            if width > 0:
                return tuple([_next_values(tokens, width) for _ in range(height)])
        case "f":
            return bytes.fromhex(body)
    raise ValueError


def _next_values(tokens: Iterator[str], count: int) -> tuple[Any, ...]:
    return tuple([_next_value(tokens) for _ in range(count)])
