"""Builds the add-in for this Python and puts it where Excel loads it."""

import compileall
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.addin.build import FILE_NAME, build_addin
from xlregress.excel.addin.environment import Environment


def install(folder: Path | None = None) -> Path:
    """Returns the add-in's path. With no folder it goes into XLSTART, ready to use."""
    environment = Environment.current()
    if folder is not None:
        return _replace(folder / FILE_NAME, build_addin(environment))
    if sys.platform != "win32":
        raise InputError(
            "The add-in needs Excel for Windows. To write it to a folder anyway, add --to DIR."
        )
    return _install_for_excel(environment)


def _install_for_excel(environment: Environment) -> Path:
    if not environment.dll.is_file():
        raise InputError(
            f"This Python cannot serve Excel, because {environment.dll} is missing. Install "
            "xlregress in a virtual environment of a 64-bit (x64) Python, for instance with "
            '"uv tool install". "pip install --user" and Python from the Microsoft Store '
            "do not work."
        )
    startup = Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART")
    path = _replace(startup / FILE_NAME, build_addin(environment))
    _byte_compile()
    return path


def _replace(path: Path, content: bytes) -> Path:
    """Whatever goes wrong, an add-in that was there is still there and whole."""
    # Excel opens every file in XLSTART except those named like its own lock files.
    partial = path.with_name(f"~${path.stem}-{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
    except OSError as problem:
        raise InputError(f"Cannot write to {path.parent}: {problem.strerror}.") from None
    try:
        partial.replace(path)
    except OSError:
        partial.unlink()
        raise InputError(
            f"Cannot replace {path}. If Excel is running, close all its windows and install again."
        ) from None
    return path


def _byte_compile() -> None:
    """uv leaves packages uncompiled, and then Excel's first calculation would wait for that."""
    for package in ("xlregress", "numpy", "scipy", "xlsxwriter", "xlwings", "win32com"):
        if (found := find_spec(package)) and found.origin:
            folder = Path(found.origin).parent
            compileall.compile_dir(folder, quiet=2, rx=re.compile(r"[\\/]tests[\\/]"))
