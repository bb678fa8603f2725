"""A filled-down REG_PI through the real COM server, against one written the stock xlwings way.

Needs Wine. `filled_down_client.py` plays VBA's part and does the timing.
"""

import json
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks.timing import Scorecard, duration
from tests.support.wine import running_wine, windows_path

TARGET = 3
JUDGED = (1000, 5)
SIZES = [(20, 1), JUDGED, (10_000, 5)]


def fetch_statsmodels(folder):
    """The folder goes last on the path, so both contenders have the same NumPy and SciPy."""
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"]
    wanted = f"statsmodels=={version('statsmodels')}"
    subprocess.run([*install, "--target", folder, wanted], check=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fetch_statsmodels(folder / "peer")
        with running_wine() as wine:
            python = wine.environment_with_checkout(folder / "python")
            client = ["-I", "-m", "tests.benchmarks.filled_down_client"]
            status, output = wine.run(python, *client, windows_path(folder), json.dumps(SIZES))
    assert status == 0, output
    card = Scorecard("Data", "REG_PI per cell", "Without tokens", "Stock", "Times as fast")
    timings = json.loads(output.splitlines()[0])
    for (rows, predictors), (ours, untokened, stock) in zip(SIZES, timings, strict=True):
        card.row(
            f"{rows:,} x {predictors}",
            *map(duration, (ours, untokened, stock)),
            f"{stock / ours:.1f}",
            met=stock / ours >= TARGET if (rows, predictors) == JUDGED else None,
        )
    card.finish()


if __name__ == "__main__":
    main()
