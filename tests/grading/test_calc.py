import numpy as np
import pytest

from tests.support.addin import score_rows
from tests.support.books import workbook
from xlregress.grading.checking.calc import calc_report


def test_lists_values_spills_and_causes(tmp_path):
    rows = score_rows()
    formulas = ["=REG_PI(Data!C:C,Data!B:B,500)", "=1+1", "=CORR_CRIT(1)", "=CORR_CRIT(FOO())"]
    (tmp_path / "book.xlsx").write_bytes(workbook(rows, formulas))
    report = calc_report(tmp_path / "book.xlsx")
    values, problems = report.table("Values"), report.table("Formulas with no value")
    _, quant, verbal = np.array(rows[1:]).T
    assert list(values["Cell"]) == ["Work!A1", "Work!B1", "Work!A3"]
    assert values["Value"][:2].mean() == pytest.approx(
        np.polyval(np.polyfit(quant, verbal, 1), 500)
    )
    assert "CORR_CRIT: " in problems["Why"][0]
    assert "Work!A4 uses FOO" in problems["Why"][1]
    assert "3 xlregress formulas, 2 with no value" in report.text()
