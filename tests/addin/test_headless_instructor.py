"""The Instructor menu: paths come from the active workbook and from the file box."""

import pytest
from pyopenvba.apps.excel import Application, Workbook

from tests.support.keys import example_key
from tests.support.needs import ROOT

WORKBOOKS = ROOT / "workbooks"


@pytest.fixture
def key(excel, tmp_path):
    path = str(example_key("regression_key.xlsx", tmp_path))
    excel.add(Workbook, "FullName", lambda _: path)
    excel.add(Workbook, "Saved", lambda _: True)
    excel.add(
        Application, "GetOpenFilename", lambda *_: str(WORKBOOKS / "data" / "roster.csv"), "F"
    )
    return path


def browse_then_accept(seen):
    def user(shown):
        seen.append(shown)
        if shown.problem:
            return shown.use("Cancel")
        if shown["Roster"]["value"]:
            return shown.use("OK")
        return ["browse:roster", shown.use("OK")[1]]

    return user


def test_assign_starts_from_the_active_key_and_reports_in_a_new_workbook(excel, key, tmp_path):
    seen = []
    excel.outside.user = browse_then_accept(seen)
    excel.run("XlregressRun", "assign")
    assert (seen[0]["Key"]["value"], seen[-1].problem, excel.messages) == (key, "", [])
    assert len(list((tmp_path / "regression_key handouts").glob("*.xlsx"))) == 3
    assert len(excel.book.sheets_) == 1


def test_a_key_with_unsaved_changes_is_not_used(excel, key, tmp_path):
    excel.add(Workbook, "Saved", lambda _: False)
    excel.add(Workbook, "Name", lambda _: "regression_key.xlsx")
    seen = []
    excel.outside.user = browse_then_accept(seen)
    excel.run("XlregressRun", "assign")
    assert "has changes" in seen[-1].problem
    assert not (tmp_path / "regression_key handouts").exists()
