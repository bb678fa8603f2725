import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from tests.support.reports import by_row, column, words
from xlregress import InputError
from xlregress.analyses.frequency.categories import categories
from xlregress.functions.frequencies import category_table


@needs_r
def test_counts_and_percents_agree_with_r():
    random = np.random.default_rng(1)
    pay, shop = random.choice(list("dcba"), 90).tolist(), random.choice(["x", "y"], 90).tolist()
    r = run_r(
        """list(all = as.vector(table(pay)), y = as.vector(prop.table(table(pay, shop), 2)[, 2]),
        pareto = as.vector(cumsum(sort(table(pay), decreasing = TRUE)) / 90))""",
        pay=pay,
        shop=shop,
    )
    report = categories({"Pay": pay, "Shop": shop}, group="Shop", header="yes")
    assert report.table("Pay")["frequency"].tolist() == [*r["all"], 90]
    assert column(report, "Pay by", "percent", "y")[:-1] == pytest.approx(r["y"])
    assert column(report, "Pareto", "percent", "cumulative")[:-1] == pytest.approx(r["pareto"])
    assert [row[1] for row in category_table(pay)[1:]] == r["all"]


def test_a_table_of_counts_is_recognized_and_other_is_ranked_last():
    faults = {"Fault": ["Late", "Other", "Bent", "Total"], "Cases": [5, 9, 20, 34]}
    report = categories(faults)
    assert "Cases was read as the count" in words(report)
    assert by_row(report, "Fault", "frequency") == {"Late": 5, "Other": 9, "Bent": 20, "Total": 34}
    assert column(report, "Pareto", "") == ["Bent", "Late", "Other", "Total"]
    in_cells = category_table(faults["Fault"], counts=faults["Cases"])
    assert [row[0] for row in in_cells[1:]] == ["Late", "Other", "Bent"]
    assert category_table(["Fault", "b", "a"], counts=["n", 3, 1])[1] == ["b", 3, 0.75, 3, 0.75]


def test_messy_labels_merge_and_blanks_are_reported():
    data = {"Area": ["North", "north ", None, "NA", "NORTH"], "Size": [3.5, 1, 8, 2, 6]}
    report = categories(data, columns="Area")
    assert by_row(report, "Area", "frequency") == {"NA": 1, "North": 3, "Total": 4}
    assert "Area is missing" in words(report)


def test_codes_are_sorted_as_numbers():
    assert column(categories({"Rating": [10, 2, 2, 9, 10]}), "Rating", "")[:3] == ["2", "9", "10"]


@pytest.mark.parametrize(("counts", "message"), [([4, -1], "negative"), ([0, 0], "nothing to")])
def test_impossible_counts_are_explained(counts, message):
    with pytest.raises(InputError, match=message):
        categories({"Fault": ["a", "b"], "Count": counts})


def test_the_function_never_guesses_a_header():
    cells = ["Red", "Blue", "Blue"]
    with pytest.raises(InputError, match="has_header"):
        category_table(cells)
    assert [row[:2] for row in category_table(cells, False)[1:]] == [["Blue", 2], ["Red", 1]]
    assert [row[:2] for row in category_table(cells, True)[1:]] == [["Blue", 2]]
    assert len(category_table(["Rating", 1, 2, 2])) == 3


def test_a_column_called_frequency_never_weights_raw_data_unasked():
    shoppers = {"Sex": ["F", "M", "F", "F"], "Frequency": [3, 8, 1, 2]}
    assert by_row(categories(shoppers), "Sex", "frequency") == {"F": 3, "M": 1, "Total": 4}
    assert "Each row counts once" in words(categories(shoppers))
    assert by_row(categories(shoppers, counts="Frequency"), "Sex", "frequency")["F"] == 6


@pytest.mark.parametrize("total", [[], [["Total", 47]]])
def test_average_among_ratings_is_a_rating(total):
    rows = [["Rating", "Count"], ["Good", 20], ["Poor", 12], ["Average", 15], *total]
    assert column(categories(rows), "Rating", "frequency") == [20, 12, 15, 47]
