"""Fits NIST's regressions. As a script it saves them all, so that another Python can be judged."""

import json
import sys
from pathlib import Path

import numpy as np

import xlregress

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
SETS += [f"Wampler{number}" for number in range(1, 6)]


def read_sets(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def figures(case):
    """Keyed as the certified values are."""
    model, data = case["model"], case["data"]
    x = np.array([data[predictor] for predictor in model["predictors"]], dtype=float).T
    y = np.array(data["y"], dtype=float)
    fit = xlregress.regress(y, x, model["intercept"], degree=model["degree"] or 1)
    return {
        "coef": list(map(float, fit.coef)),
        "se": list(map(float, fit.std_err)),
        "r_squared": fit.r_squared,
        "residual_sd": fit.residual_std_err,
    }


if __name__ == "__main__":
    sets = read_sets(sys.argv[1])
    found = {"platform": sys.platform} | {name: figures(sets[name]) for name in SETS}
    Path(sys.argv[2]).write_text(json.dumps(found), encoding="utf-8")
