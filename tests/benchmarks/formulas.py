"""Worksheet functions as Excel calls them: a filled-down column, and the first cell after a start.

The start is also timed with the real COM server if Wine is installed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import statsmodels.api as sm

from tests.benchmarks.timing import Target, best_times, report
from tests.support.wine import PROGRAMS, running_wine, windows_path
from xlregress.excel.bridge import Bridge
from xlregress.excel.protocol import Status
from xlregress.excel.server import UNWANTED

CELLS, ROWS, PREDICTORS = 1000, 1000, 5
_IMPORTS = "xlwings and scipy.special imported"
# As in the server, and on both sides, xlwings is kept from loading pandas and the like.
_XLWINGS = """
import sys
sys.modules.update(dict.fromkeys({unwanted}))
import xlwings
"""
_FIRST_CELL = """
from pathlib import Path
from xlregress.excel.server import Bridge
y, x = ([[[[value] for value in values], "Data", 1, 1, "", ""]] for values in {data})
status, _ = Bridge(Path("temp"), Path("log")).answer("REG_PI", [y, x, 2.0])
assert status == 0
"""


def _grid(values):
    return tuple(map(tuple, values.tolist()))


def _ours(folder, cells, cases, tokens):
    """`cells` gives Y and X, in new objects each time, as COM does."""
    bridge, limits = Bridge(folder, folder / "log"), []
    for at, case in enumerate(cases):
        if tokens and at:
            y, x = "y", "x"
        else:
            y, x = ((rows, "Data", 1, left, "", "") for left, rows in enumerate(cells(), 1))
            y, x = (("y", y), ("x", x)) if tokens else (y, x)
        new_x = ((case,), "Data", at + 1, 9, "", "")
        status, [pair] = bridge.answer("REG_PI", [(y,), (x,), (new_x,), None, None])
        assert status == Status.DONE
        limits.append(pair)
    return limits


def _refitting(cells, cases):
    limits = []
    for case in cases:
        y, x = map(np.array, cells())
        fit = sm.OLS(y, sm.add_constant(x)).fit()
        limits.append(fit.get_prediction([(1, *case)]).conf_int(obs=True)[0])
    return limits


def _filled_down(folder):
    random = np.random.default_rng()

    def column(calculate, seed=None):
        """New data for each column, so that nothing is left from the last."""
        source = random if seed is None else np.random.default_rng(seed)
        x = source.normal(size=(ROWS, PREDICTORS))
        y = x.sum(1, keepdims=True) + source.normal(size=(ROWS, 1))
        # More copies than any cache holds. Making one for each cell would be most of the time.
        copies = cycle([(_grid(y), _grid(x)) for _ in range(20)])
        return calculate(partial(next, copies), _grid(source.normal(size=(CELLS, PREDICTORS))))

    contenders = [partial(_ours, folder, tokens=True), partial(_ours, folder, tokens=False)]
    contenders.append(_refitting)
    seed = random.integers(2**32)
    *answers, expected = (column(calculate, seed) for calculate in contenders)
    np.testing.assert_allclose(answers, [expected] * 2, atol=1e-9)
    with_tokens, without, peer = best_times(*(partial(column, each) for each in contenders))
    work, peer_name = f"{CELLS:,} filled-down REG_PI on {ROWS:,} x {PREDICTORS}", "statsmodels"
    yield Target(f"{work}, with tokens as VBA sends them", with_tokens, peer, peer_name, at_least=5)
    yield Target(f"{work}, with all the cells each time", without, peer, peer_name)


def _start():
    def run(code):
        subprocess.run([sys.executable, "-I", "-c", code], check=True)

    xlwings = _XLWINGS.format(unwanted=UNWANTED)
    first_cell = _FIRST_CELL.format(data=np.random.default_rng().normal(size=(2, 20)).tolist())
    programs = (xlwings + first_cell, xlwings + "import scipy.special")
    ours, peer = best_times(*(partial(run, code) for code in programs), fewest=8)
    return Target("Start to first REG_PI, without COM", ours, peer, _IMPORTS, at_most=1.3)


def _start_under_wine(folder):
    with running_wine() as wine:
        python = wine.environment_with_checkout(folder / "python")
        client = ["-I", "-m", "tests.benchmarks.formulas_client", windows_path(folder)]
        status, output = wine.run(python, *client)
    assert status == 0, output
    ours, peer = json.loads(output.splitlines()[0])
    return Target("Start to first REG_PI, COM server under Wine", ours, peer, _IMPORTS, at_most=1.3)


def targets():
    with tempfile.TemporaryDirectory() as folder:
        yield from _filled_down(Path(folder))
        yield _start()
        if all(map(shutil.which, PROGRAMS)):
            yield _start_under_wine(Path(folder))


if __name__ == "__main__":
    report(targets())
