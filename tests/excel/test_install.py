import subprocess
import sys
import sysconfig
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from pyopenvba.apps.excel import ExcelApplication

import xlregress.excel.setup.install  # noqa: F401  (before any test fakes the platform)
from xlregress.cli.main import cli
from xlregress.errors import InputError
from xlregress.excel.addin import environment
from xlregress.excel.addin.environment import Environment
from xlregress.excel.addin.macros import generated_module


def install(*options):
    return CliRunner().invoke(cli, ["install", *map(str, options)])


def test_install_to_a_folder_replaces_an_older_add_in(tmp_path):
    path = tmp_path / "xlregress.xlam"
    path.write_text("older")
    assert install("--to", tmp_path).exit_code == 0
    assert list(tmp_path.iterdir()) == [path]
    assert ExcelApplication.open(path).run("ServerCommand").startswith(f'"{sys.executable}" -I ')


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    result = install("--to", tmp_path / "file" / "folder")
    assert result.exit_code == 2
    assert "Cannot write to" in result.stderr


def test_where_there_is_no_excel_a_folder_is_needed(monkeypatch):
    monkeypatch.setattr(environment, "_short_path", str)
    monkeypatch.setattr(sys, "platform", "linux")
    result = install()
    assert result.exit_code == 2
    assert "--to DIR" in result.stderr


def test_a_python_without_the_dll_is_refused(tmp_path, monkeypatch):
    without = replace(Environment.current(), root=tmp_path)
    monkeypatch.setattr(Environment, "current", lambda: without)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-amd64")
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")
    assert "xlwings64-" in install().stderr
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    assert "Excel needs an x64 one" in install().stderr
    assert list(tmp_path.iterdir()) == []


@given(st.text(st.characters(codec="utf-8"), min_size=1, max_size=300))
def test_any_path_reaches_vba_intact(name):
    code = generated_module([], replace(Environment.current(), root=Path(name)))
    assert code.isascii()
    assert max(map(len, code.splitlines())) <= 1023
    vba = ExcelApplication()
    vba.add_module(code, name="Generated")
    wide = vba.run("DllFolder").encode("utf-16-le", "surrogatepass")
    assert wide == str(Path(name)).encode("utf-16-le")


def test_the_command_is_ascii_and_has_one_macro_for_the_dll():
    log = Path("C:/Users/Жанна $(x)/xlregress.log")
    command = replace(Environment.current(), python="python.exe", log=log).command
    assert command.isascii()
    assert command.count("$(") == 1


def test_a_command_too_long_for_the_dll_is_refused():
    with pytest.raises(InputError, match="too long"):
        _ = replace(Environment.current(), python="p" * 1900).command


def test_a_path_outside_the_code_page_with_no_short_form_is_refused(monkeypatch):
    monkeypatch.setattr(environment, "_ANSI", "cp1252")
    monkeypatch.setattr(sys, "executable", "/Zoë/python.exe")
    assert Environment.current().python == "/Zoë/python.exe"
    monkeypatch.setattr(sys, "executable", "/Жанна/python.exe")
    with pytest.raises(InputError, match="ProgramData"):
        Environment.current()


def test_the_server_module_starts_without_heavy_imports():
    code = "import sys, xlregress.excel.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "scipy.stats", "xlsxwriter", "pyopenvba", "xlwings"} & set(loaded)
