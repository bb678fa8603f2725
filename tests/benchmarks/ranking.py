"""Times the cases through the doors, and ranks them by how long a user waits."""

import csv
import gc
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.benchmarks.cases import CLASSROOM, Formula, fresh_case
from tests.benchmarks.doors import DOORS
from tests.benchmarks.timing import Scorecard, duration, print_row
from xlregress import InputError

LARGE = 100_000
MOST_GROWTH = 20  # for ten times the rows: sorting gives 12, and work on every pair 100
_TENTH = LARGE // 10
_SECONDS_TO_REPEAT, _MOST_RUNS = 0.5, 3
_NOTICEABLE = 0.1


class Wait(NamedTuple):
    seconds: float
    name: str
    door: str
    rows: int
    until: str  # the dialog, the report or a function's result
    note: str


def time_door(door_name, names, sizes):
    """The waits, and a line on each case that failed."""
    if door_name == "python" and LARGE in sizes:
        sizes = sorted({*sizes, _TENTH})  # to see how the time grows
    waits, failures, started = [], [], time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, DOORS[door_name](Path(folder)) as door:
        for count, name in enumerate(names, 1):
            try:
                if door.is_warm:
                    _run(door, fresh_case(name, CLASSROOM, folder))
                for size in sizes:
                    best, note = _best_run(door, name, size, folder)
                    waits += [Wait(best[end], name, door_name, size, end, note) for end in best]
            except (InputError, AssertionError) as problem:
                failures.append(f"{name} failed through {door_name}: {problem}")
            times = ", ".join(duration(wait.seconds) for wait in waits if wait.name == name)
            clock = f"{time.perf_counter() - started:.0f} s"
            print(f"{door_name} {count}/{len(names)} at {clock}: {name} {times}", file=sys.stderr)
    return waits, failures


def _run(door, case):
    gc.freeze()  # Or the collector would charge a case, now and then, for the benchmark's objects.
    try:
        return door.function(case) if isinstance(case, Formula) else door.analysis(case)
    finally:
        gc.unfreeze()


def _best_run(door, name, size, folder):
    """Each run has new data, or it would time a cache. What takes long is run once."""
    runs, note, deadline = [], "", time.perf_counter() + _SECONDS_TO_REPEAT
    while len(runs) < _MOST_RUNS and (case := fresh_case(name, size, folder)):
        runs.append(_run(door, case))
        note = case.note
        if time.perf_counter() > deadline:
            break
    return {end: min(run[end] for run in runs) for end in (runs[0] if runs else ())}, note


def print_ranking(waits, top):
    """Returns whether nothing's time grows much faster than its rows."""
    ranked = sorted(waits, reverse=True)
    sizes = sorted({wait.rows for wait in waits} - {_TENTH}, reverse=True)
    for size in sizes:
        print(f"\n## The longest waits at {size:,} rows\n")
        print_row("Work", "Door", "Until", "Wait", "Size", heading=True)
        for wait in [wait for wait in ranked if wait.rows == size][:top]:
            print_row(wait.name, wait.door, wait.until, duration(wait.seconds), wait.note)
    print("\n## Each door\n")
    print_row("Door", "Rows", "Until", "Timed", "Median", "Worst", heading=True)
    for group in sorted({(w.door, w.rows, w.until) for w in waits if w.rows in sizes}):
        alike = [wait for wait in ranked if (wait.door, wait.rows, wait.until) == group]
        door, rows, until = group
        middle = duration(median(wait.seconds for wait in alike))
        worst = f"{duration(alike[0].seconds)} ({alike[0].name})"
        print_row(door, f"{rows:,}", until, len(alike), middle, worst)
    return _print_growth(waits, top)


def _print_growth(waits, top):
    at_full_size = (wait for wait in waits if wait.door == "python" and not wait.note)
    seconds = {(wait.name, wait.rows): wait.seconds for wait in at_full_size}
    growths = [
        (large / seconds[name, _TENTH], name)
        for (name, rows), large in seconds.items()
        if rows == LARGE and large > _NOTICEABLE
    ]
    if not growths:
        return True
    print("\n## The fastest growth, in Python\n")
    card = Scorecard("Work", f"{_TENTH:,} rows", f"{LARGE:,} rows", "Growth", "Target")
    for growth, name in sorted(growths, reverse=True)[:top]:
        times = (duration(seconds[name, rows]) for rows in (_TENTH, LARGE))
        goal = f"at most {MOST_GROWTH}x"
        card.row(name, *times, f"{growth:.1f}x", goal, met=growth <= MOST_GROWTH)
    return not card.missed


def write_waits(waits, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([Wait._fields, *sorted(waits, reverse=True)])
