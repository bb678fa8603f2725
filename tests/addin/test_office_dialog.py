"""The form's own code, run by LibreOffice and worked with the keyboard and the mouse."""

import json

import pytest

from tests.support.addin import begin, report_cells, score_rows, wide_rows
from tests.support.crowded import crowded_analysis
from tests.support.display import SCREEN
from tests.support.needs import needs
from tests.support.office_dialog import PROGRAMS, office_dialog
from xlregress.excel.bridge import Bridge
from xlregress.excel.dialog.term_builder import TERMS_PAGE
from xlregress.excel.protocol import Status

# On a busy machine LibreOffice sometimes drops a click, so each try gets an office of its own.
pytestmark = [
    needs(*PROGRAMS),
    pytest.mark.xdist_group("office dialog"),
    pytest.mark.flaky(reruns=3),
]


@pytest.fixture
def form(tmp_path_factory):
    with office_dialog(tmp_path_factory.mktemp("office")) as form:
        yield form


@pytest.fixture
def show(form, tmp_path):
    (tmp_path / "scratch").mkdir()

    def show(analysis, rows=None):
        bridge = Bridge(tmp_path / "scratch", tmp_path / "log")
        form.open(bridge, begin(bridge, analysis, rows))
        form.picture().save(tmp_path / f"{analysis}.png")
        _, _, width, height = form.geometry()
        assert width <= SCREEN[0]
        assert height <= SCREEN[1] - 100  # for the title bar and the task bar

    return show


def type_into(form, caption, text):
    form.click(caption)
    form.keys("ctrl+a", *(key.replace(".", "period") for key in text))


def press(form, caption):
    form.click(caption)
    form.answer()


def accepted(form):
    press(form, "OK")
    status, path = form.outcome()
    assert status == Status.REPORT
    return report_cells(path)


def test_bad_input_keeps_the_dialog_open_until_it_is_put_right(form, show, tmp_path):
    show("regression", score_rows())
    type_into(form, "Predict at", "500")
    type_into(form, "Confidence level", "0.05")
    form.click("Charts")
    press(form, "OK")
    assert form.shown.problem.startswith("Confidence level:")
    assert (form.shown["Predict at"]["value"], form.shown["Charts"]["value"]) == ("500", False)
    form.picture().save(tmp_path / "problem.png")
    assert any(r > 150 and g < 80 for _, (r, g, _) in form.picture().getcolors(2**24))
    form.keys("ctrl+a", "9", "5")  # The box at fault has the focus.
    cells = accepted(form)
    assert pytest.approx(1.030463, abs=5e-7) in cells
    assert pytest.approx(750.8477, abs=5e-5) in cells


def test_columns_are_found_among_170(form, show, tmp_path):
    show("regression", wide_rows())
    for key in "17":  # in the response's search box, which has the focus
        form.keys(key)
        form.answer()
        form.picture()
    form.click(form.shown.search_box("Predictors (X)"))
    for key in "15":
        form.keys(key)
        form.answer()
        form.picture()
    form.click("Predictors (X)", down=6)
    form.answer()
    form.picture().save(tmp_path / "searched.png")
    options = json.loads(accepted(form)[1])["options"]  # the recipe, in B1
    assert (options["y"], options["x"]) == ("Variable 17", ["Variable 15"])


def test_a_log_is_made_with_the_keys_and_the_mouse(form, show, tmp_path):
    header, *body = wide_rows()
    show("regression", [header, *([name, *map(abs, numbers)] for name, *numbers in body)])
    press(form, TERMS_PAGE)
    form.picture()
    form.click(form.shown.search_box("2. From column"))
    form.keys("8")
    form.answer()
    form.picture()
    press(form, "Add as X")
    form.picture().save(tmp_path / "terms.png")
    assert json.loads(accepted(form)[1])["options"]["x"] == ["ln(Variable 8)"]


def test_changing_the_header_choice_renames_the_columns(form, show):
    show("paired", score_rows())
    press(form, "First row holds labels")
    assert "Quant (B)" not in form.shown.items("Two columns, side by side")
    form.picture()
    press(form, "First row holds labels")
    assert form.shown.chosen("Two columns, side by side") == ["Quant (B)", "Verbal (C)"]
    form.picture()
    press(form, "Cancel")
    assert form.outcome() == [Status.DONE, ""]


def test_the_first_box_has_the_focus_and_tab_moves_on(form, show):
    show("counting")
    form.keys("1", "0", "Tab", "3")
    cells = accepted(form)
    assert 720 in cells
    assert 120 in cells


def test_pages_keep_their_entries_and_esc_closes(form, show, monkeypatch):
    crowded = crowded_analysis(30, ("", "Terms"))
    monkeypatch.setattr("xlregress.excel.conversation.find_analysis", lambda _: crowded)
    show("crowded", score_rows())
    type_into(form, "Option number 0", "7")
    press(form, "Terms")
    form.picture()
    press(form, "Options")
    assert form.shown["Option number 0"]["value"] == "7"
    form.picture()
    form.keys("Escape")
    assert form.outcome() == [Status.DONE, ""]
