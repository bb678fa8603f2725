"""Excel's error values, and the one exception that bad input raises."""

from enum import StrEnum
from typing import Self


class ExcelError(StrEnum):
    """An error value as a cell shows it. `code` is its XlCVError number."""

    code: int

    def __new__(cls, text: str, code: int = 0) -> Self:
        member = str.__new__(cls, text)
        member._value_ = text
        member.code = code
        return member

    NULL = "#NULL!", 2000
    DIV0 = "#DIV/0!", 2007
    VALUE = "#VALUE!", 2015
    REF = "#REF!", 2023
    NAME = "#NAME?", 2029
    NUM = "#NUM!", 2036
    NA = "#N/A", 2042
    GETTING_DATA = "#GETTING_DATA", 2043
    SPILL = "#SPILL!", 2045
    CONNECT = "#CONNECT!", 2046
    BLOCKED = "#BLOCKED!", 2047
    UNKNOWN = "#UNKNOWN!", 2048
    FIELD = "#FIELD!", 2049
    CALC = "#CALC!", 2050


class InputError(ValueError):
    """Input that has no right answer. The message is written for the user.

    `excel_error` is what a formula shows for it, and `field` names the option at fault, if one is.
    """

    def __init__(
        self, message: str, excel_error: ExcelError = ExcelError.VALUE, field: str | None = None
    ) -> None:
        super().__init__(message)
        self.excel_error = excel_error
        self.field = field
        self.add_note(f"In a cell this shows as {excel_error}")
