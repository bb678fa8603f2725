"""The project as a student downloads it."""

import shutil

from tests.support.needs import ROOT

AWKWARD = "Zoë & Al's 100%n (1)!"

_PARTS = ("xlregress", "vba", "docs", "workbooks")


def extract(folder):
    for part in _PARTS:
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for pattern in ("install-*", "pyproject.toml", "README.md", "LICENSE"):
        for file in ROOT.glob(pattern):
            shutil.copy(file, folder)
    return folder


def files_in(folder):
    return {path for path in folder.rglob("*") if not path.is_dir()}
