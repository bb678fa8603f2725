"""Grading 300 submissions of 20 questions, against one running LibreOffice that opens,
recalculates and saves them.

Our time is the whole command in a new process, start-up, gradebook and feedback included.
LibreOffice's is that of a sample of the files, once it has started and warmed up, scaled to 300.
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
import atexit, re, runpy, sys
status = lambda: open("/proc/self/status").read()
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", status())[1], file=sys.stderr))
runpy.run_module("xlregress", run_name="__main__")
"""


def prepare(folder):
    """Writes the key, the roster and the submissions, and returns the right totals."""
    roster = write_csv(folder / "roster.csv", [("id", "name"), *people(STUDENTS).items()])
    handouts, totals = hand_out(class_key(folder), roster, folder / "handouts"), {}
    for (id, handout), kind in zip(handouts.items(), cycle(KINDS)):
        done = work(kind, handout)
        hand_in(handout, done.answers, folder / "submissions" / handout.name)
        totals[id] = sum(done.marks.values())
    return totals


def ours(folder, output):
    command = ["grade", "key.xlsx", "submissions", "--roster", "roster.csv", "-o", output, "--json"]
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _GRADE, *command], cwd=folder, capture_output=True, check=True
    )
    seconds = time.perf_counter() - started
    rows = json.loads(done.stdout)["blocks"][-1]["rows"]
    return seconds, int(done.stderr.split()[-1]) / 1024, {row["Id"]: row["Total"] for row in rows}


def libreoffice(folder):
    files = sorted((folder / "submissions").iterdir())[:SAMPLE]
    command = ["/usr/bin/python3", "-m", "tests.benchmarks.grading_office", folder, *files]
    return float(subprocess.check_output(command)) * STUDENTS / SAMPLE


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        totals, runs, peers = prepare(folder), [], []
        for turn in range(ROUNDS):
            runs.append(ours(folder, f"graded {turn}"))
            peers.append(libreoffice(folder))
    (seconds, megabytes, found), peer = min(runs, key=lambda run: run[0]), min(peers)
    assert found == totals
    card = Scorecard("Work", "xlregress", "Peak memory", "LibreOffice", "Speed", "Target")
    card.row(
        f"Grade {STUDENTS} submissions of 20 questions",
        duration(seconds),
        f"{megabytes:.0f} MB",
        f"{duration(peer)} (scaled from {SAMPLE} files)",
        f"{peer / seconds:.1f}x",
        f"{TARGET}x, {MOST_MEGABYTES} MB",
        met=peer / seconds >= TARGET and megabytes < MOST_MEGABYTES,
    )
    card.finish()


if __name__ == "__main__":
    main()
