"""Best subsets, against R, brute force and exact arithmetic."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.oracles import exact_least_squares, needs_r, run_r
from xlregress.progress import watched_by
from xlregress.stats.regression.candidates import Candidates
from xlregress.stats.regression.subsets import Criterion, compare_subsets


def sample(seed, rows, count, shared=0.5):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, count)) + shared * random.normal(size=(rows, 2)) @ random.normal(
        size=(2, count)
    )
    weights = random.normal(size=count) * (random.random(count) < random.random())
    return x @ weights + random.normal(size=rows), x


def compared(y, x, best=None):
    return compare_subsets(Candidates.of(y, x, "y", ["x"] * x.shape[1]), best)


def sums_of_squares(found):
    return found.unexplained * found.candidates.ss_total


@needs_r
def test_every_figure_is_that_of_lm():
    y, x = sample(1, 25, 5)
    found = compared(y, x)
    expected = run_r(
        """full <- summary(lm(y ~ x))$sigma^2
        lapply(seq_len(nrow(members)), function(i) {
          fit <- lm(y ~ x[, members[i, ]]); s <- summary(fit); f <- s$fstatistic
          press <- sum((resid(fit) / (1 - hatvalues(fit)))^2)
          unname(c(s$sigma, s$r.squared, s$adj.r.squared, extractAIC(fit, scale = full)[2],
            BIC(fit), pf(f[1], f[2], f[3], lower.tail = FALSE),
            1 - press / sum((y - mean(y))^2), coef(s)[-1, 4]))})""",
        y=y,
        x=x,
        members=found.members,
    )
    figures = np.column_stack(
        [
            found.residual_std_err,
            found.r_squared,
            found.adjusted_r_squared,
            found.cp,
            found.bic,
            found.f_p_value,
            found.predicted_r_squared,
        ]
    )
    assert len(expected) == 31
    for row, values in enumerate(expected):
        ours = [*figures[row], *found.p_values[row, found.members[row]]]
        assert ours == pytest.approx(values, rel=1e-9, abs=0)


@needs_r
def test_the_search_finds_what_leaps_finds():
    y, x = sample(2, 60, 22)
    expected = run_r(
        """s <- summary(regsubsets(x, y, nbest = 5, nvmax = 22))
        list(members = unname(s$which[, -1]), cp = s$cp)""",
        ["leaps"],
        y=y,
        x=x,
    )
    found = compared(y, x, 5)
    order = np.lexsort((found.unexplained, found.sizes))
    assert found.members[order].tolist() == expected["members"]
    assert found.cp[order] == pytest.approx(expected["cp"])


def spoil(kind, y, x):
    match kind:
        case "copy":
            x[:, -1] = 100 - x[:, 0]
        case "total":
            x[:, 0] = x[:, 1] + x[:, 2]
        case "constant":
            x[:, 1] = 0.1
        case "near":
            x[:, 1] = x[:, 0] + 1e-5 * x[:, 1]
        case "units":
            x *= 10.0 ** np.linspace(-9, 9, x.shape[1])
        case "perfect":
            y[:] = 3 + x[:, 0] - 2 * x[:, 2]


@given(
    st.integers(0, 10_000),
    st.integers(3, 8),
    st.integers(2, 30),
    st.integers(1, 5),
    st.sampled_from([0, 0.5, 5]),
    st.sampled_from(["plain", "copy", "total", "constant", "near", "units", "perfect"]),
)
def test_the_search_agrees_with_brute_force(seed, count, spare, best, shared, kind):
    y, x = sample(seed, count + spare, count, shared)
    spoil(kind, y, x)
    found = compared(y, x, best)
    scaled = x / np.abs(x).max(axis=0)
    for size in range(1, count + 1):
        sums = []
        for columns in combinations(range(count), size):
            design = np.column_stack([np.ones(len(y)), scaled[:, columns]])
            _, residual, rank, _ = np.linalg.lstsq(design, y, rcond=1e-12)
            sums += [*residual] if rank > size else []
        ours = np.sort(sums_of_squares(found)[found.sizes == size])
        assert ours == pytest.approx(sorted(sums)[:best], rel=1e-7, abs=1e-15)


def test_ill_conditioned_data_keep_their_digits():
    random = np.random.default_rng(3)
    year = np.arange(1990.0, 2020)
    revenue, roi = random.normal(139e6, 2e7, 30).round(), random.normal(0.037, 0.01, 30)
    x = np.column_stack([year, year**2, year**3, revenue, roi])
    y = (year - 2000) ** 3 / 500 + revenue / 1e7 + random.normal(size=30)
    found = compared(y, x)
    assert len(found.sizes) == 31
    for members, sse, press in zip(found.members, sums_of_squares(found), found.press, strict=True):
        *_, residuals, leverage = exact_least_squares([np.ones(30), *x.T[members]], y)
        left_out = residuals / (1 - leverage)
        assert sse == pytest.approx(float(residuals @ residuals), rel=1e-9)
        assert press * found.candidates.ss_total == pytest.approx(
            float(left_out @ left_out), rel=1e-9
        )


def test_a_small_difference_of_large_columns_is_redundant():
    y, x = sample(4, 30, 3)
    x[:, 0] = (x[:, 0] * 1e6).round(2)
    x[:, 2] = x[:, 2].round(2)
    x[:, 1] = x[:, 0] + x[:, 2]
    assert compared(y, x).sizes.max() == compared(y, x, 2).sizes.max() == 2


@pytest.mark.parametrize("criterion", Criterion)
def test_the_smallest_perfect_fit_leads(criterion):
    y, x = sample(5, 50, 30)
    spoil("perfect", y, x)
    found = compared(y, x, 5)
    assert np.flatnonzero(found.members[found.order(criterion)[0]]).tolist() == [0, 2]


def test_the_search_reports_progress():
    steps = []
    with watched_by(lambda step, fraction: steps.append((step, 0 <= fraction <= 1))):
        compared(*sample(6, 40, 15), 3)
    assert set(steps) == {("Searching", True), ("Fitting the models", True)}
