"""`xlregress install` on Windows Python, and its add-in's server through xlwings' DLL and COM."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication

from tests.support.addin import Shown, packed, report_cells, score_column, score_rows
from tests.support.needs import ROOT, needs
from tests.support.relay import Relay
from tests.support.wine import PROGRAMS, Wine, local_path, running_wine, windows_path
from xlregress.excel.protocol import Status
from xlregress.excel.setup.defender import RULE

pytestmark = [needs(*PROGRAMS), pytest.mark.xdist_group("wine")]

VERBAL, QUANT = packed(score_column("Verbal"), left=3), packed(score_column("Quant"), left=2)


@dataclass
class User:
    wine: Wine
    home: Path
    python: Path

    @property
    def addin(self):
        return self.home / "Roaming" / "Microsoft" / "Excel" / "XLSTART" / "xlregress.xlam"

    def xlregress(self, *arguments, before="pass"):
        folders = {"APPDATA": "Roaming", "LOCALAPPDATA": "Local", "PROGRAMDATA": "Shared"}
        folders = {name: windows_path(self.home / folder) for name, folder in folders.items()}
        code = f"import os; os.environ.update({folders!a}); {before}; "
        code += "from xlregress.cli.main import main; main()"
        return self.wine.run(self.python, "-I", "-c", code, *arguments)

    @contextmanager
    def excel(self, edit=lambda command: command):
        """Yields `ask`. All that it knows of the server, it reads out of the installed add-in."""
        vba = ExcelApplication.open(self.addin)
        with ExcelFile(self.addin) as addin:
            [dll] = re.findall(r'Lib "(xlwings64.*?)"', addin.get_module("Transport"))
        client = windows_path(ROOT / "tests" / "support" / "com_client.py")
        with self.wine.start(self.python, "-I", client) as process:
            relay = Relay(process)
            command, module = edit(vba.run("ServerCommand")), vba.evaluate("SERVER_MODULE")
            relay.send([f"{vba.run('DllFolder')}\\{dll}", command, module])

            def ask(request, *arguments):
                relay.send([request, arguments])
                return relay.receive()

            yield ask

    @property
    def log(self):
        return local_path(ExcelApplication.open(self.addin).run("LogPath"))


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """One whose name has a space and an apostrophe, and is outside the ANSI code page."""
    home = tmp_path_factory.mktemp("users") / "Жанна O'Neill"
    with running_wine() as wine:
        user = User(wine, home, wine.environment_with_checkout(home / "python"))
        status, output = user.xlregress("install")
        assert status == 0, output
        user.log.write_text("An old fault.\n" * 100_000)
        yield user


@pytest.fixture(scope="module")
def ask(user):
    with user.excel() as ask:
        yield ask


def test_reg_pi(ask):
    reply = ask("REG_PI", VERBAL, QUANT, 500.0, None, None)
    assert reply == [Status.DONE, [pytest.approx([318.8004, 750.8477], abs=5e-5)]]


def test_corr_ttest(ask):
    assert ask("CORR_TTEST", 0.7, 15.0, "t", None) == [
        Status.DONE,
        [[pytest.approx(3.534, abs=5e-4)]],
    ]
    table = dict(ask("CORR_TTEST", VERBAL, QUANT, None, None)[1])
    assert (table["r"], table["p"]) == pytest.approx((0.826944, 6.92538e-06), rel=1e-6)


def test_leverage_with_a_blank_row(ask):
    _, column = ask("LEVERAGE", packed([*score_column("Quant"), [None]]), None)
    assert column[20:] == [[pytest.approx(0.2101, abs=5e-5)], [""]]


def test_an_error_cell_is_passed_on(ask):
    rows = score_column("Quant")
    rows[4] = [-2146828288 + 2045]
    status, [[message]] = ask("REG_PI", VERBAL, packed(rows, left=2), 500.0, None, None)
    assert status == 2045
    assert "B5" in message


def test_a_report(ask, user):
    assert ask("begin", "regression", ".")[0] == Status.SELECTION
    shown = Shown(ask("take_source", packed(score_rows()))[1])
    reply = ask("act", *shown.enter("Predict at", "500").use("OK"))
    while reply[0] == Status.WORKING:
        reply = ask("poll")
    assert reply[0] == Status.REPORT, reply
    path = local_path(reply[1][0][0])
    assert path.is_relative_to(user.home)
    cells = report_cells(path)
    assert pytest.approx(1.030463, abs=5e-7) in cells
    assert pytest.approx(750.8477, abs=5e-5) in cells
    ask("finish")
    assert not path.parent.exists()


def test_a_failed_start_is_reported_and_logged(user):
    with user.excel(lambda command: command.replace("excel.server", "excel.absent")) as ask:
        assert ask("finish").startswith("Python process exited")
    assert "No module named 'xlregress.excel.absent'" in user.log.read_text()


def test_a_long_log_is_started_afresh(ask, user):
    ask("finish")
    assert "An old fault" not in user.log.read_text()


def test_the_server_loads_nothing_unwanted_and_will_not_kill_excel(user):
    code = (
        "import atexit, subprocess, sys; from xlregress.excel.server import _import_xlwings; "
        "_import_xlwings(); print([m for m in sys.modules if m in ('pandas', 'xlwings.pro')]); "
        "subprocess.run = lambda *a, **k: print('ran', a); atexit._run_exitfuncs()"
    )
    assert user.wine.run(user.python, "-I", "-c", code) == (0, "[]\r\n")


def test_an_add_in_that_excel_holds_open_is_left_whole(user):
    before = user.addin.read_bytes()
    status, output = user.xlregress("install", before=f"held = open({windows_path(user.addin)!a})")
    assert status == 2
    assert "If Excel is running" in output
    assert list(user.addin.parent.iterdir()) == [user.addin]
    assert user.addin.read_bytes() == before


def test_doctor_passes_and_warns_of_defenders_rule(user):
    key = r"HKLM\SOFTWARE\Policies\Microsoft\Windows Defender"
    rules = rf"{key}\Windows Defender Exploit Guard\ASR\Rules"
    user.wine.run("reg", "add", rules, "/v", RULE, "/d", "1", "/f")
    try:
        status, output = user.xlregress("doctor")
    finally:
        user.wine.run("reg", "delete", key, "/f")
    assert status == 0, output
    assert "ok       Round trip" in output
    assert "WARNING  Defender" in output


def test_doctor_names_a_missing_dll_and_a_stray_copy(user):
    [dll] = user.python.parents[1].glob("xlwings64-*.dll")
    stray = user.addin.with_name("xlregress (1).xlam")
    dll.rename(stray)
    try:
        status, output = user.xlregress("doctor")
    finally:
        stray.rename(dll)
    assert status == 1
    assert re.findall(r"FAILED +(.*?):", output) == ["DLL", "Other copies", "Round trip"]
    assert "Defender" not in output


def test_with_no_short_path_the_environment_goes_in_program_data_and_is_uninstalled(user):
    """On a folder that is empty, since the script's own test fills one."""
    other = replace(user, home=user.home.with_name("Ли"))
    neighbour = other.home / "Shared" / "xlregress-00000000-00000000"
    neighbour.mkdir(parents=True)
    make = (
        "from xlregress.excel.addin import environment; environment._short_path = str; "
        "from xlregress.excel.setup import bootstrap; made = bootstrap._new_folder(); "
        "bootstrap.write_launchers(made); print(made.parent.name)"
    )
    status, output = other.xlregress("--version", before=make)
    assert (status, output.split()[0]) == (0, "Shared"), output
    launcher = other.home / "Local" / "xlregress" / "Check xlregress.cmd"
    assert '"%ProgramData%\\xlregress-' in launcher.read_text()
    assert other.xlregress("uninstall", "--yes")[0] == 0
    assert list(other.home.glob("*/*")) == [neighbour]
