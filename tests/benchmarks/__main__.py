"""`python -m tests.benchmarks`: the speed targets, and a ranking of every wait."""

import compileall
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

import xlregress
from tests.benchmarks import cases
from tests.benchmarks.doors import DOORS
from tests.benchmarks.ranking import LARGE, print_ranking, time_door, write_waits

_SIZES = {"classroom": cases.CLASSROOM, "large": LARGE}


def run_targets():
    """Each module has a process to itself. Returns whether every target is met."""
    statuses = []
    for path in sorted(Path(__file__).parent.glob("*.py")):
        # Read and not imported, since some modules load only under Wine.
        if "\ndef targets(" in path.read_text(encoding="utf-8"):
            print(f"\n## Targets: {path.stem}\n", flush=True)
            statuses.append(subprocess.call([sys.executable, "-m", f"{__package__}.{path.stem}"]))
    return not any(statuses)


def run_ranking(names, doors, sizes, jobs, top, csv_path):
    """Returns whether everything ran, and nothing grows too fast."""
    with ProcessPoolExecutor(jobs, max_tasks_per_child=1) as pool:
        outcomes = list(pool.map(partial(time_door, names=names, sizes=sizes), doors))
    waits = [wait for found, _ in outcomes for wait in found]
    failures = [failure for _, found in outcomes for failure in found]
    if csv_path:
        write_waits(waits, csv_path)
    grows_with_rows = print_ranking(waits, top)
    print("", *failures, sep="\n")
    return grows_with_rows and not failures


def _choices(flag, among):
    kind = click.Choice(list(among))
    return click.option(flag, type=kind, multiple=True, default=list(among), help="Repeatable.")


@click.command()
@click.argument("names", nargs=-1)
@_choices("--part", ["targets", "ranking"])
@_choices("--door", DOORS)
@_choices("--size", _SIZES)
@click.option("--jobs", default=2, show_default=True, help="Doors to time at once, a core each.")
@click.option("--top", default=10, show_default=True, help="Rows in each list of the worst.")
@click.option("--csv", type=click.Path(path_type=Path), help="Write every wait to this file.")
def main(names, part, door, size, jobs, top, csv):
    """Check the speed targets, then time every analysis and function through each door.

    NAMES, such as `regression REG_PI`, rank those alone and skip the targets. The door `com` needs
    Wine. The exit status is 1 if a target is missed or a case fails.
    """
    if unknown := sorted(set(names) - set(cases.names())):
        raise click.UsageError(f"There is no analysis or function called {', '.join(unknown)}.")
    os.environ["OMP_NUM_THREADS"] = "1"
    # An installation is compiled. Without that, each new process would time the compiler.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compileall.compile_dir(Path(xlregress.__file__).parent, quiet=2)
    started, is_met = time.perf_counter(), True
    if "targets" in part and not names:
        is_met &= run_targets()
    if "ranking" in part:
        sizes = sorted({_SIZES[name] for name in size})
        is_met &= run_ranking(names or cases.names(), door, sizes, jobs, top, csv)
    print(f"It took {(time.perf_counter() - started) / 60:.1f} minutes.")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
