"""Runs under Wine and plays VBA's part: loads xlwings' DLL, starts the server and calls it.

The first line in is [DLL, command, module]. Each later one is [request, arguments], and gets a
line out: the reply as it came back through COM, or the DLL's reason for not starting the server.
"""

import ctypes
import json
import sys

import pythoncom
from win32com.client import VARIANT


class Variant(ctypes.Structure):
    _fields_ = (("kind", ctypes.c_uint64), ("pointer", ctypes.c_void_p), ("rest", ctypes.c_void_p))


def as_vba_sends(value):
    if isinstance(value, list):
        return tuple(map(as_vba_sends, value))
    # pywin32 cannot send an error value, so tests give the int that the server would make of it.
    return VARIANT(pythoncom.VT_EMPTY, None) if value is None else value


def main():
    dll, command, module = json.loads(sys.stdin.readline())
    activate = ctypes.WinDLL(dll).XLPyDLLActivateAuto
    for line in sys.stdin:
        request, arguments = json.loads(line)
        result = Variant()
        if activate(ctypes.byref(result), command.encode("mbcs"), 1):
            reply = ctypes.wstring_at(result.pointer)
        else:
            server = pythoncom.ObjectFromAddress(result.pointer, pythoncom.IID_IDispatch)
            call = (server.GetIDsOfNames("CallUDF"), 0, pythoncom.DISPATCH_METHOD, True)
            reply = server.Invoke(*call, module, request, as_vba_sends(arguments))
        print(json.dumps(reply), flush=True)
    activate(ctypes.byref(Variant()), command.encode("mbcs"), -1)


if __name__ == "__main__":
    main()
