"""Regression and business statistics for Excel, the command line and Python.

`regress` fits arrays. Each analysis is a call named as its command, such as `regression`,
and `functions` holds the worksheet functions. All of them load on first use.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from xlregress.errors import ExcelError, InputError
from xlregress.version import __version__

if TYPE_CHECKING:
    from xlregress.api.regress import regress

__all__ = ["ExcelError", "InputError", "__version__", "regress"]


def __getattr__(name: str) -> Any:
    if name.isidentifier() and not name.startswith("_") and find_spec(f"xlregress.{name}"):
        return import_module(f"xlregress.{name}")
    if name == "regress":
        found = import_module("xlregress.api.regress").regress
    elif not name.startswith("_") and name in _analysis_names():
        found = import_module("xlregress.declare.catalogue").find_analysis(name.replace("_", "-"))
    else:
        raise AttributeError(f"module 'xlregress' has no attribute {name!r}")
    globals()[name] = found
    return found


def __dir__() -> list[str]:
    return [*__all__, "functions", *_analysis_names()]


def _analysis_names() -> list[str]:
    commands = import_module("xlregress.declare.catalogue").analysis_names()
    return [command.replace("-", "_") for command in commands]
