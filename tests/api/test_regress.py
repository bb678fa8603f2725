import numpy as np
import pandas as pd
import pytest

from xlregress import InputError, regress

DATA = pd.DataFrame(
    {"y": [3, 5.5, 4, 9, 8.5, 12, 10], "a": [1, 2, 3, 4, 5, 6, 7], "b": [4, 1, 7, 2, 6, 3, 9]},
    index=list("pqrstuv"),
)
X = DATA[["a", "b"]]
EXPECTED = np.linalg.lstsq(np.c_[np.ones(7), X], DATA.y)[0]


@pytest.mark.parametrize(
    "form", [lambda d: d, np.array, lambda d: d.to_numpy().tolist(), lambda d: d.astype(str)]
)
def test_every_container_gives_the_same_fit(form):
    assert regress(form(DATA.y), form(X)).coef == pytest.approx(EXPECTED)


def test_tables_carry_names_and_the_index():
    fit = regress(DATA.y, X)
    assert fit.term_table().coef.to_dict() == pytest.approx(
        dict(zip(["Intercept", "a", "b"], EXPECTED, strict=True))
    )
    assert fit.model_table().loc["y", "n"] == 7
    assert list(fit.observation_table().index) == list("pqrstuv")


@pytest.mark.parametrize("dtype", ["float64", "Int64", "object", "str"])
def test_rows_with_a_gap_are_left_out(dtype):
    gappy = X.astype(dtype)
    gappy.loc["r", "a"] = "NA" if dtype == "str" else None
    fit = regress(DATA.y, gappy)
    assert fit.coef == pytest.approx(regress(DATA.y.drop("r"), X.drop("r")).coef)
    assert list(fit.observation_table().index) == list("pqstuv")


@pytest.mark.parametrize(
    "case",
    [
        [2, 5],
        [[2, 5]],
        {"b": 5, "a": 2},
        pd.Series({"B": 5, "A": 2}),
        {"b": 5, "a": [2]},
        pd.DataFrame({"b": [5], "other": [0], "a": [2]}),
    ],
)
def test_new_cases_are_matched_by_name(case):
    assert regress(DATA.y, X).predict(case).predicted == pytest.approx([EXPECTED @ [1, 2, 5]])


def test_dates_count_in_days():
    days = pd.Series(pd.date_range("2024-01-01", periods=7), index=DATA.index)
    assert regress(DATA.y, days).coef[1] == pytest.approx(regress(DATA.y, DATA.a).coef[1])


def test_later_changes_to_the_arrays_do_not_reach_the_fit():
    y, x = DATA.y.to_numpy(copy=True), X.to_numpy(float, copy=True)
    fit = regress(y, x)
    y[:], x[:] = 0, 0
    assert fit.observation_table().y.tolist() == DATA.y.tolist()
    assert fit.fitted == pytest.approx(np.c_[np.ones(7), X] @ EXPECTED)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: regress([1, 2, 3], [1, 2]), "3 rows and x has 2"),
        (lambda: regress(DATA.y, X.iloc[::-1]), "different indexes"),
        (lambda: regress(X, DATA.y), "one column"),
        (lambda: regress([1, 2, "1O2"], [1, 2, 3]), "Row 3 of y"),
        (lambda: regress([1, 2, 3], [[1], [2, 3], [4]]), "same length"),
        (lambda: regress(DATA.y, X).predict([1, 2, 3]), "each of a, b"),
        (lambda: regress(DATA.y, X).predict({"a": [1, 2]}), "predictors are a, b"),
        (lambda: regress(DATA.y, X).predict({"b": 1, "zz": 2}), "predictors are a, b"),
        (lambda: regress(DATA.y, {"a": [1, 2], "b": [1]}), "same length"),
        (lambda: regress(DATA.y, X).confidence_interval(0.05), "alpha"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()
