"""The package as a user gets it: installed elsewhere, with no checkout in sight."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.needs import ROOT, needs

UV = [sys.executable, "-m", "uv"]

pytestmark = needs("git")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    unwanted = shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__")
    shutil.copytree(ROOT, folder, ignore=unwanted, dirs_exist_ok=True)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]):
        run("git", *step, cwd=folder)
    return folder


def built_wheel(repository, folder):
    run(*UV, "build", "--out-dir", folder, repository)
    [wheel] = folder.glob("*.whl")
    return wheel


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_demo_and_install_work_from(source, repository, tmp_path):
    environment = tmp_path / "environment"
    run(*UV, "venv", "--python", sys.executable, environment)
    run(*UV, "pip", "install", "--python", environment, source(repository, tmp_path / "dist"))
    command = environment / ("Scripts" if os.name == "nt" else "bin") / "xlregress"

    assert "318.8004" in run(command, "demo", cwd=tmp_path)
    assert "xl/charts/chart1.xml" in zipfile.ZipFile(tmp_path / "xlregress-demo.xlsx").namelist()
    run(command, "install", "--to", "add-in", cwd=tmp_path)
    assert "xl/vbaProject.bin" in zipfile.ZipFile(tmp_path / "add-in" / "xlregress.xlam").namelist()
