"""install-windows.cmd under Wine's cmd, with the real uv. It and Python are put in place first."""

import shutil
import time

import pytest

from tests.support.download import AWKWARD, extract, files_in
from tests.support.needs import ROOT, needs
from tests.support.wine import PROGRAMS, place_python, place_uv, running_wine, windows_path

pytestmark = [needs(*PROGRAMS, "ld"), pytest.mark.xdist_group("wine")]


class Student:
    def __init__(self, wine, home):
        self.wine, self.home = wine, home
        self.ours = home / "Local" / "xlregress"
        self.addin = home / "Roaming" / "Microsoft" / "Excel" / "XLSTART" / "xlregress.xlam"

    def double_click(self, script, typed="", **variables):
        folders = {"APPDATA": "Roaming", "LOCALAPPDATA": "Local", "SCRIPT": script}
        variables |= {name: windows_path(self.home / path) for name, path in folders.items()}
        variables["UV_PYTHON_DOWNLOADS"] = "never"
        return self.wine.run_with(variables, 'cmd /c ""%SCRIPT%""', typed + "\r\n")


@pytest.fixture(scope="module")
def wine():
    with running_wine() as wine:
        yield wine


@pytest.fixture
def student(wine, tmp_path):
    # Unlike the real one, Wine's cmd expands a "%" that it finds in the value of %~dp0.
    return Student(wine, tmp_path / AWKWARD.replace("%", ""))


def test_run_from_inside_the_zip(student):
    student.home.mkdir()
    status, output = student.double_click(shutil.copy(ROOT / "install-windows.cmd", student.home))
    assert (status, "Extract All" in output) == (1, True), output
    assert not student.ours.exists()


def test_when_uv_or_python_cannot_be_fetched(student):
    """Wine's PowerShell does nothing, and uv is told not to download Python."""
    script = extract(student.home / "Downloads") / "install-windows.cmd"
    for _ in ("no uv", "no Python"):
        status, output = student.double_click(script)
        assert status != 0
        assert "Check your internet connection" in output
        shutil.rmtree(student.ours, ignore_errors=True)
        place_uv(student.ours / "uv")


def test_install_failed_upgrade_check_and_uninstall(student):
    script = extract(student.home / "Downloads") / "install-windows.cmd"
    student.addin.parent.mkdir(parents=True)
    student.addin.with_name("PERSONAL.XLSB").touch()
    before = files_in(student.home)
    place_uv(student.ours / "uv")
    place_python(student.ours / "python" / "cpython-3.11.16-windows-x86_64-none")
    status, output = student.double_click(script)
    assert status == 0, output

    environments, addin = list(student.ours.glob("xlregress-*")), student.addin.read_bytes()
    status, output = student.double_click(script, UV_OFFLINE="1")
    assert (status, "Check your internet connection" in output) == (3, True), output
    assert list(student.ours.glob("xlregress-*")) == environments
    assert student.addin.read_bytes() == addin
    _, output = student.double_click(student.ours / "Check xlregress.cmd")
    assert "Nothing failed" in output, output

    _, output = student.double_click(student.ours / "Uninstall xlregress.cmd", "y")
    assert "xlregress is uninstalled" in output, output
    deadline = time.monotonic() + 120
    while student.ours.exists() and time.monotonic() < deadline:
        time.sleep(0.2)
    assert files_in(student.home) == before
