"""Runs a fuzzer's properties: `python -m tests.fuzz.NAME [EXAMPLES]`. None is part of the suite."""

import sys
import traceback
import warnings

from hypothesis import HealthCheck, settings


def fuzz(*properties):
    """Each is a function under Hypothesis' `given`. A slow example counts as a hang."""
    warnings.simplefilter("error", RuntimeWarning)
    limits = settings(
        max_examples=int(sys.argv[1]) if sys.argv[1:] else 2000,
        deadline=10_000,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    failures = 0
    for check in properties:
        try:
            limits(check)()
        except Exception:
            failures += 1
            traceback.print_exc(limit=-3)
        else:
            print(f"{check.__name__}: passed")
    sys.exit(failures)
