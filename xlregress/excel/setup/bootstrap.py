"""What the install scripts run: builds a private environment and installs the add-in from it.

uv starts this in the download's folder, on a Python that has only its standard library.
"""

import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.addin.environment import ansi_spelling, data_folder
from xlregress.excel.setup.launchers import write_launchers
from xlregress.excel.setup.places import (
    addin_path,
    environment_prefix,
    private_environments,
    python_in,
)
from xlregress.excel.setup.running import require_excel_closed

# The scripts explain every other status, such as uv's when it cannot fetch Python.
_EXPLAINED = 3


def set_up(uv: str) -> None:
    """The old environment is removed only once the add-in has switched to the new one."""
    require_excel_closed()
    older = private_environments()
    before = _addin_content()
    environment = _new_folder()
    try:
        _fill(environment, uv)
        _run([python_in(environment), "-I", "-m", "xlregress", "install"], "See the reason above.")
    except BaseException:
        # An interruption may come just after the switch, and then the add-in needs this folder.
        if _addin_content() == before:
            shutil.rmtree(environment, ignore_errors=True)
        raise
    write_launchers(environment)
    for folder in older:
        # What is still in use goes with the next upgrade.
        shutil.rmtree(folder, ignore_errors=True)
    print(f"To check or remove xlregress later, open {data_folder()}")


def _addin_content() -> bytes | None:
    return addin_path().read_bytes() if addin_path().exists() else None


def _new_folder() -> Path:
    data_folder().mkdir(parents=True, exist_ok=True)
    name = environment_prefix() + secrets.token_hex(4)
    if sys.platform == "win32" and not ansi_spelling(str(data_folder())):
        folder = Path(os.environ["PROGRAMDATA"], name)
        # Windows honours this one mode (since Python 3.11.10), and keeps other users out.
        folder.mkdir(mode=0o700)
    else:
        folder = data_folder() / name
        folder.mkdir()
    return folder


def _fill(environment: Path, uv: str) -> None:
    print("Downloading NumPy, SciPy and the other parts of xlregress...", flush=True)
    remedy = "Check your internet connection and that the disk has 1 GB free, then try again."
    _run([uv, "venv", "-q", "--allow-existing", "--python", sys.executable, environment], remedy)
    _run([uv, "pip", "install", "--python", python_in(environment), "."], remedy)
    print("Building and testing the add-in...", flush=True)


def _run(command: list[str | Path], remedy: str) -> None:
    if subprocess.run(command, check=False).returncode:
        raise InputError(f"{remedy} An xlregress that you had before is as it was.")


def main() -> None:
    try:
        set_up(os.environ["UV"])
    except (InputError, OSError) as problem:
        print(f"\nThe installation stopped. {problem}")
        sys.exit(_EXPLAINED)


if __name__ == "__main__":
    main()
