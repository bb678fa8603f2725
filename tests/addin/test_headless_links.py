"""Links to another user's copy of the add-in. The model raises no events, so the tests do."""

import pytest
from pyopenvba.apps.excel import Workbook
from pyopenvba.interpreter._values import EMPTY, VBAArray, error

THEIRS = [
    r"C:\Users\Pat\AppData\Roaming\Microsoft\Excel\XLSTART\XLRegress.xlam",
    "/Users/pat/Library/Group Containers/Startup.localized/Excel/xlregress.xlam",
]
OTHERS = [r"C:\my-xlregress.xlam", r"C:\xlregress.xlam\data.xlsx", "/Users/pat/xlregress.xlam.xlsx"]


class Links:
    def __init__(self, excel):
        self.excel, self.protected, self.ready = excel, False, True
        self.here = excel.evaluate("ThisWorkbook.FullName")
        self.paths = [*THEIRS, *OTHERS, self.here.upper()]
        self.relinked = [self.here, self.here, *self.paths[2:]]
        excel.add(Workbook, "LinkSources", self.sources, "Type")
        excel.add(Workbook, "ChangeLink", self.change, "Name", "NewName", "Type")

    def sources(self, book, _):
        if not self.ready:
            raise error(1004)
        links = VBAArray([(1, len(self.paths))], items=list(self.paths))
        return links if book is self.excel.book else EMPTY

    def change(self, book, old, new, _):
        if self.protected:
            raise error(1004)
        self.paths[self.paths.index(old)] = new
        book.vba_set("Saved", False)

    def event(self, name):
        self.excel.run(f"ThisWorkbook.host_Workbook{name}", self.excel.book)


@pytest.fixture
def links(excel):
    return Links(excel)


@pytest.mark.parametrize("saved", [True, False])
def test_opening_changes_only_our_links_and_leaves_saved_as_it_was(excel, links, saved):
    excel.do(f"ActiveWorkbook.Saved = {saved}")
    links.event("Open")
    assert links.paths == links.relinked
    assert excel.evaluate("ActiveWorkbook.Saved") == saved


def test_a_workbook_open_before_the_add_in(excel, links):
    excel.run("ThisWorkbook.Workbook_Open")
    assert links.paths == links.relinked


def test_a_workbook_leaving_protected_view(links):
    links.ready = False
    links.event("Open")
    links.ready = True
    links.event("Activate")
    assert links.paths == links.relinked


def test_a_protected_sheet_raises_nothing(excel, links):
    links.protected = True
    links.event("Open")
    assert (links.paths[:2], excel.messages) == (THEIRS, [])
    assert excel.evaluate("Application.DisplayAlerts")
