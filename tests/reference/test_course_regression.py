"""Worked figures from university lectures on correlation and regression."""

import numpy as np
import pandas as pd

import xlregress
from tests.support.needs import SCORES, TIRES
from tests.support.oracles import all_printed, printed
from tests.support.reports import by_row, column
from xlregress import functions as fn

scores, tires = pd.read_csv(SCORES), pd.read_csv(TIRES)
QUANT, VERBAL = scores.Quant.tolist(), scores.Verbal.tolist()


def test_scores_report():
    report = xlregress.regression(SCORES, y="Verbal", x="Quant", predict=500)
    for table, heading, figures in [
        ("Regression output", "coefficients", "19.592474 1.030463"),
        ("Regression output", "std. error", "75.257680 0.165149"),
        ("Regression output", "t (df=18)", "0.260 6.239591"),
        ("Regression output", "p-value", ".797557 6.92538E-06"),
        ("Regression output", "95% lower", "-138.518046 0.683498"),
        ("Regression output", "95% upper", "177.702993 1.377429"),
        ("ANOVA", "SS", "387,771.2894 179,281.6606 567,052.95"),
        ("Predicted", "Predicted", "534.8240"),
    ]:
        assert column(report, table, heading) == all_printed(figures)
    assert column(report, "ANOVA", "F")[0] == printed("38.9325")
    limits = [
        column(report, "Predicted", side, kind)[0]
        for kind in ("confidence", "prediction")
        for side in ("lower", "upper")
    ]
    assert limits == all_printed("482.8276 586.8205 318.8004 750.8477")
    figures = [report.figure(label) for label in ("r", "r²", "Adjusted r²", "Std. Error")]
    assert figures == all_printed("0.826944 0.683836 0.666271 99.800262")


def test_scores_has_two_unusual_students():
    report = xlregress.regression(SCORES, y="Verbal", x="Quant")
    assert by_row(report, "Unusual", "Why") == {10: "unusual residual", 20: "high leverage"}
    headings = ["Residual", "Leverage", "Standardized", "Deleted", "Cook's D"]
    student = [by_row(report, "Residuals", heading)[10] for heading in headings]
    assert student == all_printed("225.928 0.0728 2.351 2.745 0.217")
    assert by_row(report, "Residuals", "Leverage")[20] == printed("0.2101")


def test_scores_assumption_checks():
    report = xlregress.regression(SCORES, y="Verbal", x="Quant")
    statistic, p = (by_row(report, "Assumption", name) for name in ("statistic", "p-value"))
    assert statistic["Independence: Durbin-Watson"] == printed("2.047990")
    assert p["Independence: Durbin-Watson"] == printed(".941075")
    assert statistic["Independence: runs (exact)"] == 12
    assert p["Normality: Shapiro-Wilk W"] == printed(".678712")
    assert p["Constant variance: Breusch-Pagan"] == printed(".332767")


def test_scores_functions():
    assert fn.REG_PI(VERBAL, QUANT, 500) == [all_printed("318.8004 750.8477")]
    assert fn.REG_CI(VERBAL, QUANT, 500) == [all_printed("482.8276 586.8205")]
    assert fn.REG_PREDICT(VERBAL, QUANT, 500) == printed("534.8240")
    assert fn.REG_STAT(VERBAL, QUANT, "dw_p") == printed(".941075")
    assert fn.LEVERAGE(QUANT)[19] == [printed("0.2101")]
    assert fn.CORR_CI(VERBAL, QUANT) == [all_printed("0.606288 0.929371")]
    assert [fn.CORR_CRIT(20), fn.CORR_CRIT(20, 0.01)] == all_printed("0.443763 0.561435")


def test_correlation_tests_from_r_and_n():
    assert fn.CORR_TTEST(0.7, 15, "t") == printed("3.534")
    assert fn.CORR_TTEST(fn.CORR_CRIT(15, 0.01), 15, "t") == printed("3.012")
    assert fn.CORR_TTEST(0.7151, 10, "t") == printed("2.893")


def test_tires_curve_is_reported():
    report = xlregress.regression(TIRES, y="Depth", x="Mileage")
    assert column(report, "Regression output", "coef") == all_printed("360.636667 -7.280625")
    assert column(report, "ANOVA", "SS")[1] == printed("2,531.529")
    assert column(report, "ANOVA", "F")[0] == printed("140.7096")
    assert report.figure("r²") == printed("0.952610")
    assert column(report, "Residuals", "Standardized") == all_printed(
        "2.25 -0.12 -0.66 -1.02 -0.83 -0.57 -0.40 0.43 1.51"
    )
    assert column(report, "Assumption", "verdict")[0].startswith("Evidence of curvature")


def test_tires_predictions():
    at_25 = xlregress.regress(tires.Depth, tires.Mileage).predict(25)
    assert [*at_25.predicted, *at_25.pi_lower, *at_25.pi_upper] == all_printed(
        "178.6210 129.4537 227.7884"
    )
    logged = xlregress.regress(np.log(tires.Depth), tires.Mileage)
    assert list(logged.coef) == all_printed("5.925953 -0.029772")
    assert list(np.exp(logged.predict([0, 32]).predicted)) == all_printed("374.64 144.50")


def test_cars(shared_data):
    cars = pd.read_csv(shared_data / "classroom" / "cars04.csv")
    cars = cars.dropna(subset=["city_mpg", "weight"])
    assert len(cars) == 412
    for name, figures in [
        ("horsepwr", "-16638.97 229.752"),
        ("city_mpg", "67129.04 -1711.693"),
        ("weight", "-9572.44 11.857"),
    ]:
        assert list(xlregress.regress(cars.msrp, cars[name]).coef) == all_printed(figures)
    assert list(xlregress.regress(cars.msrp, cars.horsepwr).std_err) == all_printed(
        "1750.386 7.751"
    )


def test_violinists(shared_data):
    players = pd.read_csv(shared_data / "classroom" / "violin_ex0728.csv").drop(index=5)
    fit = xlregress.regress(players.Activity, players.Years)
    assert [*fit.coef, fit.r_squared, fit.residual_std_err] == all_printed(
        "7.9715909 1.0268308 0.866986 3.025101"
    )


def test_one_bad_value():
    for last, variance, limits in [(12, 20, "0.447 11.553"), (120, 2676.8, "-36.641 91.841")]:
        report = xlregress.paired({"a": [1, 3, 5, 9, last], "b": [0] * 5}, columns=["a", "b"])
        assert column(report, "Samples", "std. dev.")[2] ** 2 == printed(f"{variance:.4f}")
        assert [report.figure("95% lower"), report.figure("95% upper")] == all_printed(limits)
