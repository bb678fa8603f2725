"""Headers and labels that look like something else stay the same text, from dialog to Refresh."""

import json
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import pytest

from tests.support.addin import Shown
from tests.support.dialog_user import User
from tests.support.odd_text import ODD_TEXTS
from xlregress.data.term_syntax import read_term
from xlregress.data.tokens import trimmed
from xlregress.declare.catalogue import analyses
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.dialog.earlier import follow
from xlregress.excel.dialog.made_terms import moved_term
from xlregress.excel.dialog.term_builder import TERMS_PAGE
from xlregress.excel.dialog.term_forms import FORMS, Needs
from xlregress.excel.mac import wire
from xlregress.excel.protocol import Status, reply
from xlregress.report.stamp import stamp_cells

ON_DATA = [item for item in analyses() if item.input_kind and item.example and item.example.topic]


def opened(analysis, source, options):
    dialog = Dialog(analysis, ".")
    dialog.start_from(source, analysis.table(source, {}))
    assert follow(dialog, Recipe(analysis.name, (), options)) is None
    return dialog


def accepted(dialog):
    """The dialog goes to a Mac and comes back with OK."""
    _, grid, _ = wire.decoded(wire.reply_text(reply(Status.DIALOG, dialog.describe())))
    _, (_, values) = wire.decoded(wire.request_text("act", Shown(grid).use("OK")))
    dialog.take(values)
    return dialog.values(dict.fromkeys(dialog.references(), ()))


def refreshed(dialog, values):
    recipe = Recipe(dialog.analysis.name, (), values).stored()
    options = Recipe.from_json("".join(stamp_cells(recipe)[1:])).options
    return accepted(opened(dialog.analysis, dialog.source, options))


def figures(report):
    found = []
    json.loads(report.json(), parse_float=lambda text: found.append(float(text)))
    return sorted(found)


@pytest.mark.parametrize("analysis", ON_DATA, ids=lambda analysis: analysis.name)
def test_every_analysis_takes_odd_headers(analysis):
    [area] = source = analysis.example.source()
    options = {**analysis.example.options, "header": "yes"}
    plain = opened(analysis, source, options)
    # A header that an option's free text mentions has to stay, as do those of periods.
    chosen = [editor.field.name for editor in plain.column_editors]
    typed = str([value for name, value in options.items() if name not in chosen]) + "Year Quarter"
    texts = islice(cycle(ODD_TEXTS), 3 * ON_DATA.index(analysis), None)
    header = [
        cell if not cell or str(cell) in typed or at >= len(ODD_TEXTS) else next(texts)
        for at, cell in enumerate(area.rows[0])
    ]
    odd = (replace(area, rows=[header, *area.rows[1:]]),)
    columns = dict(zip(plain.table.columns, analysis.table(odd, options).columns, strict=True))
    for editor in plain.column_editors:
        names = [moved_term(term, columns).name for term in editor.terms]
        options[editor.field.name] = names if isinstance(editor.entry, tuple) else "".join(names)

    values = accepted(dialog := opened(analysis, odd, options))
    assert refreshed(dialog, values) == values
    report = analysis.run(odd, values)
    assert figures(report) == pytest.approx(figures(analysis.run(source, accepted(plain))))


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_the_term_builder_takes_an_odd_header(text):
    numbers = np.random.default_rng(0).uniform(1, 9, (8, 3)).tolist()
    user = User("regression", [[text, "x", "Sales"], *numbers]).click(TERMS_PAGE)
    for name, form in FORMS.items():
        if form.needs in (Needs.POWER, Needs.REFERENCE) or name == "Cube":
            continue
        user.enter("1. What to make", name).enter("2. From column", f"{trimmed(text)} (A)")
        if label := {Needs.FACTOR: "Times column", Needs.DIVISOR: "Per column"}.get(form.needs):
            user.enter(label, "x (B)")
        made = user.click("Add as X").dialog.editors["x"].terms[-1]
        assert made.parts
        assert made.sources()[0].letter == "A"
    values = user.values()
    assert len(values["x"]) == 11
    assert refreshed(user.dialog, values) == values


@pytest.mark.parametrize("text", [*ODD_TEXTS, "50%", "007", "Jan 2024", "TRUE", "B2", "1,000"])
def test_an_odd_category_can_be_predicted_for_and_refreshed(text):
    groups = {"East": 1.0, "West": 2.0, "North": 4.0, "South": 5.0, text: 71.0}
    rows = [[name, mean + error] for name, mean in groups.items() for error in (-0.5, 0.25, 0.25)]
    user = User("regression", [["Group", "Sales"], *rows])
    user.dialog.enter({"y": "Sales", "x": ["Group"]})
    typed = trimmed(text).replace('"', '""')
    values = user.enter("Predict at", f'"{typed}"').values()
    assert refreshed(user.dialog, values) == values
    run = user.dialog.analysis.run
    assert figures(run(user.dialog.source, values)).count(pytest.approx(71)) > figures(
        run(user.dialog.source, values | {"predict": ()})
    ).count(pytest.approx(71))


def test_a_term_is_never_taken_for_a_column_that_looks_like_it():
    rows = [["a", "b", "a2", "a*b"], *np.random.default_rng(0).uniform(1, 9, (5, 4)).tolist()]
    table = User("regression", rows).dialog.table
    names = [read_term(table, text).name for text in ("a²", "A2", "a^0.00001")]
    assert names == ["a^2", "a2", "a^0.00001"]
    for text, words in [("(a)*(b)", "already called"), ("a" + "²" * 5000, "no column")]:
        with pytest.raises(InputError, match=words):
            read_term(table, text)
