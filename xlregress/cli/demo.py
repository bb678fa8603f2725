"""The built-in example."""

from pathlib import Path

import click


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="xlregress-demo.xlsx",
    metavar="REPORT.xlsx",
    help="Where to write the sheet. [xlregress-demo.xlsx]",
)
@click.option("--force", is_flag=True, help="Let -o replace a file that is not a report.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, at full precision.")
def demo(output: Path, force: bool, as_json: bool) -> None:
    """Run a regression on twenty students' test scores, and write its sheet."""
    from xlregress.cli.output import deliver
    from xlregress.declare.catalogue import find_analysis
    from xlregress.resources import shipped

    scores = shipped("workbooks") / "data" / "scores.csv"
    report = find_analysis("regression")(scores, y="Verbal", x="Quant", predict=500)
    report.save(output, force=force)
    deliver(report, as_json, output)
