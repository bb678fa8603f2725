import numpy as np
import pytest
from click.testing import CliRunner

import xlregress
from tests.support.oracles import exact_least_squares, needs_r, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError, functions
from xlregress.cli.main import cli

rng = np.random.default_rng(4)
A, B, C = rng.uniform(1, 9, size=(3, 30))
DATA = {
    "Town": [f"Town {letter}{letter.lower()}" for letter in map(chr, range(0x410, 0x42E))],
    "Y": 20 + 2 * A + B + rng.normal(size=30),
    "P": A,
    "Q": B,
    "R": C,
    "Total": A + B,
    "Zone": ["north", "south", "west"] * 10,
}


def compare(*models, data=DATA, **options):
    return xlregress.compare_models(data, model=models, **options)


def nested_pairs(report):
    names = (column(report, "Partial F", heading) for heading in ("reduced", "full"))
    return list(zip(*names, strict=True))


@needs_r
@pytest.mark.parametrize(
    ("reduced", "full", "in_r"),
    [
        ("Y ~ P", "Y ~ P + Q + Zone", None),
        ("Y ~ Total", "Y ~ P + Q", None),
        ("Y ~ P + Q - 1", "Y ~ P + Q", None),
        ("Y ~ 0 + P", "Y ~ P + R + 0", None),
        ("Y ~ P + Zone", "Y ~ P + Zone + P*Zone", None),
        ("ln(Y) ~ P", "ln(Y) ~ P + P^2 + ln(Q)", ("log(Y) ~ P", "log(Y) ~ P + I(P^2) + log(Q)")),
    ],
)
def test_agrees_with_r(reduced, full, in_r):
    small, large = in_r or (reduced, full)
    expected = run_r(
        f"""a <- lm({small}); b <- lm({large}); s <- summary(b)
        list(test = unlist(anova(a, b)[2, ], use.names = FALSE), coef = unname(coef(s)),
          fit = unname(c(nobs(b), s$r.squared, s$adj.r.squared, s$sigma, s$fstatistic[1], AIC(b),
            BIC(b), 1 - sum(rstandard(b, type = "pred")^2) / deviance(b) * (1 - s$r.squared))))""",
        **DATA,
    )
    report = compare(full, reduced)
    df2, _, *test = expected["test"]
    found = [column(report, "Partial F", h)[0] for h in ("df2", "df1", "extra", "F", "p-value")]
    assert found == pytest.approx([df2, *test], rel=1e-9, abs=0)
    figures = ("n", "R²", "Adj", "std", "F", "AIC", "BIC", "Pred")
    assert [column(report, "Models: fit", h)[0] for h in figures] == pytest.approx(expected["fit"])
    for heading, at in (("coefficient", 0), ("std. error", 1), ("p-value", 3)):
        shown = [v for v in column(report, "Models: coef", heading, "Model 1") if v is not None]
        assert sorted(shown) == pytest.approx(sorted(row[at] for row in expected["coef"]))


def test_nesting_is_found_from_the_columns_and_not_from_their_names():
    report = compare("Y ~ Total", "Y ~ P + Q", "Y ~ P + Total", "Y ~ P + R", "Y ~ ln(P)")
    assert nested_pairs(report) == [("Model 1", "Model 2"), ("Model 1", "Model 3")]
    assert "Model 2 and Model 3 are the same model" in words(report)
    assert "Lowest BIC: Model 2 and Model 3" in words(report)


def test_polynomials_in_years_are_nested_and_their_log_is_not():
    years = np.arange(1991.0, 2021)
    data = {"Y": DATA["Y"], "T": years}
    report = compare("Y ~ T + T^2", "Y ~ T + T^2 + T^3", "Y ~ ln(T)", data=data)
    assert nested_pairs(report) == [("Model 1", "Model 2")]
    small, large = (
        exact_least_squares([years**power for power in range(count)], DATA["Y"])[2]
        for count in (3, 4)
    )
    exact = (small @ small - large @ large) / (large @ large / 26)
    assert column(report, "Partial F", "F") == [pytest.approx(float(exact), rel=1e-12)]


def test_models_on_other_scales_or_rows_are_ranked_only_among_their_own_kind():
    report = compare("Y ~ P", "Y ~ P + Q", "ln(Y) ~ P + Q + R", "Y ~ P + Q + R without row 3")
    assert list(by_row(report, "Ranks", "BIC").items()) == [("Model 1", 2), ("Model 2", 1)]
    assert nested_pairs(report) == [("Model 1", "Model 2")]
    assert "Lowest BIC" not in words(report)
    assert "The response differs" in words(report)
    assert "The rows used differ (30 in Model 1, Model 2 and Model 3; 29 in Model 4)" in words(
        report
    )


def test_equally_many_rows_are_not_the_same_rows():
    report = compare("Y ~ P without row 3", "Y ~ P + Q without row 4")
    assert "Ranks" not in words(report)
    assert "Partial F" not in words(report)


def test_common_rows_give_the_result_of_data_that_lack_the_others():
    gappy = DATA | {"Q": [None, *B[1:]]}
    models = ("Y ~ P", "Y ~ P + Q")
    report = compare(f"{models[0]} without {DATA['Town'][1]}", models[1], data=gappy, common_rows=1)
    short = compare(*models, data={name: values[2:] for name, values in DATA.items()})
    for table in ("Models: fit", "Partial F"):
        assert column(report, table, "F") == pytest.approx(column(short, table, "F"))
    assert "28 rows used, 2 left out" in words(report)


def test_a_category_may_vanish_from_the_common_rows():
    gappy = DATA | {"Q": np.where(np.arange(30) % 3 == 2, np.nan, B)}
    report = compare("Y ~ Zone", "Y ~ Zone + Q", data=gappy, common_rows=True)
    assert column(report, "Models: coef", "variables") == ["Intercept", "Zone=south", "Q"]


@pytest.mark.parametrize(
    "header", ["Age 65+", "a + b", "~cost", "C++", "Homes without heat", "t - 1", "Ratio: x", "+ 0"]
)
def test_headers_may_hold_the_marks_of_a_model(header):
    data = {"Y": DATA["Y"], header: A, "Q": B}
    report = compare(f"Y ~ Q + {header}", f"Mine: {header} ~ Y + Q - 1 without row 2", data=data)
    assert column(report, "Models: coef", "variables") == ["Intercept", "Q", header, "Y"]
    assert by_row(report, "Models: fit", "n") == {"Model 1": 30, "Mine": 29}


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("Y = P", "Write it like"),
        ("Y ~", "needs a predictor"),
        ("Y ~ 1", "needs a predictor"),
        ("Y ~ P +", "needs a predictor"),
        ("Y ~ P + Totl + Q - 1", 'no column "Totl". Did you mean "Total"'),
        ("Mine: Why ~ P", 'no column "Why"'),
        ("Y ~ P without Atlantis", 'No row is called "Atlantis"'),
        ("Y ~ P in rows 90-99", "The data are in rows"),
        ("Y ~ Zone - 1", "forced to zero"),
        ("Model 1: Y ~ Q", "Two models are called"),
    ],
)
def test_a_model_that_cannot_be_read_is_explained(model, message):
    with pytest.raises(InputError, match=message) as refusal:
        compare("Y ~ P", model)
    assert refusal.value.field == "model"


def test_a_perfect_fit_ranks_first_and_has_no_test():
    report = compare("Total ~ P", "Total ~ P + Q")
    assert "Lowest BIC: Model 2" in words(report)
    assert "Model 2 fits perfectly" in words(report)


def test_the_command_takes_a_flag_for_each_model(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text(
        "Y,P,Q\n" + "".join(f"{y},{a},{b}\n" for y, a, b in zip(DATA["Y"], A, B, strict=True))
    )
    models = ["--model", "Y ~ P", "--model", "Y ~ P + ln(Q)"]
    done = CliRunner().invoke(cli, ["compare-models", str(path), *models])
    assert "Model 2 improves on Model 1 by adding ln(Q)" in " ".join(done.output.split())


@needs_r
def test_the_worksheet_function_agrees_with_r_on_the_rows_that_both_models_have():
    y, full = [[value] for value in DATA["Y"].tolist()], np.column_stack([A, B, C]).tolist()
    full[0][2] = None
    reduced = [[value] for value in (A + B).tolist()]
    df2, _, df1, ss, f, p = run_r(
        """unlist(anova(lm(Y ~ Total, subset = -1), lm(Y ~ P + Q + R, subset = -1))[2, ],
        use.names = FALSE)""",
        **DATA,
    )
    expected = {"f": f, "df1": df1, "df2": df2, "p": p, "ss": ss, "n": 29}
    expected["partial_r2"] = f * df1 / (f * df1 + df2)
    assert dict(functions.REG_PARTIAL_F(y, full, reduced)) == pytest.approx(expected)
    assert functions.REG_PARTIAL_F(y, full, reduced, "P") == pytest.approx(p)


@pytest.mark.parametrize("reduced", [[C], [A, B], [A, B, C]])
def test_the_worksheet_function_refuses_models_that_are_not_nested(reduced):
    ranges = (np.column_stack(columns).tolist() for columns in ([DATA["Y"]], [A, B], reduced))
    with pytest.raises(InputError, match="must hold all the predictors"):
        functions.REG_PARTIAL_F(*ranges)
