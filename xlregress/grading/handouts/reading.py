"""What marks a workbook as a handout, and reading one that came back."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xlregress.data.cells import UNCALCULATED, Cell
from xlregress.data.files.delimited import decoded_text, split_rows
from xlregress.data.files.workbook import COMPOUND_SIGNATURE, ZIP_SIGNATURE, Workbook
from xlregress.data.frames import rectangle
from xlregress.data.tokens import cell_text, folded, quoted
from xlregress.errors import InputError
from xlregress.grading.model import Given, Grid, Returned, Student
from xlregress.report.scratch import scratch_folder

FORMAT = 1
ANSWERS, DATA = "Answers", "Data"
QUESTION, ANSWER = "Question", "Answer"
ID, TEAM, TYPED_ID = "Id", "Team", "Your id"
_MARKER = "xlregress handout "
_TEXT_SAMPLED = 100_000
_TEXT_HEADINGS = re.compile(rf'(?i){QUESTION}[" ]*([,;\t|])[" ]*(?:Prompt|{ANSWER})')
_NO_HEADINGS = f'The file is not a handout: no sheet has the headings "{QUESTION}" and "{ANSWER}".'
_NO_WORKBOOK = "The file is not a workbook."
# calamine notices the password of an .xls file only on the disk, and under that ending.
_FILE = Path("handout.xls")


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
    """The content says what kind of file it is, whatever that was called."""
    try:
        return _read_file(content)
    except InputError as problem:
        # The name is ours, so the instructor must not hear of it.
        message = str(problem).replace(f"of {_FILE}", "of the file").replace("misnamed: it is ", "")
        raise InputError(message.replace(str(_FILE), "The file")) from None


def _read_file(content: bytes) -> Returned:
    if content.startswith(ZIP_SIGNATURE):
        with Workbook(_FILE, content) as book:
            return _read(book)
    if content.startswith(b"%PDF"):
        raise InputError("The file is a PDF, not a workbook.")
    # Without its zero bytes, UTF-16 reads as the other encodings do.
    opening = content[:_TEXT_SAMPLED].replace(b"\0", b"").lower()
    is_text = not content.startswith(COMPOUND_SIGNATURE)
    if is_text and QUESTION.lower().encode() not in opening:
        raise InputError(_NO_WORKBOOK)
    with scratch_folder() as folder:
        (path := folder / _FILE).write_bytes(content)
        if is_text:
            return _read_text(decoded_text(path))
        with Workbook(path) as book:
            return _read(book)


def _read_text(text: str) -> Returned:
    """The sheet Answers saved as CSV. Its headings tell the separator, which prose would hide."""
    if not (headings := _TEXT_HEADINGS.search(text)):
        raise InputError(_NO_WORKBOOK)
    rows = [[cell or None for cell in row] for row in split_rows(text, headings[1], "the file")]
    if (returned := _read_sheet(rectangle(rows))) is None:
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
        if returned.is_answered:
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
        if not (earlier := answers.get(name, Given(None))).is_filled:
            answers[name] = given
        elif given.is_filled and given != earlier:
            raise InputError(f"Question {quoted(name)} is on two rows, with different answers.")
    return answers


def _given(cell: Cell) -> Given:
    if cell == UNCALCULATED:
        return Given(None, uncalculated=True)
    if isinstance(cell, str) and not cell.strip():
        return Given(None)
    # A formula typed into a cell that is formatted as text is never worked out.
    return Given(cell, isinstance(cell, str) and cell.startswith("=") and "(" in cell)
