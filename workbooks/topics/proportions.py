"""Outcomes for the intervals and tests of proportions."""

import numpy as np
import pandas as pd

_random = np.random.default_rng(45)
_stores = np.resize(["Downtown", "Mall"], 160)


def _answers(chances: np.ndarray) -> pd.Series:
    return pd.Series(np.where(_random.random(len(chances)) < chances, "Yes", "No"))


TITLE = "Proportions: a customer survey, and two versions of an email"
SHEETS = {
    "Survey": pd.DataFrame(
        {
            "Customer ID": np.arange(1, 161),
            "Store": _stores,
            "Would recommend": _answers(np.where(_stores == "Downtown", 0.78, 0.6)),
        }
    ),
    "Emails opened": pd.DataFrame(
        {"Short subject": _answers(np.full(90, 0.45)), "Long subject": _answers(np.full(75, 0.3))}
    ),
}
