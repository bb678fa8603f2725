"""Grading 300 submissions of 20 questions, against one running LibreOffice that opens,
recalculates and saves them.

LibreOffice's time is that of a sample of the files, once it has started and warmed up, scaled to
300. Ours is the whole command in a new process: Python's start, the gradebook and the feedback too.
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from tests.benchmarks.timing import Target, report
from tests.support.simulated_class import (
    KINDS,
    class_key,
    hand_in,
    hand_out,
    people,
    work,
    write_csv,
)

STUDENTS, SAMPLE, ROUNDS = 300, 20, 2
TARGET, MOST_MEGABYTES = 10, 500
# A new process's peak, as getrusage tells it, would include that of the one that started it.
_GRADE = """
import atexit, re, sys
import xlregress.cli.main
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(peak(), file=sys.stderr))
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
    """The seconds taken, once the totals and the peak memory have been checked."""
    command = ["grade", "key.xlsx", "submissions", "--roster", "roster.csv", "-o", output, "--json"]
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _GRADE, *command], cwd=folder, capture_output=True, check=True
    )
    seconds = time.perf_counter() - started
    rows = json.loads(done.stdout)["blocks"][-1]["rows"]
    assert {row["Id"]: row["Total"] for row in rows} == totals
    assert int(done.stderr.split()[-1]) / 1024 < MOST_MEGABYTES
    return seconds


def libreoffice(folder):
    files = sorted((folder / "submissions").iterdir())[:SAMPLE]
    command = ["/usr/bin/python3", "-m", "tests.benchmarks.grading_office", folder, *files]
    return float(subprocess.check_output(command)) * STUDENTS / SAMPLE


def targets():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        totals, runs, peers = prepare(folder), [], []
        for turn in range(ROUNDS):
            runs.append(ours(folder, f"graded {turn}", totals))
            peers.append(libreoffice(folder))
    what = f"Grade {STUDENTS} submissions of 20 questions, from a cold start"
    peer = f"LibreOffice, running (from {SAMPLE} files)"
    yield Target(what, min(runs), min(peers), peer, at_least=TARGET)


if __name__ == "__main__":
    report(targets())
