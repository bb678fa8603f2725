import errno
import json
import subprocess
import sys
import tempfile

import pytest

from tests.support.addin import Shown, begin, packed, score_column, score_rows, settled
from tests.support.needs import ROOT
from xlregress import functions
from xlregress.declare.analysis import Analysis
from xlregress.declare.catalogue import worksheet_functions
from xlregress.excel.bridge import Bridge
from xlregress.excel.protocol import Status, unpack_range

VERBAL, QUANT = packed(score_column("Verbal"), left=3), packed(score_column("Quant"), left=2)


def test_a_reply_is_a_rectangle_of_plain_values(bridge):
    status, grid = bridge.answer("REG_ANOVA", [VERBAL, QUANT, None])
    assert type(status) is int
    assert len({len(row) for row in grid}) == 1
    assert {type(cell) for row in grid for cell in row} == {str, float}
    assert grid[1][1:3] == pytest.approx([387_771.2894, 1], abs=5e-5)


@pytest.mark.parametrize("cases", [(500.0, 500.0), ((500.0,), (500.0,))])
def test_array_constants_have_one_dimension_or_two(bridge, cases):
    _, grid = bridge.answer("REG_PREDICT", [VERBAL, QUANT, packed(cases, sheet=""), None])
    assert [cell for row in grid for cell in row] == pytest.approx([534.8240] * 2, abs=5e-5)


def test_flags_become_sheet_rows_and_columns():
    [area] = unpack_range(packed([[1.0, 2.0]] * 3, top=5.0, left=3.0, dates="01", hidden="101"))
    assert (area.date_columns, area.hidden_rows) == ({4}, {5, 7})


def test_bad_input_gives_the_error_and_names_the_cell(bridge):
    rows = score_column("Quant")
    rows[6] = ["4O0"]
    status, [[message]] = bridge.answer("LEVERAGE", [packed(rows, left=2), None])
    assert status == 2015
    assert "B7" in message


def test_a_fault_is_logged_and_the_user_is_told_where(bridge, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(Analysis, "run", lambda _, source, *__: {}[source[0].rows[0][1]])
    shown = Shown(begin(bridge, "regression", score_rows())[1])
    status, [[message]] = settled(bridge, bridge.answer("act", shown.use("OK")))
    assert status == 2015
    assert message.endswith("the.log")
    assert "KeyError" in caplog.text
    assert "Quant" not in caplog.text
    bridge.answer("finish", [])
    assert list(tmp_path.iterdir()) == []


def test_a_restarted_server_says_so(bridge):
    assert bridge.answer("poll", []) == [2015, [["This analysis was interrupted. Run it again."]]]


def test_a_new_analysis_removes_the_last_ones_file(bridge, tmp_path):
    shown = Shown(begin(bridge, "paired", score_rows())[1])
    assert settled(bridge, bridge.answer("act", shown.use("OK")))[0] == Status.REPORT
    assert len(list(tmp_path.glob("*/*.xlsx"))) == 1
    begin(bridge, "counting")
    assert list(tmp_path.iterdir()) == []


_FIRST_FORMULA = """
import json, sys, pathlib
from xlregress.excel.server import Bridge
bridge = Bridge(pathlib.Path("temp"), pathlib.Path("log"))
assert bridge.answer("REG_PI", json.loads(sys.argv[1]))[0] == 0
print(*sys.modules)
"""


def test_a_first_formula_loads_no_dialog_and_no_other_functions():
    command = [sys.executable, "-c", _FIRST_FORMULA, json.dumps([VERBAL, QUANT, 500.0])]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert "xlregress.functions.regression" in loaded
    unwanted = ("excel.dialog", "excel.selfcheck", "declare.catalogue", "functions.quality")
    assert not {"pandas", "scipy.stats", *(f"xlregress.{name}" for name in unwanted)} & set(loaded)


def test_every_function_is_found_by_its_name_and_no_helper_is():
    assert {name: getattr(functions, name) for name in dir(functions)} == worksheet_functions()
    assert not hasattr(functions, "FITTED")


def test_an_unknown_request_leaves_the_open_dialog_working(bridge):
    shown = Shown(begin(bridge, "paired", score_rows())[1])
    assert [bridge.answer(name, [])[0] for name in ("nothing", "NOTHING")] == [2015, 2015]
    assert settled(bridge, bridge.answer("act", shown.use("OK")))[0] == Status.REPORT


_KILLED = """
import os, sys, pathlib
from tests.support.addin import Shown, begin, settled
from xlregress.excel.bridge import Bridge
bridge = Bridge(pathlib.Path(sys.argv[1]), pathlib.Path("log"))
shown = Shown(begin(bridge, "counting")[1]).enter("Items (n)", "5")
settled(bridge, bridge.answer("act", shown.use("OK")))
os._exit(1)
"""


def test_the_next_run_removes_a_killed_servers_report_and_no_live_one(
    bridge, tmp_path, tmp_path_factory, monkeypatch
):
    monkeypatch.setenv("TMPDIR", claims := str(tmp_path_factory.mktemp("claims")))
    monkeypatch.setattr(tempfile, "tempdir", claims)
    shown = Shown(begin(bridge, "paired", score_rows())[1])
    _, [[live]] = settled(bridge, bridge.answer("act", shown.use("OK")))
    subprocess.run([sys.executable, "-c", _KILLED, tmp_path], cwd=ROOT)
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0, 0]
    Bridge(tmp_path, tmp_path / "log")
    assert [str(path) for path in tmp_path.glob("*/*")] == [live]


@pytest.mark.parametrize("step", ["tempfile.mkstemp", "zipfile.ZipFile.open"])
def test_a_full_disk_gets_a_plain_message(bridge, tmp_path, monkeypatch, step):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    shown = Shown(begin(bridge, "paired", score_rows())[1])
    monkeypatch.setattr(step, full)
    _, grid = settled(bridge, bridge.answer("act", shown.use("OK")))
    assert "disk is full" in str(grid)
    bridge.answer("finish", [])
    assert list(tmp_path.iterdir()) == []
