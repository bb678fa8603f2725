"""Timing and reporting for the benchmarks. Run each as `python -m tests.benchmarks.NAME`."""

import sys
import time


def best_times(*contenders, seconds=2.0, fewest=3):
    """Each contender's best time. They take turns, so that a busy moment hits them alike."""
    best = [float("inf")] * len(contenders)
    deadline, rounds = time.perf_counter() + seconds, 0
    while rounds < fewest or time.perf_counter() < deadline:
        for position, contender in enumerate(contenders):
            turn_ends = time.perf_counter() + 0.02
            while (started := time.perf_counter()) < turn_ends:
                contender()
                best[position] = min(best[position], time.perf_counter() - started)
        rounds += 1
    return best


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


class Scorecard:
    """Prints a Markdown table, and exits with status 1 if a row missed its target."""

    def __init__(self, *headings):
        self.missed = False
        print("| " + " | ".join([*headings, "Met"]) + " |\n" + "|---" * (len(headings) + 1) + "|")

    def row(self, *cells, met=None):
        self.missed |= met is not None and not met
        verdict = "" if met is None else "yes" if met else "NO"
        print("| " + " | ".join(map(str, [*cells, verdict])) + " |", flush=True)

    def finish(self):
        sys.exit(int(self.missed))
