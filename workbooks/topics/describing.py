"""Made-up delivery times from three depots, with a few late vans."""

import numpy as np
import pandas as pd

TITLE = "Describing data"

_minutes = np.random.default_rng(11).normal(np.tile([38, 45, 33], 20), 5).round()
_minutes[[12, 25, 44]] = [57, 88, 52]

SHEETS = {
    "Deliveries": pd.DataFrame(
        {
            "Order": [f"Order {number}" for number in range(301, 361)],
            "Depot": ["Harbor", "Midtown", "Airport"] * 20,
            "Minutes": _minutes,
        }
    )
}
