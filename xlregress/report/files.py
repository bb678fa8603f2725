"""Writes files so that a failure leaves the old ones whole, and says why it failed."""

import errno
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from xlregress.errors import InputError
from xlregress.report.scratch import scratch_path

_FILES_AT_ONCE = 16  # each mostly waits for the disk


class _Move(NamedTuple):
    """`path` is as the user gave it, and `target` is where that leads."""

    path: Path
    draft: Path
    target: Path


def write_files(files: Mapping[Path, bytes]) -> None:
    """The old files all stay as they were until the new ones are all on the disk."""
    with ExitStack() as cleanup:

        @cache
        def drafts_in(folder: Path) -> Path:
            drafts = cleanup.enter_context(scratch_path(folder))
            drafts.mkdir()  # not private, as on Windows the files would stay so
            return drafts

        moves = []
        for number, path in enumerate(files):
            with explaining(path):
                target = writable(path)
                moves.append(_Move(path, drafts_in(target.parent) / f"~{number}.tmp", target))
        with ThreadPoolExecutor(_FILES_AT_ONCE) as pool:
            list(pool.map(_write_draft, moves, files.values()))
        for path, draft, target in moves:
            with explaining(path):
                draft.replace(target)


def writable(path: Path) -> Path:
    target = path.expanduser().resolve()
    if not target.parent.is_dir():
        raise InputError(f'Cannot save "{path}": there is no folder "{target.parent}".')
    if target.is_dir():
        raise InputError(f'Cannot save "{path}": a folder has that name.')
    if target.exists():
        target.open("r+b").close()  # finds a locked or read-only file
    return target


def _write_draft(move: _Move, content: bytes) -> None:
    with explaining(move.path), move.draft.open("xb") as file:
        with suppress(OSError):  # the target may be new, and some drives keep no permissions
            move.draft.chmod(move.target.stat().st_mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave the name on an empty file


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f'Cannot save "{path}": {_cause(error)}.') from error


def _cause(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "it is open in Excel or read-only. Close it, or choose another name or folder"
    if error.errno == errno.ENOSPC:
        return "the disk is full"
    return (error.strerror or str(error)).lower()
