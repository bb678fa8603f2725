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
    """Add the xlregress tab and worksheet functions to Excel for Windows."""
    from xlregress.excel.install import install as install_addin

    click.echo(f"Wrote {install_addin(folder)}")
    if folder is None:
        click.echo("Start Excel, and you will find an xlregress tab on the ribbon.")


COMMANDS: list[click.Command] = [install]
