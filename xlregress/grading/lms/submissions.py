"""The files that students handed in, from a folder or an LMS's zip. Nothing is put on disk."""

import io
import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from xlregress.data.limits import check_bytes
from xlregress.errors import InputError
from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.naming import Senders
from xlregress.grading.model import Upload
from xlregress.progress import advance

MAX_SUBMISSION_BYTES = 50 * 1024**2
MAX_ZIPPED_FILES = 2000

_TOO_LARGE = "It is larger than the limit of 50 MB."
_DAMAGED = "It is damaged or cut short."
_NUMBERS = "It is an Apple Numbers file. Ask for it exported to Excel."
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
# A dot and a space start the Moodle folder of a student who has only one name.
_CLUTTER = re.compile(r"\.(?! )|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$", re.IGNORECASE)
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800


@dataclass(frozen=True)
class _Entry:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]


def collect(path: str | os.PathLike[str], roster: Roster) -> Iterator[Upload]:
    """One file at a time. Only a `path` that cannot be opened at all raises an InputError."""
    path, senders = Path(path), Senders(roster)
    if not path.exists():
        raise InputError(f"There is no folder or file {path}.")
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        entries = [_on_disk(file, path) for file in files]
        yield from _uploads(_counted(entries), senders)
    elif path.suffix.lower() != ".zip":
        yield from _uploads(_counted([_on_disk(path, path.parent)]), senders)
    else:
        try:
            archive = ZipFile(path)
        except (OSError, *_DAMAGE):
            raise InputError(f"{path.name} cannot be opened as a zip. Download it again.") from None
        with archive:
            check_bytes(
                sum(part.file_size for part in archive.infolist()), f"Unpacked, {path.name}"
            )
            yield from _uploads(_counted(_zipped(archive, ())), senders)


def _counted(entries: Sequence[_Entry]) -> Iterator[_Entry]:
    for done, entry in enumerate(entries):
        advance("Reading the submissions", done / len(entries))
        yield entry


def _on_disk(file: Path, folder: Path) -> _Entry:
    return _Entry(file.relative_to(folder).parts, lambda: file.open("rb"))


def _zipped(archive: ZipFile, within: tuple[str, ...]) -> list[_Entry]:
    entries = []
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & _UTF8_FLAG:
            # Many programs write UTF-8 without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        *folders, file = name.replace("\\", "/").split("/")
        if file:
            parts = (*within, *(part for part in folders if part.strip(".")), file)
            entries.append(_Entry(parts, partial(_open_member, archive, member)))
    return entries


def _open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise InputError("It is encrypted. Ask for a copy without the password.")
    if member.file_size > MAX_SUBMISSION_BYTES:
        raise InputError(_TOO_LARGE)
    # The other methods unpack without any bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("It is zipped by an unusual method. Ask for the workbook itself.")
    return archive.open(member)


def _uploads(entries: Iterator[_Entry], senders: Senders, nested: bool = False) -> Iterator[Upload]:
    packages = set()
    for entry in entries:
        # A Numbers document may be a folder of many files.
        ends = (at for at, part in enumerate(entry.parts, 1) if part.lower().endswith(".numbers"))
        package = entry.parts[: next(ends, 0)]
        parts = package or entry.parts
        sender = senders.of(parts)
        if sender.is_receipt or package in packages or _is_clutter(parts, sender.own_name):
            continue
        upload = partial(Upload, "/".join(parts), student=sender.student, order=sender.order)
        try:
            if package:
                packages.add(package)
                raise InputError(_NUMBERS)
            content = _read(entry)
            archive = _own_zip(content, parts[-1])
            if archive is None:
                yield upload(content)
            elif nested:
                raise InputError("It is a zip within a zip. Ask for the workbook itself.")
            else:
                yield from _unzipped(archive, parts, senders)
        except InputError as problem:
            yield upload(b"", fault=str(problem))


def _unzipped(archive: ZipFile, parts: tuple[str, ...], senders: Senders) -> Iterator[Upload]:
    uploads = _uploads(iter(_zipped(archive, parts)), senders, nested=True)
    if (first := next(uploads, None)) is None:
        raise InputError("It is a zip with nothing in it.")
    yield first
    yield from uploads


def _is_clutter(parts: Sequence[str], own_name: str) -> bool:
    return any(map(_CLUTTER.match, (*parts, *own_name.split("/"))))


def _read(entry: _Entry) -> bytes:
    try:
        with entry.open() as file:
            content = file.read(MAX_SUBMISSION_BYTES + 1)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(_DAMAGED) from None
    except OSError as problem:
        raise InputError(f"It cannot be read: {problem.strerror}.") from None
    if len(content) > MAX_SUBMISSION_BYTES:
        raise InputError(_TOO_LARGE)
    if not content:
        raise InputError("It is empty.")
    return content


def _own_zip(content: bytes, name: str) -> ZipFile | None:
    """The student's zip, if it is one. A workbook is a zip too, and has the same limit."""
    is_called_zip = name.lower().endswith(".zip")
    if not is_called_zip and not content.startswith(b"PK"):
        return None
    try:
        archive = ZipFile(io.BytesIO(content))
    except _DAMAGE:
        raise InputError(_DAMAGED) from None
    names = archive.namelist()
    if "Index/Document.iwa" in names or "Index.zip" in names:
        raise InputError(_NUMBERS)
    if sum(member.file_size for member in archive.infolist()) > MAX_SUBMISSION_BYTES:
        raise InputError("Unpacked, it is larger than the limit of 50 MB.")
    if len(names) > MAX_ZIPPED_FILES:
        raise InputError(f"It holds more than the limit of {MAX_ZIPPED_FILES:,} files.")
    return archive if is_called_zip and "[Content_Types].xml" not in names else None
