"""NIST's certified analyses of variance, and one by the Analysis ToolPak."""

import openpyxl
import pytest

from tests.support.nist import read_sets
from tests.support.oracles import correct_digits
from tests.support.reports import column
from xlregress import anova


@pytest.fixture(scope="module")
def nist(shared_data):
    return read_sets(shared_data / "nist_strd.json")


@pytest.mark.parametrize("name", ["SiRstv", "AtmWtAg", *(f"SmLs0{at}" for at in range(1, 10))])
def test_certified_values(nist, name):
    case = nist[name]
    data = {key: list(map(float, values)) for key, values in case["data"].items()}
    report = anova(data, y="y", group="group", plots=False)
    ss, ms = column(report, "ANOVA", "SS"), column(report, "ANOVA", "MS")
    found = {
        "ss_between": ss[0],
        "ss_within": ss[1],
        "ms_between": ms[0],
        "ms_within": ms[1],
        "f": report.figure("F"),
        "r_squared": report.figure("η² (R²)"),
        "residual_sd": report.figure("Pooled std. dev."),
    }
    for key, best in case["best_digits"].items():
        assert correct_digits(found[key], case["certified"][key]) >= best - 1, key


def test_toolpak_workbook(shared_data):
    path = shared_data / "workbooks" / "tp_anova_oneway_f_t.xlsx"
    sheet = openpyxl.load_workbook(path, data_only=True)["analysis"]
    report = anova([[cell.value for cell in row] for row in sheet["A1:C10"]])
    found = [
        *column(report, "ANOVA", "SS"),
        *column(report, "ANOVA", "MS")[:2],
        *map(report.figure, ["F", "p-value", "Critical value"]),
        *column(report, "Group means", "mean")[:3],
        *column(report, "Group means", "variance")[:3],
    ]
    cells = "F12 F13 F15 H12 H13 I12 J12 K12 H5 H6 H7 I5 I6 I7"
    assert found == pytest.approx([sheet[cell].value for cell in cells.split()], rel=1e-10)
