"""The regression report."""

from typing import Annotated

from xlregress.analyses.regression.parts.assumptions import assumption_checks
from xlregress.analyses.regression.parts.charts import regression_charts
from xlregress.analyses.regression.parts.observations import Observations
from xlregress.analyses.regression.parts.predictions import Case, predictions
from xlregress.analyses.regression.parts.reading import caveats, equation, meaning
from xlregress.analyses.regression.parts.tables import anova_table, coefficient_table, fit_summary
from xlregress.declare.analysis import analysis
from xlregress.declare.fields import Cases, Flag, Whole
from xlregress.declare.inputs.model import Model
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Intercept, Level
from xlregress.progress import advance
from xlregress.report.report import Report
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit


@analysis(menu=Menu.REGRESSION, title="Regression")
def regression(
    model: Model,
    predict: Annotated[
        tuple[Case, ...],
        Cases("Predict at", "X values to predict Y for: a value for each predictor, in order."),
    ] = (),
    level: Level = 0.95,
    alpha: Alpha = 0.05,
    degree: Annotated[
        int,
        Whole(
            "Polynomial degree",
            "2 adds each predictor's square, 3 its cube too, and so on.",
            at_least=1,
            at_most=20,
        ),
    ] = 1,
    intercept: Intercept = True,
    time_order: Annotated[
        bool, Flag("Rows are in time order", "Judge independence from the order of the rows.")
    ] = False,
    charts: Annotated[
        bool, Flag("Charts", "Draw the fit and the residual plots.", habit=True)
    ] = True,
    residuals: Annotated[
        bool,
        Flag("Table of every row", "List each row's residual, leverage and influence.", habit=True),
    ] = True,
) -> Report:
    """Fit a line or a multiple regression, with predictions, assumption checks and charts."""
    advance("Fitting")
    # A column with two values, such as a dummy, has no curve for its powers to follow.
    degrees = [
        degree if degree == 1 or len(model.predictors) == 1 or len(set(column)) > 2 else 1
        for column in model.x.T
    ]
    design = factorize(
        model.x, model.predictors, intercept=intercept, degrees=degrees, omit_redundant=True
    )
    fit = Fit(design, model.y, model.response)
    observations = Observations(model, fit)
    advance("Checking assumptions")
    return Report(
        "Regression Analysis",
        [
            equation(fit),
            meaning(fit, level, alpha),
            *caveats(fit),
            fit_summary(fit),
            anova_table(fit),
            coefficient_table(fit, level),
            *predictions(model, fit, predict, level),
            *assumption_checks(fit, alpha, time_order or model.ordered_by is not None),
            observations.unusual_list(),
            *(regression_charts(model, fit, observations.unusual, level) if charts else ()),
            *([observations.table()] if residuals else ()),
        ],
    )
