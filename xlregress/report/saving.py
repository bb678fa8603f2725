"""Saves a report as a file, without ever losing what a user has made.

A saved report is sealed: its zip comment is a digest of its parts. Whatever saves the workbook
again drops or breaks the seal, so a sealed file holds no sheet, cell or drawing of a user's.
"""

import errno
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from xlregress.errors import InputError
from xlregress.report.report import Report
from xlregress.report.scratch import scratch_path
from xlregress.report.sheet import write_workbook


def save_report(report: Report, path: Path, force: bool) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(f'Cannot save "{path}": the name of a report must end in .xlsx.')
    with _replacing(path, may_replace=lambda target: force or _is_sealed(target)) as file:
        file.write(_sealed_workbook(report).getbuffer())


def write_file(path: Path, content: bytes) -> None:
    with _replacing(path, may_replace=lambda _: True) as file:
        file.write(content)


@contextmanager
def _replacing(path: Path, may_replace: Callable[[Path], bool]) -> Iterator[BinaryIO]:
    """The old file stays whole until the new one is."""
    try:
        target = path.expanduser().resolve()
        if not target.parent.is_dir():
            raise InputError(f'Cannot save "{path}": there is no folder "{target.parent}".')
        if target.is_dir():
            raise InputError(f'Cannot save "{path}": a folder has that name.')
        if existed := target.exists():
            if target.stat().st_size and not may_replace(target):
                raise InputError(
                    f'"{path}" already exists, and is not just a report as xlregress saved it. '
                    "Choose another name, or replace it with --force (in Python, force=True)."
                )
            target.open("r+b").close()  # finds a locked or read-only file before the work is done
        with scratch_path(target.parent) as draft:
            with draft.open("xb") as file:
                if existed:
                    with suppress(OSError):  # some drives keep no permissions
                        draft.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the name on an empty file
            draft.replace(target)
    except OSError as error:
        raise InputError(f'Cannot save "{path}": {_cause(error)}.') from error


def _cause(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "it is open in Excel or read-only. Close it, or choose another name or folder"
    if error.errno == errno.ENOSPC:
        return "the disk is full"
    return (error.strerror or str(error)).lower()


def _sealed_workbook(report: Report) -> BytesIO:
    workbook = BytesIO()
    write_workbook(report, workbook)
    with ZipFile(workbook, "a") as package:
        package.comment = _seal(package)
    return workbook


def _seal(package: ZipFile) -> bytes:
    parts = repr([(part.filename, part.CRC, part.file_size) for part in package.infolist()])
    return b"xlregress 1 " + hashlib.sha256(parts.encode()).hexdigest().encode()


def _is_sealed(path: Path) -> bool:
    try:
        with ZipFile(path) as package:
            return package.comment == _seal(package)
    except (BadZipFile, ValueError, NotImplementedError):
        return False
