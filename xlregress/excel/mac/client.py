"""Reaches the helper from Python, by the way that Excel does."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.addin.environment import Environment
from xlregress.excel.mac import wire
from xlregress.excel.mac.files import helper_folder, shell_script
from xlregress.excel.protocol import Reply

_PATIENCE_SECONDS = 120


def round_trip(
    environment: Environment, home: Path, request: str, arguments: Sequence[object]
) -> Reply:
    """Through the installed shell script. Raises InputError if no reply comes."""
    text = relay(home, wire.request_text(request, arguments))
    if not text.endswith(wire.REPLY_END):
        cause = f"could not be started. {text[1:]}" if text[:1] == "!" else "stopped answering."
        raise InputError(f"Python {cause} The log is {environment.log}")
    status, grid, _ = wire.decoded(text)
    return [status, [list(row) for row in grid]]


def relay(home: Path, request_text: str) -> str:
    """Does what the AppleScript does."""
    try:
        handle, path = tempfile.mkstemp(prefix="request-", dir=helper_folder(home))
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(request_text)
        command = ["/bin/sh", str(shell_script(home)), path]
        done = subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as problem:
        return f"!{problem}"
    return f"!{done.stderr.strip()}" if done.returncode else done.stdout
