"""Draws the pictures of sheets, through LibreOffice. Run `python -m docs.build.pictures`."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
from PIL import Image, ImageOps

import xlregress
from tests.support.handouts import edited, fill
from tests.support.keys import example_key
from tests.support.pictures import page_pictures
from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.report import Report

DOCS = Path(__file__).parents[1]
WORKBOOKS = DOCS.parent / "workbooks"
FOOTER_SHARE = 0.06


def draw(name: str, report: Report, pages: slice = slice(1)) -> None:
    """The chosen pages, without their margins and footers, side by side."""
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "report.xlsx"
        report.save(sheet)
        draw_workbook(name, sheet, pages)


def draw_workbook(name: str, workbook: Path, pages: slice = slice(1)) -> None:
    with tempfile.TemporaryDirectory() as folder:
        parts = [trimmed(path) for path in page_pictures(workbook, folder, dpi=110)[pages]]
    size = sum(part.width for part in parts), max(part.height for part in parts)
    picture, left = Image.new("RGB", size, "white"), 0
    for part in parts:
        picture.paste(part, (left, 0))
        left += part.width
    picture.quantize(128, Image.Quantize.MAXCOVERAGE).save(DOCS / "pictures" / f"{name}.png")


def trimmed(path: Path) -> Image.Image:
    page = Image.open(path).convert("RGB")
    page = page.crop((0, 0, page.width, round(page.height * (1 - FOOTER_SHARE))))
    return ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), 14, "white")


def draw_grading() -> None:
    """The class hands in its work with a few answers filled in."""
    key, roster = WORKBOOKS / "regression_key.xlsx", WORKBOOKS / "data" / "roster.csv"
    with tempfile.TemporaryDirectory() as name:
        # LibreOffice would calculate the add-in's formulas again, so it gets the saved values.
        openpyxl.load_workbook(key, data_only=True).save(values := Path(name, "key.xlsx"))
        draw_workbook("key", values)
        key = example_key(key.name, Path(name))
        handouts, grades = Path(name, "handouts"), Path(name, "grades")
        xlregress.assign(key, roster=roster, output=handouts)
        first, second, third = sorted(handouts.glob("*.xlsx"))
        draw_workbook("handout", first)
        for path, answers in [
            (first, {"4": "Reject H0", "17": "It rises."}),
            (second, {"1": "#NAME?"}),
        ]:
            path.write_bytes(edited(path.read_bytes(), partial(fill, answers=answers)))
        third.unlink()
        xlregress.grade(key, handouts, roster=roster, output=grades)
        draw_workbook("gradebook", grades / "gradebook.xlsx")


def draw_probability_plots() -> None:
    """The ToolPak's plot is drawn here by its rule, since there is no Excel to draw it."""
    states = WORKBOOKS / "us_states.xlsx"
    report = xlregress.regression(states, y="Murder", x="SingleParent")
    charts = (block for block in report.blocks if isinstance(block, Scatter))
    [ours] = (chart for chart in charts if chart.title.startswith("Normal probability"))
    murder = np.sort(pd.read_excel(states, engine="openpyxl")["Murder"])
    percentiles = 100 * (np.arange(len(murder)) + 0.5) / len(murder)
    toolpak = Scatter(
        "The ToolPak: Y against percentiles",
        "Sample Percentile",
        "Murder",
        "Sorted values of Y against their percentiles.",
        [Series(Mark.POINTS, percentiles, murder)],
    )
    ours = replace(ours, title="xlregress: residuals against normal scores")
    draw("probability-plots", Report("Murder on SingleParent", [toolpak, ours]))


def main() -> None:
    draw_grading()
    draw_probability_plots()
    scores = xlregress.regression(WORKBOOKS / "scores.xlsx", y="Verbal", x="Quant", predict=500)
    draw("regression", scores, slice(2))
    states = WORKBOOKS / "us_states.xlsx"
    candidates = ["Poverty", "HighSchool", "SingleParent", "White", "Urban"]
    draw("project-ranking", xlregress.correlation(states, y="Murder"))
    draw("project-subsets", xlregress.best_subsets(states, y="Murder", x=candidates))
    chosen = xlregress.regression(
        states,
        y="Murder",
        x=["Poverty", "SingleParent"],
        leave_out="District of Columbia",
        robust=True,
    )
    draw("project-model", chosen, slice(3))


if __name__ == "__main__":
    main()
