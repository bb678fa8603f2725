"""What commands show: the report on standard output, progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from xlregress.errors import InputError
from xlregress.progress import watched_by
from xlregress.report.report import Report

_QUIET_SECONDS = 1.0
_STATUS_WIDTH = 60


def deliver(report: Report, as_json: bool, saved_to: Path | None) -> None:
    text = report.json() if as_json else report.text()
    try:
        # In two writes, as an unbuffered stream is silent about the one that fills the disk.
        click.echo(text, nl=False)
        click.echo()
    except BrokenPipeError:
        raise  # the reader has had enough, and click ends quietly
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise InputError(f"Cannot print the report: {(error.strerror or '').lower()}.") from error
    if saved_to:
        click.echo(f"The report is in {saved_to}", err=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    """A status line, on a terminal, once work has taken long enough to notice."""
    started = time.monotonic()

    def status(text: str) -> None:
        if sys.stderr.isatty() and time.monotonic() - started > _QUIET_SECONDS:
            click.echo(f"\r{text:<{_STATUS_WIDTH}}\r", nl=False, err=True)

    try:
        with watched_by(lambda step, done: status(f"{step}... {f'{done:.0%}' if done else ''}")):
            yield
    finally:
        status("")
