import re
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import openpyxl
import pytest

from tests.support.addin import score_rows
from tests.support.books import edited, saved_by_libreoffice, workbook
from tests.support.keys import key_file
from tests.support.needs import ROOT, needs
from workbooks.keys import with_values
from xlregress.errors import InputError
from xlregress.grading.key.live import live_key
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.model import Mistake, OwnMistake

ROWS = score_rows()
LINE = [
    ("slope", "Slope?", "=INDEX(REG_COEF(Data!C:C,Data!B:B),3,2)", "1%", 2),
    ("x", "Choose an X.", 500, None, None, "input"),
    ("fit", "Predict.", "=INTERCEPT(Data!C:C,Data!B:B)+K4*C5", "=ABS(C4)/10"),
    ("sign", "Sign?", '=IF(C4>0,"up","down")', None, None, None, "up; down"),
    ("why", "Explain."),
]
LINE[0] += (None, None, None, None, None, "=C4")  # a helper cell, K4


def line_of(rows):
    _, quant, verbal = np.array(rows[1:]).T
    return np.polyfit(quant, verbal, 1)


@pytest.fixture
def key(tmp_path):
    settings = {"Data": "Sample", "Sample rows": 12, "Credit for r for R2": "25%"}
    mistakes = [("Slope", "=1/Key!C4", "Upside down.", 0.2)]
    return read_key(key_file(tmp_path, LINE, settings=settings, mistakes=mistakes))


def test_reads_questions_and_settings(key):
    assert [(q.id, q.cell, q.type, q.points, q.follows) for q in key.questions] == [
        ("slope", "Key!C4", "number", 2, ()),
        ("x", "Key!C5", "input", 1, ()),
        ("fit", "Key!C6", "number", 1, ("slope", "x")),
        ("sign", "Key!C7", "choice", 1, ("slope",)),
        ("why", "Key!C8", "prose", 1, ()),
    ]
    assert key.questions[0].mistakes == (OwnMistake("Mistakes!B2", "Upside down.", 0.2),)
    assert key.questions[3].choices == ("up", "down")
    assert (key.data, key.settings.variation, key.settings.sample_rows) == (ROWS, "sample", 12)
    assert key.settings.mistake_credit[Mistake.R_FOR_R2] == 0.25


def test_no_solution_is_touched_by_the_one_before(key):
    solver, random = Solver(key), np.random.default_rng(1)
    for _ in range(25):
        rows = [ROWS[0], *random.permutation(ROWS[1:])[: random.integers(5, 21)].tolist()]
        entries = {name: 3.0 for name in ("slope", "x") if random.random() < 0.4}
        slope, intercept = line_of(rows)
        slope = entries.get("slope", slope)
        solution = solver.solve(rows, entries, only=["slope", "fit"][random.integers(2) :])
        assert solution.answers["fit"] == pytest.approx(intercept + slope * entries.get("x", 500))
        assert solution.tolerances["fit"] == pytest.approx(abs(slope) / 10)
        assert solution.mistakes.get("slope", ()) in ((), (pytest.approx(1 / slope),))


def test_rewrite_sees_formulas_as_typed(tmp_path):
    path = key_file(tmp_path, LINE)
    path.write_bytes(with_values(path.read_bytes()))

    def swap(formula):
        return formula.replace("(REG_COEF(Data!C:C,Data!B:B", "(REG_COEF(Data!B:B,Data!C:C")

    solver = Solver(read_key(path))
    swapped = line_of([[a, c, b] for a, b, c in ROWS])[0]
    assert solver.solve(ROWS, rewrite=swap).answers["slope"] == pytest.approx(swapped)
    assert solver.solve(ROWS).answers["slope"] == pytest.approx(line_of(ROWS)[0])


def test_a_fault_keeps_its_cause(key):
    solution = Solver(key).solve(ROWS[:3])
    assert solution.faults.keys() == {"slope", "fit", "sign"}
    assert "In Key!C4, REG_COEF: A model with 2 coefficients needs" in solution.faults["fit"]
    assert solution.mistakes["slope"] == (None,)


def test_a_spill_that_grows_on_other_data(tmp_path):
    spill = "{=FILTER(Data!B2:B21,Data!B2:B21>=Data!B2)}"
    questions = [("n", "", "=COUNT(K4:K40)", *[None] * 7, spill), ("late", "", "=K23+0")]
    solver = Solver(read_key(key_file(tmp_path, questions)))
    for first in (9999.0, 0.0, 9999.0):
        answers = solver.solve([ROWS[0], [1.0, first, 1.0], *ROWS[2:]]).answers
        assert answers == ({"n": 1, "late": 0} if first else {"n": 20, "late": ROWS[20][1]})


def test_a_tolerance_formatted_as_a_percentage(tmp_path):
    def prepare(book, data, work):
        sheet = book.add_worksheet("Key")
        sheet.write_row("B1", ["tolerance", "ANSWER", "Question"])
        sheet.write_row("C2", [5, 1])
        sheet.write("B2", 0.07, book.add_format({"num_format": "0.0%"}))

    (tmp_path / "key.xlsx").write_bytes(workbook(ROWS, [], prepare))
    assert Solver(read_key(tmp_path / "key.xlsx")).solve(ROWS).tolerances == {"1": "7%"}


@pytest.mark.parametrize(
    ("question", "settings", "message"),
    [
        (("b", "", "=1/0"), {}, "Key!C5 gives #DIV/0!"),
        (("b", "", '=REG_STAT(Data!C:C,Data!B:B,"r3")'), {}, "Key!C5 gives #VALUE!. REG_STAT: "),
        (("b", "", "=REG_PI(Data!C:C,Data!B:B,500)"), {}, "Key!C5 gives several values"),
        (("b", "", "=REG_PI(Data!C:C,Data!B:B,500)", 1), {}, "It has several values"),
        (("b", "", "=IFERROR(RAND(),1)"), {}, "Key!C5 uses RAND"),
        (("b", "", "=C5"), {}, "Key!C5 is circular"),
        (("b", "", "=SUM(Data!B2:B18)"), {}, "Key!C5 reads Data down to row 18"),
        (("A", "", 1), {}, 'Key!A5 holds "A"'),
        ((None, "", 1), {}, "Key!A5 is blank"),
        (("b", "", 1, "close"), {}, "Key!D5"),
        (("b", "", 1, -1), {}, "Key!D5"),
        (("b", "", 1, None, -1), {}, "Key!E5"),
        (("b", "", 1, None, 1, "essay"), {}, "Key!F5"),
        (("b", "", "text", None, 1, "number"), {}, "Key!C5 gives"),
        (("b", "", "Yes", None, 1, None, "Ja; Nein"), {}, "not among its choices"),
        (("b", '="Is it "&Data!B2', 1), {"Data": "perturb"}, "Key!B5 depends on the data"),
        (("b", "", "=ROWS(Data!B2:B21)"), {"Data": "sample", "Sample rows": 9}, "blank rows"),
        ((), {"Format": 2}, "Settings!B2: a newer xlregress"),
        ((), {"Data": "shuffle"}, "Settings!B3"),
        ((), {"Dtaa": "same"}, "Settings!A3"),
        ((), {"Data": "sample", "Sample rows": 20}, "Settings!B4"),
        ((), {"Keep unchanged": "Height"}, "Settings!B3"),
        ((), {"Credit for z for t": 50}, "Settings!B3"),
    ],
)
def test_a_faulty_key_is_refused_by_cell(tmp_path, question, settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_key(key_file(tmp_path, [("a", "", 1), question], settings=settings))


def test_faults_of_data_and_mistakes(tmp_path):
    with pytest.raises(InputError, match="Data!A22 holds a formula"):
        read_key(key_file(tmp_path, LINE, [*ROWS, ["=A2"]]))
    with pytest.raises(InputError, match="Mistakes!A2"):
        read_key(key_file(tmp_path, LINE, mistakes=[("nobody", 1)]))


def test_a_total_row_is_no_question(tmp_path):
    key = read_key(key_file(tmp_path, [*LINE, ("Total", None, None, None, "=SUM(E4:E8)")]))
    assert key.questions[-1].id == "why"


def test_groups_may_be_ranges_of_rows(tmp_path):
    read_key(key_file(tmp_path, [("t", "", "=T.TEST(Data!B2:B11,Data!B12:B21,2,3)")]))


def test_files_that_are_no_key(tmp_path):
    whole = key_file(tmp_path, LINE).read_bytes()
    for content, message in [
        (b"", "damaged"),
        (whole[:2000], "damaged"),
        (edited(whole, "xl/worksheets/sheet1.xml", "</row>", "<row>"), "damaged"),
        ((ROOT / "tests/data/files/encrypted.xlsx").read_bytes(), "encrypted"),
        (workbook(ROWS, []), 'needs a sheet called "Key"'),
    ]:
        (tmp_path / "bad.xlsx").write_bytes(content)
        with pytest.raises(InputError, match=message):
            read_key(tmp_path / "bad.xlsx")


def values_of(content):
    return openpyxl.load_workbook(BytesIO(content), data_only=True)


def test_with_values_saves_as_excel_does():
    formulas = ["=LEVERAGE(Data!B1:B21)", *[None] * 21, "=SUM(A1#)", '="<&"&"REG_PI("']
    content = with_values(workbook(ROWS, formulas))
    cells = [cell.value for cell in values_of(content)["Work"]["A"]]
    assert [cells[0], sum(cells[1:21]), *cells[22:]] == [
        "leverage",
        pytest.approx(2),
        pytest.approx(2),
        "<&REG_PI(",
    ]
    with ZipFile(BytesIO(content)) as package:
        sheet = package.read("xl/worksheets/sheet2.xml").decode()
        assert b"fullCalcOnLoad" not in package.read("xl/workbook.xml")
        assert {"xl/metadata.xml", "xl/externalLinks/externalLink1.xml"} < set(package.namelist())
    assert 'cm="1"><f t="array" ref="A1:A21">[1]!LEVERAGE(' in sheet
    assert "SUM(_xlfn.ANCHORARRAY(A1))" in sheet


@pytest.mark.parametrize("finish", [bytes, with_values])
def test_live_key_is_the_key_on_a_students_data(tmp_path, finish):
    path = key_file(tmp_path, LINE)
    path.write_bytes(finish(path.read_bytes()))
    rows = [ROWS[0], *ROWS[5:15]]
    path.write_bytes(live_key(read_key(path), rows))
    assert values_of(path.read_bytes())["Key"]["C4"].value == pytest.approx(line_of(rows)[0])
    assert read_key(path).data == rows
    rows[1] = ["=1+1 ", *rows[1][1:]]
    assert values_of(live_key(read_key(path), rows))["Data"]["A2"].value == "=1+1 "


@needs("soffice")
def test_a_key_saved_again_by_libreoffice(tmp_path):
    path = key_file(tmp_path, LINE)
    path.write_bytes(saved_by_libreoffice(with_values(path.read_bytes())))
    assert Solver(read_key(path)).solve(ROWS).answers["slope"] == pytest.approx(line_of(ROWS)[0])


def test_a_spill_beside_other_cells_keeps_its_values():
    def prepare(book, data, work):
        work.write("B9", "A note")

    content = with_values(workbook(ROWS, ["=SEQUENCE(3)", None, None, "=A2+A3"], prepare))
    assert [cell.value for cell in values_of(content)["Work"]["A"]][:4] == [1, 2, 3, 5]


@pytest.mark.parametrize("formula", ["=1/ISNUMBER()", "=1/ISTEXT(1,2)", "=CHOOSECOLS(Data!A:B)"])
def test_the_wrong_number_of_arguments_is_refused_by_cell(tmp_path, formula):
    with pytest.raises(InputError, match="Key!C4 gives #"):
        read_key(key_file(tmp_path, [("1", "?", formula)]))


def test_a_formula_that_would_take_minutes_is_refused(tmp_path):
    formula = "=SUM(RANK(SEQUENCE(9000),SEQUENCE(9000)))"
    with pytest.raises(InputError, match="RANK to 9,000 values"):
        read_key(key_file(tmp_path, [("1", "?", formula)]))


def test_a_cell_beyond_the_sheet_is_damage(tmp_path):
    whole = key_file(tmp_path, [("1", "?", 5)])
    with ZipFile(whole) as old, ZipFile(tmp_path / "odd.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'r="A1"', b'r="ZZZZ1"'))
    with pytest.raises(InputError, match="is damaged"):
        read_key(tmp_path / "odd.xlsx")
