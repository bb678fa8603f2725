import numpy as np
import pandas as pd

TITLE = "A made-up stock and its market"

_random = np.random.default_rng(60)
_market = _random.normal(0.008, 0.04, 60)
SHEETS = {
    "Returns": pd.DataFrame(
        {
            "Month": pd.date_range("2021-01-01", periods=60, freq="MS").date,
            "Market": _market.round(4),
            "Stock": (0.001 + 1.3 * _market + _random.normal(0, 0.04, 60)).round(4),
        }
    )
}
