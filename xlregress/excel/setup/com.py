"""Plays VBA's part on Windows: loads xlwings' DLL, has it start the server, and calls that."""

import ctypes
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from xlregress.excel.protocol import Reply

_START, _STOP = 1, -1


class StartFailure(Exception):
    """The DLL's reason for not starting the server."""


class _Variant(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_uint64), ("pointer", ctypes.c_void_p), ("rest", ctypes.c_void_p))


class ComClient:
    def __init__(self, dll: Path, command: str, module: str) -> None:
        self._com: Any = import_module("pythoncom")
        self._variant: Any = import_module("win32com.client").VARIANT
        self._activate = ctypes.CDLL(str(dll)).XLPyDLLActivateAuto
        self._command = command.encode("mbcs")
        self._module = module

    def ask(self, request: str, arguments: Sequence[object]) -> Reply:
        result = _Variant()
        if self._activate(ctypes.byref(result), self._command, _START):
            raise StartFailure(ctypes.wstring_at(result.pointer))
        server = self._com.ObjectFromAddress(result.pointer, self._com.IID_IDispatch)
        call = (server.GetIDsOfNames("CallUDF"), 0, self._com.DISPATCH_METHOD, True)
        return list(server.Invoke(*call, self._module, request, self._as_vba_sends(arguments)))

    def stop(self) -> None:
        self._activate(ctypes.byref(_Variant()), self._command, _STOP)

    def _as_vba_sends(self, value: object) -> object:
        if isinstance(value, list | tuple):
            return tuple(map(self._as_vba_sends, value))
        # pywin32 cannot send an error value, so give the int that the server would make of it.
        return self._variant(self._com.VT_EMPTY, None) if value is None else value
