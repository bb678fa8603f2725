"""Files in the output folder."""

from pathlib import Path

from xlregress.errors import InputError
from xlregress.report.saving import write_file


def write_into(folder: Path, name: str, content: bytes) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise InputError(f'Cannot make the folder "{folder}": {problem.strerror}.') from None
    write_file(folder / name, content)
    return folder / name


def write_beside(folder: Path, name: str, content: bytes) -> Path:
    """Under a numbered name, if the folder already has a file of this one."""
    wanted = path = folder / name
    copy = 1
    while path.exists():
        copy += 1
        path = wanted.with_stem(f"{wanted.stem} ({copy})")
    return write_into(folder, path.name, content)
