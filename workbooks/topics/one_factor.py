"""Made-up groups for one-factor analysis of variance."""

import numpy as np
import pandas as pd

TITLE = "One-factor ANOVA: sales by display, waiting times by branch, and summary figures"

_random = np.random.default_rng(71)
_DISPLAYS = {"Shelf": (52, 10), "Aisle end": (64, 9), "Checkout": (60, 10), "Entrance": (54, 8)}
_BRANCHES = {"Airport": (11, 4.0), "Center": (7, 1.0), "Harbor": (8, 1.4)}

SHEETS = {
    "Displays": pd.DataFrame(
        {
            name: pd.Series(_random.normal(mean, 6, n).round())
            for name, (mean, n) in _DISPLAYS.items()
        }
    ),
    "Waits": pd.DataFrame(
        {
            "Branch": np.repeat(list(_BRANCHES), 14),
            "Minutes": np.concatenate(
                [_random.normal(*own, 14) for own in _BRANCHES.values()]
            ).round(1),
        }
    ),
    "Figures": pd.DataFrame(
        {
            "Plan": ["Basic", "Plus", "Premium"],
            "Mean": [6.8, 7.4, 8.1],
            "SD": [1.5, 1.3, 1.4],
            "n": [42, 35, 31],
        }
    ),
}
