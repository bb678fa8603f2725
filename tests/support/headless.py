"""The built add-in's VBA in pyOpenVBA's model of Excel, talking to the real bridge.

Only what the model lacks is stood in for: the DLL, the form, and a few members of Excel's.
As a Mac it runs the real shell script, and stands in for the AppleScript that would.
"""

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import Application, ExcelApplication, Range, Workbook, _model
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, method
from pyopenvba.interpreter._preprocess import DEFAULT_CONSTANTS
from pyopenvba.interpreter._values import EMPTY, MISSING, VBAArray, VBAErrorValue, VBAInt, error

from tests.support.addin import Shown, addin_bytes
from tests.support.mac import Home, Statements, runnable
from xlregress.excel.bridge import Bridge
from xlregress.excel.mac import client, wire

_COM_ERROR_BASE = -2146828288
_USER_INTERRUPT = 18
_STAND_INS = """
Public Outside As Object
Public Statements As Object
Public Sub Connect(ByVal world As Object, ByVal missingStatements As Object)
    Set Outside = world
    Set Statements = missingStatements
End Sub
Public Sub DoEvents()
End Sub
Public Function StrPtr(ByVal text As String) As String
    StrPtr = text
End Function
Public Function LoadLibraryW(ByVal path As String) As Long
    LoadLibraryW = 1
End Function
Public Function XLPyDLLActivateAuto(ByRef result As Variant, ByVal line As String, ByVal mode As Long) As Long
    result = Outside.Start()
    If Len(result) = 0 Then Set result = Outside Else XLPyDLLActivateAuto = -1
End Function
Public Function AppleScriptTask(ByVal file As String, ByVal handler As String, ByVal text As String) As String
    AppleScriptTask = Outside.AppleScript(file, handler, text)
End Function
Public Function DialogReply(ByVal description As Variant) As Variant
    Dim reply As Variant
    reply = Array(STATUS_DIALOG, description)
    Do While reply(0) = STATUS_DIALOG
        reply = Ask("act", Outside.Dialog(reply(1)))
    Loop
    DialogReply = reply
End Function
"""  # noqa: E501


def from_vba(value):
    """As pywin32 hands it over."""
    if isinstance(value, VBAArray):
        spans = [range(low, high + 1) for low, high in value.bounds]
        if len(spans) == 1:
            return tuple(from_vba(value.get([at])) for at in spans[0])
        return tuple(tuple(from_vba(value.get([r, c])) for c in spans[1]) for r in spans[0])
    if isinstance(value, VBAErrorValue):
        return _COM_ERROR_BASE + value.number
    assert value is not MISSING
    assert not isinstance(value, VBAObject), "only plain values may travel"
    return None if value is EMPTY else int(value) if isinstance(value, VBAInt) else value


def to_vba(reply):
    status, grid = reply
    cells = [cell for column in zip(*grid, strict=True) for cell in column]
    cells = [VBAInt(cell) if type(cell) is int else cell for cell in cells]
    rectangle = VBAArray([(0, len(grid) - 1), (0, len(grid[0]) - 1)], items=cells)
    return VBAArray([(0, 1)], items=[VBAInt(status), rectangle])


class Outside(VBAObject):
    """Python's server, and the user at the dialog: a function from `Shown` to an action."""

    def __init__(self, bridge, home=None):
        self.bridge, self.home = bridge, home
        self.requests = []
        self.starts = 0
        self.start_failure = ""
        self.raising = {}
        self.user = lambda shown: shown.use("Cancel" if shown.problem else "OK")

    @method
    def Start(self):
        self.starts += 1
        return self.start_failure

    @method
    def CallUDF(self, module, request, arguments):
        self.requests.append((request, from_vba(arguments)))
        if request in self.raising:
            raise error(self.raising[request], "Traceback (most recent call last)")
        return to_vba(self.answer(*self.requests[-1]))

    @method
    def AppleScript(self, file, handler, text):
        script = self.home.path / "Library/Application Scripts/com.microsoft.Excel" / file
        if not script.is_file() or f"on {handler}(" not in script.read_text("ascii"):
            raise error(5)
        if self.Start():
            return "!" + self.start_failure.splitlines()[0]
        request, arguments = wire.decoded(text)
        self.requests.append((request, arguments))
        if self.raising.get(request) == _USER_INTERRUPT:
            raise error(_USER_INTERRUPT)
        return "" if request in self.raising else client.relay(self.home.path, text)

    @method
    def Dialog(self, description):
        action, values = self.user(Shown(from_vba(description)))
        return VBAArray([(0, 1)], items=[action, VBAArray([(0, len(values) - 1)], items=values)])

    def answer(self, request, arguments):
        return self.bridge.answer(request, arguments)


class Excel(ExcelApplication):
    """With the add-in loaded, and one empty workbook open.

    A Mac's shell script starts a real helper, unless `home.helper_thread` is already serving.
    """

    def __init__(self, folder, monkeypatch, mac=False):
        super().__init__()
        self._monkeypatch = monkeypatch
        self.scratch = folder / "scratch"
        self.scratch.mkdir()
        self.mac, self.container = mac, folder / "container"
        self.container.mkdir()
        self.home = Home(folder / "home") if mac else None
        monkeypatch.setitem(DEFAULT_CONSTANTS, "Mac", mac)
        self.outside = Outside(Bridge(self.scratch, folder / "log"), self.home)
        self.decimal, self.old_format, self.links = ".", False, lambda: EMPTY
        self.broken_links, self.wizard, self.chart_count = [], {}, 0
        self._complete_the_model(monkeypatch)
        path = folder / "xlregress.xlam"
        path.write_bytes(addin_bytes())
        self.addin = self.open_workbook(path)
        self._load(path)
        self.interpreter.initialise()
        self.interpreter.module("Transport").declares.clear()
        del self.interpreter.module("Commands").procedures["dialogreply"]
        self.add_module(_STAND_INS, name="StandIns")
        self.run("Connect", self.outside, Statements(self.container))
        self.book = self.add_workbook()

    def fill(self, rows, top=1, left=1, sheet=1):
        cells = self.sheet(sheet).sheet
        for r, row in enumerate(rows, top):
            for c, value in enumerate(row, left):
                if value is not None:
                    cells.vba_get("Cells", [VBAInt(r), VBAInt(c)]).vba_set("Value", value)

    def do(self, *statements):
        self.add_module("Sub Scratch()\n" + "\n".join(statements) + "\nEnd Sub", name="Scratchpad")
        self.run("Scratch")

    def sent(self, request):
        return [arguments for name, arguments in self.outside.requests if name == request][-1]

    @property
    def messages(self):
        return [prompt for _, prompt, _, _ in self.dialogs]

    def add(self, owner, name, getter, *parameters, setter=None):
        """Gives a class of the model a method or, with no parameters, a property, for this test."""
        kind = "method" if parameters else "property"
        spec = MemberSpec(name, kind, getter, setter, parameters=parameters)
        self._monkeypatch.setitem(owner._vba_members, name.lower(), spec)

    def stored(self, owner, name, default):
        """A property that only keeps its value, which a test can read as `kept_<name>`."""

        def keep(item, value):
            setattr(item, f"kept_{name}", value)

        self.add(owner, name, lambda item: getattr(item, f"kept_{name}", default), setter=keep)

    def _load(self, path):
        """Unlike the model's own loading, this does not hide a module that fails to parse."""
        kinds = {"ThisWorkbook": "document", "Sheet1": "document", "AnalysisForm": "class"}
        with ExcelFile(path) as addin:
            modules = addin.vba_modules()
        for name, source in modules.items():
            # The model has no events, so tests call the handlers.
            source = source.replace("Private WithEvents ", "Private ")
            source = runnable(source) if name.startswith("Mac") else source
            self.add_module(source, name=name, kind=kinds.get(name, "standard"))

    def _complete_the_model(self, monkeypatch):
        add, stored = self.add, self.stored

        def open_without_charts(books, path, *_):
            self.opened, book = path, books.Open(path)
            self.chart_count = len(book.sheets_[0].shapes_)
            book.sheets_[0].shapes_.clear()  # The model cannot copy a sheet that has charts.
            return book

        def unclipped_values(cells):
            with monkeypatch.context() as change:  # The model stops at the end of the used range.
                change.setattr(Range, "bounded", lambda self: self.first)
                return Range.Value2(cells)

        def describe(_, macro, summary, category, helps):
            assert not self.addin.kept_IsAddin, "Excel cannot edit a macro in a hidden workbook"
            self.wizard[macro] = (summary, category, from_vba(helps))

        def calling_cell(application):
            if not isinstance(caller := application.vba_get("Caller"), Range):
                raise error(1004)
            return caller

        stored(Application, "Caller", VBAErrorValue(2023))
        add(Application, "ThisCell", calling_cell)
        stored(Application, "EnableCancelKey", VBAInt(1))
        stored(Application, "UseSystemSeparators", True)
        stored(Application, "DecimalSeparator", ".")
        add(Range, "Value2", unclipped_values)
        stored(Workbook, "IsAddin", True)
        add(Application, "International", lambda *_: self.decimal, "Index")
        options = ("Macro", "Description", "Category", "ArgumentDescriptions")
        add(Application, "MacroOptions", describe, *options)
        options = ("Filename", "UpdateLinks", "ReadOnly", "AddToMru")
        add(_model.Workbooks, "Open", open_without_charts, *options)
        add(Workbook, "Excel8CompatibilityMode", lambda _: self.old_format)
        add(Workbook, "LinkSources", lambda *_: self.links(), "Type")
        add(Workbook, "BreakLink", lambda _, name, kind: self.broken_links.append(name), "N", "T")
