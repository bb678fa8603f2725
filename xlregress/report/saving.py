"""Saves a report as a file, without ever losing what a user has made.

A saved report is sealed: its zip comment is a digest of its parts. Whatever saves the workbook
again drops or breaks the seal, so a sealed file holds no sheet, cell or drawing of a user's.
"""

import hashlib
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from xlregress.errors import InputError
from xlregress.report.files import explaining, writable, write_files
from xlregress.report.report import Report
from xlregress.report.sheet import write_workbook


def save_report(report: Report, path: Path, force: bool) -> None:
    if path.suffix.lower() != ".xlsx":
        raise InputError(f'Cannot save "{path}": the name of a report must end in .xlsx.')
    with explaining(path):
        _check_replaceable(path, force)
        content = _sealed_workbook(report).getvalue()
        _check_replaceable(path, force)  # a long report leaves time to save work under this name
        write_files({path: content})


def _check_replaceable(path: Path, force: bool) -> None:
    target = writable(path)
    if not force and target.exists() and target.stat().st_size and not _is_sealed(target):
        raise InputError(
            f'"{path}" already exists, and is not just a report as xlregress saved it. '
            "Choose another name, or replace it with --force (in Python, force=True)."
        )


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
