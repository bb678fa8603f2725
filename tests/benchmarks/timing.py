"""Timing and reporting for the benchmarks. Run one as `python -m tests.benchmarks.NAME`."""

import os
import sys
import time
from typing import NamedTuple


def cpu_time():
    """Processor time of this process and of the children that it has waited for."""
    import resource  # not on Windows, where the clients under Wine import this module

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


# A user waits by the wall clock. On a busy machine, XLREGRESS_CLOCK=cpu gives steadier figures.
CLOCK = cpu_time if os.environ.get("XLREGRESS_CLOCK") == "cpu" else time.perf_counter


def best_times(*contenders, seconds=2.0, fewest=3, clock=CLOCK):
    """Each contender's best time. They take turns, so that a busy moment hits them alike."""
    best = [float("inf")] * len(contenders)
    deadline, rounds = time.perf_counter() + seconds, 0
    while rounds < fewest or time.perf_counter() < deadline:
        for position, contender in enumerate(contenders):
            turn_ends = time.perf_counter() + 0.02
            while True:
                started = clock()
                contender()
                best[position] = min(best[position], clock() - started)
                if time.perf_counter() >= turn_ends:
                    break
        rounds += 1
    return best


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_row(*cells, heading=False):
    """A row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    if heading:
        print("|---" * len(cells) + "|")


class Scorecard:
    """Prints a Markdown table, and exits with status 1 if a row missed its target."""

    def __init__(self, *headings):
        self.missed = False
        print_row(*headings, "Met", heading=True)

    def row(self, *cells, met=None):
        self.missed |= met is not None and not met
        verdict = "" if met is None else "yes" if met else "NO"
        print_row(*cells, verdict)

    def finish(self):
        sys.exit(int(self.missed))


class Target(NamedTuple):
    """Our time beside a peer's, in seconds, and the ratio that it must keep, if any."""

    work: str
    ours: float
    peer: float
    peer_name: str
    at_least: float | None = None  # times as fast as the peer
    at_most: float | None = None  # times as long as the peer


def report(targets):
    """Print the targets as one table, and exit with status 1 if any is missed."""
    card = Scorecard("Work", "xlregress", "Peer", "Its time", "Ratio", "Target")
    for work, ours, peer, peer_name, at_least, at_most in targets:
        if at_most is not None:
            ratio, goal = f"{ours / peer:.2f}x as long", f"at most {at_most:g}x"
            met = ours / peer <= at_most
        else:
            ratio, goal = f"{peer / ours:.2f}x as fast", at_least and f"at least {at_least:g}x"
            met = at_least and peer / ours >= at_least
        card.row(work, duration(ours), peer_name, duration(peer), ratio, goal or "", met=met)
    card.finish()
