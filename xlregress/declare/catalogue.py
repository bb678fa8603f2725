"""Finds every declaration, so that nothing has to be listed by hand."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules, walk_packages

from xlregress.declare.analysis import Analysis
from xlregress.declare.function import WorksheetFunction
from xlregress.declare.menu import Menu
from xlregress.errors import InputError


@cache
def _analysis_modules() -> dict[str, str]:
    """Each module directly inside a menu's folder is a command. Its helpers go in a subfolder."""
    modules = {}
    menus = iter_modules(import_module("xlregress.analyses").__path__)
    for folder in [*(f"analyses.{menu.name}" for menu in menus if menu.ispkg), "grading.commands"]:
        package = import_module(f"xlregress.{folder}")
        for module in iter_modules(package.__path__):
            if not module.ispkg:
                modules[module.name.replace("_", "-")] = f"{package.__name__}.{module.name}"
    return modules


def analysis_names() -> list[str]:
    return sorted(_analysis_modules())


def find_analysis(name: str) -> Analysis:
    """Imports only that analysis, which keeps a cold command quick."""
    if name not in _analysis_modules():
        raise InputError(f'There is no analysis called "{name}".')
    found: Analysis = getattr(import_module(_analysis_modules()[name]), name.replace("-", "_"))
    return found


def analyses() -> list[Analysis]:
    """In the order of the menus."""
    found = map(find_analysis, analysis_names())
    return sorted(found, key=lambda item: (list(Menu).index(item.menu), item.position))


@cache
def worksheet_functions() -> dict[str, WorksheetFunction]:
    """By name, in upper case."""
    package = import_module("xlregress.functions")
    return {
        item.name: item
        for module in walk_packages(package.__path__, f"{package.__name__}.")
        for item in vars(import_module(module.name)).values()
        if isinstance(item, WorksheetFunction)
    }
