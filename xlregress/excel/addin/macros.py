"""The VBA that is generated: worksheet functions, their wizard text, and shared constants."""

import re
import textwrap
from collections.abc import Iterable

from xlregress.data.limits import FAR_COLUMNS, FAR_ROWS, MAX_CELLS, MOST_STRAYS
from xlregress.declare.fields import REQUIRED, Field
from xlregress.declare.function import WorksheetFunction
from xlregress.excel import udfs
from xlregress.excel.addin.environment import Environment
from xlregress.excel.dialog.controls import COLUMNS
from xlregress.excel.kept_areas import MOST_AREAS_KEPT, MOST_CELLS_KEPT
from xlregress.excel.protocol import Status

_WIZARD_LIMIT = 255
_PIECES_PER_LINE = 8
_CALLS_PER_PROCEDURE = 15

# It reads a cell's formula, which Python never sees, so it is not in the catalogue.
WHY = "XLR_WHY"
WHY_SUMMARY = "Says in words why a cell's xlregress formula shows an error."
_WHY_HELP = "The cell that shows the error."
_WHY_WRAPPER = f"""
Public Function {WHY}(cell As Variant) As Variant
    {WHY} = Explanation(cell)
End Function
"""


def functions_module(functions: Iterable[WorksheetFunction]) -> str:
    return "Option Explicit\n" + "".join(map(_wrapper, functions)) + _WHY_WRAPPER


def _wrapper(function: WorksheetFunction) -> str:
    parameters = ", ".join(
        f"{'' if field.default is REQUIRED else 'Optional '}{field.name} As Variant"
        for field in function.arguments
    )
    passed = ", ".join(f"OrBlank({field.name})" for field in function.arguments)
    return (
        f"\nPublic Function {function.name}({parameters}) As Variant\n"
        f'    {function.name} = FormulaResult("{function.name}", Array({passed}))\n'
        "End Function\n"
    )


def generated_module(functions: Iterable[WorksheetFunction], environment: Environment) -> str:
    numbers = {
        "MAX_CELLS": MAX_CELLS,
        "MOST_STRAYS": MOST_STRAYS,
        "FAR_ROWS": FAR_ROWS,
        "FAR_COLUMNS": FAR_COLUMNS,
        "MOST_AREAS_KEPT": MOST_AREAS_KEPT,
        "MOST_CELLS_KEPT": MOST_CELLS_KEPT,
        **{f"STATUS_{status.name}": status.value for status in Status},
        **{f"CONTROL_{column.upper()}": index for index, column in enumerate(COLUMNS)},
    }
    return "\n".join(
        [
            "Option Explicit\nOption Private Module\n",
            f'Public Const SERVER_MODULE As String = "{udfs.__name__}"',
            *(f"Public Const {name} As Long = {number}" for name, number in numbers.items()),
            _text_function("ServerCommand", environment.command),
            _text_function("DllFolder", str(environment.root)),
            _text_function("LogPath", str(environment.log)),
            _wizard_procedures(functions),
        ]
    )


def _wizard_procedures(functions: Iterable[WorksheetFunction]) -> str:
    """In parts, since one procedure may compile to no more than 64 KB."""
    calls = [
        _wizard_call(item.name, item.summary, map(_help, item.arguments)) for item in functions
    ]
    calls.append(_wizard_call(WHY, WHY_SUMMARY, [_WHY_HELP]))
    starts = range(0, len(calls), _CALLS_PER_PROCEDURE)
    lines = [
        "\nPublic Sub DescribeFunctions()",
        *(f"    DescribeFrom{at}" for at in starts),
        "End Sub",
    ]
    for at in starts:
        lines += [
            f"\nPrivate Sub DescribeFrom{at}()",
            *calls[at : at + _CALLS_PER_PROCEDURE],
            "End Sub",
        ]
    return "\n".join(lines) + "\n"


def _text_function(name: str, text: str) -> str:
    """A statement for every few pieces, since a line of VBA holds 1,023 characters."""
    pieces = _pieces(text)
    lines = (
        f"    text = text & {' & '.join(pieces[start : start + _PIECES_PER_LINE])}\n"
        for start in range(0, len(pieces), _PIECES_PER_LINE)
    )
    return (
        f"\nPublic Function {name}() As String\n    Dim text As String\n"
        f"{''.join(lines)}    {name} = text\nEnd Function"
    )


def _wizard_call(name: str, summary: str, helps: Iterable[str]) -> str:
    listed = ", _\n        ".join(map(_wizard_text, helps))
    return f'    DescribeFunction "{name}", {_wizard_text(summary)}, Array( _\n        {listed})'


def _help(field: Field) -> str:
    return field.help if field.default is REQUIRED else f"Optional. {field.help}"


def _wizard_text(text: str) -> str:
    return " & ".join(_pieces(textwrap.shorten(text, _WIZARD_LIMIT, placeholder="...")))


def _pieces(text: str) -> list[str]:
    """ASCII expressions that join to give the text: source code holds no other characters."""
    pieces = []
    for plain, other in re.findall(r"([ -~]{1,80})|(.)", text, re.DOTALL):
        if plain:
            pieces.append('"' + plain.replace('"', '""') + '"')
        else:
            pieces += [f"ChrW({unit})" for unit in memoryview(other.encode("utf-16-le")).cast("H")]
    return pieces
