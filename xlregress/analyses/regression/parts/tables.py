"""The fit summary, the ANOVA table and the coefficients, in MegaStat's layout."""

from xlregress.analyses.columns import anova_columns, limit_columns
from xlregress.report.blocks import Figure, ResultColumn, ResultTable, Summary, Value
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed, scaled
from xlregress.stats.regression.fit import Fit


def fit_summary(fit: Fit) -> Summary:
    r = "r" if fit.k == 1 else "R"
    kind = "" if fit.intercept else " (uncentered)"
    return Summary(
        "Fit",
        [
            [
                Figure(f"{r}²{kind}", fit.r_squared, fixed(3)),
                Figure(f"Adjusted {r}²{kind}", fit.adjusted_r_squared, fixed(3)),
                Figure(f"{r}{kind}", fit.r, fixed(3)),
                Figure("Std. Error", fit.residual_std_err, scaled(3)),
            ],
            [
                Figure("n", fit.n, COUNT),
                Figure("k", fit.k, COUNT),
                Figure("Dep. Var.", fit.response, TEXT),
                Figure("ML Std. Error", fit.sigma_mle, scaled(3)),
            ],
        ],
    )


def anova_table(fit: Fit) -> ResultTable:
    return ResultTable(
        "ANOVA table",
        anova_columns(
            ["Regression", "Residual", "Total"],
            [fit.ss_regression, fit.ss_residual, fit.ss_total],
            [fit.k, fit.df_residual, fit.df_total],
            [fit.ms_regression, fit.ms_residual],
            [fit.f_statistic],
            [fit.f_p_value],
        ),
        has_total=True,
    )


def coefficient_table(fit: Fit, level: float) -> ResultTable:
    lower, upper = fit.confidence_interval(level).T
    beside_intercept: list[Value] = [None] * fit.intercept
    return ResultTable(
        "Regression output",
        [
            ResultColumn("variables", fit.names, TEXT),
            ResultColumn("coefficients", fit.coef),
            ResultColumn("std. error", fit.std_err),
            ResultColumn(f"t (df={fit.df_residual})", fit.t_values, fixed(3)),
            ResultColumn("p-value", fit.p_values, P_VALUE),
            *limit_columns(lower, upper, level, "confidence interval"),
            ResultColumn("std. coeff.", [*beside_intercept, *fit.standardized_coef], fixed(3)),
            ResultColumn("VIF", [*beside_intercept, *fit.vif], fixed(3)),
        ],
    )
