"""Labels and totals never count as data, and no real row is lost."""

import itertools

import numpy as np
import pytest

from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.data.counts.margins import Totals
from xlregress.data.layout import read_table
from xlregress.declare.inputs.counts import CountTable
from xlregress.declare.inputs.frequencies import Frequencies


def table_of(text):
    def cell(part):
        return float(part) if part.replace(".", "").isdigit() else part or None

    return read_table((Area([[cell(part) for part in row.split(",")] for row in text.split("/")]),))


ROW_LABELS = [None, ["North", "South", "East"], [1, 2, 3], [2019, 2020, 2021], [0, 1, "2 or more"]]
COLUMN_LABELS = [["A", "B", "C"], [1, 2, 3], [2021, 2022, 2023]]


@pytest.mark.parametrize(
    "counts", [[[4, 1, 2], [2, 2, 1], [3, 1, 5]], [[183, 54, 14], [107, 27, 20], [60, 19, 16]]]
)
@pytest.mark.parametrize("word", ["Total", "Grand Total", "All", None])
def test_every_layout_gives_the_same_counts(counts, word):
    for side, top, foot, edge in itertools.product(
        ROW_LABELS, [None, *COLUMN_LABELS], (0, 1), (0, 1)
    ):
        if (top is None and side in ROW_LABELS[2:3]) or (side is None and top in COLUMN_LABELS[1:]):
            continue  # nothing tells these labels from counts
        rows = [[*row, sum(row)][: 3 + edge] for row in counts]
        rows += [np.sum(rows, axis=0).tolist()] * foot
        if side:
            rows = [[label, *row] for label, row in zip([*side, word], rows, strict=False)]
        if top:
            rows.insert(0, [None] * bool(side) + top + [word] * edge)
        assert CountTable.read(read_table((Area(rows),))).counts.tolist() == counts, rows


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Rating,M,F/Good,9,4/Poor,5,8/Average,20,11", [[9, 4], [5, 8], [20, 11]]),
        ("Damage,M,F/None,19,14/Partial,5,8/Total,2,3", [[19, 14], [5, 8], [2, 3]]),
        ("Damage,M,F/Minor,19,14/Total loss,5,8/Total,24,22", [[19, 14], [5, 8]]),
        (",M,F/a,10,5/b,10,5/c,10,20/d,30,30", [[10, 5], [10, 5], [10, 20], [30, 30]]),
        (",M,F/Total,14,12/a,9,4/b,5,8", [[9, 4], [5, 8]]),
        (",M,F/a,9,4/b,5,8/Subtotal,14,12/c,1,7/Total,15,19", [[9, 4], [5, 8], [1, 7]]),
        (",M,F/a,9,4/b,5,8/c,2,2/Mean,5.33,4.67", [[9, 4], [5, 8], [2, 2]]),
        (",M,F,Total,%/a,9,4,13,50/b,5,8,13,50/Total,14,12,,", [[9, 4], [5, 8]]),
        (",M,F,Yht/a,9,4,13/b,5,8,13/Yht,14,12,26", [[9, 4], [5, 8]]),
        ("Dose,Yes,No/10,9,4/20,5,8/50,1,7", [[9, 4], [5, 8], [1, 7]]),
        ("Stars,1,2,3/a,9,4,6/b,5,8,7", [[9, 4, 6], [5, 8, 7]]),
        (",0,1/0,9,4/1,5,8", [[9, 4], [5, 8]]),
        ("Survey of 2024,,/,,/,M,F/a,9,4/b,5,8/,,/Source: ours,,", [[9, 4], [5, 8]]),
        ("Yes,No/1,9/2,8/3,7", [[1, 9], [2, 8], [3, 7]]),
        ("2000,1950/100,120/90,70", [[2000, 1950], [100, 120], [90, 70]]),
        ("5,5/5,5", [[5, 5], [5, 5]]),
        ("1,2,3/4,5,6", [[1, 2, 3], [4, 5, 6]]),
        ("1,2,3/2,1,3/3,3,6", [[1, 2], [2, 1]]),
    ],
)
def test_awkward_tables(text, counts):
    assert CountTable.read(table_of(text)).counts.tolist() == counts


def test_labels_in_two_columns():
    found = CountTable.read(table_of(",,A,B/Sex,m,9,4/,f,5,8/,Total,14,12"))
    assert found.row_names == ("Sex m", "f")


def test_a_guess_about_totals_is_stated_and_can_be_overruled():
    named, bare = table_of(",M,F/a,9,4/b,5,8/c,14,12"), table_of("9,4/5,8/14,12")
    assert "but were counted" in " ".join(CountTable.read(named).rows.notes)
    assert len(CountTable.read(named, totals=Totals.YES).counts) == 2
    assert "If that is chance" in " ".join(CountTable.read(bare).rows.notes)
    assert len(CountTable.read(bare, totals=Totals.NO).counts) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Smoker,0,1/a,9,4/b,5,8", "could be labels or counts"),
        ("Sex,Yes,No/1,9,4/2,5,8", "could be labels or counts"),
        (",M,F/a,9,4/b,5,8/Total,12,10", "not the sums"),
    ],
)
def test_real_doubt_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        CountTable.read(table_of(text))


@pytest.mark.parametrize(
    ("text", "observed", "weights"),
    [
        ("Face,Count/1,9/2,4/3,7/Total,20", [9, 4, 7], None),
        ("1,9/2,4/3,7/4,8", [9, 4, 7, 8], None),
        ("Face,1,2,3/Count,9,4,7", [9, 4, 7], None),
        ("1,2,3,4/9,4,7,8", [9, 4, 7, 8], None),
        ("A,B,C,Total/9,4,7,20", [9, 4, 7], None),
        (",A,B,C/Count,9,4,7", [9, 4, 7], None),
        ("9,4,7", [9, 4, 7], None),
        ("25/25/50", [25, 25, 50], None),
        ("9/4/7/20", [9, 4, 7], None),
        (",Expected,Observed/a,.5,9/b,.5,4/Total,1,13", [9, 4], [0.5, 0.5]),
        (",a,b,c/Observed,9,4,7/Expected,5,5,10", [9, 4, 7], [5, 5, 10]),
        ("Calls,Observed,Expected/0,9,8.5/1,4,4.5/2,7,7", [9, 4, 7], [8.5, 4.5, 7]),
        ("Observed,Expected/1,2/2,2/3,2", [1, 2, 3], [2, 2, 2]),
        (",O,E/a,10,.1/b,20,.2/c,20,.2/d,50,.5", [10, 20, 20, 50], [0.1, 0.2, 0.2, 0.5]),
        (",Count,Percent/a,5,25/b,15,75", [5, 15], None),
        (",Count,Expected %/a,5,25/b,15,75", [5, 15], [25, 75]),
        ("Pet/dog/cat/dog/dog", [1, 3], None),
    ],
)
def test_one_list_of_counts(text, observed, weights):
    table = table_of(text)
    for found in (Frequencies.read(table), Frequencies.read(table, **Frequencies.suggest(table))):
        assert found.observed.tolist() == observed
        assert (found.weights if weights is None else found.weights.tolist()) == weights
