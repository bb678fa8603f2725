import pytest

from xlregress.functions import PICK_COLUMNS
from xlregress.grading.model import AnswerType, Question, Student
from xlregress.grading.results.graded import TOTAL, Entry, Result


@pytest.mark.parametrize(
    ("marks", "is_final"), [({"1": 3}, True), ({"1": 20}, False), ({"1": 4, TOTAL: 4}, True)]
)
def test_a_mark_beyond_the_points_waits_for_a_typed_total(marks, is_final):
    result = Result(
        students=(Student("1", "A"),),
        questions=(Question("1", "Why?", "Key!C4", AnswerType.PROSE, 3),),
        entries={question: Entry(mark=mark) for question, mark in marks.items()},
    )
    assert result.is_final is is_final


def test_a_student_may_name_columns_loosely():
    table = [["R and D", "SingleParent", "Urban"], [1, 2, 3]]
    picked = PICK_COLUMNS(table, "single parent and urban, and R and D")
    assert picked == [["SingleParent", "Urban", "R and D"], [2, 3, 1]]
