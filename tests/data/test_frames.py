import subprocess
import sys
from math import nan

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from xlregress.data.frames import range_from_python
from xlregress.data.layout import read_table
from xlregress.errors import InputError


def labels(data):
    return {column.name: column.labels() for column in read_table(range_from_python(data)).columns}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (pd.DataFrame([[5, 6]]), {"0": ["5"], "1": ["6"]}),
        (pd.DataFrame({"y": [5]}, index=["Al"]), {"Row": ["Al"], "y": ["5"]}),
        (pd.DataFrame({"y": [5, 6]}).iloc[[1]], {"y": ["6"]}),
        (pd.Series([5], pd.Index([2020], name="Year"), name="y"), {"Year": ["2020"], "y": ["5"]}),
        (pd.Series([5, 6]), {"A": ["5", "6"]}),
        ({"a": np.array([1, 2]), "b": range(1)}, {"a": ["1", "2"], "b": ["0", ""]}),
        ([["a", "b"], [1, np.float64(2.5)], [3]], {"a": ["1", "3"], "b": ["2.5", ""]}),
        (np.array([[1.0, 2.0]]), {"A": ["1"], "B": ["2"]}),
        ({"d": np.array(["2024-01-31"], "datetime64[ns]")}, {"d": ["2024-01-31"]}),
    ],
)
def test_shapes(data, expected):
    assert labels(data) == expected


def test_every_kind_of_missing_is_blank():
    frame = pd.DataFrame(
        {
            "key": [1, 1],
            "float": [1, nan],
            "int": pd.array([1, pd.NA], "Int64"),
            "date": pd.to_datetime(["1900-01-01", None]),
        }
    )
    for column in read_table(range_from_python(frame)).columns[1:]:
        assert_array_equal(column.numbers(), [1, nan])


def test_messages_count_rows_from_the_first_of_the_data():
    table = read_table(range_from_python({"y": [1, "2..", 3]}))
    assert table.source == ""
    with pytest.raises(InputError, match="row 2 of y"):
        table.column("y").numbers()


def test_pandas_is_not_imported():
    code = (
        "import sys, xlregress.data.files, xlregress.data.arguments; print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
