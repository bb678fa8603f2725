"""NIST's certified regressions, against the most digits that float64 data allow."""

import pytest

from tests.support.needs import needs
from tests.support.nist import SETS, figures, read_sets
from tests.support.oracles import correct_digits
from tests.support.wine import PROGRAMS, running_wine, windows_path

FILE = "nist_strd.json"


@pytest.fixture(scope="module")
def nist(shared_data):
    return read_sets(shared_data / FILE)


@pytest.fixture(scope="module")
def on_windows(shared_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nist")
    paths = map(windows_path, (shared_data / FILE, folder / "found.json"))
    with running_wine() as wine:
        python = wine.environment_with_checkout(folder / "python")
        status, output = wine.run(python, "-I", "-m", "tests.support.nist", *paths)
    assert status == 0, output
    return read_sets(folder / "found.json")


def assert_certified(found, case):
    certified, best = case["certified"], case["best_digits"]
    for key, spare in (("coef", 1), ("se", 2)):
        pairs = zip(found[key], certified[key], strict=True)
        assert min(correct_digits(*pair) for pair in pairs) >= best[key] - spare
    for key in ("r_squared", "residual_sd"):
        assert correct_digits(found[key], certified[key]) >= best[key] - 1


@pytest.mark.parametrize("name", SETS)
def test_certified_values(nist, name):
    assert_certified(figures(nist[name]), nist[name])


@needs(*PROGRAMS)
@pytest.mark.xdist_group("wine")
@pytest.mark.parametrize("name", SETS)
def test_certified_values_on_windows_python(nist, on_windows, name):
    assert on_windows["platform"] == "win32"
    assert_certified(on_windows[name], nist[name])
