"""Made-up experiments with blocks and with two factors."""

import numpy as np
import pandas as pd

TITLE = "Blocks and two factors: travel times by route, and sales by display and shelf"

_random = np.random.default_rng(72)
_minutes = np.add.outer([34, 29, 28, 31, 38], [0, 5, 1.5]) + _random.normal(0, 1.4, (5, 3))
_sales = np.repeat([[42, 58, 47], [44, 71, 49]], 4, axis=0) + _random.normal(0, 3.5, (8, 3))
_shelves = pd.DataFrame(_sales.round(), columns=["Bottom", "Middle", "Top"])

SHEETS = {
    "Routes": pd.DataFrame(
        {
            "Day": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"],
            **dict(zip(["Highway", "Downtown", "Riverside"], _minutes.round(1).T, strict=True)),
        }
    ),
    "Shelves": pd.DataFrame({"Display": ["Narrow"] * 4 + ["Wide"] * 4, **_shelves}),
}
