"""install, doctor and uninstall, in a home folder laid out as a Mac's is."""

import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.support.download import files_in
from tests.support.needs import needs
from xlregress.cli.main import cli
from xlregress.excel.addin import environment
from xlregress.excel.addin.build import build_addin, vba_sources, write_project
from xlregress.excel.addin.environment import Environment
from xlregress.excel.mac.files import shell_script
from xlregress.excel.setup import defender, install, places, running

pytestmark = needs("curl", "pgrep")

OFFICE = "Library/Group Containers/UBF8T346G9.Office"


def run(*arguments, typed=None):
    return CliRunner().invoke(cli, arguments, input=typed, catch_exceptions=False)


def failures():
    result = run("doctor")
    failed = dict(re.findall(r"FAILED +(.*?): (.*)", result.output))
    assert result.exit_code == bool(failed)
    return failed


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    mac = SimpleNamespace(platform="darwin", executable=sys.executable, prefix=sys.prefix)
    for module in (environment, places, running):
        monkeypatch.setattr(module, "sys", mac)
    monkeypatch.setattr(install, "_byte_compile", lambda: None)
    yield tmp_path
    install.stop_mac_helper()


@pytest.fixture
def addin(home):
    result = run("install")
    assert result.exit_code == 0, result.output
    return places.addin_path()


@pytest.mark.parametrize(
    ("present", "chosen"),
    [
        ("", "User Content.localized/Startup.localized/Excel"),
        ("User Content/Startup/Excel", "User Content/Startup/Excel"),
        ("User Content.localized/Startup", "User Content.localized/Startup/Excel"),
        ("User Content/Startup/Excel.localized", "User Content/Startup/Excel.localized"),
    ],
)
def test_the_startup_folder_is_the_one_that_office_made(home, present, chosen):
    (home / OFFICE / present).mkdir(parents=True)
    assert places.addin_path() == home / OFFICE / chosen / "xlregress.xlam"


def test_doctor_finds_each_fault(addin, home):
    assert failures() == {}
    current = Environment.current()
    shell_script(home).write_text("")
    assert "out of date" in failures()["Versions"]
    addin.write_bytes(build_addin(replace(current, xlwings_version="0.1.0")))
    assert "xlwings 0.1.0" in failures()["Versions"]
    addin.write_bytes(build_addin(replace(current, root=home / "other")))
    assert str(home / "other") in failures()["Versions"]
    addin.unlink()
    write_project(addin, vba_sources(current) | {"Functions": "' An older one.\n"})
    assert "is not that of xlregress" in failures()["Versions"]
    addin.write_text("Damaged")
    assert "cannot be read" in failures()["Add-in"]
    addin.rename(addin.with_name("xlregress copy.xlam"))
    assert list(failures()) == ["Add-in", "Other copies"]


def test_a_running_excel_stops_install_and_uninstall(addin, home, monkeypatch):
    monkeypatch.setattr(running, "_excel_runs_on_mac", lambda: True)
    before = files_in(home)
    for command in (["install"], ["uninstall", "--yes"]):
        assert "Excel is running" in run(*command).stderr
    assert files_in(home) == before


def test_uninstall_asks_and_takes_only_our_files(addin, home):
    scripts = home / "Library" / "Application Scripts" / "com.microsoft.Excel"
    theirs = {addin.with_name("Personal.xlsb"), scripts / "xlwings.applescript"}
    for path in theirs:
        path.touch()
    assert run("uninstall", typed="\n").exit_code == 1
    assert addin.exists()
    assert run("uninstall", typed="y\n").exit_code == 0
    assert files_in(home) == theirs
    assert "nothing to remove" in run("uninstall", "--yes").output


@pytest.mark.parametrize(("mode", "blocks"), [("1", True), ("6", True), ("2", False), ("0", False)])
def test_defenders_rule_as_intune_sets_it(monkeypatch, mode, blocks):
    settings = {"ASRRules": f"another-rule=1|{defender.RULE.upper()}={mode}"}
    monkeypatch.setattr(defender, "_setting", lambda key, name: settings.get(name, ""))
    assert defender.blocks_office_children() == blocks
