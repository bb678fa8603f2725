import math

import pytest

from xlregress.report.wording import level_text, listed, number, p_text, printable


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (1.030549, 4, "1.031"),
        (2.5, 4, "2.5"),
        (2.50004, 4, "2.500"),
        (8.625, 3, "8.63"),
        (-8.625, 3, "−8.63"),
        (1.005, 3, "1.01"),
        (1234567.5, 4, "1,234,568"),
        (100, 4, "100"),
        (0.00012346, 4, "0.0001235"),
        (3.2e-7, 4, "3.200E-07"),
        (9.9999e20, 3, "1.00E+21"),
        (-0.0, 4, "0"),
        (math.nan, 4, "undefined"),
    ],
)
def test_number(value, digits, text):
    assert number(value, digits) == text


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.06583, "p = .0658"),
        (6.934e-6, "p = 6.93E-06"),
        (1.0, "p = 1.0000"),
        (0.0, "p < 1E-300"),
        (math.nan, "p is undefined"),
    ],
)
def test_p_text(p, text):
    assert p_text(p) == text


def test_level_text():
    assert [level_text(level) for level in (0.95, 0.975, 0.57)] == ["95%", "97.5%", "57%"]


def test_listed():
    assert [listed("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert listed("ABCDEFGHIJ") == "A, B, C, D, E and 5 more"


def test_printable_keeps_ordinary_text_and_drops_controls():
    assert printable("größe\u00a0价格") == "größe\u00a0价格"
    assert printable("a\r\nb\x1b\x9b\u202e\ud800c") == "a b c"
