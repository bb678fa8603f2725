import pytest
from statsmodels.stats.contingency_tables import Table2x2

from tests.support.oracles import all_printed, printed
from xlregress import InputError
from xlregress import functions as f

STOPS = [[183, 54, 14], [107, 27, 20], [60, 19, 16]]
DIE = [16, 18, 23, 24, 20, 19]


def test_table_with_and_without_totals():
    framed = [[*row, sum(row)] for row in [*STOPS, [350, 100, 50]]]
    for table in (STOPS, framed, framed[:3], [row[:3] for row in framed]):
        found = [f.CHISQ_TABLE(table, stat) for stat in ("chi_square", "df", "p")]
        assert found == all_printed("12.431216 4 .014417")
    assert f.CHISQ_CELLS(framed)[0] == pytest.approx([175.7, 50.2, 25.1])
    assert "yates" not in dict(f.CHISQ_TABLE(STOPS))


def test_two_by_two():
    assert dict(f.CHISQ_TABLE([[3, 1], [1, 3]]))["fisher_p"] == pytest.approx(34 / 70)
    aspirin = [[189, 10845], [104, 10933]]
    peer = Table2x2(aspirin)
    assert f.ODDS_RATIO(aspirin) == [pytest.approx([peer.oddsratio, *peer.oddsratio_confint()])]
    assert f.RELATIVE_RISK(aspirin) == [pytest.approx([peer.riskratio, *peer.riskratio_confint()])]


@pytest.mark.parametrize(
    ("observed", "expected"),
    [
        (DIE, None),
        ([DIE], [1 / 6] * 6),
        (["Count", *DIE], ["Expected", *[20] * 6]),
        ([["Count", *DIE]], [["Expected", *[20] * 6]]),
        ([*DIE, 120], None),
        ([*DIE, 120], [*[20] * 6, 120]),
    ],
)
def test_fit(observed, expected):
    assert f.CHISQ_FIT(observed, expected, "p") == printed(".8063")


def test_expected_values_show_that_a_sum_is_chance():
    assert f.CHISQ_FIT([10, 10, 10, 30], [0.25] * 4, "chi_square") == pytest.approx(20)
    assert f.CHISQ_FIT([10, 10, 10, 30], None, "df", 1, "no") == 2
    assert f.CHISQ_FIT([12, 18, 21, 49], [0.1, 0.2, 0.2, 0.5], "df") == 3


def test_crosstab_feeds_the_test():
    wanted = [["", "1", "2"], ["a", 2, 1], ["b", 1, 1]]
    first, second = list("abaab"), [1, 2, 1, 2, 1]
    assert f.CROSSTAB(first, second) == f.CROSSTAB(["Pet", *first], ["Size", *second]) == wanted
    assert f.CHISQ_TABLE(wanted, "n") == 5


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: f.CHISQ_TABLE([[1, "#N/A"], [3, 4]]), "#N/A"),
        (lambda: f.CHISQ_TABLE([[0, 0], [3, 4]]), "#DIV/0!"),
        (lambda: f.CHISQ_TABLE(STOPS, "yates"), "#NUM!"),
        (lambda: f.CHISQ_TABLE([[9, 4], [5, 8], [14, 12]]), "#VALUE!"),
        (lambda: f.ODDS_RATIO([[3, 0], [1, 4]]), "#DIV/0!"),
        (lambda: f.CHISQ_FIT([10, 10, 10, 30]), "#VALUE!"),
        (lambda: f.CHISQ_FIT(STOPS), "#VALUE!"),
    ],
)
def test_errors(call, error):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.excel_error == error
