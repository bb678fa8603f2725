import pytest

from xlregress.excel.bridge import Bridge


@pytest.fixture
def bridge(tmp_path):
    return Bridge(tmp_path, tmp_path / "the.log")
