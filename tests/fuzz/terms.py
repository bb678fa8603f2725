"""The syntax of terms, on tables whose headers look like terms."""

from contextlib import suppress

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.inputs import joined
from tests.fuzz.runner import fuzz
from tests.support.odd_text import ODD_TEXTS
from xlregress.data.cells import Area
from xlregress.data.layout import read_table
from xlregress.data.term_syntax import read_term
from xlregress.data.terms import Where
from xlregress.errors import InputError

NAMES = st.sampled_from([*ODD_TEXTS, "a", "b", "a2", "a/b", "1", "2", "1/a", "a^2", "ln(a)", "(a)"])
FORMS = ("ln({})", "sqrt({})", "1/{}", "({})", "{}²", "lag({}, 2)", "diff({})", "category({})")
FORMS += ("{}^2", "({})^-1", "({})^0.00001", "({})^1.0", "{}*{}", "({})*({})", "({})/({})", "{}/{}")


def table_of(names, levels):
    numbers = np.random.default_rng(0).uniform(2, 9, (6, len(names))).tolist()
    rows = [[*row, level] for row, level in zip(numbers, levels * 2, strict=True)]
    return read_table((Area([[*names, "g"], *rows]),), header=True)


def values_of(term):
    rows = np.flatnonzero(~term.missing())
    return [part.values(Where(rows)) for part in term.expanded(rows)] if rows.size else []


@given(st.lists(NAMES, min_size=3, max_size=3, unique=True), st.data())
def a_terms_name_reads_back_with_the_same_values(names, data):
    levels = [data.draw(NAMES), "East", "West"]
    table = table_of(names, levels)
    atoms = st.sampled_from([*names, "A", "B", "g", f"g={levels[0]}", f"category(g, {levels[0]})"])
    made = st.recursive(
        atoms,
        lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
        max_leaves=5,
    )
    noise = joined(*names, *"()*/^=,²1.- g", "ln(", "lag(", "category(", most=40)
    try:
        term = read_term(table, data.draw(made | noise))
        values = values_of(term)
    except InputError:
        return
    with suppress(InputError):
        assert all(map(np.array_equal, values_of(read_term(table, term.name)), values))
        return
    raise AssertionError(f"{term.name} does not read back")


if __name__ == "__main__":
    fuzz(a_terms_name_reads_back_with_the_same_values)
