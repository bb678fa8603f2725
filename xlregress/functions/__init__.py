"""The worksheet functions, under their Excel names: `xlregress.functions.REG_PI(y, x, 500)`."""

from xlregress.declare.catalogue import worksheet_functions
from xlregress.declare.function import WorksheetFunction


def __getattr__(name: str) -> WorksheetFunction:
    if name.isupper() and name in worksheet_functions():
        return worksheet_functions()[name]
    raise AttributeError(f"xlregress has no worksheet function {name}")


def __dir__() -> list[str]:
    return sorted(worksheet_functions())
