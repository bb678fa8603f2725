"""What the charts of counts share."""

import numpy as np

from xlregress.report.blocks import Note
from xlregress.stats.arrays import Floats

_FEWEST_EXPECTED = 5


def small_count_notes(expected: Floats) -> list[Note]:
    if np.median(expected) >= _FEWEST_EXPECTED:
        return []
    return [
        Note(
            f"A typical sample is expected to count fewer than {_FEWEST_EXPECTED}. Such counts are "
            "skewed, so false signals are more likely than usual. Larger samples would help."
        )
    ]
