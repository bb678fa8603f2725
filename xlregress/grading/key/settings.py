"""Reads a key's Settings sheet."""

from xlregress.data.tokens import cell_text, folded
from xlregress.errors import InputError
from xlregress.grading.engine.book import Book, Place
from xlregress.grading.key.cells import KeyCells
from xlregress.grading.model import Grid, Mistake, Settings, Variation

FORMAT = 1
_FEWEST_ROWS = 3
_FOLLOW_THROUGH = "Credit for a follow-through"
_CREDITS = {mistake: f"Credit for {mistake}" for mistake in Mistake}
_LABELS = (
    *("Format", "Title", "Instructions", "Data", "Sample rows", "Keep unchanged", "Secret"),
    *(_FOLLOW_THROUGH, *_CREDITS.values()),
)


def _plain(label: str) -> str:
    return folded(label).replace("’", "'").rstrip(":")


def check_format(book: Book) -> None:
    """Before all else, since a newer key may be laid out in any way."""
    values = book.sheet("Settings").values if "settings" in book.sheets else {}
    for (row, column), label in values.items():
        if column == 1 and _plain(cell_text(label)) == "format":
            place = Place(book.sheet("Settings").name, row, 2)
            text = cell_text(values.get((row, 2)))
            if text.isdecimal() and float(text) > FORMAT:
                raise InputError(f"{place}: a newer xlregress made this key. Upgrade xlregress.")
            if text not in ("", str(FORMAT)):
                raise InputError(f'{place} holds "{text}". The format must be {FORMAT}.')


def _places(cells: KeyCells) -> dict[str, Place]:
    """Where each setting's value is. A misspelt label would otherwise be a silent default."""
    book, known = cells.calculator.book, {_plain(label): label for label in _LABELS}
    places: dict[str, Place] = {}
    sheet = book.sheets.get("settings")
    for row in sorted({row for row, _ in (*sheet.values, *sheet.formulas)}) if sheet else ():
        label, value = (Place(book.sheet("Settings").name, row, column) for column in (1, 2))
        name = known.get(_plain(cells.text(label)))
        if name in places:
            cells.refuse(label, "That setting is there already.")
        if name:
            places[name] = value
        elif cells.text(label) and _plain(cells.text(value)) not in ("", "value"):
            cells.refuse(label, f"The settings are: {'; '.join(_LABELS)}.")
    return places


def read_settings(cells: KeyCells, data: Grid) -> Settings:
    place, usual = _places(cells).get, Settings()
    variation = cells.word(place("Data"), Variation) or usual.variation
    sample_rows = None
    if variation is Variation.SAMPLE:
        most = len(data) - 2
        rule = f"A sample needs Sample rows: a whole number from {_FEWEST_ROWS} to {most}."
        rows = cells.number(place("Sample rows"), 0, rule, most)
        if rows < _FEWEST_ROWS or rows % 1:
            cells.refuse(place("Sample rows") or place("Data"), rule)
        sample_rows = int(rows)
    headers = {folded(cell_text(header)): cell_text(header) for header in data[0]}
    unchanged = [folded(name) for name in cells.items(place("Keep unchanged"))]
    if not headers.keys() >= set(unchanged):
        rule = f"Name columns of Data, parted by semicolons: {'; '.join(headers.values())}."
        cells.refuse(place("Keep unchanged"), rule)
    return Settings(
        title=cells.text(place("Title")) or usual.title,
        instructions=cells.text(place("Instructions")),
        variation=variation,
        sample_rows=sample_rows,
        unchanged=tuple(headers[name] for name in unchanged),
        secret=cells.text(place("Secret")),
        secret_cell=str(place("Secret") or ""),
        follow_through_credit=cells.credit(place(_FOLLOW_THROUGH), usual.follow_through_credit),
        mistake_credit={
            mistake: cells.credit(place(label), usual.mistake_credit[mistake])
            for mistake, label in _CREDITS.items()
        },
    )
