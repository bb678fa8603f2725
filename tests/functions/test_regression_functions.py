import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from xlregress import ExcelError, InputError
from xlregress import functions as fn

Y = [3.0, 5.5, 4.0, 9.0, 8.5, 12.0, 10.0]
X = [[1.0, 4.0], [2.0, 1.0], [3.0, 7.0], [4.0, 2.0], [5.0, 6.0], [6.0, 3.0], [7.0, 9.0]]
FIRST = [row[0] for row in X]


def numbers(grid):
    return [cell for row in grid for cell in row if not isinstance(cell, str)]


@needs_r
@pytest.mark.parametrize("intercept", [True, False])
def test_every_function_agrees_with_r(intercept):
    r = run_r(
        f"""
        m <- lm(y ~ a + b {"" if intercept else "- 1"}, data.frame(y, a = x[, 1], b = x[, 2]))
        s <- summary(m); f <- s$fstatistic; sse <- deviance(m); sst <- sse / (1 - s$r.squared)
        new <- data.frame(a = c(2.5, 8), b = c(3, 1))
        dw <- dwtest(m, alternative = "two.sided", iterations = 200)
        p <- pf(f[1], f[2], f[3], lower.tail = FALSE)
        lapply(list(
            pi = t(predict(m, new, interval = "prediction", level = 0.9)[, 2:3]),
            ci = t(predict(m, new, interval = "confidence", level = 0.9)[, 2:3]),
            predict = predict(m, new),
            coef = t(cbind(s$coefficients, confint(m, level = 0.9))),
            anova = c(sst - sse, 2, (sst - sse) / 2, f[1], p, sse, f[3], s$sigma^2, sst, f[3] + 2),
            stat = c(s$r.squared, s$adj.r.squared, sqrt(s$r.squared), s$sigma, 7, 2, f[1], p, sse,
                     sst - sse, sst, dw$statistic, dw$p.value,
                     sum(rstandard(m, type = "predictive")^2), AIC(m), BIC(m), sqrt(sse / 7)),
            raw = resid(m), standardized = rstandard(m), studentized = rstandard(m),
            deleted = rstudent(m), cooks_d = cooks.distance(m), dffits = dffits(m),
            leverage = hatvalues(m), vif = diag(solve(cor(x)))
        ), as.numeric)
        """,
        ["lmtest"],
        y=Y,
        x=X,
    )
    new = [[2.5, 3], [8, 1]]
    ours = {
        "pi": fn.REG_PI(Y, X, new, 0.9, intercept),
        "ci": fn.REG_CI(Y, X, new, 90, intercept),
        "predict": fn.REG_PREDICT(Y, X, new, intercept),
        "coef": fn.REG_COEF(Y, X, 0.9, intercept),
        "anova": fn.REG_ANOVA(Y, X, intercept),
        "stat": fn.REG_STAT(Y, X, None, intercept),
        "leverage": fn.LEVERAGE(X, intercept),
        "vif": fn.REG_VIF(X),
    }
    for name, expected in r.items():
        grid = ours[name] if name in ours else fn.REG_RESID(Y, X, name.upper(), intercept)
        assert numbers(grid) == pytest.approx(expected, rel=1e-6 if name == "stat" else 1e-10), name


def test_a_stat_is_the_same_alone_and_in_the_table():
    table = dict(fn.REG_STAT(Y, X))
    assert " ".join(table) == "r2 adj_r2 r se n k f p sse ssr sst dw dw_p press aic bic sigma_mle"
    assert {name: fn.REG_STAT(Y, X, name) for name in table} == table


def test_r_is_signed_with_one_predictor():
    falling = [-value for value in FIRST]
    assert fn.REG_STAT(Y, falling, "r") == pytest.approx(np.corrcoef(Y, falling)[0, 1])


def test_per_row_results_line_up_with_headers_and_gaps():
    plain = fn.REG_RESID(Y, FIRST)
    messy = fn.REG_RESID(["Sales", *Y[:2], None, *Y[2:]], ["Ads", *FIRST[:2], 99, *FIRST[2:]])
    assert messy == [["residual"], *plain[:2], [""], *plain[2:]]


def test_data_may_run_along_rows():
    across = np.transpose(X).tolist()
    assert fn.REG_PI([Y], across, [2.5, 3]) == fn.REG_PI(Y, X, [[2.5, 3]])


def test_headers_name_the_terms():
    table = fn.REG_COEF(["Sales", *Y], [["Ads", "Price"], *X])
    assert [row[0] for row in table] == ["term", "Intercept", "Ads", "Price"]


def test_a_blank_optional_argument_is_the_default():
    assert fn.REG_PI(Y, FIRST, 3, [[None]], "") == fn.REG_PI(Y, FIRST, 3, level=95, intercept=True)


def test_an_edited_cell_changes_the_answer():
    y = list(Y)
    before = fn.REG_PREDICT(y, FIRST, 4)
    y[0] += 7
    assert fn.REG_PREDICT(y, FIRST, 4) == pytest.approx(before + 1)


def test_a_perfect_fit_keeps_its_coefficients():
    line = [2 * value + 1 for value in FIRST]
    assert fn.REG_COEF(line, FIRST)[2] == ["x", 2, 0, "", "", 2, 2]
    assert fn.REG_STAT(line, FIRST, "r2") == 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: fn.REG_PI(Y, FIRST, 3, 0.05), ExcelError.NUM, "alpha"),
        (lambda: fn.REG_PI(Y, FIRST, 3, 5), ExcelError.NUM, "0.95"),
        (lambda: fn.REG_PI(Y, FIRST, 3, 100), ExcelError.NUM, "0.95"),
        (lambda: fn.REG_PI(Y, FIRST, None), ExcelError.VALUE, "new_x"),
        (lambda: fn.REG_PI(Y, FIRST, 1e300), ExcelError.NUM, "too far"),
        (lambda: fn.REG_PI(Y, FIRST, ExcelError.REF), ExcelError.REF, "#REF!"),
        (lambda: fn.REG_PI([ExcelError.NA, *Y[1:]], FIRST, 3), ExcelError.NA, "#N/A"),
        (lambda: fn.REG_STAT(Y, FIRST, "r3"), ExcelError.VALUE, "adj_r2"),
        (lambda: fn.REG_STAT(FIRST, FIRST, "f"), ExcelError.NUM, "perfect"),
        (lambda: fn.REG_RESID(FIRST, FIRST, "deleted"), ExcelError.NUM, "perfect"),
        (lambda: fn.REG_COEF(Y, [[a, 2 * a] for a in FIRST]), ExcelError.NUM, "x2 is redundant"),
        (lambda: fn.LEVERAGE([4, 4, 4, 4]), ExcelError.DIV0, "constant"),
        (lambda: fn.NORMAL_SCORES([None, None]), None, "values"),
    ],
)
def test_failures_are_excel_errors(call, error, message):
    with pytest.raises(InputError, match=message) as raised:
        call()
    assert error in (None, raised.value.excel_error)


def test_normal_scores_keep_the_order_of_the_rows():
    assert fn.NORMAL_SCORES([30, 10, None, 20]) == [
        [pytest.approx(0.8694238)],
        [pytest.approx(-0.8694238)],
        [""],
        [0],
    ]
