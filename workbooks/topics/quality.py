"""Made-up processes for the control charts."""

import numpy as np
import pandas as pd

TITLE = "Quality control: bottle fills, paint batches, invoice errors and flaws in fabric"

_random = np.random.default_rng(74)
_fills = _random.normal(500, 1.4, (28, 5))
_fills[22:] += 1.5
_checked = _random.integers(15, 26, 24) * 10
_error_rates = np.where(np.arange(24) == 16, 0.15, 0.06)

SHEETS = {
    "Bottles": pd.DataFrame(
        {"Sample": range(1, 29)} | {f"Bottle {at + 1}": _fills[:, at].round(1) for at in range(5)}
    ),
    "Batches": pd.DataFrame(
        {"Batch": range(1, 26), "Viscosity": _random.normal(34, 0.5, 25).round(2)}
    ),
    "Invoices": pd.DataFrame(
        {
            "Week": range(1, 25),
            "Checked": _checked,
            "Wrong": _random.binomial(_checked, _error_rates),
        }
    ),
    "Fabric": pd.DataFrame(
        {"Roll": range(1, 26), "Flaws": _random.poisson(np.where(np.arange(25) == 9, 24, 8))}
    ),
}
