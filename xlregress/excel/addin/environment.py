"""The Python that an add-in starts, and the command line that starts it."""

import ctypes
import os
import subprocess
import sys
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Self

from xlregress.errors import InputError

# xlwings' DLL copies the command into 2,048 bytes, after putting a 38-byte id in place of $(CLSID).
_MAX_COMMAND_BYTES = 2000
_ANSI = "mbcs" if sys.platform == "win32" else "utf-8"
_REMEDY = "Use the install script, which picks a plain folder, in ProgramData if need be."


def data_folder() -> Path:
    """The user's own folder for the log, settings, help pages and private Python."""
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "xlregress"
    return Path(os.environ.get("LOCALAPPDATA") or Path.home() / ".cache", "xlregress")


@dataclass(frozen=True)
class Environment:
    """`root` holds xlwings' DLLs. `log` is in a folder of the user's own."""

    python: str
    root: Path
    log: Path
    xlwings_version: str

    @classmethod
    def current(cls) -> Self:
        python = ansi_spelling(sys.executable) if sys.platform != "darwin" else sys.executable
        if not python:
            raise InputError(
                f"Excel cannot start {sys.executable}, because of its characters. {_REMEDY}"
            )
        return cls(python, Path(sys.prefix), data_folder() / "xlregress.log", version("xlwings"))

    @property
    def dll(self) -> Path:
        return self.root / f"xlwings64-{self.xlwings_version}.dll"

    @property
    def dll32(self) -> Path:
        return self.root / f"xlwings32-{self.xlwings_version}.dll"

    @property
    def command(self) -> str:
        """It never changes, so one server answers every workbook.

        `-I` keeps the current folder and PYTHONPATH out of imports. Output goes to the log first,
        so that a failed import is recorded there too.
        """
        # The DLL would expand a "$(" in the path.
        log = ascii(self.log.as_posix()).replace("$", r"\x24")
        code = (
            f"import os,sys;log={log};os.makedirs(os.path.dirname(log),exist_ok=True);"
            "sys.stdout=sys.stderr=open(log,'a',1,'utf-8');"
            "from xlregress.excel.server import serve;serve(log,'$(CLSID)')"
        )
        command = f'"{self.python}" {subprocess.list2cmdline(["-I", "-c", code])}'
        if len(command.encode(_ANSI)) > _MAX_COMMAND_BYTES:
            raise InputError(f"The path of this Python is too long for Excel to start. {_REMEDY}")
        return command


def ansi_spelling(path: str) -> str | None:
    """A spelling of the path that survives the DLL: it takes ANSI text and expands "$(...)"."""
    for spelling in (path, _short_path(path)):
        survives = spelling.encode(_ANSI, "replace").decode(_ANSI) == spelling
        if survives and "$(" not in spelling:
            return spelling
    return None


def _short_path(path: str) -> str:
    buffer = ctypes.create_unicode_buffer(32768)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(path, buffer, len(buffer))
    return buffer.value or path
