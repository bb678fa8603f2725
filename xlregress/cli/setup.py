"""The commands that set xlregress up."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--to",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the add-in into this folder instead. This works on any system.",
)
def install(folder: Path | None) -> None:
    """Add the xlregress tab and worksheet functions to Excel."""
    from xlregress.excel.setup.install import install as install_addin

    click.echo(f"Wrote {install_addin(folder)}")
    if folder is None:
        click.echo("Start Excel, and you will find an xlregress tab on the ribbon.")


@click.command()
def doctor() -> None:
    """Check that Excel can reach xlregress, and say how to put right what fails."""
    from xlregress.excel.setup.doctor import Outcome, findings

    failed = False
    for outcome, subject, detail in findings():
        click.echo(f"{outcome:8} {subject}: {detail}")
        failed |= outcome == Outcome.FAILED
    if failed:
        raise SystemExit(1)
    click.echo("Nothing failed. To test Excel's side, click Check Installation on the ribbon.")


@click.command()
@click.confirmation_option(prompt="Remove xlregress from Excel? Your workbooks are kept.")
def uninstall() -> None:
    """Remove the add-in, its settings and logs, and the Python that the install script set up."""
    from xlregress.excel.setup.uninstall import uninstall as remove_all

    removed = remove_all()
    for path in removed:
        click.echo(f"Removed {path}")
    click.echo("xlregress is uninstalled." if removed else "There was nothing to remove.")


COMMANDS: list[click.Command] = [install, doctor, uninstall]
