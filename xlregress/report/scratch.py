"""Temporary files and folders that do not outlast a killed run for long.

Each has a claim: a small file in the system's temporary folder that says where it is. A run keeps
its claims locked, and the system unlocks them however the run ends. So an unlocked claim marks
something to remove, wherever it lies.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

_PREFIX, _CLAIM = "~xlregress-", ".claim"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A new folder that only this user can open, by default among the system's temporary files."""
    with scratch_path(parent or Path(tempfile.gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        yield folder


@contextmanager
def scratch_path(parent: Path) -> Iterator[Path]:
    """An unused name in `parent`. What has it is removed afterwards, or else by a later run."""
    _sweep_once()
    parent = parent.absolute()
    handle, name = tempfile.mkstemp(_CLAIM, _PREFIX)
    claim = Path(name)
    try:
        with os.fdopen(handle, "wb", buffering=0) as file:
            _lock(file)
            file.write(os.fsencode(parent))
            yield _claimed(claim, parent)
    finally:
        with suppress(OSError):  # Windows cannot remove what Excel has open, so the claim stays
            _remove(claim, parent)


def sweep() -> None:
    """Remove what this user's dead runs left."""
    with suppress(OSError):
        for claim in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*{_CLAIM}"):
            with suppress(OSError, ValueError):
                status = claim.lstat()
                # An empty claim is about to be locked.
                if status.st_size and (sys.platform == "win32" or status.st_uid == os.getuid()):
                    with claim.open("r+b") as file:
                        _lock(file)
                        parent = Path(os.fsdecode(file.read()))
                    _remove(claim, parent)


_sweep_once = cache(sweep)


def _claimed(claim: Path, parent: Path) -> Path:
    """The name comes from the claim's own, so no claim can point to a user's file."""
    return parent / f"{claim.stem}.tmp"


def _remove(claim: Path, parent: Path) -> None:
    path = _claimed(claim, parent)
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()
    claim.unlink()


def _lock(file: IO[bytes]) -> None:
    """Until the file is closed. Raises OSError if someone else holds it."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
