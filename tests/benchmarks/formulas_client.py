"""Runs under Wine. Prints the seconds from a start to a first REG_PI, and for the bare imports."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.filled_down_client import area, grid, server
from xlregress.excel.server import UNWANTED

_ROUNDS = 6
_SERVER = "from xlregress.excel.server import serve; serve(log, '$(CLSID)')"
_IMPORTS = """
import os, sys, win32com.client.gencache
sys.modules.update(dict.fromkeys({unwanted}))
win32com.client.gencache.EnsureModule = lambda *_, **__: None
import xlwings, scipy.special
print(flush=True)
os._exit(0)
"""


def first_cell(folder, turn):
    """With the last turn's command, the DLL would try the server that is still closing."""
    y, x = ((area(grid(values), 1),) for values in np.random.default_rng().normal(size=(2, 20, 1)))
    with server(folder, f"{turn}; {_SERVER}", "xlregress.excel.udfs") as ask:
        started = time.perf_counter()
        status, limits = ask("REG_PI", y, x, 2.0)
        assert status == 0, limits
        return time.perf_counter() - started


def imports():
    """Until they are done, and not until the process has ended."""
    command = [sys.executable, "-I", "-c", _IMPORTS.format(unwanted=UNWANTED)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        return time.perf_counter() - started


if __name__ == "__main__":
    rounds = [(first_cell(Path(sys.argv[1]), turn), imports()) for turn in range(_ROUNDS)]
    print(json.dumps(np.min(rounds, axis=0).tolist()))
