"""Checks an installation from outside Excel."""

import re
import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication

from xlregress.errors import InputError
from xlregress.excel.addin.build import vba_sources
from xlregress.excel.addin.environment import Environment
from xlregress.excel.setup import defender
from xlregress.excel.setup.checks import REINSTALL, check_dlls, check_python, check_round_trip
from xlregress.excel.setup.install import companion_files
from xlregress.excel.setup.places import addin_path, stray_copies
from xlregress.version import __version__


class Outcome(StrEnum):
    OK = "ok"
    WARNING = "WARNING"
    FAILED = "FAILED"
    SKIPPED = "skipped"


class Finding(NamedTuple):
    outcome: Outcome
    subject: str
    detail: str


def findings() -> Iterator[Finding]:
    installed = _Installed(addin_path())
    yield (python := _try("Python", lambda: check_python(installed.environment)))
    if sys.platform == "win32":
        yield _try("DLL", lambda: check_dlls(installed.environment), after=python)
    yield (addin := _try("Add-in", installed.check_place, after=python))
    yield _try("Other copies", _check_strays)
    yield (versions := _try("Versions", installed.check_versions, after=addin))
    yield _try("Round trip", installed.check_round_trip, after=versions)
    if defender.blocks_office_children():
        # Only a warning, because the rule may have an exclusion, and users cannot read those.
        yield Finding(
            Outcome.WARNING,
            "Defender",
            'The rule "Block all Office applications from creating child processes" is on. If '
            "Excel cannot start Python, ask whoever manages this computer to exclude "
            f"{sys.prefix} and {sys.base_prefix} from rule {defender.RULE}.",
        )


def _try(subject: str, check: Callable[[], str], after: Finding | None = None) -> Finding:
    if after and after.outcome != Outcome.OK:
        return Finding(Outcome.SKIPPED, subject, "Put right the failure above first.")
    try:
        return Finding(Outcome.OK, subject, check())
    except InputError as problem:
        return Finding(Outcome.FAILED, subject, str(problem))


def _check_strays() -> str:
    if copies := stray_copies():
        listed = ", ".join(map(str, copies))
        raise InputError(f"Excel may load the wrong add-in. Quit Excel and delete {listed}")
    return "none"


class _Installed:
    """The add-in that Excel loads, held against the Python that is running."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._modules: dict[str, str] = {}

    @cached_property
    def environment(self) -> Environment:
        return Environment.current()

    def check_place(self) -> str:
        if not self._path.is_file():
            raise InputError(f"{self._path} is missing. {REINSTALL}")
        try:
            with ExcelFile(self._path) as addin:
                self._modules = {name: addin.get_module(name) for name in addin.module_names()}
            self._generated("ServerCommand")
        # A damaged file can fail at any level: zip, compound file or VBA.
        except Exception:
            raise InputError(f"{self._path} cannot be read. {REINSTALL}") from None
        return str(self._path)

    def check_versions(self) -> str:
        environment = self.environment
        if (root := Path(self._generated("DllFolder"))) != environment.root:
            raise InputError(
                f"The add-in uses the Python in {root}, and this is the one in {environment.root}. "
                'Run "xlregress doctor" with that one, or "xlregress install" with this one.'
            )
        wanted = set(re.findall(r"xlwings64-(\S+?)\.dll", "".join(self._modules.values())))
        if wanted != {environment.xlwings_version}:
            raise InputError(
                f"The add-in was built for xlwings {', '.join(wanted)}, and Python has "
                f"{environment.xlwings_version}. {REINSTALL}"
            )
        for name, code in vba_sources(environment).items():
            if code not in self._modules.get(name, "").replace("\r\n", "\n"):
                raise InputError(f"The add-in is not that of xlregress {__version__}. {REINSTALL}")
        for path, content in companion_files(environment).items():
            if not path.is_file() or path.read_bytes() != content:
                raise InputError(f"{path} is missing or out of date. {REINSTALL}")
        return f"xlregress {__version__}, xlwings {environment.xlwings_version}"

    def check_round_trip(self) -> str:
        return check_round_trip(self.environment, self._generated("ServerCommand"))

    def _generated(self, function: str) -> str:
        vba = ExcelApplication()
        vba.add_module(self._modules["Generated"], name="Generated")
        return str(vba.run(function))
