import errno
import tempfile
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from tests.report.samples import per_row_table, sample_report
from xlregress import progress
from xlregress.errors import InputError
from xlregress.report.files import write_files
from xlregress.report.report import Report


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "report.xlsx"
    Report("Old", []).save(path)
    return path


def test_a_report_replaces_a_report(saved):
    Report("New", []).save(str(saved))
    assert openpyxl.load_workbook(saved).sheetnames == ["New"]
    assert list(saved.parent.iterdir()) == [saved]


def edited(change):
    def edit(path):
        book = openpyxl.load_workbook(path)
        change(book)
        book.save(path)

    return edit


def add_part(path):
    with ZipFile(path, "a") as package:
        package.writestr("mine.txt", "mine")


@pytest.mark.parametrize(
    "edit",
    [
        edited(lambda book: book.create_sheet("Mine")),
        edited(lambda book: book.active.cell(9, 2, "my note")),
        add_part,
        lambda path: path.write_text("my data"),
    ],
)
def test_a_users_work_is_replaced_only_by_force(saved, edit):
    edit(saved)
    before = saved.read_bytes()
    with pytest.raises(InputError, match=r"--force \(in Python, force=True\)"):
        Report("New", []).save(saved)
    assert saved.read_bytes() == before
    Report("New", []).save(saved, force=True)
    assert openpyxl.load_workbook(saved).sheetnames == ["New"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("report.csv", "must end in .xlsx"),
        ("missing/report.xlsx", "there is no folder"),
        ("folder.xlsx", "a folder has that name"),
        ("x" * 300 + ".xlsx", "too long"),
    ],
)
def test_a_bad_path_is_explained(tmp_path, name, message):
    (tmp_path / "folder.xlsx").mkdir()
    with pytest.raises(InputError, match=message):
        Report("New", []).save(tmp_path / name, force=True)


@pytest.mark.parametrize(
    ("code", "message"), [(errno.EACCES, "open in Excel"), (errno.ENOSPC, "disk is full")]
)
def test_a_failed_save_leaves_the_old_file(saved, monkeypatch, code, message):
    def fail(*_):
        raise OSError(code, "")

    before = saved.read_bytes()
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(InputError, match=message):
        sample_report().save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_one_locked_file_stops_all_from_being_replaced(tmp_path, monkeypatch):
    def open_unless_locked(path, mode="r", *, real=Path.open):
        if path.name == "locked.csv" and "+" in mode:
            raise PermissionError
        return real(path, mode)

    old = {tmp_path / "first.csv": b"1", tmp_path / "locked.csv": b"2"}
    write_files(old)
    monkeypatch.setattr(Path, "open", open_unless_locked)
    with pytest.raises(InputError, match=r'locked\.csv": it is open in Excel'):
        write_files(dict.fromkeys(old, b"new"))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == old


def test_work_saved_while_the_report_is_made_is_kept(saved):
    with progress.watched_by(lambda *_: saved.write_text("mine")), pytest.raises(InputError):
        Report("New", []).save(saved)
    assert saved.read_text() == "mine"


def test_a_cancelled_save_leaves_nothing_behind(saved, monkeypatch):
    def cancel(_, fraction):
        if fraction > 0:
            assert len(list(saved.parent.glob("*.tmp"))) == 1  # the rows' folder
            raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(saved.parent))
    with progress.watched_by(cancel), pytest.raises(KeyboardInterrupt):
        Report("New", [per_row_table(20_000)]).save(saved)
    assert list(saved.parent.iterdir()) == [saved]
    assert openpyxl.load_workbook(saved).sheetnames == ["Old"]
