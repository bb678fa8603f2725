"""Regression and business statistics for Excel, the command line and Python."""

from xlregress.errors import ExcelError, InputError
from xlregress.version import __version__

__all__ = ["ExcelError", "InputError", "__version__"]
