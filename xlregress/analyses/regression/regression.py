"""The regression report."""

from typing import Annotated

from xlregress.analyses.regression.parts import remedies, workings
from xlregress.analyses.regression.parts.assumptions import assumption_checks
from xlregress.analyses.regression.parts.charts import regression_charts
from xlregress.analyses.regression.parts.inference import (
    category_tests,
    lack_of_fit_table,
    tested_coefficient,
)
from xlregress.analyses.regression.parts.new_cases import Case
from xlregress.analyses.regression.parts.observations import Observations
from xlregress.analyses.regression.parts.predictions import predictions
from xlregress.analyses.regression.parts.reading import caveats, equation, meaning
from xlregress.analyses.regression.parts.tables import anova_table, coefficient_table, fit_summary
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Cases, Choice, Flag, Number, Text, Whole
from xlregress.declare.inputs.model import Model
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Intercept, Level
from xlregress.progress import advance
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative

_REMEDIES, _MORE = "Remedies", "More"


@analysis(
    menu=Menu.REGRESSION,
    title="Regression",
    megastat="Regression Analysis",
    example=Example("scores", "Data", {"y": "Verbal", "x": "Quant", "predict": 500}),
)
def regression(
    model: Model,
    predict: Annotated[
        tuple[Case, ...],
        Cases("Predict at", "X values to predict Y for: one for each column used, in order."),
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
    without_unusual: Annotated[
        bool,
        Flag(
            "Compare without unusual rows",
            "Show the model with and without the unusual observations.",
            section=_REMEDIES,
        ),
    ] = False,
    robust: Annotated[
        bool,
        Flag(
            "Robust standard errors",
            "Add HC3 standard errors, which allow unequal variance.",
            section=_REMEDIES,
        ),
    ] = False,
    theil_sen: Annotated[
        bool,
        Flag(
            "Theil-Sen line",
            "Add a line that outliers barely move. For one predictor.",
            section=_REMEDIES,
        ),
    ] = False,
    test: Annotated[
        str | None,
        Text(
            "Test the coefficient of",
            "A term to test; with one predictor it may stay blank.",
            section=_MORE,
        ),
    ] = None,
    test_value: Annotated[
        float | None,
        Number(
            "Against the value",
            "That coefficient under the null hypothesis; 0 if blank.",
            section=_MORE,
        ),
    ] = None,
    alternative: Annotated[
        Alternative,
        Choice(
            "Alternative",
            "The alternative hypothesis for that coefficient.",
            Alternative,
            section=_MORE,
        ),
    ] = Alternative.TWO_SIDED,
    worked: Annotated[
        bool,
        Flag(
            "Worked sums",
            "Show the sums and the critical t and F of a solution by hand.",
            section=_MORE,
        ),
    ] = False,
    matrices: Annotated[
        bool,
        Flag(
            "Matrices", "Show the inverse of X'X and the coefficients' covariance.", section=_MORE
        ),
    ] = False,
) -> Report:
    """Fit a line or a multiple regression, with predictions, assumption checks and charts."""
    advance("Fitting")
    model = model.with_powers(degree)
    fit = model.fit(intercept)
    observations = Observations(model, fit)
    resistant = remedies.resistant_line(fit, level) if theil_sen else None
    advance("Checking assumptions")
    return Report(
        "Regression Analysis",
        [
            equation(fit),
            meaning(model, fit, level, alpha),
            *caveats(model, fit),
            fit_summary(fit),
            anova_table(fit),
            coefficient_table(fit, level),
            *category_tests(model, fit),
            *tested_coefficient(fit, test, test_value, alternative, alpha),
            *predictions(model, fit, predict, level),
            *assumption_checks(model, fit, alpha, time_order or model.ordered_by is not None),
            *lack_of_fit_table(fit, alpha),
            observations.unusual_list(),
            *(
                remedies.with_and_without(model, fit, observations.unusual, alpha)
                if without_unusual
                else ()
            ),
            *(remedies.robust_table(fit, level) if robust else ()),
            *([remedies.theil_sen_table(fit, resistant, level)] if resistant else ()),
            *(workings.worked_sums(fit, alpha) if worked else ()),
            *(workings.matrices(fit) if matrices else ()),
            *(
                regression_charts(model, fit, observations.unusual, level, resistant)
                if charts
                else ()
            ),
            *([observations.table()] if residuals else ()),
            *(workings.worked_rows(model, fit) if worked else ()),
        ],
    )
