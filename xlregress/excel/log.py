"""The log of a process that serves Excel."""

import faulthandler
import logging
import sys
from pathlib import Path

_MAX_BYTES = 1_000_000


def start_log(path: Path) -> None:
    """The command that started Python has already sent its standard error to this file."""
    if path.stat().st_size > _MAX_BYTES:
        sys.stderr.truncate(0)
    logging.basicConfig(format="%(asctime)s %(message)s")
    # The user is sent to the log when Python dies. On Windows this would also record every
    # exception that COM raises and handles by itself.
    if sys.platform != "win32":
        faulthandler.enable()
