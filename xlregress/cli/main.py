"""The `xlregress` command."""

import atexit
import gc
import io
import sys
from itertools import groupby

import click

from xlregress.cli import setup
from xlregress.cli.analysis_command import analysis_command
from xlregress.cli.demo import demo
from xlregress.declare.catalogue import analyses, analysis_names, find_analysis
from xlregress.errors import InputError
from xlregress.report.scratch import sweep
from xlregress.report.wording import printable
from xlregress.version import __version__

_BAD_INPUT = 2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _Commands(click.Group):
    """Analyses become commands on demand, so that running one does not import them all."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*analysis_names(), *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in analysis_names():
            return analysis_command(find_analysis(cmd_name))
        return super().get_command(ctx, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for menu, items in groupby(analyses(), key=lambda item: item.menu):
            with formatter.section(menu):
                formatter.write_dl([(item.name, item.summary) for item in items])
        with formatter.section("Other commands"):
            formatter.write_dl(
                [(name, command.get_short_help_str(200)) for name, command in self.commands.items()]
            )

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as problem:
            # A message may quote a cell, and a cell may hold a terminal's escape codes.
            lines = map(printable, f"xlregress: {problem}".split("\n"))
            click.echo("\n".join(lines), err=True)
            ctx.exit(_BAD_INPUT)


@click.group(
    cls=_Commands,
    commands=[demo, *setup.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="xlregress")
def cli() -> None:
    """Regression and business statistics. Try `xlregress demo`."""


def main() -> None:
    # Looking for garbage among modules and cells, and again at exit, would take a fifth of a run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Redirected output on Windows would be in a code page that lacks most users' scripts.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sweep()
    cli(prog_name="xlregress", windows_expand_args=False)
