"""The command that each analysis gets from its declaration."""

from pathlib import Path
from typing import Any

import click

from xlregress.cli.options import AS_JSON, FORCE, option_for
from xlregress.cli.output import deliver, showing_progress
from xlregress.data.cells import Range
from xlregress.declare.analysis import Analysis
from xlregress.errors import InputError

_OUTPUT = click.Option(
    ["-o", "--output", "sheet_path"],
    type=click.Path(path_type=Path),
    metavar="REPORT.xlsx",
    help="Also write the report as a sheet.",
)


def analysis_command(analysis: Analysis) -> click.Command:
    def run(as_json: bool, **entries: Any) -> None:
        output, force = entries.pop("sheet_path", None), entries.pop("force", False)
        place = [entries.pop(name, None) for name in ("file", "sheet", "address")]
        with showing_progress():
            try:
                if place[0] and analysis.is_summarized(entries):
                    raise InputError("Give a file or summary figures, not both.")
                source = _read(analysis, entries, output, *place) if place[0] else ()
                report = analysis.run(source, entries)
            except InputError as problem:
                named = problem.field not in (None, *(item.name for item in analysis.locations))
                flag = f" (--{str(problem.field).replace('_', '-')})" if named else ""
                raise InputError(f"{problem}{flag}") from None
            if output:
                report.save(output, force=force)
        deliver(report, as_json, output)

    source_options = [
        click.Argument(
            ["file"], type=click.Path(path_type=Path), required=not analysis.summary_fields
        ),
        click.Option(["--sheet"], metavar="NAME", help="The sheet, if the workbook has several."),
        click.Option(["--range", "address"], metavar="A1:C21", help="Read only these cells."),
    ]
    return click.Command(
        analysis.name,
        callback=run,
        help=analysis.summary,
        params=[
            *(source_options if analysis.input_kind else ()),
            *map(option_for, analysis.fields),
            *(() if analysis.locations else (_OUTPUT, FORCE)),
            AS_JSON,
        ],
    )


def _read(
    analysis: Analysis,
    entries: dict[str, Any],
    output: Path | None,
    file: Path,
    sheet: str | None,
    address: str | None,
) -> Range:
    if output and output.exists() and file.exists() and output.samefile(file):
        raise InputError(f"{output} holds the data. Give the report a file of its own.")
    return analysis.read(file, entries, sheet, address)
