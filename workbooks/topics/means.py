"""Made-up samples for the tests of means and variances."""

import numpy as np
import pandas as pd

TITLE = "Means and variances: box weights, delivery times and sales before and after training"

_random = np.random.default_rng(61)
_before = _random.normal(62, 9, 14).round()

SHEETS = {
    "Fills": pd.DataFrame({"Grams": _random.normal(498, 4, 24).round(1)}),
    "Deliveries": pd.DataFrame(
        {
            "Courier": ["Van"] * 16 + ["Bicycle"] * 13,
            "Minutes": np.r_[_random.normal(38, 9, 16), _random.normal(31, 4, 13)].round(1),
        }
    ),
    "Training": pd.DataFrame(
        {
            "Seller": [f"Seller {letter}" for letter in "ABCDEFGHIJKLMN"],
            "Before": _before,
            "After": _before + _random.normal(3.5, 4.5, 14).round(),
        }
    ),
}
