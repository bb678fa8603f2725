"""The recipe that a report carries: what it takes to make that report again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from xlregress.declare.choices import KEY, OfferedModels
from xlregress.errors import InputError
from xlregress.version import __version__

FORMAT = 1


@dataclass(frozen=True)
class Recipe:
    """`source` holds a sheet name and an address for each area.

    `offered` is only read here: a report stores its own, through `offered_models`.
    """

    analysis: str
    source: tuple[tuple[str, str], ...]
    options: Mapping[str, object]
    version: str = __version__
    offered: OfferedModels | None = None

    def stored(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "version": self.version,
            "analysis": self.analysis,
            "source": [{"sheet": sheet, "range": address} for sheet, address in self.source],
            "options": dict(self.options),
        }

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            stored = json.loads(text)
            newer = stored["format"] > FORMAT
            if not newer:
                source = tuple(
                    (str(area["sheet"]), str(area["range"])) for area in stored["source"]
                )
                options = dict(stored["options"])
                offered = OfferedModels.from_stored(stored[KEY]) if KEY in stored else None
                version = str(stored["version"])
                return cls(str(stored["analysis"]), source, options, version, offered)
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            raise InputError("This report's recipe is damaged. Run the analysis again.") from None
        raise InputError("A newer xlregress made this report. Upgrade xlregress to run it again.")
