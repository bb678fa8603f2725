"""Saves a report as a file, without ever losing what a user has made.

A saved report is sealed: its zip comment is a digest of its parts. Whatever saves the workbook
again drops or breaks the seal, so a sealed file holds no sheet, cell or drawing of a user's.
"""

import errno
import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from xlregress.errors import InputError
from xlregress.report.report import Report
from xlregress.report.scratch import scratch_path
from xlregress.report.sheet import write_workbook


def save_report(report: Report, path: Path, force: bool) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(f'Cannot save "{path}": the name of a report must end in .xlsx.')
    with _explaining(path):
        _check_replaceable(path, force)
        content = _sealed_workbook(report).getvalue()
        _check_replaceable(path, force)  # a long report leaves time to save work under this name
        write_file(path, content)


def _check_replaceable(path: Path, force: bool) -> None:
    target = _writable(path)
    if not force and target.exists() and target.stat().st_size and not _is_sealed(target):
        raise InputError(
            f'"{path}" already exists, and is not just a report as xlregress saved it. '
            "Choose another name, or replace it with --force (in Python, force=True)."
        )


def write_file(path: Path, content: bytes) -> None:
    write_files({path: content})


def write_files(files: Mapping[Path, bytes]) -> None:
    """The old files all stay as they were until the new ones are all on the disk."""
    with ExitStack() as cleanup:

        @cache
        def drafts_in(folder: Path) -> Path:
            drafts = cleanup.enter_context(scratch_path(folder))
            drafts.mkdir()  # not private, as on Windows the files would stay so
            return drafts

        moves = []
        for number, (path, content) in enumerate(files.items()):
            with _explaining(path):
                target = _writable(path)
                draft = drafts_in(target.parent) / f"~{number}.tmp"
                _write_draft(draft, content, target)
                moves.append((path, draft, target))
        for path, draft, target in moves:
            with _explaining(path):
                draft.replace(target)


def _writable(path: Path) -> Path:
    target = path.expanduser().resolve()
    if not target.parent.is_dir():
        raise InputError(f'Cannot save "{path}": there is no folder "{target.parent}".')
    if target.is_dir():
        raise InputError(f'Cannot save "{path}": a folder has that name.')
    if target.exists():
        target.open("r+b").close()  # finds a locked or read-only file
    return target


def _write_draft(draft: Path, content: bytes, target: Path) -> None:
    with draft.open("xb") as file:
        with suppress(OSError):  # the target may be new, and some drives keep no permissions
            draft.chmod(target.stat().st_mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave the name on an empty file


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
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
