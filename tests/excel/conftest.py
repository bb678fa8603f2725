import pytest

from xlregress.excel.bridge import Bridge
from xlregress.excel.memory import FILE_NAME


@pytest.fixture
def bridge(tmp_path):
    (tmp_path.parent / FILE_NAME).unlink(missing_ok=True)  # an earlier test's settings
    return Bridge(tmp_path, tmp_path / "the.log")
