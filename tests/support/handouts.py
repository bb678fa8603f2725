"""Handouts for tests, and the things that students do to them."""

import tempfile
from io import BytesIO
from pathlib import Path

import openpyxl

from tests.support.keys import key_file
from tests.support.pictures import run_program
from xlregress.grading.assign import assign_report

QUESTIONS = [
    ("1", "What is the slope?", "=SLOPE(Data!C2:C21,Data!B2:B21)", "3 dp", 2),
    ("2", "What is r?", "=CORREL(Data!B2:B21,Data!C2:C21)", "1%"),
    ("3", "Decide.", "Yes, reject H0", None, 1, "choice", "No; Yes, reject H0"),
    ("4a", "Which students are unusual?", "10, 20", None, 1, "labels"),
    ("4b", "Why?", None, None, 3, "prose"),
]
SETTINGS = {"Title": "Scores", "Data": "perturb", "Secret": "quince jam"}
ROSTER = "id,name,team\n007,Ana Ruiz,\nB12,Bo Chen,\n31,Cy Dunn,Red\n32,Di Eze,Red\n"


def assign(folder, questions=QUESTIONS, settings=SETTINGS, roster=ROSTER, data=None, **options):
    """Writes key.xlsx and roster.csv into the folder, and the handouts into its "out"."""
    key = key_file(folder, questions, data, settings)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    return assign_report(key, folder / "roster.csv", folder / "out", **options)


def edited(content, change):
    """The workbook after `change` has worked on its Answers sheet."""
    book = openpyxl.load_workbook(BytesIO(content))
    change(book["Answers"])
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def answer_cell(sheet, question):
    return next(row[2] for row in sheet.iter_rows() if row[0].value == question)


def fill(sheet, answers):
    for question, answer in answers.items():
        answer_cell(sheet, question).value = answer


def data_of(content):
    sheet = openpyxl.load_workbook(BytesIO(content), data_only=True)["Data"]
    return [list(row) for row in sheet.values]


def saved_by_libreoffice(contents, ending="xlsx"):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [folder / f"{at}.xlsx" for at in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        private = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        run_program(
            "soffice",
            private,
            "--headless",
            "--convert-to",
            ending,
            "--outdir",
            folder / "out",
            *paths,
        )
        return [(folder / "out" / f"{path.stem}.{ending}").read_bytes() for path in paths]
