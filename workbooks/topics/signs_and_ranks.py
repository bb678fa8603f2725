"""Made-up samples for the sign, runs, rank-sum, signed-rank and Fisher tests."""

import numpy as np
import pandas as pd

TITLE = "Signs and ranks: repairs, bottles, waits, assembly times and offers"

_random = np.random.default_rng(73)
_old = _random.normal(11, 1.2, 12).round(1)

SHEETS = {
    "Repairs": pd.DataFrame({"Days": [7, 4, 12, 6, 5, 9, 21, 3, 8, 6, 14, 7, 5, 10, 2, 6, 11, 8]}),
    "Bottles": pd.DataFrame(
        {"Millilitres": (750 + 2 * np.sin(np.arange(30) / 3) + _random.normal(0, 1, 30)).round(1)}
    ),
    "Waits": pd.DataFrame(
        {
            "Branch": ["Harbour"] * 12 + ["Station"] * 10,
            "Minutes": np.r_[_random.gamma(3, 4, 12), _random.gamma(3, 2, 10)].round(),
        }
    ),
    "Assembly": pd.DataFrame(
        {
            "Worker": [f"Worker {letter}" for letter in "ABCDEFGHIJKL"],
            "Old": _old,
            "New": (_old - _random.normal(0.4, 0.5, 12)).round(1),
        }
    ),
    "Offers": pd.DataFrame(
        {"Offer": ["Free trial", "Discount"], "Bought": [9, 3], "Declined": [3, 10]}
    ),
}
