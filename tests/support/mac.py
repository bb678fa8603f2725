"""A Mac's home folder with our files in it, and the VBA statements that the model cannot run."""

import dataclasses
import re
import struct
import threading
from contextlib import chdir, contextmanager
from pathlib import Path

from pyopenvba.interpreter._objects import VBAObject, method
from pyopenvba.interpreter._values import MISSING, VBAArray, VBAInt, error

from xlregress.excel.addin.environment import Environment
from xlregress.excel.mac import client
from xlregress.excel.mac.files import helper_folder, mac_files, socket_name
from xlregress.excel.mac.helper import Helper
from xlregress.excel.mac.sockets import stop_helpers


class Home:
    """`changes` are to the environment that is installed."""

    def __init__(self, path, **changes):
        self.path, self.folder = path, helper_folder(path)
        log = path / "logs" / "xlregress.log"
        self.environment = dataclasses.replace(Environment.current(), log=log, **changes)
        self.socket = self.folder / socket_name(self.environment)
        for file, content in mac_files(self.environment, path).items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    def ask(self, request, *arguments):
        return client.round_trip(self.environment, self.path, request, arguments)

    def stop(self):
        stop_helpers(helper_folder(self.path))

    @contextmanager
    def helper_thread(self, bridge, **idle):
        """The helper's server in this process, where a test can reach its bridge."""
        with chdir(self.folder):
            helper = Helper(Path(self.socket.name), bridge)
        thread = threading.Thread(target=helper.serve_until_idle, kwargs=idle, daemon=True)
        thread.start()
        try:
            yield thread
        finally:
            self.stop()
            thread.join()


_REWRITES = {
    r"LSet (\w+) = (\w+)": r"Statements.CopyBytes \1, \2",
    r"Open (\w+) For Binary Access Write As #handle": r"Statements.OpenFile \1",
    r"Put #handle, , (\w+)": r"Statements.PutBytes \1",
    r"Close #handle": "Statements.CloseFile",
    r"\bFreeFile\b": "1",
    r"\b(Kill|MkDir|RmDir) (?=\w)": r'Statements.OnPath "\1", ',
    r"\bDir\(": "Statements.NextFile(",
    r'Environ\("HOME"\)': "Statements.Container()",
    # The model keeps a character beyond U+FFFF as one, where VBA has two.
    r"& Escaped\(value\)": "& Escaped(Statements.Units(value))",
    r"= Unescaped\(body\)": "= Statements.Characters(Unescaped(body))",
    # The model takes seconds over a report's bytes, so only small files go through VBA's own loop.
    r"DecodedToken = DecodedBytes\(body\)": (
        r"If Len(body) > 1000 Then DecodedToken = Statements.Bytes(body) Else \g<0>"
    ),
}


def runnable(source):
    """The module's code, with each statement that the model lacks made a call to `Statements`."""
    for statement, call in _REWRITES.items():
        source = re.sub(statement, call, source)
    return source


class Statements(VBAObject):
    """As Microsoft's reference describes them."""

    def __init__(self, container):
        self.container = container

    @method
    def CopyBytes(self, target, source):
        def layout(record):
            return "<d" if len(record.fields) == 1 else "<ii"

        content = struct.pack(layout(source), *(slot.get() for slot in source.fields.values()))
        values = struct.unpack(layout(target), content)
        for slot, value in zip(target.fields.values(), values, strict=True):
            slot.set(VBAInt(value) if isinstance(value, int) else value)

    @method
    def Bytes(self, digits):
        items = [VBAInt(byte, "Byte") for byte in bytes.fromhex(digits)]
        return VBAArray([(0, len(items) - 1)], items=items, element_type="Byte")

    @method
    def Container(self):
        return str(self.container)

    @method
    def OpenFile(self, path):
        assert Path(path).is_relative_to(self.container), "Excel would ask for permission"
        Path(path).touch()
        self.file = Path(path).open("r+b")  # noqa: SIM115

    @method
    def PutBytes(self, array):
        self.file.write(bytes(array.items))

    @method
    def CloseFile(self):
        self.file.close()

    @method
    def OnPath(self, statement, path):
        try:
            {"Kill": Path.unlink, "MkDir": Path.mkdir, "RmDir": Path.rmdir}[statement](Path(path))
        except OSError as problem:
            raise error(75, str(problem)) from None

    @method
    def NextFile(self, folder=MISSING):
        if folder is not MISSING:
            self.listing = iter([path.name for path in Path(folder).iterdir()])
        return next(self.listing, "")

    @method
    def Units(self, text):
        return "".join(map(chr, memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H")))

    @method
    def Characters(self, text):
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
