"""The Mac's text, and the cells that VBA can send to any function or analysis."""

import math
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.inputs import TYPED, joined
from tests.fuzz.runner import fuzz
from xlregress.data.cells import COM_ERROR_BASE
from xlregress.declare.catalogue import analyses, worksheet_functions
from xlregress.excel.bridge import Bridge
from xlregress.excel.mac import wire

CELLS = st.one_of(
    st.integers(-3, 30).map(float),
    st.floats(allow_nan=False, allow_infinity=False),
    st.none() | st.booleans() | TYPED | st.integers(2000, 2060).map(COM_ERROR_BASE.__add__),
)
VALUES = st.recursive(CELLS, lambda inner: st.lists(inner, max_size=3).map(tuple))
ON_DATA = [analysis.name for analysis in analyses() if analysis.input_kind]


@st.composite
def areas(draw):
    height, width = draw(st.integers(1, 5)), draw(st.integers(1, 3))
    rows = draw(st.tuples(*[st.tuples(*[CELLS] * width)] * height))
    dates, hidden = (draw(st.text("01", min_size=size, max_size=size)) for size in (width, height))
    top, left = draw(st.sampled_from([1, 2, 1048570])), draw(st.sampled_from([1, 4, 16380]))
    return (rows, "Data", top, left, dates, hidden, draw(st.booleans()))


RANGES = st.lists(areas(), min_size=1, max_size=2).map(tuple)


@contextmanager
def strict_bridge():
    """It raises the faults that the real one would log."""

    def raise_it(*_):
        raise

    with tempfile.TemporaryDirectory() as folder, patch("logging.Logger.error", raise_it):
        bridge = Bridge(Path(folder, "temp"), Path(folder, "log"))
        try:
            yield bridge
        finally:
            bridge.answer("finish", [])


def plain(reply):
    """The reply, if both transports can carry it."""
    _, grid = reply
    assert len({len(row) for row in grid}) == 1
    assert grid[0]
    assert all(isinstance(cell, str) or math.isfinite(cell) for row in grid for cell in row)
    return reply


@given(st.text(st.characters()), VALUES)
def a_request_arrives_as_it_was_sent(name, value):
    assert repr(wire.decoded(wire.request_text(name, [value]))) == repr((name, (value,)))


@given(joined(*"adsgeibxf,,, 012-%.", "%55357", "99999999999", "a1," * 2000, most=12))
def damaged_text_is_refused(text):
    with suppress(ValueError):
        wire.decoded(text)


@given(st.sampled_from(list(worksheet_functions().values())), st.data())
def a_function_answers_any_cells(function, data):
    arguments = [data.draw(CELLS | RANGES) for _ in function.arguments]
    with strict_bridge() as bridge:
        plain(bridge.answer(function.name, arguments))


@given(st.sampled_from(ON_DATA), RANGES)
def an_analysis_answers_any_selection(name, source):
    with strict_bridge() as bridge:
        plain(bridge.answer("begin", [name, "."]))
        plain(bridge.answer("take_source", [source]))


if __name__ == "__main__":
    fuzz(
        a_request_arrives_as_it_was_sent,
        damaged_text_is_refused,
        a_function_answers_any_cells,
        an_analysis_answers_any_selection,
    )
