"""The workbooks that Excel has open, for commands that read files from the disk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from xlregress.declare.analysis import Analysis
from xlregress.errors import InputError


@dataclass(frozen=True)
class OpenWorkbooks:
    """`unsaved` holds the file names of those with changes."""

    active: str = ""
    unsaved: Sequence[str] = ()

    def suggested(self, analysis: Analysis) -> dict[str, str]:
        """A new workbook has no path, and one on OneDrive gives a web address."""
        fields = [field for field in analysis.locations if field.role == "workbook"]
        is_local = Path(self.active).is_absolute() and Path(self.active).is_file()
        return {field.name: self.active for field in fields if is_local}

    def check_saved(self, analysis: Analysis, values: Mapping[str, Any]) -> None:
        """Otherwise a class would be graded by a key that the instructor has since corrected."""
        changed = {name.casefold() for name in self.unsaved}
        for field in analysis.locations:
            name = PureWindowsPath(values[field.name] or "").name  # takes either kind of slash
            if field.role != "output" and name.casefold() in changed:
                raise InputError(
                    f"{name} has changes. Cancel, save it, and try again.", field=field.name
                )
