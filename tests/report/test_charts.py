import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress.report.charts import histogram_counts, round_edges


def test_edges_are_round_and_the_last_is_above_the_largest_value():
    assert round_edges(np.linspace(3, 50, 20)).tolist() == [0, 10, 20, 30, 40, 50, 60]
    assert round_edges(np.linspace(0.1, 0.65, 20)).tolist() == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]


@pytest.mark.parametrize("on_limit", [0.3, 0.7 - 0.4, 0.1 + 0.2, 1000.3 - 1000])
def test_a_value_on_a_limit_counts_in_the_class_above(on_limit):
    assert histogram_counts([on_limit, 0.2999], [0.2, 0.3, 0.4]).tolist() == [1, 1]


@given(
    st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=60),
    st.sampled_from([1e-12, 1, 1e12]),
    st.sampled_from([0, 1.7e9]),
)
def test_classes_hold_every_value_and_none_is_wasted(values, scale, shift):
    data = np.array(values) * scale + shift
    counts = histogram_counts(data, round_edges(data))
    assert counts.sum() == data.size
    assert counts[0] > 0
    assert counts[-1] > 0
    assert counts.size <= 14


def test_a_cent_short_of_a_limit_stays_below_it_in_wide_classes():
    assert histogram_counts([999_999_999.99, 1e9, -0.01], [0, 1e9, 2e9]).tolist() == [1, 1]
