"""Whether Excel is using the add-in, so that its Python must stay where it is."""

import os
import subprocess
import sys

from xlregress.errors import InputError
from xlregress.excel.setup.places import addin_path

CLOSE_EXCEL = "If Excel is running, save your work, quit Excel and try again."


def require_excel_closed() -> None:
    addin = addin_path()
    if not addin.exists():
        return
    if _excel_runs_on_mac():
        raise InputError("Excel is running. Save your work, quit Excel (Command-Q) and try again.")
    try:
        # On Windows, Excel locks an add-in that it has loaded.
        addin.open("r+b").close()
    except OSError:
        raise InputError(f"Cannot change {addin}. {CLOSE_EXCEL}") from None


def _excel_runs_on_mac() -> bool:
    if sys.platform != "darwin":
        return False
    search = ["pgrep", "-x", "-U", str(os.getuid()), "Microsoft Excel"]
    return subprocess.run(search, capture_output=True, check=False).returncode == 0
