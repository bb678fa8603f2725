"""A call over the Mac transport, from the shell command onward: warm against cold."""

import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.timing import Scorecard, best_times, duration
from tests.support.addin import packed
from tests.support.mac import Home
from xlregress.excel.mac import client, wire
from xlregress.excel.protocol import Status

# Rows, predictors, and the most that a warm call may take of a cold one.
CASES = [(20, 1, 0.2), (1_000, 5, 0.2), (100_000, 9, None)]


def cold_and_warm(home, rows, predictors):
    data = np.random.default_rng(rows).normal(size=(rows, predictors + 1))
    y, x, at = data[:, :1], data[:, 1:], data[:1, 1:]
    text = wire.request_text("REG_PI", [packed(part.tolist()) for part in (y, x, at)])

    def call():
        assert wire.decoded(client.relay(home.path, text))[0] == Status.DONE

    def cold():
        home.stop()
        started = time.perf_counter()
        call()
        return time.perf_counter() - started

    return min(cold() for _ in range(3)), *best_times(call)


def main():
    card = Scorecard("REG_PI on", "Cold", "Warm", "Warm / cold", "Target")
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        try:
            for rows, predictors, target in CASES:
                cold, warm = cold_and_warm(home, rows, predictors)
                times = (duration(cold), duration(warm), f"{warm / cold:.3f}")
                met = warm / cold <= target if target else None
                card.row(f"{rows:,} x {predictors}", *times, target or "", met=met)
        finally:
            home.stop()
    card.finish()


if __name__ == "__main__":
    main()
