"""Writes the generated pages from the declarations. Run `python -m docs.build.reference`."""

import re
from itertools import groupby
from pathlib import Path

from xlregress.cli.options import repeats
from xlregress.declare.analysis import Analysis
from xlregress.declare.catalogue import analyses, worksheet_functions
from xlregress.declare.fields import REQUIRED, Choice, Field, Flag, Location
from xlregress.excel.addin.macros import WHY, WHY_SUMMARY
from xlregress.excel.manual import anchor

PAGE = Path(__file__).parents[1] / "reference.md"

MEGASTAT_PAGE = PAGE.with_name("megastat.md")
MENU_HEADING = "| Menu | In MegaStat | In xlregress | Command |\n|---|---|---|---|"
INTRODUCTION = """# Reference

Generated from the declarations by `python -m docs.build.reference`.

An analysis is a ribbon button, a command (`xlregress paired FILE --level 99`) and a Python call
(`xlregress.paired(data, level=99)`). An option's Python keyword is its flag with `_` for `-`, and
`--no-charts` is `charts=False`.
"""


def default_of(field: Field) -> str:
    if field.default is REQUIRED:
        return "needed"
    if isinstance(field, Flag):
        return "on" if field.default else "off"
    return field.text(field.default)


def option_rows(fields: list[Field]) -> list[str]:
    rows = ["| Option | Flag | Default | Meaning |", "|---|---|---|---|"]
    for field in fields:
        off = "no-" if isinstance(field, Flag) and field.default else ""
        among = field.among if isinstance(field, Choice) else ()
        is_told = all(choice in field.help for choice in among)
        choices = "" if is_told else f" One of: {', '.join(among)}."
        flag = f"`--{off}{field.name.replace('_', '-')}`"
        if isinstance(field, Location) and field.is_positional:
            flag = f"`{field.name.upper()}`"
        rows.append(f"| {field.label} | {flag} | {default_of(field)} | {field.help}{choices} |")
    return [*rows, ""]


def own_fields(analysis: Analysis) -> list[Field]:
    return [*analysis.input_fields, *analysis.summary_fields, *analysis.option_fields]


def example_lines(analysis: Analysis) -> list[str]:
    if not (example := analysis.example):
        return []
    words = ["xlregress", analysis.name]
    if example.topic:
        words += [f"workbooks/{example.topic}.xlsx", "--sheet", example.sheet]
    for field in analysis.fields:
        if field.name in example.options:
            flag, value = field.name.replace("_", "-"), field.value(example.options[field.name])
            if isinstance(field, Flag):
                words.append(f"--{'' if value else 'no-'}{flag}")
                continue
            for text in (
                [field.text([item]) for item in value] if repeats(field) else [field.text(value)]
            ):
                words += [f"--{flag}", text]
    # Double quotes work in every shell.
    command = " ".join(word if re.fullmatch(r"[\w./-]+", word) else f'"{word}"' for word in words)
    return ["```sh", command, "```", ""]


def megastat_text() -> str:
    """The page as it is written, down to its table of menus."""
    written = MEGASTAT_PAGE.read_text(encoding="utf-8").partition(MENU_HEADING)[0]
    rows = [
        f"| {item.menu} | {item.megastat or '(none)'} "
        f"| [{item.title}](reference.md#{anchor(item.title)}) | `{item.name}` |"
        for item in analyses()
        if item.example
    ]
    return "\n".join([written + MENU_HEADING, *rows, ""])


def text() -> str:
    everything = analyses()
    common = {
        field.name: field
        for analysis in everything
        for field in analysis.fields
        if field not in own_fields(analysis)
    }
    lines = [INTRODUCTION, "Every analysis of data also has these options.", ""]
    lines += option_rows(list(common.values()))
    for menu, items in groupby(everything, key=lambda analysis: analysis.menu):
        lines += [f"## {menu}", ""]
        for analysis in items:
            lines += [f"### {analysis.title}", "", f"`{analysis.name}`: {analysis.summary}", ""]
            lines += [analysis.details, ""] * bool(analysis.details)
            lines += option_rows(own_fields(analysis))
            lines += example_lines(analysis)
    lines += ["## Worksheet functions", "", "[Formulas](formulas.md) has their rules.", ""]
    for _, function in sorted(worksheet_functions().items()):
        lines += [f"### {function.name}", "", f"`{function.syntax}`", "", function.summary, ""]
        lines += [f"- `{argument.name}`: {argument.help}" for argument in function.arguments]
        lines += ["", f"Example: `={function.name}({function.example})`", ""]
    lines += [f"### {WHY}", "", f"`{WHY}(cell)`", "", WHY_SUMMARY, ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
    MEGASTAT_PAGE.write_text(megastat_text(), encoding="utf-8")
