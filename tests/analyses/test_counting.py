import pytest

from tests.support.reports import by_row
from xlregress import InputError, counting


def test_poker_hands():
    ways = by_row(counting(n=52, r=5), "Counts", "ways")
    assert (ways["combinations"], ways["permutations"]) == (2_598_960, 311_875_200)
    assert ways["factorial"] == "8.06581751709439E+67"


def test_a_few_from_very_many():
    assert by_row(counting(n=100_000, r=2), "Counts", "ways")["combinations"] == 4_999_950_000


def test_a_count_that_excel_would_round_stays_exact():
    assert by_row(counting(n=20), "Counts", "ways") == {"factorial": "2,432,902,008,176,640,000"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 3, "r": 4}, "cannot choose 4 items from 3"),
        ({"n": 3, "rule": "combinations"}, "how many"),
        ({"n": 2.5}, "whole number"),
        ({"n": 10**9}, "product of 20,000"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        counting(**options)
