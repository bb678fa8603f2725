"""Which earlier choices a dialog starts with: remembered settings, or a report's recipe."""

import re
from collections.abc import Mapping

from xlregress.data.addresses import column_letter, parse_address
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.dialog.dialog import Dialog, names_in
from xlregress.excel.dialog.made_terms import with_letters

_SHEET_ROW = re.compile(r"\brows? \d", re.IGNORECASE)


def recall(dialog: Dialog, options: Mapping[str, object], same_data: bool, repeating: bool) -> None:
    """On the same data, everything comes back.

    On other data only habits do, and column choices where those columns exist. Repeating brings
    the other options too, as the user asked for that, but not the way that the range was read.
    Summary figures never come back where there are data, whose place they would take.
    """
    if dialog.source:
        figures = [field.name for field in dialog.analysis.summary_fields]
        options = {name: value for name, value in options.items() if name not in figures}
    if not same_data:
        analysis = dialog.analysis
        columns_fit = dialog.has_columns(options)
        wanted = [
            name
            for name, editor in dialog.editors.items()
            if editor.field not in analysis.source_fields
            and not editor.follows_rows
            and (columns_fit if editor.follows_columns else repeating or editor.field.habit)
        ]
        options = {name: options[name] for name in wanted if name in options}
    dialog.recall(options)


def follow(dialog: Dialog, recipe: Recipe) -> InputError | None:
    """Enters the recipe. Returns the first reason why it cannot run as it is."""
    reading = [field.name for field in dialog.analysis.source_fields]
    options = dict(recipe.options)
    problems = dialog.enter({name: options[name] for name in reading if name in options})
    if dialog.table and not dialog.table.has_header:
        if moved := _moved_letters(dialog, recipe):
            for editor in dialog.column_editors:
                if stored := options.get(editor.field.name):
                    names = [with_letters(name, moved) for name in names_in(stored)]
                    options[editor.field.name] = names[0] if isinstance(stored, str) else names
        else:
            problems.append(InputError("The data's columns have changed. Please check them."))
    problems += dialog.enter(options)
    for editor in dialog.column_editors:
        # A command or a call may name no columns, and so take all. A dialog has them ticked.
        if editor.field.default == () and options.get(editor.field.name) == []:
            editor.act("all")
    if _have_rows_moved(dialog, recipe):
        problems += [
            InputError(
                f"{editor.field.label}: the data's rows have changed. Check these row numbers.",
                field=name,
            )
            for name, editor in dialog.editors.items()
            if _SHEET_ROW.search(str(options.get(name)))
        ]
    problems += [
        InputError(f'The report used an option, "{name}", that this version of xlregress lacks.')
        for name in options
        if name not in dialog.editors
    ]
    return next(iter(problems), None)


def _have_rows_moved(dialog: Dialog, recipe: Recipe) -> bool:
    """After a row is inserted or deleted, "row 12" may be another case."""
    before = {(at.top, at.bottom) for _, address in recipe.source for at in parse_address(address)}
    now = {(area.top, area.top + area.height - 1) for area in dialog.source}
    return bool(before) and before != now


def _moved_letters(dialog: Dialog, recipe: Recipe) -> Mapping[str, str]:
    """Columns without labels go by their letters, which an inserted column shifts."""
    before = [
        column_letter(number)
        for _, address in recipe.source
        for bounds in parse_address(address)
        for number in range(bounds.left, bounds.right + 1)
    ]
    now = [column_letter(area.left + at) for area in dialog.source for at in range(area.width)]
    return dict(zip(before, now, strict=True)) if len(before) == len(now) else {}
