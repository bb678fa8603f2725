from zipfile import ZipFile

import pytest

from tests.support.needs import ROOT
from tests.support.oracles import all_printed, needs_r, run_r
from tests.support.reports import charts, column, words
from xlregress import InputError, scatterplot
from xlregress.data.frames import range_from_python
from xlregress.data.layout import read_table
from xlregress.declare.inputs.related import Plotted
from xlregress.report.blocks import Mark
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.sheet.sections import lay_out

DATA = {
    "x": [3, 5.5, 4, 9, 8.5, 12, 10, 2.5, 6],
    "y": [4, 1, 7, 2, 6, 3, 5, 9, None],
    "g": ["u", "v", "u", "v", "u", "v", "U ", "v", "u"],
}


def chart_xml(report, folder):
    report.save(folder / "report.xlsx")
    with ZipFile(folder / "report.xlsx") as book:
        return book.read("xl/charts/chart1.xml").decode()


def test_the_course_line_is_on_the_chart(tmp_path):
    report = scatterplot(ROOT / "workbooks" / "scores.xlsx")
    found = [column(report, "Fitted", name)[0] for name in ("intercept", "slope", "R²")]
    assert found == all_printed("19.592474 1.030463 0.683836")
    title = "Verbal against Quant\nVerbal = 19.592 + 1.0305 × Quant,  R² = 0.6838"
    assert title in chart_xml(report, tmp_path)


@needs_r
def test_each_group_has_its_own_look_and_line(tmp_path):
    expected = run_r(
        """
        lapply(list(c(1, 3, 5, 7), c(2, 4, 6, 8), 1:8), function(rows) {
            fit <- summary(lm(y[rows] ~ log(x[rows])))
            as.numeric(c(fit$coef[, 1], fit$r.squared, fit$coef[2, 4]))
        })
        """,
        x=DATA["x"],
        y=DATA["y"],
    )
    report = scatterplot(DATA, y="y", x="ln(x)", group="g")
    found = [column(report, "Fitted", name) for name in ("intercept", "slope", "R²", "p-value")]
    assert list(zip(*found, strict=True)) == [pytest.approx(row) for row in expected]
    [chart] = charts(report).values()
    assert [(series.name, series.x.size) for series in chart.series[:2]] == [("u", 4), ("v", 4)]
    for line, (intercept, slope, *_) in zip(chart.series[2:], expected[:2], strict=True):
        assert line.y == pytest.approx(intercept + slope * line.x)
    xml = chart_xml(report, tmp_path)
    assert all(look.colour[1:] in xml and look.shape in xml for look in GROUP_LOOKS[:2])


def test_the_matrix_is_a_lower_triangle_within_the_page():
    report = scatterplot(DATA, columns=["x", "y", "x^2", "1/x"], group="g", line=False)
    grid, sections = lay_out(report)
    rows = [section.frames for section in sections if section.frames]
    assert [[(f.chart.y_title, f.chart.x_title) for f in row] for row in rows] == [
        [("y", "x")],
        [("x^2", "x"), ("x^2", "y")],
        [("1/x", "x"), ("1/x", "y"), ("1/x", "x^2")],
    ]
    assert rows[-1][-1].left + rows[-1][-1].width < grid.width(grid.page)
    assert [sum(s.x.size for s in frame.chart.series) for frame in rows[1]] == [9, 8]
    assert {s.mark for row in rows for f in row for s in f.chart.series} == {Mark.POINTS}
    assert "u, blue circles; v, orange squares" in words(report)


def test_points_without_a_line_are_still_drawn(tmp_path):
    data = {**DATA, "k": [7] * 9, "none": [None] * 8 + [1], "g": ["u"] * 7 + ["v"] * 2}
    report = scatterplot(data, y="y", x=["x", "k", "none"], group="g")
    assert "y against x (v) has no line" in words(report)
    assert "k is constant" in words(report)
    assert "scatterChart" in chart_xml(report, tmp_path)
    assert "is constant" in words(scatterplot(data, y="k", x="x"))
    assert "exactly on the line" in words(scatterplot({"a": [2, 4, 7], "b": [4, 8, 14]}))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (DATA, {"x": "x"}, "vertical axis"),
        (DATA, {"y": "y", "x": "g"}, "g holds text"),
        ({f"v{at}": DATA["x"] for at in range(8)}, {}, "room for 7"),
        ({"a": range(2, 15), "b": range(13)}, {"y": "a", "x": "b", "group": "a"}, "13 groups"),
        ({"a": [1.5, None], "b": [None, 2.5]}, {"y": "a", "x": "b"}, "nothing to plot"),
    ],
)
def test_bad_input_is_explained(data, options, message):
    with pytest.raises(InputError, match=message):
        scatterplot(data, **options)


@pytest.mark.parametrize(("width", "y", "x"), [(3, "V2", "V0"), (40, "V0", "V1")])
def test_the_suggested_y_is_that_of_regression(width, y, x):
    data = {f"V{at}": [at + 0.5, 9.1, 3.7, 2.2 * at, 7.3] for at in range(width)}
    assert Plotted.suggest(read_table(range_from_python(data))) == {"y": y, "x": [x]}
