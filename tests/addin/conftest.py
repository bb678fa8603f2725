from contextlib import nullcontext

import pytest

from tests.support.addin import score_rows
from tests.support.headless import Excel
from tests.support.needs import needs


@pytest.fixture(params=["windows", pytest.param("mac", marks=needs("curl"))])
def excel(request, tmp_path, monkeypatch):
    """Headless Excel on each system, with the scores in A1:C21 of a sheet called Data."""
    excel = Excel(tmp_path, monkeypatch, mac=request.param == "mac")
    excel.do('ActiveSheet.Name = "Data"')
    excel.fill(score_rows())
    with excel.home.helper_thread(excel.outside) if excel.mac else nullcontext():
        yield excel
