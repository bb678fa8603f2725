"""Files in the output folder, which are saved all together or not at all."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from xlregress.errors import InputError
from xlregress.report.files import write_files

COPIES = "earlier gradebooks"


def save_all(files: Mapping[Path, bytes]) -> None:
    for folder in {path.parent for path in files}:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as problem:
            raise InputError(f'Cannot make the folder "{folder}": {problem.strerror}.') from None
    write_files(files)


def free_path(wanted: Path) -> Path:
    """Numbered, if there is already a file of this name."""
    path, copy = wanted, 1
    while path.exists():
        copy += 1
        path = wanted.with_stem(f"{wanted.stem} ({copy})")
    return path


class Output:
    """`listed` says where each file is, by what it is."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.listed: dict[str, str] = {}
        self._files: dict[Path, bytes] = {}
        self._outdated: list[Path] = []

    def add(self, path: Path, content: bytes, what: str = "") -> None:
        self._files[path] = content
        if what:
            self.listed[what] = str(path)

    def put_aside(self, path: Path, what: str = "") -> None:
        """Moves an earlier run's file to where it cannot be taken for this run's."""
        if not path.is_file():
            return
        try:
            with path.open("r+b") as file:
                content, saved = file.read(), datetime.fromtimestamp(path.stat().st_mtime)
        except OSError:
            raise InputError(f'"{path}" is open or read-only. Close it, and grade again.') from None
        copy = self.folder / COPIES / f"{path.stem} {saved:%Y-%m-%d %H.%M}{path.suffix}"
        # The copy is in place before the file is replaced.
        self._files = {free_path(copy): content, **self._files}
        self._outdated.append(path)
        if what:
            self.listed[what] = str(free_path(copy))

    def save(self) -> dict[str, str]:
        save_all(self._files)
        for path in self._outdated:
            if not any(path.samefile(new) for new in self._files if new.parent == path.parent):
                try:
                    path.unlink()
                except OSError:
                    raise InputError(f'"{path}" is out of date. Close and delete it.') from None
        return self.listed
