"""Builds the add-in for this Python, proves that Python answers, and puts it where Excel looks."""

import compileall
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.addin.build import build_addin
from xlregress.excel.addin.environment import Environment
from xlregress.excel.mac.files import helper_folder, mac_files
from xlregress.excel.mac.sockets import stop_helpers
from xlregress.excel.setup.checks import check_dlls, check_python, check_round_trip
from xlregress.excel.setup.places import addin_path
from xlregress.excel.setup.running import CLOSE_EXCEL, require_excel_closed
from xlregress.report.addin_link import ADDIN_FILE


def install(folder: Path | None = None) -> Path:
    """Returns the add-in's path. With no folder it goes where Excel loads it, ready to use."""
    environment = Environment.current()
    if folder is not None:
        return _replace(folder / ADDIN_FILE, build_addin(environment))
    require_excel_closed()
    check_python(environment)
    if sys.platform == "win32":
        check_dlls(environment)
    addin = build_addin(environment)
    _byte_compile()
    with ExitStack() as trials:
        for path, content in companion_files(environment).items():
            trials.enter_context(_on_trial(path, content))
        stop_mac_helper()
        trials.callback(stop_mac_helper)
        check_round_trip(environment, environment.command)
        return _replace(addin_path(), addin)


def companion_files(environment: Environment) -> dict[Path, bytes]:
    """What is installed besides the add-in."""
    return {} if sys.platform == "win32" else mac_files(environment, Path.home())


def stop_mac_helper() -> None:
    """It outlives Excel for a while, and would go on answering with the code that it has loaded."""
    if sys.platform != "win32":
        stop_helpers(helper_folder(Path.home()))


@contextmanager
def _on_trial(path: Path, content: bytes) -> Iterator[None]:
    """Writes a file, and puts back what was there if the rest of the installation fails."""
    before = path.read_bytes() if path.is_file() else None
    _replace(path, content)
    try:
        yield
    except BaseException:
        if before is None:
            path.unlink()
        else:
            _replace(path, before)
        raise


def _replace(path: Path, content: bytes) -> Path:
    """Whatever goes wrong, a file that was there is still there and whole."""
    # Excel opens every file in XLSTART except those named like its own lock files.
    partial = path.with_name(f"~${path.stem}-{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(content)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as problem:
        raise InputError(f"Cannot write to {path}: {problem.strerror}. {CLOSE_EXCEL}") from None
    return path


def _byte_compile() -> None:
    """uv leaves packages uncompiled, and then Excel's first calculation would wait for that."""
    packages = ("xlregress", "numpy", "scipy", "xlsxwriter", "markdown_it", "xlwings", "win32com")
    for package in packages:
        if (found := find_spec(package)) and found.origin:
            folder = Path(found.origin).parent
            compileall.compile_dir(folder, quiet=2, rx=re.compile(r"[\\/]tests[\\/]"))
