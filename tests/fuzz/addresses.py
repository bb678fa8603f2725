"""Ranges and cell references, against openpyxl's reading of them."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.cell import range_boundaries

from tests.fuzz.inputs import TYPED, joined
from tests.fuzz.runner import fuzz
from xlregress.data.addresses import parse_address, range_address
from xlregress.data.cells import Area
from xlregress.data.limits import MAX_COLUMNS, MAX_ROWS
from xlregress.errors import InputError
from xlregress.excel.dialog.references import Reference, reference_in

ADDRESSES = joined("A", "b", "XFD", "XFE", "ß", "ſ", *"019$::, !'", "1048576", "A1", "C9", most=7)


@given(ADDRESSES | TYPED)
def an_address_is_read_as_openpyxl_reads_it(text):
    with suppress(InputError):
        for bounds, part in zip(
            parse_address(text), text.replace(";", ",").split(","), strict=True
        ):
            left, top, right, bottom = range_boundaries(":".join(map(str.strip, part.split(":"))))
            rows = sorted([top or 1, bottom or MAX_ROWS])
            columns = sorted([left or 1, right or MAX_COLUMNS])
            assert bounds == (rows[0], columns[0], rows[1], columns[1])


@given(ADDRESSES | TYPED, st.sampled_from(".,"))
def any_text_is_a_reference_or_none(text, decimal):
    if reference := reference_in(text, decimal):
        assert bool(reference.address) != bool(reference.name)


@given(TYPED.filter(lambda name: name and not set(name) & set("[]:*?/\\\n")))
def a_written_address_reads_back(sheet):
    text = range_address((Area([[1.0]], sheet, 7, 28),))
    assert reference_in(text, ".") == Reference(sheet, "AB7", "")


if __name__ == "__main__":
    fuzz(
        an_address_is_read_as_openpyxl_reads_it,
        any_text_is_a_reference_or_none,
        a_written_address_reads_back,
    )
