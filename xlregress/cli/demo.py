"""The built-in example."""

from pathlib import Path

import click

from xlregress.cli.options import AS_JSON, FORCE
from xlregress.cli.output import deliver
from xlregress.declare.catalogue import find_analysis
from xlregress.resources import shipped

_OUTPUT = click.Option(
    ["-o", "--output"],
    type=click.Path(path_type=Path),
    default="xlregress-demo.xlsx",
    metavar="REPORT.xlsx",
    help="Where to write the sheet. [xlregress-demo.xlsx]",
)


@click.command(params=[_OUTPUT, FORCE, AS_JSON])
def demo(output: Path, force: bool, as_json: bool) -> None:
    """Run a regression on twenty students' test scores, and write its sheet."""
    scores = shipped("workbooks") / "data" / "scores.csv"
    report = find_analysis("regression")(scores, y="Verbal", x="Quant", predict=500)
    report.save(output, force=force)
    deliver(report, as_json, output)
