"""What an analyst would write instead of `xlregress regression`: run with DATA REPORT [ENGINE].

The first column is the response. A workbook, read with ENGINE, gets no row for each observation.
"""

import sys
from io import BytesIO

import numpy as np
import pandas as pd
import statsmodels.api as sm
from matplotlib.figure import Figure
from scipy import stats
from statsmodels.stats import diagnostic, stattools

MOST_UNUSUAL = 60  # as many as xlregress lists


def observations(fit):
    """In closed form, since statsmodels' own deleted residuals refit for every row."""
    influence = fit.get_influence()
    leverage, standardized = influence.hat_matrix_diag, influence.resid_studentized_internal
    deleted = standardized * np.sqrt((fit.df_resid - 1) / (fit.df_resid - standardized**2))
    columns = {"Predicted": fit.fittedvalues, "Residual": fit.resid, "Leverage": leverage}
    columns |= {"Standardized": standardized, "Deleted": deleted}
    columns["Cook's D"] = standardized**2 * leverage / (1 - leverage) / len(fit.params)
    return pd.DataFrame(columns | {"DFFITS": deleted * np.sqrt(leverage / (1 - leverage))})


def checks(fit):
    reset = diagnostic.linear_reset(fit, power=2, use_f=True)
    normality = stats.shapiro if fit.nobs <= 5000 else stats.jarque_bera
    tests = {
        "RESET": (reset.statistic, reset.pvalue),
        "Normality": tuple(normality(fit.resid)),
        "Breusch-Pagan": diagnostic.het_breuschpagan(fit.resid, fit.model.exog)[:2],
        "Runs": sm.stats.runstest_1samp(fit.resid, cutoff=0, correction=False),
        "Durbin-Watson": (stattools.durbin_watson(fit.resid), None),
    }
    return pd.DataFrame(tests, ["statistic", "p-value"]).T


def charts(fit, y, predictors):
    scores, ordered = stats.probplot(fit.resid, fit=False)
    against = {"Predicted": fit.fittedvalues, **predictors, "Observation": y.index + 1}
    scatters = [("Predicted", fit.fittedvalues, y.name, y)]
    scatters += [(name, x, "Residual", fit.resid) for name, x in against.items()]
    scatters.append(("Normal score", scores, "Residual", ordered))
    for across, x, up, values in scatters:
        axes = Figure((5, 3)).add_subplot(title=f"{up} against {across}", xlabel=across, ylabel=up)
        axes.plot(x, values, ".")
        yield axes.figure
    axes = Figure((5, 3)).add_subplot(title="Residuals", xlabel="Residual", ylabel="Frequency")
    axes.hist(fit.resid, "sturges")
    yield axes.figure


def main(source, target, engine=None):
    data = pd.read_excel(source, engine=engine) if engine else pd.read_csv(source)
    y, predictors = data.iloc[:, 0], data.iloc[:, 1:]
    fit = sm.OLS(y, sm.add_constant(predictors)).fit()
    summary, coefficients, _ = fit.summary2().tables
    coefficients["VIF"] = [None, *np.diag(np.linalg.inv(predictors.corr()))]
    rows = observations(fit)
    unusual = rows.loc[rows["Standardized"].abs().nlargest(MOST_UNUSUAL).index]
    tables = [coefficients, summary, checks(fit), unusual[unusual["Standardized"].abs() >= 2]]
    with pd.ExcelWriter(target, engine="xlsxwriter") as writer:
        top = 0
        for table in tables if engine else [*tables, rows]:
            table.to_excel(writer, startrow=top)
            top += len(table) + 2
        for at, figure in enumerate(charts(fit, y, predictors)):
            figure.savefig(picture := BytesIO(), format="png")
            writer.sheets["Sheet1"].insert_image(16 * at, 10, "", {"image_data": picture})


if __name__ == "__main__":
    main(*sys.argv[1:])
