"""What a spreadsheet program really shows of a report."""

from dataclasses import replace

import numpy as np
from PIL import Image

from tests.report.samples import CHINESE, LONG_NAME, sample_report
from tests.support.pictures import needs_pictures, page_pictures, page_texts, to_pdf
from xlregress.report.blocks import ResultTable
from xlregress.report.display import ShownColumn

pytestmark = needs_pictures


def test_the_sheet_shows_every_number_as_the_text_does_at_any_scale(tmp_path):
    cases = [("Sales", 1.0), (LONG_NAME, -1e6), (CHINESE, 1e-9), ("Sales", 1e40)]
    blocks = [block for name, scale in cases for block in sample_report(name, scale).blocks]
    replace(sample_report(), blocks=blocks).save(tmp_path / "r.xlsx")
    pages = page_texts(to_pdf(tmp_path / "r.xlsx", tmp_path))
    words = set(" ".join(pages).split())
    expected = {
        cell.text
        for table in blocks
        if isinstance(table, ResultTable)
        for column in table.columns
        for cell in ShownColumn(column, table.essential is not None).cells(
            np.arange(len(column.values))
        )
        if cell.style
    }
    assert {"<1E-300", ".0658", "8.63"} <= expected <= words
    assert not any("#" in word or "xlregress" in word for word in words)
    assert all(len(page.split()) > 10 for page in pages)


def test_the_first_page_has_both_yellows(tmp_path):
    sample_report().save(tmp_path / "r.xlsx")
    [page] = page_pictures(tmp_path / "r.xlsx", tmp_path, dpi=50, most=1)
    colours = {colour for _, colour in Image.open(page).convert("RGB").getcolors(2**24)}
    assert {(255, 255, 204), (255, 255, 0)} <= colours
