"""install-mac.command under bash, with the real uv, in a copy that takes this system for a Mac."""

import os
import platform
import shlex
import shutil
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support.download import AWKWARD, extract, files_in
from tests.support.needs import ROOT, needs

pytestmark = needs("bash", "curl", "pgrep")


class Student:
    def __init__(self, folder):
        self.home = folder / f"Жанна {AWKWARD}"
        self.ours = self.home / "Library" / "Application Support" / "xlregress"
        self.download = extract(self.home / "Downloads")
        for module in self.download.glob("xlregress/excel/**/*.py"):
            module.write_text(module.read_text().replace('"darwin"', repr(sys.platform)))
        self.curl = folder / "bin" / "curl"
        self.curl.parent.mkdir()
        self.serve_installer("exit 6")

    def serve_installer(self, text):
        self.curl.write_text(f"#!/bin/sh\necho {shlex.quote(text)}\n")
        self.curl.chmod(0o755)

    def go_online(self):
        """Stands in for the downloads of uv and of Python."""
        target = '"$UV_UNMANAGED_INSTALL"'
        self.serve_installer(f"mkdir -p {target}; cp {shlex.quote(find_uv_bin())} {target}")
        name = f"cpython-{platform.python_version()}-linux-{platform.machine()}-gnu"
        python = self.ours / "python" / name
        (python / "bin").mkdir(parents=True)
        shutil.copy(sys.executable, python / "bin" / "python3.11")
        (python / "lib").symlink_to(f"{sys.base_prefix}/lib")

    def double_click(self, script, typed=""):
        path = f"{self.curl.parent}:{os.environ['PATH']}"
        variables = {"HOME": str(self.home), "PATH": path, "UV_PYTHON_DOWNLOADS": "never"}
        done = subprocess.run(
            [script], input=typed + "\n", env=os.environ | variables, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    def install(self):
        return self.double_click(self.download / "install-mac.command")

    def environments(self):
        return set(self.ours.glob("xlregress-*"))


@pytest.fixture
def student(tmp_path):
    return Student(tmp_path)


def test_run_without_the_rest_of_the_download(student):
    status, output = student.double_click(shutil.copy(ROOT / "install-mac.command", student.home))
    assert (status, "rest of the download" in output) == (1, True)


def test_with_no_network(student):
    status, output = student.install()
    assert (status, "Check your internet connection" in output) == (1, True)
    assert not student.ours.exists()


@pytest.mark.skipif(
    (sys.platform, sys.version_info[:2]) != ("linux", (3, 11)), reason="needs Python 3.11 on Linux"
)
def test_install_upgrades_check_and_uninstall(student):
    before = files_in(student.home)
    student.go_online()
    status, output = student.install()
    assert status == 0, output
    first = student.environments()

    helper = student.download / "xlregress" / "excel" / "mac" / "helper.py"
    whole = helper.read_text()
    helper.write_text("raise SystemExit(1)")
    status, output = student.install()
    assert (status, "Python did not answer" in output) == (3, True), output
    assert student.environments() == first
    status, output = student.double_click(student.ours / "Check xlregress.command")
    assert status == 0, output

    helper.write_text(whole)
    status, output = student.install()
    assert status == 0, output
    assert len(student.environments()) == 1
    assert student.environments() != first

    status, output = student.double_click(student.ours / "Uninstall xlregress.command", "y")
    assert status == 0, output
    assert files_in(student.home) == before
