import pytest

from xlregress import InputError
from xlregress.data.arguments import as_range
from xlregress.data.frames import range_from_python
from xlregress.data.groups import read_groups
from xlregress.declare.inputs.samples import Samples
from xlregress.declare.source import read_source


def read(data, **fields):
    samples = Samples.read(read_source(range_from_python(data)), **fields)
    return samples, dict(zip(samples.names, map(list, samples.values), strict=True))


def test_a_blank_drops_only_its_cell():
    samples, found = read({"North": [4, None, 7, 5], "South": [9, 2, 6, None]})
    assert found == {"North": [4, 7, 5], "South": [9, 2, 6]}
    assert samples.labels.values(samples.positions[0]) == [1, 3, 4]


def test_stacked_data_are_noticed_and_said_to_be():
    samples, found = read({"Area": ["West", "East", "west ", "East"], "Sales": [8, 3, 6, 5]})
    assert found == {"West": [8, 6], "East": [3, 5]}
    assert "Sales was split into groups by Area." in samples.rows.notes


def test_numbered_groups_are_sorted():
    _, found = read({"Line": [10, 2, 10, 2], "Sales": [8, 3, 6, 5]}, group="Line")
    assert list(found.items()) == [("Line 2", [3, 5]), ("Line 10", [8, 6])]


def test_two_layouts_at_once_are_refused():
    with pytest.raises(InputError, match="not both"):
        read({"a": [4, 1, 7], "b": [9, 2, 6]}, columns=["a"], y="b")


def test_a_function_takes_groups_of_any_lengths():
    source = (*as_range([["a", "b"], [1, 5], [None, 7]]), *as_range([[4, 9, 2]]))
    names, values = read_groups(source)
    assert names == ("a", "b", "data3")
    assert list(map(list, values)) == [[1], [5, 7], [4, 9, 2]]


def test_codes_are_told_from_small_counts():
    codes = [1, 1, 2, 2, 3, 3]
    assert read({"Line": codes, "Time": [41, 38, 52, 47, 40, 44]})[0].group == "Line"
    assert read({"Mon": codes, "Tue": [2, 6, 3, 5, 2, 4]})[0].names == ("Mon", "Tue")


def test_only_the_rows_names_are_passed_over_in_silence():
    data = {"Town": ["Ayr", "Bath", "Cork"], "North": [4, 7, 5], "South": [9, 2, 6]}
    assert read(data)[0].rows.notes == ()
    [note] = read(data | {"Remark": ["late", "wet", "cold"]})[0].rows.notes
    assert "Town and Remark (text)" in note
