import numpy as np
import pandas as pd

TITLE = "Made-up series with trends and seasons"

_random = np.random.default_rng(24)
_growth = 1200 * np.exp(0.11 * np.arange(15) + _random.normal(0, 0.04, 15))
_seasons = np.tile([0.72, 1.38, 1.09, 0.81], 6)
_sales = (410 + 7.5 * np.arange(24)) * _seasons * _random.normal(1, 0.03, 24)
SHEETS = {
    "Subscribers": pd.DataFrame({"Year": range(2011, 2026), "Subscribers": _growth.round()}),
    "Garden sales": pd.DataFrame(
        {
            "Year": np.repeat(range(2020, 2026), 4),
            "Quarter": np.tile([1, 2, 3, 4], 6),
            "Sales": _sales.round(1),
        }
    ),
}
