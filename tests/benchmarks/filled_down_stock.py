"""REG_PI as xlwings' manual would have it written. Runs under Wine."""

from unittest.mock import patch

import numpy as np
import statsmodels.api as sm

with patch("win32com.client.gencache.EnsureModule"):  # There is no Excel to wrap.
    import xlwings as xw


@xw.func
@xw.arg("y", np.array, ndim=2)
@xw.arg("x", np.array, ndim=2)
@xw.arg("new_x", np.array, ndim=2)
def stock_pi(y, x, new_x):
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    return fit.get_prediction(sm.add_constant(new_x, has_constant="add")).conf_int(obs=True)


def serve(clsid):
    xw.serve(clsid)
