"""What tests need from outside Python, and where the project's own files are."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED_DATA = ROOT.parent / "shared" / "data"
SCORES = ROOT / "workbooks" / "data" / "scores.csv"
TIRES = ROOT / "workbooks" / "data" / "tires.csv"


def needs(*programs):
    """A mark that skips a test unless all these programs are on the PATH."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")
