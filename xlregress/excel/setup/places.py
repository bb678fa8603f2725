"""Where our files go. The bootstrap imports this before any package is installed."""

import hashlib
import os
import sys
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.addin.environment import data_folder
from xlregress.report.addin_link import ADDIN_FILE

_MAC_OFFICE = "Library/Group Containers/UBF8T346G9.Office"


def addin_path() -> Path:
    """In the folder that Excel loads when it starts."""
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", ADDIN_FILE)
    if sys.platform == "darwin":
        content = _localized(Path.home() / _MAC_OFFICE, "User Content")
        return _localized(_localized(content, "Startup"), "Excel", ending="") / ADDIN_FILE
    raise InputError(
        "The add-in needs Excel for Windows or Mac. To write it to a folder anyway, "
        'use "xlregress install --to DIR".'
    )


def _localized(parent: Path, name: str, ending: str = ".localized") -> Path:
    """Office's folders end in ".localized" on some Macs and not on others."""
    spellings = (parent / f"{name}.localized", parent / name)
    return next(filter(Path.is_dir, spellings), parent / f"{name}{ending}")


def stray_copies() -> list[Path]:
    """Other copies in Excel's folders, which could load as well as ours or in its place."""
    addin = addin_path()
    if sys.platform == "win32":
        folders = [addin.parent, addin.parents[2] / "AddIns"]
    else:
        office = Path.home() / _MAC_OFFICE
        folders = [*office.glob("User Content*/Startup*/Excel*")]
        folders += office.glob("User Content*/Add-Ins*")
    copies = (path for folder in folders for path in folder.glob("xlregress*.xlam"))
    return sorted(path for path in copies if path != addin)


def environment_prefix() -> str:
    """How the names of this user's private environments begin. ProgramData holds others' too."""
    return f"xlregress-{hashlib.sha256(os.fsencode(data_folder())).hexdigest()[:8]}-"


def private_environments() -> list[Path]:
    parents = [data_folder()]
    if sys.platform == "win32":
        parents.append(Path(os.environ["PROGRAMDATA"]))
    return [path for parent in parents for path in parent.glob(f"{environment_prefix()}*")]


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
