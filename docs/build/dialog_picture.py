"""Draws an analysis's dialog through LibreOffice, with its pages one under another.

`python -m docs.build.dialog_picture ANALYSIS [DATA] OUT.png`, where DATA is a file, the name of an
example workbook, "example" or "none".
With no arguments, it redraws the manual's pictures.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.support.addin import Shown
from tests.support.office_dialog import office_dialog
from xlregress.data.files import read_file
from xlregress.declare.catalogue import find_analysis
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.dialog.layout import PAGE
from xlregress.excel.dialog.term_builder import TERMS_PAGE
from xlregress.excel.examples import EXAMPLES
from xlregress.excel.protocol import Status
from xlregress.resources import shipped

PICTURES = Path(__file__).parents[1] / "pictures"
_GAP = 12

Grid = list[list[object]]


def dialog_on(name: str, data: str) -> Dialog:
    dialog = Dialog(find_analysis(name), ".")
    if data == "example" and (example := dialog.analysis.example):
        if source := example.source():
            dialog.start_from(source, dialog.analysis.table(source, {}))
        dialog.enter(example.options)
    elif dialog.analysis.input_kind and data != "none":
        source = read_file(shipped("workbooks") / f"{data}.xlsx" if data in EXAMPLES else data)
        dialog.start_from(source, dialog.analysis.table(source, {}))
    return dialog


def pages(dialog: Dialog) -> list[Grid]:
    first = dialog.describe()
    actions = [control["action"] for control in Shown(first).controls]
    grids = [first]
    for action in [action for action in actions if action.startswith(PAGE)][1:]:
        dialog.act(action)
        grids.append(dialog.describe())
    return grids


def drawn(grids: list[Grid]) -> list[Image.Image]:
    pictures = []
    with tempfile.TemporaryDirectory() as folder, office_dialog(Path(folder)) as form:
        for grid in grids:
            form.open(None, (Status.DIALOG, grid))
            pictures.append(form.picture())
            form.dismiss()
    return pictures


def stacked(pictures: list[Image.Image]) -> Image.Image:
    step = max(picture.height for picture in pictures) + _GAP
    size = (max(picture.width for picture in pictures), step * len(pictures) - _GAP)
    sheet = Image.new("RGB", size, "white")
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (0, at * step))
    return sheet


def _term_being_made() -> Grid:
    dialog = dialog_on("regression", "us_states")
    dialog.act(PAGE + TERMS_PAGE)
    shown = Shown(dialog.describe())
    shown.enter("2. From column", shown.chosen("Predictors (X)")[0])
    dialog.take(shown.use("2. From column")[1])
    return dialog.describe()


def main(arguments: list[str]) -> None:
    if not arguments:
        grids = [dialog_on("regression", "scores").describe(), _term_being_made()]
        for name, picture in zip(("dialog", "dialog-terms"), drawn(grids), strict=True):
            picture.quantize(64).save(PICTURES / f"{name}.png")
    elif len(arguments) in (2, 3):
        name, *data, out = arguments
        stacked(drawn(pages(dialog_on(name, data[0] if data else "us_states")))).save(out)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
