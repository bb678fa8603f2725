"""Draws the dialog's picture, through LibreOffice. Run `python -m docs.build.dialog_picture`."""

import tempfile
from pathlib import Path

from tests.support.addin import begin, score_rows
from tests.support.office_dialog import office_dialog
from xlregress.excel.bridge import Bridge

PICTURE = Path(__file__).parents[1] / "pictures" / "dialog.png"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bridge = Bridge(folder / "scratch", folder / "log")
        with office_dialog(folder) as form:
            form.open(bridge, begin(bridge, "regression", score_rows()))
            form.picture().quantize(64).save(PICTURE)


if __name__ == "__main__":
    main()
