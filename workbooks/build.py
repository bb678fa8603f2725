"""Writes the example workbooks. Run `python -m workbooks.build` with the test extra installed."""

import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
from statsmodels.datasets import statecrime

from workbooks.example_keys import comparisons_key, key_template, regression_key, term_project_key
from workbooks.keys import with_values
from xlregress.declare.catalogue import analyses
from xlregress.grading.sheets import HEADING, Sheets
from xlregress.report.sheet import looks

HERE = Path(__file__).parent
MADE_UP = "These data are for practice. Do not cite them."


def write(path: Path, sheets: dict[str, pd.DataFrame], about: list[str]) -> None:
    made = Sheets(default_date_format="yyyy-mm-dd")
    for sheet_name, data in sheets.items():
        sheet = made.book.add_worksheet(sheet_name)
        for position, (name, column) in enumerate(data.items()):
            is_text = pd.api.types.is_string_dtype(column.dropna())
            heading = HEADING._replace(align="left" if is_text else "right", wrap=False)
            sheet.write(0, position, name, made.format(heading))
            sheet.write_column(1, position, column.astype(object).where(column.notna(), None))
            sheet.set_column(position, position, max(len(str(x)) for x in [name, *column]) + 3)
        sheet.freeze_panes(1, 1)
    notes = made.page("About")
    notes.set_column(0, 0, 90, made.format(looks.BODY._replace(valign="top")))
    notes.write(0, 0, about[0], made.format(looks.TITLE._replace(bottom=looks.NAVY)))
    notes.write_column(2, 0, about[1:])
    path.write_bytes(made.content())


def states() -> pd.DataFrame:
    names = {
        "state": "State",
        "poverty": "Poverty",
        "hs_grad": "HighSchool",
        "single": "SingleParent",
        "white": "White",
        "urban": "Urban",
        "violent": "Violent",
        "murder": "Murder",
    }
    return statecrime.load_pandas().data.reset_index()[list(names)].rename(columns=names)


def synthetic(labels: pd.Series) -> pd.DataFrame:
    """169 predictors in mixed units that share six factors. Three of them drive the outcome."""
    random = np.random.default_rng(170)
    scores = random.normal(size=(50, 6)) @ random.normal(0, 0.3, (6, 169))
    scores += random.normal(size=scores.shape)
    outcome = 100 + scores[:, [6, 41, 119]] @ [9, -7, 5] + random.normal(0, 6, 50)
    columns = {"State": labels.to_numpy(), "Outcome": outcome.round(1)}
    for position, column in enumerate(scores.T):
        size = int(random.integers(0, 4))
        columns[f"V{position + 1:03}"] = ((column + 6) * 10.0**size).round(2 - size)
    return pd.DataFrame(columns)


def rows_of(data: pd.DataFrame) -> list[list[object]]:
    return [list(data), *data.to_numpy(dtype=object).tolist()]


def things_to_try(topic: str) -> list[str]:
    lines = []
    for analysis in analyses():
        if (example := analysis.example) and example.topic == topic:
            chosen = [
                f"{field.label}: {field.text(field.value(example.options[field.name]))}"
                for field in analysis.fields
                if field.name in example.options
            ]
            step = f"On the sheet {example.sheet}, click {analysis.menu} > {analysis.title}"
            lines.append(". ".join([step, *chosen]) + ".")
    return lines


def build(folder: Path) -> None:
    write(
        folder / "scores.xlsx",
        {"Data": pd.read_csv(HERE / "data" / "scores.csv")},
        [
            "Test scores of twenty students",
            "On the Data sheet, click any cell of the table, then xlregress > Regression. "
            "Choose Verbal as Y and Quant as X, and predict at 500.",
            "Or type =REG_PI(C2:C21, B2:B21, 500) in an empty cell there. It gives 318.80, 750.85.",
        ],
    )
    write(
        folder / "tires.xlsx",
        {"Data": pd.read_csv(HERE / "data" / "tires.csv")},
        [
            "Tire tread depth and mileage",
            "Regress Depth on Mileage. R² is 0.95, yet the residuals show a curve.",
            "Run it again with a polynomial degree of 2, and compare.",
        ],
    )
    crime = states()
    write(
        folder / "us_states.xlsx",
        {"Data": crime},
        [
            "Crime in the US states and the District of Columbia, 2009",
            "Regress Murder on Poverty, SingleParent and Urban, and see which rows are unusual.",
            "Murder, Violent: murders and violent crimes per 100,000 people.",
            "Poverty: percent of people below the poverty line.",
            "HighSchool: percent who finished high school.",
            "SingleParent: percent of family households whose head has no spouse present.",
            "White: percent of people who are white only.",
            "Urban: percent of people in urbanized areas, 2010.",
            "Source: US Census Bureau, through the statsmodels package. Public domain.",
        ],
    )
    write(
        folder / "synthetic_50_by_170.xlsx",
        {"Synthetic data": synthetic(crime.State[crime.State != "District of Columbia"])},
        [
            "Synthetic data: 50 rows by 170 variables",
            "Every number here is random. None describes a real state, so do not cite them.",
            "Use the sheet to practise on a table of a term project's size.",
            "Outcome was made from V007, V042 and V120, plus noise.",
        ],
    )
    for topic in sorted(path.stem for path in (HERE / "topics").glob("*.py")):
        module = import_module(f"workbooks.topics.{topic}")
        write(
            folder / f"{topic}.xlsx", module.SHEETS, [module.TITLE, MADE_UP, *things_to_try(topic)]
        )
    keys = {
        "regression_key": regression_key(rows_of(pd.read_csv(HERE / "data" / "scores.csv"))),
        "term_project_key": term_project_key(rows_of(crime)),
        "comparisons_key": comparisons_key(),
        "key_template": key_template(),
    }
    for name, content in keys.items():
        (folder / f"{name}.xlsx").write_bytes(with_values(content))


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else HERE)
