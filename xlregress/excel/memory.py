"""The settings that each dialog was last run with, kept in a small file between Excel sessions."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from xlregress.data.cells import Range

FILE_NAME = "dialogs.json"
FORMAT = 1
_ROWS_COMPARED = 12


@dataclass(frozen=True)
class Settings:
    """`data` is the fingerprint of the data that the options were chosen for."""

    data: str
    options: Mapping[str, object]


def fingerprint(source: Range) -> str:
    """Of the opening rows: many tables have the same headers, and added rows make no new table."""
    opening = [[list(row) for row in area.rows[:_ROWS_COMPARED]] for area in source]
    return hashlib.sha256(ascii(opening).encode()).hexdigest()


class Memory:
    """A file that cannot be read or written costs only the settings, so it passes in silence."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def recall(self) -> dict[str, Settings]:
        """By analysis, the latest last."""
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            stored = json.loads(self._path.read_bytes())
            if stored["format"] == FORMAT:
                return {
                    name: Settings(str(kept["data"]), dict(kept["options"]))
                    for name, kept in stored["analyses"].items()
                }
        return {}

    def keep(self, analysis: str, settings: Settings) -> None:
        others = {name: asdict(kept) for name, kept in self.recall().items() if name != analysis}
        stored = {"format": FORMAT, "analyses": others | {analysis: asdict(settings)}}
        with suppress(OSError):
            self._path.write_text(json.dumps(stored), "ascii")
