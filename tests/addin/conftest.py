import pytest

from tests.support.addin import score_rows
from tests.support.headless import Excel


@pytest.fixture
def excel(tmp_path, monkeypatch):
    """Headless Excel, with the scores in A1:C21 of a sheet called Data."""
    excel = Excel(tmp_path, monkeypatch)
    excel.do('ActiveSheet.Name = "Data"')
    excel.fill(score_rows())
    return excel
