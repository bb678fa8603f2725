"""The Windows transport: xlwings' COM server. This is the only module that imports xlwings."""

import atexit
import os
import sys
from pathlib import Path
from typing import Any
from unittest.mock import patch

from xlregress.excel import udfs
from xlregress.excel.bridge import Bridge
from xlregress.excel.log import start_log

# xlwings loads these if it can, which would take most of the time that a start takes.
_UNWANTED = ("pandas", "matplotlib", "PIL", "polars", "xlwings.pro")


def serve(log_path: str, clsid: str) -> None:
    """Runs until Excel closes. The add-in's command has already sent all output to the log."""
    log = Path(log_path)
    start_log(log)
    # The environment came through the ANSI code page, so its paths may be garbled.
    scratch = log.with_name("temp")
    scratch.mkdir(exist_ok=True)
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)))

    xlwings = _import_xlwings()
    bridge = Bridge(scratch, log)
    for request in bridge.requests:
        setattr(udfs, request, _udf(xlwings, bridge, request))
    xlwings.serve(clsid)


def _import_xlwings() -> Any:
    blocked: dict[str, Any] = {name: None for name in _UNWANTED if name not in sys.modules}
    sys.modules.update(blocked)
    # Wrappers for Excel's type library take seconds to generate, and we never call Excel.
    with patch("win32com.client.gencache.EnsureModule"):
        import xlwings
    for name in blocked:
        del sys.modules[name]
    # This hook would kill every Excel that has no workbook window.
    atexit.unregister(sys.modules["xlwings._xlwindows"].cleanup)
    return xlwings


def _udf(xlwings: Any, bridge: Bridge, request: str) -> object:
    """xlwings takes type hints for converters, so the shim has none and all its values are raw."""
    shim = xlwings.func(lambda *arguments: bridge.answer(request, arguments))
    return xlwings.ret("raw")(xlwings.arg("*arguments", "raw")(shim))
