import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from xlregress import InputError, regress
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import extrapolation

seeds = st.integers(0, 2**32)


@pytest.mark.filterwarnings("ignore:The design matrix is poorly conditioned")
@given(seeds, st.integers(1, 22), st.integers(3, 40), st.booleans(), st.sampled_from([0, 20, 300]))
def test_random_models_agree_with_statsmodels(seed, k, spare, intercept, shared):
    random = np.random.default_rng(seed)
    n = k + spare
    x = random.normal(2, 1, (n, k)) + shared * random.normal(size=(n, 1))
    y, new = x @ random.normal(size=k) + random.normal(5, 3, n), x[:3] + 0.5
    design, cases = (np.insert(m, 0, 1, axis=1) if intercept else m for m in (x, new))
    fit, peer = regress(y, x, intercept), sm.OLS(y, design).fit()
    influence, prediction = peer.get_influence(), peer.get_prediction(cases)
    predicted = fit.predict(new, 0.9)
    for ours, theirs in [
        (fit.coef, peer.params),
        (fit.std_err, peer.bse),
        (fit.p_values, peer.pvalues),
        (fit.confidence_interval(0.99), peer.conf_int(0.01)),
        ([fit.r_squared, fit.adjusted_r_squared], [peer.rsquared, peer.rsquared_adj]),
        ([fit.f_statistic, fit.f_p_value], [peer.fvalue, peer.f_pvalue]),
        ([fit.aic - 2, fit.bic - np.log(n)], [peer.aic, peer.bic]),
        (fit.leverage, influence.hat_matrix_diag),
        (fit.standardized_residuals, influence.resid_studentized_internal),
        (fit.deleted_residuals, influence.resid_studentized_external),
        (fit.cooks_distance, influence.cooks_distance[0]),
        (fit.dffits, influence.dffits[0]),
        (fit.press, influence.ess_press),
        (np.c_[predicted.ci_lower, predicted.ci_upper], prediction.conf_int(alpha=0.1)),
        (np.c_[predicted.pi_lower, predicted.pi_upper], prediction.conf_int(True, alpha=0.1)),
    ]:
        assert_allclose(ours, theirs, rtol=1e-6, atol=1e-8 * np.abs(theirs).max())
    if intercept:
        assert_allclose(fit.vif, [variance_inflation_factor(design, j + 1) for j in range(k)], 1e-6)
        assert_allclose(fit.standardized_coef, peer.params[1:] * x.std(axis=0) / y.std(), 1e-6)


@pytest.mark.parametrize("degree", [1, 3])
def test_many_rows_agree_with_statsmodels(degree):
    random = np.random.default_rng(1)
    x = np.sort(random.normal(100, 2, 10_000))
    y = x + random.normal(size=len(x))
    fit, peer = regress(y, x, degree=degree), sm.OLS(y, np.vander(x - 100, degree + 1)).fit()
    assert_allclose(fit.residuals, peer.resid, atol=1e-10)
    assert_allclose(fit.leverage, peer.get_influence().hat_matrix_diag, rtol=1e-9)


@given(seeds, st.integers(-40, 40), st.integers(-40, 40))
def test_units_change_no_test(seed, x_power, y_power):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(12, 2)), random.normal(size=12)
    rescaled = regress(y * 10.0**y_power, x * [10.0**x_power, 1])
    assert_allclose(rescaled.p_values, regress(y, x).p_values, rtol=1e-10)


@given(seeds, st.sampled_from([0, 2000, 1.7e9]))
def test_a_perfect_fit_is_recognized_through_rounding(seed, origin):
    random = np.random.default_rng(seed)
    x = origin + random.uniform(0, 90, (15, 2)).round(1)
    y = [float(f"{value:.15g}") for value in x @ [1.8, 1 / 3] + 32]
    fit = regress(y, x)
    assert fit.r_squared == 1
    assert_allclose(fit.coef[1:], [1.8, 1 / 3], rtol=1e-6)
    assert np.isnan([*fit.p_values, fit.f_statistic, *fit.standardized_residuals]).all()


def test_a_perfect_fit_has_clean_zeros():
    x = np.arange(1, 9) / 10
    assert regress(3 * x, x).coef[0] == 0


@pytest.mark.parametrize("copies", [1, 3000])
@pytest.mark.parametrize(
    ("x", "y", "degree", "zero"),
    [
        ([1, 2, 3, 4], [2, 5, 6, 9], 1, 0),
        ([0.1, 0.2, 0.3, 0.4], [0.2, 0.5, 0.6, 0.9], 1, 0),
        ([2001, 2002, 2003, 2004], [200.2, 200.1, 200.2, 200.5], 1, 0),
        ([1990.1, 1990.2, 1990.3, 1990.4], [0.1, 0.7, 0.7, 0.1], 1, 1),
        ([0.1, 0.2, 0.3, 0.4], [0.2, 0.5, 0.6, 0.9], 2, 2),
    ],
)
def test_a_zero_coefficient_is_not_left_as_rounding(x, y, degree, zero, copies):
    assert regress(y * copies, x * copies, degree=degree).coef[zero] == 0


def test_what_follows_from_a_zero_coefficient_is_zero():
    flat = regress([0.1, 0.7, 0.7, 0.1], [0.1, 0.2, 0.3, 0.4])
    assert (flat.r, flat.f_statistic, flat.p_values[1]) == (0, 0, 1)
    assert regress([2, 5, 6, 9], [1, 2, 3, 4]).predict(0).predicted == [0]


def test_real_small_coefficients_are_kept():
    x, y = np.array([1.0, 2, 3, 4]), np.array([2.0, 5, 6, 9])
    assert regress(y + 1e-12, x).coef[0] == pytest.approx(1e-12, rel=0.01, abs=0)
    assert regress(y, x * 1e30).coef[1] == pytest.approx(2.2e-30, abs=0)
    assert regress(y, x + 1e9).coef[0] == pytest.approx(-2.2e9)
    assert regress([1, 2, 2, 1] + 1e-12 * x, x).coef[1] == pytest.approx(1e-12, rel=0.01, abs=0)


def test_tiny_errors_are_not_a_perfect_fit():
    x = np.arange(10.0)
    assert regress(x + 1e-11 * (-1) ** x, x).residual_std_err == pytest.approx(1.1e-11, rel=0.01)


def test_tiny_p_values_are_not_zero():
    x = np.arange(50.0)
    fit = regress(x + (-1) ** x, x)
    assert 0 < fit.f_p_value < 1e-50
    assert fit.p_values[1] == pytest.approx(fit.f_p_value, rel=1e-10, abs=0)


@given(seeds, st.sampled_from([8, 60, 5000]), st.sampled_from([0, 1e6]))
def test_redundant_columns_are_omitted_and_named(seed, n, origin):
    random = np.random.default_rng(seed)
    a, b, y = origin + random.normal(size=(3, n))
    group = np.arange(n) % 2
    x = np.column_stack([a, b, 0.1 * a + b / 3, group, 1 - group])
    names = ["a", "b", "mix", "odd", "even"]
    fit = Fit(factorize(x, names, omit_redundant=True), y)
    assert fit.names == ("Intercept", "a", "b", "odd")
    assert fit.df_residual == n - 4
    assert_allclose(fit.coef, regress(y, x[:, [0, 1, 3]]).coef, rtol=1e-8)
    with pytest.raises(InputError, match=r"mix is redundant.* from a, b"):
        factorize(x, names)


def test_a_power_already_among_the_columns_leaves_the_higher_ones_right():
    random = np.random.default_rng(3)
    x, y = random.uniform(1, 5, 20), random.normal(size=20)
    design = factorize(np.c_[x**2, x], ["square", "x"], degrees=[1, 3], omit_redundant=True)
    assert design.names == ("Intercept", "square", "x", "x³")
    assert_allclose(Fit(design, y).coef, sm.OLS(y, x[:, None] ** [0, 2, 1, 3]).fit().params)


def test_powers_beyond_the_distinct_values_are_omitted():
    x = np.array([1.0, 2, 3] * 4)[:, None]
    assert factorize(x, ["x"], degrees=[4], omit_redundant=True).names == ("Intercept", "x", "x²")


def test_leverage_one_has_no_standardized_residual():
    fit = regress([1, 3, 2, 5, 9], [[1, 0], [2, 0], [3, 0], [4, 0], [5, 1]])
    assert fit.leverage[-1] == pytest.approx(1)
    assert np.isnan(fit.standardized_residuals).tolist() == [False] * 4 + [True]


def test_a_lone_error_has_an_infinite_deleted_residual():
    fit = regress([0.1, 0.2, 0.9, 0.4, 0.5, 0.6], [1, 2, 3, 4, 5, 6])
    assert np.isinf(fit.deleted_residuals).tolist() == [False, False, True, False, False, False]


@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        ([1, 2, 3], [0.3, 0.1 + 0.2, 0.3], "x is constant"),
        ([0.1] * 3, [1, 2, 3], "y is constant"),
        ([1, 2], [1, 2], "needs at least 3 complete rows, and there are 2"),
        ([], [], "needs at least 3 complete rows, and there are 0"),
        ([1, 2, 4, 3], [[1, 1], [2, 5], [4, 2], [3, 3]], "also among the predictors"),
        ([1, 2, 4], [1e200, 2e200, 3e200], "x are too large"),
        ([1e-200, 3e-200, 2e-200], [1, 2, 3], "y are too small"),
        ([1, 2, np.inf], [1, 2, 3], "not a finite number"),
        (np.arange(300), np.eye(300)[:, :251], "limit is 250"),
    ],
)
def test_degenerate_data_are_explained(y, x, message):
    with pytest.raises(InputError, match=message):
        regress(y, x)


@pytest.mark.parametrize("intercept", [True, False])
def test_extrapolation_sees_combinations(intercept):
    size = np.arange(1.0, 21)
    x = np.c_[size, size + (-1) ** size]
    design = factorize(x, ["a", "b"], intercept=intercept)
    beyond = extrapolation(design, np.array([[10.0, 10], [2, 19], [25, 20], *x]))
    assert beyond.hidden.tolist() == [False, True] + [False] * 21
    assert beyond.outside[2].tolist() == [True, False]


def test_a_case_that_breaks_a_redundancy_is_an_extrapolation():
    a = np.arange(1.0, 11)
    design = factorize(np.c_[a, 2 * a], ["a", "twice"], omit_redundant=True)
    assert extrapolation(design, np.array([[5.0, 10], [5, 11]])).hidden.tolist() == [False, True]
