"""Made-up series for moving averages and exponential smoothing."""

import numpy as np
import pandas as pd

TITLE = "Moving averages and smoothing: weekly orders and quarterly bicycle rentals"

_random = np.random.default_rng(74)
_orders = 240 + _random.normal(0, 6, 26).cumsum() + _random.normal(0, 10, 26)
_rentals = (900 + _random.normal(22, 22, 24).cumsum()) * np.tile([0.7, 1.1, 1.35, 0.85], 6)

SHEETS = {
    "Orders": pd.DataFrame({"Week": np.arange(1, 27), "Orders": _orders.round()}),
    "Rentals": pd.DataFrame(
        {
            "Quarter": [f"{year} Q{at}" for year in range(2021, 2027) for at in range(1, 5)],
            "Rentals": (_rentals + _random.normal(0, 25, 24)).round(),
        }
    ),
}
