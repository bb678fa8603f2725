"""Removes what the installer and the add-in wrote. A Python of the user's own is left alone."""

import atexit
import os
import shutil
import subprocess
import sys
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.addin.environment import Environment, data_folder
from xlregress.excel.setup.install import companion_files, stop_mac_helper
from xlregress.excel.setup.places import addin_path, private_environments
from xlregress.excel.setup.running import require_excel_closed

# Waits for its input to close, which it does when we exit. python.exe's launcher exits a moment
# later, hence the tries. A value between "!" is never parsed, whatever characters it has.
_REMOVE_LATER = 'set /p unused= & for /l %n in (1,1,200) do if exist "!LEFT!" rmdir /s /q "!LEFT!"'


def uninstall() -> list[Path]:
    """Returns what it removed."""
    require_excel_closed()
    files = [addin_path()]
    folders = [path for path in private_environments() if path.parent != data_folder()]
    folders.append(data_folder())
    if sys.platform != "win32":
        stop_mac_helper()
        files += companion_files(Environment.current())
    found = [path for path in (*files, *folders) if path.exists()]
    try:
        for file in files:
            file.unlink(missing_ok=True)
        for folder in filter(Path.exists, folders):
            _remove(folder)
    except OSError as problem:
        raise InputError(
            f"Cannot remove {problem.filename}: {problem.strerror}. Restart the computer and "
            "delete it by hand."
        ) from None
    return found


def _remove(folder: Path) -> None:
    if not any(Path(own).is_relative_to(folder) for own in (sys.prefix, sys.base_prefix)):
        shutil.rmtree(folder)
        return
    # This Python may still have modules to load from there.
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if sys.platform == "win32":
        # Windows does not delete a program while it runs, so cmd takes what is left.
        remover = subprocess.Popen(
            f'"{os.environ["COMSPEC"]}" /d /q /v:on /s /c "{_REMOVE_LATER}"',
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=os.environ["SYSTEMROOT"],
            env=os.environ | {"LEFT": str(folder)},
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        # A copy that Python does not close, so the pipe lasts as long as the process.
        assert remover.stdin
        os.dup(remover.stdin.fileno())
