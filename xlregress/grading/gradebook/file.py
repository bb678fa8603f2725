"""The gradebook's file, which is replaced only when nothing in it can be lost."""

from pathlib import Path

from xlregress.errors import InputError
from xlregress.grading.folders import Output
from xlregress.grading.gradebook.reading import read_gradebook
from xlregress.grading.gradebook.record import Record
from xlregress.grading.results.graded import Notice

GRADEBOOK = "gradebook.xlsx"


def saved_record(folder: Path) -> Record:
    """As last saved, even if the gradebook is open."""
    return _read(folder / GRADEBOOK)[0]


def _read(path: Path) -> tuple[Record, list[Notice]]:
    try:
        return read_gradebook(path) if path.exists() else (Record(), [])
    except (InputError, OSError) as error:
        raise InputError(
            f'The marks in "{path}" cannot be carried over, so nothing was changed. '
            f"{error} Put that right, or move the file away to start afresh."
        ) from None


class GradebookFile:
    """`record` is empty if there is no gradebook yet."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / GRADEBOOK
        self._content = self._closed_content()
        self.record, self.notices = _read(self.path)

    def replace(self, content: bytes, output: Output) -> None:
        output.add(self.path, content, "Gradebook")
        output.put_aside(self.path, "The last one, with any notes or sheets you added")

    def check_unchanged(self) -> None:
        if self._closed_content() != self._content:
            raise InputError(f'"{self.path}" was saved while grading went on. Grade again.')

    def _closed_content(self) -> bytes | None:
        if not self.path.exists():
            return None
        # Only Windows locks an open workbook. Everywhere, Excel and LibreOffice leave these.
        for sign in (f"~${GRADEBOOK}", f".~lock.{GRADEBOOK}#"):
            if self.path.with_name(sign).exists():
                raise InputError(
                    f'"{self.path}" is open. Save and close it, then grade again. '
                    f'(If it is not open, delete the hidden file "{sign}" beside it.)'
                )
        try:
            with self.path.open("r+b") as file:
                return file.read()
        except OSError:
            raise InputError(
                f'"{self.path}" is open or read-only. Save and close it, then grade again.'
            ) from None
