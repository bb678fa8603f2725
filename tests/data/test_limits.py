import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on memory")


def test_each_limit_is_named_before_memory_runs_out(tmp_path):
    from tests.support.oversized import QUICK, read_capped

    for name, (write, arguments, _) in QUICK.items():
        write(tmp_path / name, *arguments)
    outcomes = read_capped([tmp_path / name for name in QUICK])
    for (name, (*_, limit)), (_, outcome) in zip(QUICK.items(), outcomes, strict=True):
        assert limit in outcome, name
