import json

import numpy as np
import pytest

from tests.support.oracles import all_printed, needs_r, run_r
from tests.support.reports import column, words
from xlregress import InputError
from xlregress.analyses.frequency.frequency import frequency
from xlregress.analyses.random_numbers.random import random
from xlregress.data.files import read_file
from xlregress.functions.random_draws import rand_numbers, rand_rows
from xlregress.grading.commands.verify import verify

STAFF = {
    "Name": ["Ann", "=1+1", "Cy", "Di", "Ed"],
    "Zip": ["02134", "10001", "60601", "94105", "73301"],
    "Pay": [10.5, None, 30, 41, 27],
}


def drawn(**options):
    return column(random(**options), "Draws", "Value")


def test_the_stream_is_the_mersenne_twisters():
    """MATLAB's documentation prints these for rand in a new session, whose seed is 5489."""
    assert drawn(n=5, seed=5489) == all_printed("0.8147 0.9058 0.1270 0.9134 0.6324")


@needs_r
def test_each_distribution_is_rs_quantile_of_the_stream():
    r = run_r("list(qunif(u, -2, 7), qnorm(u, 100, 15), qexp(u, 1 / 4))", u=drawn(n=50, seed=7))
    assert drawn(n=50, seed=7, minimum=-2, maximum=7) == pytest.approx(r[0])
    assert drawn(n=50, seed=7, distribution="normal", mean=100, sd=15) == pytest.approx(r[1])
    assert drawn(n=50, seed=7, distribution="exponential", mean=4) == pytest.approx(r[2])
    assert np.ravel(rand_numbers(50, 7, "normal", 100, 15)) == pytest.approx(r[1])


def test_a_rounded_uniform_is_a_fair_die():
    faces, counts = np.unique(
        drawn(n=60_000, seed=1, minimum=1, maximum=6, decimals=0), return_counts=True
    )
    assert faces.tolist() == [1, 2, 3, 4, 5, 6]
    assert counts == pytest.approx(10_000, abs=350)


def test_a_blank_seed_is_new_each_time_and_is_recorded(tmp_path):
    report = random(n=5)
    options = json.loads(json.dumps(report.recipe))["options"]
    assert f"The seed is {options['seed']}." in words(report)
    assert drawn(**options) == column(report, "Draws", "Value")
    assert len({drawn(n=1)[0] for _ in range(3)}) > 1
    report.save(tmp_path / "draws.xlsx")
    assert "Every report agrees" in words(verify(tmp_path / "draws.xlsx"))


@pytest.mark.parametrize("samples", [1, 12])
def test_the_saved_sheet_is_data_for_another_analysis(tmp_path, samples):
    report = random(n=40, samples=samples, seed=2)
    report.save(tmp_path / "draws.xlsx")
    data = frequency.input_kind.read(frequency.table(read_file(tmp_path / "draws.xlsx"), {}))
    assert len(data.names) == samples
    assert data.values[0] == pytest.approx(drawn(n=40, seed=2))


def test_sampled_rows_stay_whole_and_as_written():
    report = random(STAFF, sample_size=5, seed=3)
    rows = zip(*(column(report, "Draws", name) for name in STAFF), strict=True)
    assert set(rows) == set(zip(*STAFF.values(), strict=True))
    order = [STAFF["Name"].index(name) + 1 for name in column(report, "Draws", "Name")]
    assert order == np.ravel(rand_rows(5, 3, 5)).tolist()


@pytest.mark.parametrize("with_replacement", [False, True])
def test_every_row_has_the_same_chance(with_replacement):
    samples = np.array([rand_rows(2, seed, 4, with_replacement) for seed in range(1200)])[..., 0]
    assert np.bincount(samples.ravel())[1:] == pytest.approx([600] * 4, abs=70)
    assert (samples[:, 0] == samples[:, 1]).any() == with_replacement


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (STAFF, {"sample_size": 6}, "6 of 5 rows"),
        (STAFF, {}, "how many rows"),
        (None, {"n": 5, "mean": 100}, "Clear the mean"),
        (None, {"n": 5, "minimum": 3}, "above the minimum"),
        (None, {"n": 5, "distribution": "normal", "sd": 0}, "more than 0"),
        (None, {"n": 5, "maximum": 0.5, "decimals": 0}, "too few decimal"),
        (None, {"n": 10**6, "samples": 100}, "limit"),
    ],
)
def test_impossible_requests_are_explained(data, options, message):
    with pytest.raises(InputError, match=message):
        random(data, **options)


def test_a_sample_along_rows_numbers_the_columns():
    cells = [["Price", 4.5, 7.25, 5.5, 9.0, 6.75]]
    text = random(cells, sample_size=2, seed=1, data_in="rows").text()
    assert "from 5 columns" in text
    assert "Column\nnumber" in text
