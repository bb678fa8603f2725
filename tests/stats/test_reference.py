import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from xlregress.stats.alternative import Alternative
from xlregress.stats.reference import ChiSquare, FisherF, Normal, StudentT


@needs_r
@pytest.mark.parametrize(
    ("ours", "name"),
    [(Normal(), "norm"), (StudentT(7.5), "t"), (ChiSquare(3), "chisq"), (FisherF(4, 9), "f")],
)
def test_agrees_with_r(ours, name):
    df = "".join(f", {degrees}" for degrees in ours.df)
    expected = run_r(
        f"c(d{name}(1.7{df}), p{name}(1.7{df}), p{name}(30{df}, lower.tail = FALSE), "
        f"q{name}(c(0.005, 0.995){df}))"
    )
    figures = [*ours.density(np.array([1.7])), ours.below(1.7), ours.above(30)]
    assert [*figures, *ours.critical(0.01, Alternative.TWO_SIDED)] == pytest.approx(
        expected, rel=1e-9, abs=0
    )
