import numpy as np
import pytest

from xlregress.data.cells import Area
from xlregress.data.layout import read_table

SCORES = np.random.default_rng(3).integers(40, 100, (12, 3)).astype(float)
SUMS, MEANS = SCORES.sum(axis=1), SCORES.mean(axis=1)
TESTS = dict(zip(("T1", "T2", "T3"), SCORES.T, strict=True))


def read(columns):
    rows = np.column_stack(list(columns.values())).tolist()
    return read_table((Area([list(columns), *rows]),))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({**TESTS, "TOTAL": SUMS}, ["TOTAL"]),
        ({"Total points": SUMS, **TESTS}, ["Total points"]),
        ({"Year": np.arange(2001, 2013), "Total": SUMS, **TESTS}, ["Total"]),
        ({"Age": SUMS[::-1], **TESTS, "Sum": SUMS, "Avg.": MEANS.round(1)}, ["Sum", "Avg."]),
        ({**TESTS, "Mean": MEANS, "Range": np.ptp(SCORES, axis=1)}, ["Mean", "Range"]),
        ({**TESTS, "Total": SUMS + 10 * np.eye(12)[4]}, ["Total"]),
        ({**TESTS, "Average": SCORES @ [0.3, 0.3, 0.4]}, ["Average"]),
        (dict(zip(("Poor", "Good", "Average"), SCORES.T, strict=True)), []),
        (dict(zip(("Shell", "BP", "Total"), SCORES.T, strict=True)), []),
        ({**TESTS, "Total assets": SUMS[::-1]}, []),
    ],
)
def test_the_figures_show_which_columns_are_summaries(columns, expected):
    table = read(columns)
    assert [column.name for column in table.columns if column.is_summary] == expected
    assert bool(table.edge_notes(TESTS)) == bool(expected)
    assert not table.edge_notes(columns)


def test_a_sum_under_another_name_is_pointed_out():
    table = read({**TESTS, "Year end": SUMS})
    assert not table.column("Year end").is_summary
    assert "Year end is the sum of T1, T2, T3" in table.edge_notes([*TESTS, "Year end"])[0]
    assert not table.edge_notes(["T1", "Year end"])
