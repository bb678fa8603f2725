import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from xlregress import InputError
from xlregress.functions import REG_BEST, REG_CP

RANDOM = np.random.default_rng(7)
X = RANDOM.normal(size=(30, 5))
Y = X @ [2, 0, 1, 0.25, 0] + RANDOM.normal(size=30)
NAMES = ["Ads", "Rain", "Price", "Staff", "Wind"]
SALES = [["Sales"], *Y[:, None].tolist()]


def cells(*columns):
    return [[NAMES[at] for at in columns], *X[:, columns].tolist()]


ALL = cells(*range(5))


@needs_r
def test_against_leaps():
    leaps = run_r(
        """s <- summary(regsubsets(x, y))
        c(list(members = unname(s$which[, -1])), s[c("cp", "bic", "adjr2")])""",
        ["leaps"],
        x=X,
        y=Y,
    )
    subsets = [np.flatnonzero(row) for row in leaps["members"]]
    names = [", ".join(NAMES[at] for at in subset) for subset in subsets]
    assert REG_BEST(SALES, ALL, "names") == names[np.argmin(leaps["bic"])]
    assert REG_BEST(SALES, ALL, "cp", "cp") == pytest.approx(min(leaps["cp"]))
    assert dict(REG_BEST(SALES, ALL, None, "adj_r2"))["adj_r2"] == pytest.approx(
        max(leaps["adjr2"])
    )
    assert [REG_BEST(SALES, ALL, "names", size=size) for size in range(1, 6)] == names
    assert [REG_CP(SALES, cells(*subset), ALL) for subset in subsets] == pytest.approx(leaps["cp"])


def test_refusals():
    with pytest.raises(InputError, match="largest model has 5"):
        REG_BEST(SALES, ALL, size=6)
    with pytest.raises(InputError, match="Wind is in x, so it must be in all_x"):
        REG_CP(SALES, cells(4), cells(0, 1))
