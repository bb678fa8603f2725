import datetime
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import ttest_rel

from tests.support.addin import score_rows
from tests.support.keys import key_file
from xlregress.errors import InputError
from xlregress.grading.handouts.versions import first_good_draw, key_digest, version
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.model import Key, Settings, Variation


def key_of(data, variation=Variation.PERTURB, dates=(), **settings):
    return Key(b"", Settings(variation=variation, **settings), data, (), frozenset(dates))


def table(**columns):
    cells = (np.asarray(column, dtype=object).tolist() for column in columns.values())
    return [list(columns), *map(list, zip(*cells, strict=True))]


def versions(key, count=60):
    return [version(key, f"s{at}", 0) for at in range(count)]


def column(data, name):
    return [row[data[0].index(name)] for row in data[1:]]


def fit(data, y, *x):
    predictors = np.array([column(data, name) for name in x], dtype=float).T
    return sm.OLS(np.array(column(data, y), dtype=float), sm.add_constant(predictors)).fit()


def test_versions_never_change():
    """Handouts already given out are graded on these. A new method needs a new format number."""
    key = key_of(score_rows(), secret="x")
    assert version(key, "007", 1)[1:4] == [[1, 497, 393], [2, 272, 502], [3, 221, 212]]
    assert key_digest(key) == "89378087fcdb07e08040cf94"
    sample = key_of(score_rows(), Variation.SAMPLE, sample_rows=6)
    assert column(version(sample, "team Red", 0), "Student") == [6, 9, 10, 15, 16, 20]
    cars = table(
        Age=[3.5, 1.2, 8.0, 6.4, 2.9, 7.7, 5.1], Price=[910, 1240, 480, 655, 1010, 430, 820]
    )
    assert column(version(key_of(cars), "a", 0), "Price") == [915, 1250, 505, 665, 1000, 460, 825]


def test_owner_draw_and_secret_each_change_the_version():
    key, other = key_of(score_rows()), key_of(score_rows(), secret="x")
    made = [
        version(key, "1", 0),
        version(key, "01", 0),
        version(key, "1", 1),
        version(other, "1", 0),
    ]
    assert len({repr(data) for data in [*made, key.data]}) == 5


def test_the_digest_follows_only_what_decides_the_versions():
    rows = score_rows()
    key = key_of(rows)
    resaved = [rows[0], *([float(cell) * (1 + 2e-16) for cell in row] for row in rows[1:])]
    for same in (key_of(resaved), key_of(rows, title="Other", sample_rows=5)):
        assert key_digest(same) == key_digest(key)
        assert version(same, "a", 0)[1][1:] == version(key, "a", 0)[1][1:]
    others = [
        key_of([*rows[:-1], [20, 1, 2]]),
        key_of(rows, secret="x"),
        key_of(rows, unchanged=("quant",)),
        key_of(rows, Variation.SAME),
        key_of(rows, Variation.SAMPLE, sample_rows=15),
        key_of(rows, Variation.SAMPLE, sample_rows=16),
    ]
    assert len({key_digest(each) for each in [key, *others]}) == 7


def test_a_sample_keeps_whole_rows_in_order_and_favours_none():
    key = key_of(score_rows(), Variation.SAMPLE, sample_rows=15)
    taken = np.zeros(21)
    for data in versions(key, 1000):
        ids = [int(number) for number in column(data, "Student")]
        assert ids == sorted(set(ids))
        assert data == [key.data[at] for at in [0, *ids]]
        taken[ids] += 1
    assert taken.sum() == 15_000
    assert np.abs(taken[1:] - 750).max() < 55


def test_the_scores_keep_their_story_and_change_their_answers():
    base = fit(score_rows(), "Verbal", "Quant")
    fits = [fit(data, "Verbal", "Quant") for data in versions(key_of(score_rows()), 200)]
    assert max(abs(each.rsquared**0.5 - base.rsquared**0.5) for each in fits) < 0.12
    assert min(np.corrcoef(each.resid, base.resid)[0, 1] for each in fits) > 0.8
    for answers in ([each.params[1] for each in fits], [each.rsquared for each in fits]):
        close = np.abs(np.subtract.outer(answers, answers)) < 0.0005
        assert (close.sum() - 200) / (200 * 199) < 0.015


def test_a_tight_fit_keeps_its_outlier_and_collinear_columns_stay_so():
    random = np.random.default_rng(1)
    x = random.uniform(100, 900, 40).round(1)
    twin = (x + random.normal(0, 3, 40)).round(1)
    y = (3 * x + random.normal(0, 2, 40) + 20 * (np.arange(40) == 7)).round(2)
    for data in versions(key_of(table(x=x, twin=twin, y=y))):
        assert column(data, "y") != y.tolist()
        residuals = fit(data, "y", "x").get_influence().resid_studentized_internal
        assert np.flatnonzero(abs(residuals) > 3).tolist() == [7]
        assert fit(data, "twin", "x").rsquared > 0.999


def test_a_paired_difference_keeps_its_sign_and_size():
    random = np.random.default_rng(4)
    before = random.normal(160, 20, 25).round(1)
    after = (before - random.normal(3, 3, 25)).round(1)
    means = set()
    for data in versions(key_of(table(Before=before, After=after))):
        test = ttest_rel(column(data, "Before"), column(data, "After"))
        assert 0.5 < test.statistic / ttest_rel(before, after).statistic < 1.4
        means.add(round(np.mean(column(data, "Before")), 1))
    assert len(means) > 30


def test_only_measurements_change():
    random = np.random.default_rng(2)

    def whole(low, high):
        return random.integers(low, high, 30)

    first, second, side = whole(10, 90), whole(10, 90), whole(10, 90)
    kept = table(
        Row=np.delete(np.arange(31), 4),
        StudentID=whole(10_000, 99_999),
        Name=[f"N{at}" for at in range(30)],
        Built=whole(1950, 2020),
        Sold=[datetime.date(2020, 1, 1) + datetime.timedelta(int(day)) for day in whole(0, 999)],
        Listed=whole(44_000, 45_000),
        Pool=whole(0, 2),
        Sale=whole(0, 2) > 0,
        Rating=whole(1, 6),
        Fixed=whole(100, 900),
        First=first,
        Second=second,
        Total=first + second,
        Side=side,
        Area=side**2,
        Price=whole(100, 900),
    )
    for data in versions(key_of(kept, dates=[5], unchanged=("FIXED",)), 5):
        assert [name for name in data[0] if column(data, name) != column(kept, name)] == ["Price"]


@pytest.mark.parametrize("seed", range(5))
def test_signs_precision_blanks_and_bounds_are_kept(seed):
    random = np.random.default_rng(seed)
    base = table(
        Percent=random.normal(80, 20, 50).clip(0, 100).round(1),
        Return=random.normal(0, 0.02, 50).round(3),
        GPA=random.uniform(2, 4, 50).round(2),
        Tens=random.integers(20, 81, 50) * 10,
        Skewed=random.lognormal(3, 2, 50).round(),
        Tiny=random.uniform(1, 9, 50) * 1e-30,
    )
    base[3][0], base[4][0], base[5][1] = None, "NA", 0.0
    for data in versions(key_of(base), 20):
        assert (data[3][0], data[4][0]) == (None, "NA")
        rules = {"Percent": (1, 100), "Return": (3, 1), "GPA": (2, 4), "Tens": (-1, 800)}
        for name, (decimals, top) in (rules | {"Skewed": (0, 1e9), "Tiny": (60, 1e-29)}).items():
            pairs = zip(column(data, name), column(base, name), strict=True)
            new, old = np.array([pair for pair in pairs if pair[1] not in (None, "NA")]).T
            assert (np.sign(new) == np.sign(old)).all()
            assert [round(value, decimals) for value in new.tolist()] == new.tolist()
            assert new.max() <= top
            assert (new != old).mean() > 0.3


def test_more_columns_than_rows_and_no_numbers_at_all():
    numbers = np.random.default_rng(3).normal(50, 9, (8, 6)).round(1)
    wide = table(**{f"x{at}": values for at, values in enumerate(numbers)})
    changed = version(key_of(wide), "a", 0)
    assert all(column(changed, name) != column(wide, name) for name in wide[0])
    words = table(Name=["a", "b"], Same=[1, 1])
    assert version(key_of(words), "a", 0) == words


def test_a_version_with_no_answer_is_redrawn(tmp_path):
    questions = [("1", "Verbal of student 3?", "=VLOOKUP(3,Data!A:C,3,FALSE)")]
    key = read_key(key_file(tmp_path, questions, settings={"Data": "sample", "Sample rows": 8}))
    solver = Solver(key)
    draws = {owner: first_good_draw(key, solver, owner) for owner in "abcdefgh"}
    assert max(draws.values()) > 0
    for owner, draw in draws.items():
        has_3 = [3 in column(version(key, owner, at), "Student") for at in range(draw + 1)]
        assert has_3 == [False] * draw + [True]
    same = replace(key, settings=Settings())
    assert first_good_draw(same, Solver(same), "a") == 0


def test_a_key_that_no_version_suits_is_refused(tmp_path):
    questions = [("7", "The last?", "=1/Data!B21")]
    key = read_key(key_file(tmp_path, questions, settings={"Data": "sample", "Sample rows": 8}))
    with pytest.raises(InputError, match=r"None of 200 versions.*7"):
        first_good_draw(key, Solver(key), "a")
