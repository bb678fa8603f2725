"""Keys, handouts and gradebooks of format 1, which must give the same data and marks for ever.

Never write the files in stored/ again. Their answers are NumPy's, on each handout's own data; the
team swapped X and Y. In `sample`, B12 used the single workbook, and saved it in LibreOffice. Each
gradebook has two marks from an earlier run and one typed since.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.handouts import data_of
from tests.support.simulated_class import hand_out, listed, totals
from xlregress.grading.grade import grade_report

STORED = Path(__file__).with_name("stored")
ROSTER = STORED / "roster.csv"


@pytest.fixture(params=["perturb", "sample"])
def course(request, tmp_path):
    return shutil.copytree(STORED / request.param, tmp_path / "course")


def test_the_marks_are_the_same(course):
    report = grade_report(course / "key.xlsx", course / "in", ROSTER, course / "out")
    assert totals(report) == {"007": 6, "B12": 4, "31": 4.5, "32": 4.5}
    assert not listed(report)
    assert "Clear." in (course / "out/feedback/007_Ana_Ruiz.html").read_text("utf-8")


def test_the_key_hands_out_the_same_data(course):
    handouts = hand_out(course / "key.xlsx", ROSTER, course / "again")
    for path in (handouts["007"], handouts["31"]):
        assert data_of(path.read_bytes()) == data_of((course / "in" / path.name).read_bytes())
