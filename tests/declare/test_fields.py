import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress import InputError
from xlregress.declare.fields import Cases, ConfidenceLevel, Number

finite = st.floats(allow_nan=False, allow_infinity=False)
decimals = st.sampled_from(".,")


@given(finite, decimals)
def test_a_number_survives_its_text_box(number, decimal):
    field = Number("Value", "")
    assert field.value(field.text(number, decimal), decimal) == number


@given(st.lists(st.tuples(finite, finite), min_size=1).map(tuple), decimals)
def test_cases_survive_their_text_box(cases, decimal):
    field = Cases("Cases", "")
    assert field.value(field.text(cases, decimal), decimal) == cases


@pytest.mark.parametrize("given", [0.975, 97.5, "97.5%", " 0.975 "])
def test_a_level_is_a_fraction_or_a_percentage(given):
    assert ConfidenceLevel("Level", "").value(given) == 0.975


def test_a_decimal_comma_is_not_taken_for_thousands():
    with pytest.raises(InputError, match=r"Value: .* decimal point"):
        Number("Value", "").value("0,95")


def test_no_cases_are_no_text():
    assert Cases("Cases", "").text(None) == ""
