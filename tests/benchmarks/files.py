"""From a file to a report, as fresh processes, against the script in `files_peer.py`."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal

from tests.benchmarks.timing import Target, best_times, report
from xlregress.data.cells import Area
from xlregress.data.layout import read_table


def sample(rows, columns):
    random = np.random.default_rng()
    values = random.normal(100, 20, (rows, columns))
    values[:, 0] = values[:, 1:].sum(axis=1) + random.normal(0, 30, rows)
    return pd.DataFrame(values.round(2), columns=["y", *(f"x{at}" for at in range(1, columns))])


def fetch_matplotlib(folder):
    """Into a folder of its own, since xlwings would import it if it could."""
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable]
    wanted = ["matplotlib", f"numpy=={version('numpy')}"]
    subprocess.run([*install, "--target", folder / "peer", *wanted], check=True)


def commands(folder):
    """Both keep their compiled modules, as installed programs do."""
    settings = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "compiled")}
    settings.pop("PYTHONDONTWRITEBYTECODE", None)
    peers = {"PYTHONPATH": str(folder / "peer"), "MPLCONFIGDIR": str(folder / "fonts")}

    def run(environment, *arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def ours(data, *options):
        command = ["-m", "xlregress", "regression", data, "--y", "y", *options]
        run(settings, *command, "-o", folder / "ours.xlsx")

    def peer(data, *engine):
        script = Path(__file__).with_name("files_peer.py")
        run(settings | peers, "-P", script, data, folder / "peer.xlsx", *engine)

    return ours, peer


def check_alike(folder):
    """The same coefficients, and as many charts."""
    theirs = pd.read_excel(folder / "peer.xlsx", index_col=0, engine="calamine")["Coef."]
    rows = pd.read_excel(folder / "ours.xlsx", header=None, engine="calamine").to_numpy().tolist()
    filled = [[cell for cell in row if pd.notna(cell)] for row in rows]
    ours = {row[0]: row[1] for row in reversed(filled) if len(row) > 5}
    assert_allclose([ours["Intercept"], ours["x1"]], [theirs["const"], theirs["x1"]], rtol=1e-8)
    with ZipFile(folder / "ours.xlsx") as own, ZipFile(folder / "peer.xlsx") as peer:
        charts = sum(name.startswith("xl/charts/chart") for name in own.namelist())
        assert charts == sum(name.endswith(".png") for name in peer.namelist())


def from_files(folder):
    fetch_matplotlib(folder)
    ours, peer = commands(folder)
    sample(50, 4).to_csv(text := folder / "data.csv", index=False)
    ours(text)
    peer(text)
    check_alike(folder)
    times = best_times(lambda: ours(text), lambda: peer(text))
    script = "pandas, statsmodels and matplotlib"
    yield Target("Cold command, 50 x 4 CSV to a sheet with charts", *times, script, at_least=2)

    sample(100_000, 10).to_excel(book := folder / "data.xlsx", index=False, engine="xlsxwriter")
    own, slow, quick = best_times(
        lambda: ours(book, "--no-residuals"),
        lambda: peer(book, "openpyxl"),
        lambda: peer(book, "calamine"),
        fewest=2,
    )
    check_alike(folder)
    work = "100,000 x 10 workbook to a report, without the per-row table"
    yield Target(work, own, slow, "that script with openpyxl", at_least=4)
    yield Target(work, own, quick, "that script with calamine", at_least=2)


def from_cells():
    frame = sample(100_000, 10)
    cells = frame.to_numpy().tolist()
    source = (Area([list(frame), *cells]),)

    def ours():
        return [column.numbers() for column in read_table(source).columns]

    assert_array_equal(np.transpose(ours()), cells)
    times = best_times(ours, lambda: np.array(cells))
    return Target("Cells to typed columns, 100,000 x 10", *times, "numpy.array", at_most=2)


def targets():
    with TemporaryDirectory() as folder:
        yield from from_files(Path(folder))
    yield from_cells()


if __name__ == "__main__":
    report(targets())
