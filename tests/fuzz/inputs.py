"""What several fuzzers draw from."""

from hypothesis import strategies as st

from tests.support.odd_text import ODD_TEXTS


def joined(*pieces, most=6):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


TYPED = st.one_of(
    st.sampled_from(["0", "1", "2", "3", "10", "0.5", "-1", "95", "1e9", "1e308", "1e-320", "B2"]),
    joined(*'0125.,;-%e/:!$"~=\n\t ', "999999", "A1", "x", "Data", "nan", "inf", "²", "٣", "\0"),
    st.sampled_from(ODD_TEXTS),
    st.text(max_size=6),
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TYPED
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TYPED, inner, max_size=2)
)
