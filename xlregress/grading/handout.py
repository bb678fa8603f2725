"""What marks a workbook as a handout, and reading one that came back."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from xlregress.data.cells import UNCALCULATED, Cell
from xlregress.data.delimited import decoded_text, split_rows
from xlregress.data.frames import rectangle
from xlregress.data.tokens import cell_text, folded, quoted
from xlregress.data.workbook import Workbook
from xlregress.errors import InputError
from xlregress.grading.model import Given, Grid, Returned, Student
from xlregress.report.scratch import scratch_folder

FORMAT = 1
MAX_BYTES = 50 * 1024**2
ANSWERS, DATA = "Answers", "Data"
QUESTION, ANSWER = "Question", "Answer"
ID, TEAM, TYPED_ID = "Id", "Team", "Your id"
_MARKER = "xlregress handout "
_TEXT_SAMPLED = 100_000
_TEXT_HEADINGS = re.compile(rf'(?i){QUESTION}[" ]*([,;\t|])[" ]*(?:Prompt|{ANSWER})')
_NO_HEADINGS = f'The file is not a handout: no sheet has the headings "{QUESTION}" and "{ANSWER}".'
_DAMAGED = "The file is damaged or cut short."


class Stamp(NamedTuple):
    """In a hidden cell, since cells are all that every program keeps when it saves.

    The single workbook has no owner, and a draw for each of its versions.
    """

    owner: str | None
    draws: Sequence[int]
    key: str
    seal: str
    questions: Sequence[str]

    def text(self) -> str:
        return _MARKER + json.dumps({"format": FORMAT, **self._asdict()}, separators=(",", ":"))


def read_handout(content: bytes) -> Returned:
    ending = _ending(content)
    if ending not in (".xls", ".csv"):
        return _read_file(Path(f"handout{ending}"), content)
    # calamine notices the password of an .xls file only if that is on disk.
    with scratch_folder() as folder:
        path = folder / f"handout{ending}"
        path.write_bytes(content)
        return _read_file(path)


def _read_file(path: Path, content: bytes | None = None) -> Returned:
    try:
        if path.suffix == ".csv":
            return _read_text(decoded_text(path))
        with Workbook(path, content) as book:
            return _read(book)
    except InputError as problem:
        message = str(problem).replace(f"of {path.name}", "of the file")
        raise InputError(message.replace(path.name, "The file")) from None


def _ending(content: bytes) -> str:
    """The kind of workbook that this is, whatever it was called."""
    if not content:
        raise InputError("The file is empty.")
    _check_size(len(content), "The file")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError("The file is encrypted. Save a copy without the password.")
        return ".xls"
    if content.startswith(b"%PDF"):
        raise InputError("The file is a PDF, not a workbook.")
    if not content.startswith(b"PK"):
        # Without its zero bytes, UTF-16 reads as the other encodings do.
        if QUESTION.lower().encode() in content[:_TEXT_SAMPLED].replace(b"\0", b"").lower():
            return ".csv"
        raise InputError("The file is not a workbook.")
    try:
        with ZipFile(BytesIO(content)) as package:
            _check_size(sum(part.file_size for part in package.infolist()), "Unpacked, the file")
            if any(part.flag_bits & 1 for part in package.infolist()):
                raise InputError("The file is an encrypted zip, not a workbook.")
            names = package.namelist()
            if package.testzip():
                raise InputError(_DAMAGED)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as problem:
        raise problem if isinstance(problem, InputError) else InputError(_DAMAGED) from None
    if any(name.endswith((".iwa", "Index.zip")) for name in names):
        raise InputError("The file is an Apple Numbers file. In Numbers, use Export To > Excel.")
    parts = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "content.xml": ".ods"}
    for part, ending in parts.items():
        if part in names:
            return ending
    raise InputError("The file is not a workbook.")


def _check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 1024**2} MB.")


def _read_text(text: str) -> Returned:
    """The sheet Answers saved as CSV. Its headings tell the separator, which prose would hide."""
    if not (headings := _TEXT_HEADINGS.search(text)):
        raise InputError("The file is not a workbook.")
    rows = split_rows(text, headings[1], "the file")
    if (
        returned := _read_sheet(rectangle([[cell or None for cell in row] for row in rows]))
    ) is None:
        raise InputError(_NO_HEADINGS)
    return returned


def _read(book: Workbook) -> Returned:
    """The first sheet with answers on it: some students work on a copy of the sheet."""
    blank = None
    for name in sorted(book.names, key=lambda name: (name != ANSWERS, name == DATA)):
        if (returned := _read_sheet(book.read(name).rows)) is None:
            continue
        if returned.key_digest is None and DATA in book.names:
            returned = replace(returned, data=book.read(DATA).rows)
        if any(map(_is_filled, returned.answers.values())):
            return returned
        blank = blank or returned
    if blank is None:
        raise InputError(_NO_HEADINGS)
    return blank


def _read_sheet(rows: Grid) -> Returned | None:
    stamps = [cell for _, _, cell in _texts(rows) if cell.startswith(_MARKER)]
    # The stamp's row also lists the choices, which could be any words.
    rows = [row for row in rows if not stamps or stamps[0] not in row]
    if (headings := _headings(rows)) is None:
        return None
    top, id_column, answer_column = headings
    stamp = _read_stamp(stamps[0]) if stamps else None
    if stamp is None:
        ids = [text for row in rows[top + 1 :] if (text := cell_text(row[id_column]))]
    else:
        ids = list(stamp.questions)
    # A sort may have carried rows above the headings, so those count where none below does.
    answers = _answers(rows[:top], ids, id_column, answer_column)
    answers |= _answers(rows[top + 1 :], ids, id_column, answer_column)
    if stamp is not None and stamp.owner is not None:
        return Returned(answers, stamp.owner, stamp.draws[0], stamp.key, stamp.seal)
    typed = _beside(rows, TYPED_ID)
    if stamp is not None:
        return Returned(
            answers, typed or None, None, stamp.key, stamp.seal, True, tuple(stamp.draws)
        )
    shown = Student(_beside(rows[:top], ID) or "", "", _beside(rows[:top], TEAM) or "")
    return Returned(answers, typed or shown.owner or None, single=typed is not None)


def _texts(rows: Grid) -> Iterator[tuple[int, int, str]]:
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            if isinstance(cell, str):
                yield at, column, cell


def _headings(rows: Grid) -> tuple[int, int, int] | None:
    """The headings' row, and the columns of the questions' ids and of the answers."""
    for at, row in enumerate(rows):
        words = [folded(cell) if isinstance(cell, str) else "" for cell in row]
        if folded(QUESTION) in words and folded(ANSWER) in words:
            return at, words.index(folded(QUESTION)), words.index(folded(ANSWER))
    return None


def _beside(rows: Grid, label: str) -> str | None:
    """The first text to the right of a label. None if there is no such label."""
    for at, column, text in _texts(rows):
        if text == label:
            return next(filter(None, map(cell_text, rows[at][column + 1 :])), "")
    return None


def _read_stamp(text: str) -> Stamp | None:
    try:
        fields = json.loads(text.removeprefix(_MARKER))
    except (ValueError, RecursionError):
        return None
    match fields:
        case {"format": int(number)} if number > FORMAT:
            raise InputError("The file was handed out by a newer xlregress. Update this one.")
        case {
            "owner": str() | None as owner,
            "draws": [_, *_] as draws,
            "key": str(key),
            "seal": str(seal),
            "questions": list(ids),
        } if all(isinstance(draw, int) for draw in draws):
            return Stamp(owner, draws, key, seal, [str(name) for name in ids])
    return None


def _answers(
    rows: Grid, ids: Sequence[str], id_column: int, answer_column: int
) -> dict[str, Given]:
    named = {folded(name): name for name in ids}
    answers: dict[str, Given] = {}
    for row in rows:
        if (name := named.get(folded(cell_text(row[id_column])))) is None:
            continue
        given = _given(row[answer_column])
        if not _is_filled(earlier := answers.get(name, Given(None))):
            answers[name] = given
        elif _is_filled(given) and given != earlier:
            raise InputError(f"Question {quoted(name)} is on two rows, with different answers.")
    return answers


def _given(cell: Cell) -> Given:
    if cell == UNCALCULATED:
        return Given(None, uncalculated=True)
    if isinstance(cell, str) and not cell.strip():
        return Given(None)
    # A formula typed into a cell that is formatted as text is never worked out.
    return Given(cell, isinstance(cell, str) and cell.startswith("=") and "(" in cell)


def _is_filled(given: Given) -> bool:
    return given != Given(None)
