import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from xlregress.data.files import read_file
from xlregress.data.layout import read_table
from xlregress.errors import InputError


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "data.csv"

    def read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_table(read_file(path))

    return read


@given(
    cents=st.lists(st.integers(-(10**8), 10**8), min_size=2, max_size=12),
    delimiter=st.sampled_from(",;\t"),
    marks=st.sampled_from([",.", ".,"]),
    grouping=st.sampled_from(["", ","]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], [["Sales, by store"], []]]),
)
def test_every_dialect(read, cents, delimiter, marks, grouping, encoding, ending, title):
    local = str.maketrans(",.", marks)
    rows = [["Café d'Or", f"{cent / 100:{grouping}.2f}".translate(local)] for cent in cents]
    rows[len(rows) // 2][0] = "Smith; Jones, Ltd"
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending)
    writer.writerows([*title, ["Store", "Größe, €"], *rows])
    table = read(text.getvalue(), encoding)
    assert table.column("Größe, €").numbers().tolist() == [cent / 100 for cent in cents]
    assert table.column("Store").labels() == [row[0] for row in rows]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y\n1\n2\n", [1, 2]),
        ("y\n1,5\n2\n3,25\n", [1.5, 2, 3.25]),
        ("sep=;\nx;y\n1;74,030\n2;74,002\n", [74.03, 74.002]),
        ("sep=|\r\nx, m|y\r\n1,5|2,5\r\n2,5|3,5\r\n", [2.5, 3.5]),
        ("x;y;;\r1;2,5;;\r2;3,5;;\r;;;\r", [2.5, 3.5]),
        ("y,x\n5,1" + "\n" * 400 + "6,2\n", [5, 6]),
        ("x;y\n1,5;3.615\n2,5;365\n", [3615, 365]),
        ('x,y\n1,"1,234"\n2,"2,345"\n', [1234, 2345]),
        ("x, y\n1, 5,\n2, 6,\n", [5, 6]),
        ("y,x,z\n5,1,1\n6\n7,2\n", [5, 6, 7]),
        ("y;x;z\n5;1;1\n6;2\n7;2\n8;2;1\n9;2\n4;2;1\n3;2\n", [5, 6, 7, 8, 9, 4, 3]),
        ('x,y\n5" pipe,1\n"two\nlines",2\n3" pipe,3\n', [1, 2, 3]),
    ],
)
def test_ordinary_oddities(read, text, expected):
    assert read(text).column("y").numbers().tolist() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,950\n2,1,234\n", "Row 3 of data.csv has 3 values"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Row 2 of data.csv has 4 values"),
        ('x,y\n1,2\n"3,4\n', "Row 3 of data.csv has a stray quotation mark"),
        ("x;y\n1;1.234\n2;2.345\n", "B2 could mean"),
        ("x\ty\n1\t1.234\n2\t2.345\n", "B2 could mean"),
        ("\n\n", "is empty"),
        (",,\n,,\n", "is empty"),
        ("x,y\0\n1,2\n", "not text"),
        pytest.param("y\n" + "1\n" * 1_048_576, "1,048,576 rows", id="too long"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text).column("y").numbers()


def test_a_declared_delimiter_is_no_heading(read):
    assert read("sep=;\n1;5\n2;6\n3;4\n").column("A").numbers().tolist() == [1, 2, 3]


def test_numbers_survive_the_old_mac_encoding(read):
    assert read("Store,y\rCafé,1.5\rZürich,2\r", "mac_roman").column("y").numbers()[0] == 1.5


@pytest.mark.parametrize("label", ["Ω", "é", "£µ²", "円", "цена"])
def test_utf_8_is_never_taken_for_windows_text(read, label):
    assert read(f"Store,y\n{label},1\nb,2\nc,3\n").column("Store").strip.cell(1) == label


def test_the_source_names_the_file(read):
    assert read("x,y\n1,2\n").source == "data.csv A1:B2"


def test_codes_keep_their_zeros(read):
    assert read("id,y\n007,1\n010,2\n").column("id").labels() == ["007", "010"]


def test_classroom_files_agree_with_pandas(shared_data):
    paths = list(shared_data.glob("c*/*.csv"))
    assert paths
    for path in paths:
        table, frame = read_table(read_file(path)), pd.read_csv(path)
        assert ([column.name for column in table.columns], table.notes) == (list(frame), ())
        for name, values in frame.select_dtypes(["number", "bool"]).items():
            assert_array_equal(table.column(name).numbers(), values)
