"""NIST's certified regressions, against the most digits that float64 data allow."""

import json

import numpy as np
import pytest

import xlregress
from tests.support.oracles import correct_digits

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
SETS += [f"Wampler{number}" for number in range(1, 6)]


@pytest.fixture(scope="module")
def nist(shared_data):
    return json.loads((shared_data / "nist_strd.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", SETS)
def test_certified_values(nist, name):
    model, data, certified, best = (
        nist[name][key] for key in ("model", "data", "certified", "best_digits")
    )
    x = np.array([data[predictor] for predictor in model["predictors"]], dtype=float).T
    y = np.array(data["y"], dtype=float)
    fit = xlregress.regress(y, x, model["intercept"], degree=model["degree"] or 1)
    assert min(map(correct_digits, fit.coef, certified["coef"])) >= best["coef"] - 1
    assert min(map(correct_digits, fit.std_err, certified["se"])) >= best["se"] - 2
    assert correct_digits(fit.r_squared, certified["r_squared"]) >= best["r_squared"] - 1
    assert correct_digits(fit.residual_std_err, certified["residual_sd"]) >= best["residual_sd"] - 1
