"""Two things that pyOpenVBA's model lacks, without which it cannot run the add-in at all."""

from functools import wraps

from pyopenvba.apps.excel import ExcelApplication, Workbook
from pyopenvba.interpreter._objects import MemberSpec

_add_module = ExcelApplication.add_module


@wraps(_add_module)
def _add_without_events(self, source, **options):
    """The model cannot parse the word, so tests call the event handlers themselves."""
    return _add_module(self, source.replace(" WithEvents ", " "), **options)


def _set_1904(book, value):
    book.in_1904 = value


ExcelApplication.add_module = _add_without_events
Workbook._vba_members["date1904"] = MemberSpec(
    "Date1904", "property", lambda book: getattr(book, "in_1904", False), _set_1904
)
