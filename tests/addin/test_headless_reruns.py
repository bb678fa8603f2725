"""Refresh, Edit and Rerun and Repeat Last, from the click to the new sheet."""

import pytest

from tests.support.addin import score_rows
from tests.support.ribbon import (
    active_cells,
    assert_scores_report,
    click,
    command,
    dialogs_seen,
    ok,
    range_box,
    recipe,
    source_of,
)


@pytest.mark.parametrize(("select", "now"), [("B2", "A2:C23"), ("A1:C11", "A2:C12")])
def test_refresh_follows_the_data_and_grows_only_a_whole_table(excel, select, now):
    dialogs_seen(excel, lambda shown: shown.enter("Predict at", "500").use("OK"))
    click(excel, select=select)
    excel.do("Sheets(1).Rows(1).Insert", 'Sheets(1).Name = "Marks"')
    name = 'Sheets(2).Names("xlregress_source_1").RefersTo'
    excel.do(f'{name} = Replace({name}, "Data", "Marks")')  # Excel does this; the model does not.
    excel.fill([[21.0, 400.0, 410.0], [], [1.0, 2.0, 3.0]], top=23)
    seen = dialogs_seen(excel)
    command(excel, "refresh")
    assert (seen, excel.messages, len(excel.sheets())) == ([], [], 3)
    assert (source_of(excel), recipe(excel)["options"]["predict"]) == ([f"Marks!{now}"], [[500]])


def test_refresh_follows_unlabelled_columns_that_moved(excel):
    click(excel, select="B2:C21")
    excel.do("Sheets(1).Columns(1).Insert")
    command(excel, "refresh")
    assert source_of(excel) == ["Data!C2:D21"]
    assert_scores_report(excel)


def test_refresh_opens_the_dialog_for_a_renamed_column(excel):
    click(excel)
    excel.fill([["Maths"]], left=2)
    seen = dialogs_seen(excel)
    command(excel, "refresh")
    assert 'no column "Quant"' in seen[0].problem
    assert len(excel.sheets()) == 2


@pytest.mark.parametrize(
    "loss", ['Sheets(1).Columns("A:C").Delete', 'Sheets(2).Names("xlregress_source_1").Delete']
)
def test_refresh_asks_for_data_that_it_cannot_find(excel, loss):
    dialogs_seen(excel, lambda shown: shown.enter("Alpha", "0.01").use("OK"))
    click(excel)
    excel.do(loss)
    excel.fill(score_rows(), left=8)
    prompts, seen = range_box(excel, "H2"), dialogs_seen(excel, ok)
    command(excel, "refresh")
    assert "They were in Data!A1:C21" in prompts[0]
    assert seen[0]["Alpha"]["value"] == "0.01"
    assert source_of(excel) == ["Data!H1:J21"]


def test_edit_and_rerun_starts_from_the_active_report_not_the_last(excel):
    for level in ("90", "99"):
        dialogs_seen(excel, lambda shown, to=level: shown.enter("Confidence level", to).use("OK"))
        click(excel)
    dialogs_seen(excel, lambda shown: shown.enter("Predict at", "500").use("OK"))
    command(excel, "edit-and-rerun")
    assert (recipe(excel)["options"]["level"], len(excel.sheets())) == (0.9, 4)
    assert_scores_report(excel)


def test_a_report_without_data_is_refreshed(excel):
    dialogs_seen(excel, lambda shown: shown.enter("Items (n)", "A6").use("OK"))
    click(excel, "counting")
    command(excel, "refresh")
    assert len(excel.sheets()) == 3
    assert 120 in active_cells(excel)


def test_commands_with_nothing_to_work_on_say_so(excel):
    for name in ("repeat-last", "refresh", "edit-and-rerun"):
        command(excel, name, sheet=1)
    assert [message[:12] for message in excel.messages] == ["There is not", *["Go to the sh"] * 2]


def test_repeat_last_uses_the_last_range_unless_another_table_is_selected(excel):
    excel.fill([row[1:] for row in score_rows()[:6]], left=6)
    dialogs_seen(excel, lambda shown: shown.enter("Intercept", False).use("OK"))
    click(excel, select="A1:C11")
    seen = dialogs_seen(excel)
    command(excel, "repeat-last")
    for select in ("K40", "B3", "F2"):
        click(excel, "repeat-last", select)
    ranges = [shown.hints[1].split()[1] for shown in seen]
    assert ranges == [*["Data!A1:C11,"] * 3, "Data!F1:G6,"]
    assert [shown["Intercept"]["value"] for shown in seen] == [False] * 4


def test_an_analysis_clicked_on_a_report_takes_that_reports_data(excel):
    click(excel)
    command(excel, "paired")
    assert (recipe(excel)["analysis"], source_of(excel)) == ("paired", ["Data!A1:C21"])
