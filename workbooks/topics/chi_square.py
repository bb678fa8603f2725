"""Counts and categories for the chi-square tests."""

from pathlib import Path

import numpy as np
import pandas as pd

_random = np.random.default_rng(22)
_plans = _random.choice(["Monthly", "Annual"], 200, p=[0.6, 0.4])
_renews = _random.random(200) < np.where(_plans == "Annual", 0.75, 0.55)

TITLE = "Chi-square: drivers at a stop sign, customers' renewals, and market shares"
SHEETS = {
    "Stop signs": pd.read_csv(Path(__file__).parents[1] / "data" / "stop_signs.csv"),
    "Customers": pd.DataFrame(
        {
            "Plan": _plans,
            "Renewed": np.where(_renews, "Yes", "No"),
            "Region": _random.choice(["East", "North", "West"], 200),
        }
    ),
    "Brands": pd.DataFrame(
        {
            "Brand": ["Alder", "Birch", "Cedar", "Other"],
            "Observed": [71, 82, 29, 18],
            "Expected share": [0.45, 0.3, 0.15, 0.1],
        }
    ),
}
