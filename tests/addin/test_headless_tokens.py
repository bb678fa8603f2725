"""A filled-down column sends its data once, and never gets an answer from data since edited."""

import numpy as np
import pytest
import statsmodels.api as sm

from xlregress.excel import kept_areas
from xlregress.excel.bridge import Bridge
from xlregress.functions import regression

X = np.arange(1.0, 41.0)
Y = (3 * X + np.random.default_rng(0).normal(size=40)).round(3)


@pytest.fixture
def excel(excel):
    excel.fill(zip(Y.tolist(), X.tolist(), strict=True), left=5)
    return excel


def predicted(excel, new_x=7):
    return excel.evaluate(f'REG_PREDICT(Range("E1:E40"), Range("F1:F40"), {new_x})')


def expected(y=Y, new_x=7):
    return pytest.approx(sm.OLS(y, sm.add_constant(X)).fit().params @ [1, new_x])


def sent_values(excel):
    """For y and x, whether the last request held its cells."""
    return [not isinstance(area, str) for [area] in excel.sent("REG_PREDICT")[:2]]


def test_a_column_sends_its_data_and_fits_once(excel):
    regression.fitted.cache_clear()
    for new_x in range(4):
        assert predicted(excel, new_x) == expected(new_x=new_x)
        assert sent_values(excel) == [new_x == 0] * 2
    assert regression.fitted.cache_info().misses == 1
    assert len(excel.outside.requests) == 5


def test_only_the_edited_range_is_sent_again(excel):
    predicted(excel)
    excel.do('Range("E40").Value = 0')
    assert predicted(excel) == expected([*Y[:-1], 0])
    assert sent_values(excel) == [True, False]


def test_cells_that_vba_would_call_equal_are_told_apart(excel):
    entries = ["1", '"\'1"', "True", "-1", "0", "Empty", '"="""""', "False", '"a"', '"A"']
    entries += ['"=1/0"', '"=NA()"', "2042", "1", "1 + 2 ^ -52"]
    for entry in entries:
        excel.do(f'Range("E9").Value = {entry}')
        for changed in (True, False):
            predicted(excel)
            assert sent_values(excel)[0] == changed, entry


def test_equal_values_elsewhere_are_named_by_their_own_cells(excel):
    excel.fill([[y] for y in Y.tolist()], left=8)
    excel.do('Range("E9").Value = "oops"', 'Range("H9").Value = "oops"')
    for sheet, column in [("Data", "E"), ("Data", "H"), ("Data", "E"), ("Renamed", "E")]:
        excel.do(f'ActiveSheet.Name = "{sheet}"')
        excel.evaluate(f'LEVERAGE(Range("{column}1:{column}40"))')
        _, [[message]] = excel.outside.bridge.answer(*excel.outside.requests[-1])
        assert f"{column}9" in message
    assert excel.sent("LEVERAGE")[0][0][1][1] == "Renamed"


def test_a_restarted_python_is_sent_the_values_again(excel):
    predicted(excel)
    excel.outside.bridge = Bridge(excel.scratch, excel.scratch / "log")
    for resent in (True, False):
        assert predicted(excel) == expected()
        assert sent_values(excel) == [resent] * 2


def test_a_python_with_no_room_still_answers(excel, monkeypatch):
    monkeypatch.setattr(kept_areas, "MOST_CELLS_KEPT", 10)
    for _ in range(2):
        column = predicted(excel, 'Range("F1:F40")')
        assert column[6] == [expected()]
        assert sent_values(excel) == [True, True]


def test_passing_ranges_do_not_push_out_the_data(excel):
    for last in range(41, 43 + kept_areas.MOST_AREAS_KEPT):
        assert predicted(excel, f'Range("F1:F{last}")')[6] == [expected()]
        assert sent_values(excel) == [last == 41] * 2
    predicted(excel, 'Range("F1:F41")')
    assert not isinstance(excel.sent("REG_PREDICT")[2][0], str)


def test_two_excels_never_share_a_token(tmp_path):
    bridge = Bridge(tmp_path, tmp_path / "log")
    assert bridge.answer("token_prefix", []) != bridge.answer("token_prefix", [])
