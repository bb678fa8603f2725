"""Files to double-click for `doctor` and `uninstall`, since xlregress is not on the PATH."""

import shlex
import sys
from pathlib import Path

from xlregress.excel.addin.environment import data_folder
from xlregress.excel.setup.places import python_in

_COMMANDS = {"Check xlregress": "doctor", "Uninstall xlregress": "uninstall"}


def write_launchers(environment: Path) -> None:
    for title, command in _COMMANDS.items():
        if sys.platform == "win32":
            (data_folder() / f"{title}.cmd").write_text(_batch(environment, command), "ascii")
        else:
            launcher = data_folder() / f"{title}.command"
            python = shlex.quote(str(python_in(environment)))
            launcher.write_text(f"#!/bin/sh\nexec {python} -I -m xlregress {command}\n", "utf-8")
            launcher.chmod(0o755)


def _batch(environment: Path, command: str) -> str:
    """cmd reads its files in the console's code page, so the user's name stays out of them.

    The last line is read whole before it runs, and so outlives an uninstall that deletes the file.
    """
    parent = "%~dp0" if environment.parent == data_folder() else "%ProgramData%\\"
    return (
        "@echo off\n"
        "setlocal DisableDelayedExpansion\n"
        'cd /d "%SystemRoot%"\n'
        f'"{parent}{python_in(Path(environment.name))}" -I -m xlregress {command} & pause & exit\n'
    )
