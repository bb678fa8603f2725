import datetime
import re
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest
from openxml_audit import OpenXmlValidator

from tests.support.handouts import (
    QUESTIONS,
    SETTINGS,
    answer_cell,
    assign,
    data_of,
    edited,
    fill,
    saved_by_libreoffice,
)
from tests.support.needs import needs
from xlregress.errors import InputError
from xlregress.grading.assign import MOODLE_ZIP, SINGLE_WORKBOOK, file_names
from xlregress.grading.handouts.reading import read_handout
from xlregress.grading.handouts.versions import data_for
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.model import Student
from xlregress.report.blocks import Note

ANA, BO, RED = "007_Ana_Ruiz.xlsx", "B12_Bo_Chen.xlsx", "team_Red.xlsx"


def files(folder):
    return {path.name: path.read_bytes() for path in (folder / "out").iterdir()}


def notes(report):
    return " ".join(block.text for block in report.blocks if isinstance(block, Note))


def all_text(content):
    with ZipFile(BytesIO(content)) as package:
        return "".join(package.read(name).decode() for name in package.namelist())


def answers_sheet(content):
    return openpyxl.load_workbook(BytesIO(content))["Answers"]


def test_each_owner_gets_a_file_that_gives_nothing_away(tmp_path):
    report = assign(tmp_path)
    made = files(tmp_path)
    assert list(report.table("Handouts")["File"]) == [ANA, BO, RED] == sorted(made)
    assert "its own Quant and Verbal. Unchanged: Student." in notes(report)
    assert len({repr(data_of(content)) for content in made.values()}) == 3
    private = r"Ana Ruiz|>007<|Bo Chen|B12<|Cy Dunn|Di Eze|quince jam|SLOPE|<f>|10, 20|>Red<"
    found = {name: set(re.findall(private, all_text(content))) for name, content in made.items()}
    assert found == {ANA: {"Ana Ruiz", ">007<"}, BO: {"Bo Chen", "B12<"}, RED: {">Red<"}}
    slope = np.polyfit(*np.array(data_of(made[ANA])[1:]).T[1:], 1)[0]
    assert str(slope)[:5] not in all_text(made[ANA])
    assert openpyxl.load_workbook(BytesIO(made[ANA])).sheetnames == ["Answers", "Data"]


def test_answer_cells_suit_their_questions(tmp_path):
    assign(tmp_path)
    sheet = answers_sheet(files(tmp_path)[ANA])
    formats = [answer_cell(sheet, question[0]).number_format for question in QUESTIONS]
    assert formats == ["General", "General", "General", "@", "@"]
    (rule,) = sheet.data_validations.dataValidation
    assert str(rule.sqref) == answer_cell(sheet, "3").coordinate
    assert [cell.value for cell in sheet[rule.formula1][0]] == ["No", "Yes, reject H0"]


def test_hints_ask_for_enough_digits_without_telling_the_tolerance(tmp_path):
    hints = {
        None: "At least 3 significant digits",
        "1 dp": "At least 1 decimal place",
        0.005: "At least 2 decimal places",
        0.004: "At least 3 decimal places",
        "1%": "At least 3 significant digits",
        "5%": "At least 2 significant digits",
        0.5: "A number",
        0: "The exact number",
        "=AVERAGE(Data!B:B)/10000": "At least 2 decimal places",
    }
    assign(tmp_path, [(f"q{at}", "?", "=AVERAGE(Data!B:B)", t) for at, t in enumerate(hints)])
    sheet = answers_sheet(files(tmp_path)[ANA])
    shown = [answer_cell(sheet, f"q{at}").offset(0, 1).value for at in range(len(hints))]
    assert shown == list(hints.values())


def test_text_stays_text_and_dates_stay_dates(tmp_path):
    data = [["Name", "Day", "X"], ["007", datetime.datetime(2026, 3, 1), 1.5], ["b", None, 2.25]]
    roster = "id,name\n1,=1+1\n"
    report = assign(tmp_path, [("1", "Sum?", "=SUM(Data!C:C)")], {}, roster, data)
    (content,) = files(tmp_path).values()
    assert data_of(content) == data
    assert "<f>" not in all_text(content)
    assert ">=1+1<" in all_text(content)
    assert "Everyone has the same data" in notes(report)


def test_file_names_are_safe_and_unique():
    ids = ["ab", "AB", "../x", "x", "CON", "///", "007", "7", "y" * 300, "y" * 301]
    names = file_names([Student(id, "") for id in ids])
    assert len({name.lower() for name in names.values()}) == len(ids)
    assert all(re.fullmatch(r"\w{1,70}\.xlsx", name) for name in names.values())
    assert (names["007"], names["CON"][:4]) == ("007.xlsx", "CON_")


def test_assigning_again_replaces_only_untouched_files(tmp_path):
    assign(tmp_path)
    first = files(tmp_path)
    assign(tmp_path)
    assert files(tmp_path) == first
    worked_on = edited(first[ANA], lambda sheet: fill(sheet, {"1": 0.7}))
    (tmp_path / "out" / ANA).write_bytes(worked_on)
    report = assign(tmp_path, settings=SETTINGS | {"Title": "Renamed"})
    assert files(tmp_path)[ANA] == worked_on
    assert "Renamed" in all_text(files(tmp_path)[BO])
    assert f"someone has changed them: {ANA}" in notes(report)
    assert list(report.table("Handouts")["State"]) == ["left as it was", "ready", "ready"]


def test_assigning_again_keeps_the_versions_that_still_suit(tmp_path):
    settings = SETTINGS | {"Data": "sample", "Sample rows": 6}
    mean, needs_3 = ("1", "?", "=AVERAGE(Data!B:B)"), ("2", "?", "=VLOOKUP(3,Data!A:C,3,FALSE)")
    assign(tmp_path, [mean], settings)
    assert "redrawn" in notes(assign(tmp_path, [mean, needs_3], settings))
    before = {name: data_of(content) for name, content in files(tmp_path).items()}
    assert "redrawn" not in notes(assign(tmp_path, [mean], settings))
    assert {name: data_of(content) for name, content in files(tmp_path).items()} == before


def test_a_refusal_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="None of 200"):
        assign(
            tmp_path, [("1", "?", "=1/Data!B21")], SETTINGS | {"Data": "sample", "Sample rows": 8}
        )
    assert not (tmp_path / "out").exists()


def test_the_instructor_hears_of_weak_questions(tmp_path):
    questions = [
        ("n", "How many?", "=COUNT(Data!B:B)"),
        ("mean", "Mean?", "=AVERAGE(Data!B:B)"),
        ("r2", "R²?", '=REG_STAT(Data!C:C,Data!B:B,"r2")', 0.4),
    ]
    roster = "id,name\n" + "".join(f"{at},S{at}\n" for at in range(1, 7))
    said = notes(assign(tmp_path, questions, roster=roster))
    assert "in every version to: n and r2." in said
    assert "r for R²" in said


def test_moodle_gets_a_zip(tmp_path):
    roster = (
        "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 51,Ana Ruiz,007,No submission,,10.00,-\n"
    )
    assign(tmp_path, roster=roster, moodle_zip=False)
    assert list(files(tmp_path)) == [ANA]
    assign(tmp_path, roster=roster)
    with ZipFile(tmp_path / "out" / MOODLE_ZIP) as package:
        content = package.read(f"Ana Ruiz_51_assignsubmission_file_/{ANA}")
    assert data_of(content) == data_of(files(tmp_path)[ANA])


@pytest.fixture
def _few_versions(monkeypatch):
    monkeypatch.setattr("xlregress.grading.handouts.single.MAX_CELLS", 1500)


@pytest.mark.usefixtures("_few_versions")
def test_the_files_are_valid(tmp_path):
    assign(tmp_path, single_workbook=True)
    for name in (ANA, SINGLE_WORKBOOK):
        assert OpenXmlValidator().validate(tmp_path / "out" / name).errors == []


def typing(content, typed):
    def change(sheet):
        answer_cell(sheet, "Your id").offset(0, -1).value = typed

    return edited(content, change)


@needs("soffice")
@pytest.mark.usefixtures("_few_versions")
@pytest.mark.parametrize("variation", ["perturb", "sample"])
def test_the_single_workbook_selects_the_data_that_grading_uses(tmp_path, variation):
    settings = SETTINGS | {"Data": variation, "Sample rows": 12}
    assign(tmp_path, settings=settings, single_workbook=True)
    single = files(tmp_path)[SINGLE_WORKBOOK]
    assert not re.search("Ruiz|Chen|Dunn|Red|quince jam|SLOPE|_xlfn|vbaProject", all_text(single))
    assert "above with your id." in all_text(single)
    owners = {"007": "007", 7: "007", " b12 ": "B12", "Team red": "team Red", "RED": "team Red"}
    owners["zoë.o'neil9@uni.example"] = "Zoë.O'Neil9@uni.example"
    *saved, untyped = saved_by_libreoffice([typing(single, typed) for typed in [*owners, None]])
    key = read_key(tmp_path / "key.xlsx")
    solver = Solver(key)
    for content, owner in zip(saved, owners.values(), strict=True):
        data = data_for(key, solver, owner, read_handout(content))
        assert [list(row) for row in data] == data_of(content)
    assert len({repr(data_of(content)) for content in saved}) == 4
    assert not any(row[1] for row in data_of(untyped)[1:])
    with pytest.raises(InputError, match='"007", selects other data than "B12"'):
        data_for(key, solver, "B12", read_handout(saved[0]))


def test_the_single_workbook_refuses_ids_that_it_cannot_tell_apart(tmp_path):
    with pytest.raises(InputError, match=r"Иван.*Ольга.* have none"):
        assign(tmp_path, roster="id,name\nИван,Ivan\nОльга,Olga\n", single_workbook=True)
    assert not (tmp_path / "out").exists()
