"""The worksheet functions, under their Excel names: `xlregress.functions.REG_PI(y, x, 500)`."""

from importlib import import_module
from pathlib import Path

from xlregress.declare.function import WorksheetFunction


def __getattr__(name: str) -> WorksheetFunction:
    """Searches the modules' text, so that a first formula waits for only its own imports."""
    for path in Path(__file__).parent.glob("*.py") if name.isupper() else ():
        if f"\ndef {name.lower()}(" in path.read_text("utf-8"):
            found = getattr(import_module(f"{__name__}.{path.stem}"), name.lower())
            if isinstance(found, WorksheetFunction):
                globals()[name] = found
                return found
    raise AttributeError(f"xlregress has no worksheet function {name}")


def __dir__() -> list[str]:
    return sorted(import_module("xlregress.declare.catalogue").worksheet_functions())
