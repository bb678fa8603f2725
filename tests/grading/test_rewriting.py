import pytest

from xlregress.grading.marking.mistakes import SLIPS
from xlregress.grading.marking.rewriting import Rewrite

swap = Rewrite(SLIPS[0].of_call)


@pytest.mark.parametrize(
    ("formula", "swapped"),
    [
        ("=REG_PI(C:C,(A:A,B:B),{1,2;3,4},,0)", "=REG_PI((A:A,B:B),C:C,{1,2;3,4},,0)"),
        ("=1+SLOPE(LN('é, b'!A1:A9), T[x, y])", "=1+SLOPE(T[x, y],LN('é, b'!A1:A9))"),
        ('=IF(A1, "SLOPE(a,b)", PI())', '=IF(A1, "SLOPE(a,b)", PI())'),
        ("=SLOPE(a,b)+MY_SLOPE(a,b)", "=SLOPE(b,a)+MY_SLOPE(a,b)"),
        ("=LINEST(A1:A9)", "=LINEST(A1:A9)"),
        ("SLOPE(a,b)", "SLOPE(b,a)"),
        ('=SLOPE(a,"b', '=SLOPE(a,"b'),
    ],
)
def test_only_the_call_changes(formula, swapped):
    assert swap(formula) == swapped
