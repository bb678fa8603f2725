"""The Windows transport: xlwings' COM server. This is the only module that imports xlwings."""

import atexit
import os
import sys
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from xlregress.excel import udfs
from xlregress.excel.bridge import Bridge
from xlregress.excel.log import start_log

# xlwings loads these if it can, which would take most of the time that a start takes.
UNWANTED = ("pandas", "matplotlib", "PIL", "polars", "xlwings.pro")


def serve(log_path: str, clsid: str) -> None:
    """Runs until Excel closes. The add-in's command has already sent all output to the log."""
    log = Path(log_path)
    start_log(log)
    # The environment came through the ANSI code page, so its paths may be garbled.
    scratch = log.with_name("temp")
    scratch.mkdir(exist_ok=True)
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)))

    xlwings = _import_xlwings()
    vars(udfs)["__getattr__"] = cache(partial(_udf, xlwings, Bridge(scratch, log)))
    xlwings.serve(clsid)


def _import_xlwings() -> Any:
    blocked: dict[str, Any] = {name: None for name in UNWANTED if name not in sys.modules}
    sys.modules.update(blocked)
    # Wrappers for Excel's type library take seconds to generate, and we never call Excel.
    vars(import_module("win32com.client.gencache"))["EnsureModule"] = lambda *_, **__: None
    import xlwings

    for name in blocked:
        del sys.modules[name]
    # This hook would kill every Excel that has no workbook window.
    atexit.unregister(sys.modules["xlwings._xlwindows"].cleanup)
    return xlwings


def _udf(xlwings: Any, bridge: Bridge, request: str) -> object:
    """xlwings takes type hints for converters, so the shim has none and all its values are raw."""
    if request.startswith("_"):  # Python's own questions about a module, such as its __path__
        raise AttributeError(request)
    shim = xlwings.func(lambda *arguments: bridge.answer(request, arguments))
    return xlwings.ret("raw")(xlwings.arg("*arguments", "raw")(shim))
