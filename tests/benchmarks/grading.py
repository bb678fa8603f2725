"""Grading 300 submissions of 20 questions, against one running LibreOffice that opens,
recalculates and saves them.

LibreOffice's time is that of a sample of the files, once it has started and warmed up, scaled to
300. Ours is the whole command, gradebook and feedback included, in a new process: first once its
modules are loaded, which is like for like, and then with Python's start-up too.
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from tests.benchmarks.timing import Scorecard, duration
from tests.support.simulated_class import (
    KINDS,
    class_key,
    hand_in,
    hand_out,
    people,
    work,
    write_csv,
)

STUDENTS, SAMPLE, ROUNDS = 300, 20, 3
TARGET, MOST_MEGABYTES = 10, 500
# A new process's peak, as getrusage tells it, would include that of the one that started it.
_GRADE = """
import atexit, re, sys, time
import xlregress.cli.main, xlregress.grading.grading, xlregress.declare.catalogue
xlregress.declare.catalogue.worksheet_functions()
started = time.perf_counter()
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(time.perf_counter() - started, peak(), file=sys.stderr))
xlregress.cli.main.main()
"""


def prepare(folder):
    """Writes the key, the roster and the submissions, and returns the right totals."""
    roster = write_csv(folder / "roster.csv", [("id", "name"), *people(STUDENTS).items()])
    handouts, totals = hand_out(class_key(folder), roster, folder / "handouts"), {}
    for (id, handout), kind in zip(handouts.items(), cycle(KINDS)):
        done = work(kind, handout)
        hand_in(handout, done.answers, folder / "submissions" / handout.name)
        totals[id] = sum(done.marks.values()) if done.answers else None
    return totals


def ours(folder, output, totals):
    """The seconds once loaded, the seconds in all, and the peak memory in megabytes."""
    command = ["grade", "key.xlsx", "submissions", "--roster", "roster.csv", "-o", output, "--json"]
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _GRADE, *command], cwd=folder, capture_output=True, check=True
    )
    in_all = time.perf_counter() - started
    rows = json.loads(done.stdout)["blocks"][-1]["rows"]
    assert {row["Id"]: row["Total"] for row in rows} == totals
    loaded, kilobytes = map(float, done.stderr.split()[-2:])
    return loaded, in_all, kilobytes / 1024


def libreoffice(folder):
    files = sorted((folder / "submissions").iterdir())[:SAMPLE]
    command = ["/usr/bin/python3", "-m", "tests.benchmarks.grading_office", folder, *files]
    return float(subprocess.check_output(command)) * STUDENTS / SAMPLE


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        totals, runs, peers = prepare(folder), [], []
        for turn in range(ROUNDS):
            runs.append(ours(folder, f"graded {turn}", totals))
            peers.append(libreoffice(folder))
    (loaded, in_all, megabytes), peer = min(runs), min(peers)
    card = Scorecard("Work", "xlregress", "Peak memory", "LibreOffice", "Speed", "Target")

    def figures(seconds):
        sampled = f"{duration(peer)} (from {SAMPLE} files)"
        return duration(seconds), f"{megabytes:.0f} MB", sampled, f"{peer / seconds:.1f}x"

    card.row(
        f"Grade {STUDENTS} submissions of 20 questions",
        *figures(loaded),
        f"{TARGET}x, {MOST_MEGABYTES} MB",
        met=peer / loaded >= TARGET and megabytes < MOST_MEGABYTES,
    )
    card.row("The same, with our start-up", *figures(in_all), "")
    card.finish()


if __name__ == "__main__":
    main()
