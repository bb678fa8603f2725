import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress.report.blocks import Mark, Series
from xlregress.report.sheet.axes import count_axis, date_axis, value_axis
from xlregress.report.sheet.thinning import MOST_POINTS, MOST_UNUSUAL, points_to_draw
from xlregress.report.styles import DAY_ZERO


def test_an_axis_fits_the_data_without_reaching_for_zero():
    axis = value_axis(1995, 2018)
    assert axis == {"min": 1990, "max": 2020, "major_unit": 5, "num_format": "0"}
    assert value_axis(0, 32)["min"] == 0


@pytest.mark.parametrize("scale", [value_axis, date_axis])
@given(
    low=st.floats(-1e12, 1e12) | st.floats(30_000, 50_000),
    spread=st.floats(0, 1e4),
    length=st.integers(200, 900),
)
def test_an_axis_holds_its_data_in_a_few_steps(scale, low, spread, length):
    axis = scale(low, low + spread, length)
    assert axis["min"] <= low <= low + spread <= axis["max"]
    assert 0 < (axis["max"] - axis["min"]) / axis["major_unit"] <= 14


def test_years_are_evenly_labelled():
    start = (datetime.datetime(2020, 1, 1) - DAY_ZERO).days
    axis = date_axis(start, start + 5000, 330)
    ticks = np.arange(axis["min"], axis["max"], axis["major_unit"]).tolist()
    years = [(DAY_ZERO + datetime.timedelta(tick)).year for tick in ticks]
    assert years == list(range(2020, 2034, 2))


@pytest.mark.parametrize("most", [0, 1, 2, 7, 1234])
def test_counts_go_up_in_whole_steps(most):
    axis = count_axis(most)
    assert axis["max"] >= most
    assert axis["major_unit"] == int(axis["major_unit"]) > 0


@pytest.mark.parametrize("mark", [Mark.POINTS, Mark.JOINED_POINTS])
def test_thinning_keeps_extremes_strays_labels_and_order(mark):
    x = np.arange(50_000.0)
    y = np.random.default_rng(0).normal(size=x.size)
    y[[123, 30_001, 40_003, 7]] = 40, 20, -30, np.nan
    labels = ["named" * (at == 555) for at in range(x.size)]
    kept = points_to_draw(Series(mark, x, y, labels=labels))
    assert 0.9 * MOST_POINTS < kept.size < 1.01 * MOST_POINTS
    assert {0, 123, 555, 30_001, 40_003, 49_999} <= set(kept)
    assert 7 not in kept
    assert (np.diff(kept) > 0).all()


def test_a_thinned_line_keeps_every_peak_and_trough():
    y = np.sin(np.arange(100_000) * np.pi / 200)
    kept = points_to_draw(Series(Mark.JOINED_POINTS, np.arange(y.size), y))
    assert set(range(100, y.size, 200)) <= set(kept)


def test_unusual_points_are_all_drawn_up_to_their_limit():
    x, y = np.random.default_rng(0).normal(size=(2, MOST_UNUSUAL))
    assert points_to_draw(Series(Mark.UNUSUAL_POINTS, x, y)).size == x.size
