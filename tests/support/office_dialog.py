"""The add-in's own form, running in LibreOffice on a virtual screen, with real keys and clicks."""

import os
import re
import signal
import subprocess
import time
import uuid
from contextlib import ExitStack, contextmanager

from PIL import ImageGrab

from tests.support.addin import Shown, settled
from tests.support.display import virtual_display
from tests.support.needs import ROOT
from tests.support.relay import Relay
from xlregress.excel.addin.build import vba_sources, write_project
from xlregress.excel.addin.environment import Environment
from xlregress.excel.protocol import Status

PROGRAMS = ("soffice", "Xvfb", "xdotool", "/usr/bin/python3")

# LibreOffice has other names for InsideWidth and InsideHeight, check boxes with no Accelerator,
# and text boxes with no SelStart or SelLength.
_LACKING = {"Me.Inside": "Me.Inner", "control.Accelerator =": "' ", "box.Sel": "' "}

# Stands where the transport does. UNO has arrays of arrays where COM has two dimensions.
_TRANSPORT = """Option Explicit
Private python As Object

Public Function ShowDialog(relay As Object) As Variant
    Dim reply As Variant, grid As Variant
    Set python = relay
    reply = Ask("describe", Array())
    reply = AnalysisForm.ReplyAfter(reply(1))
    Unload AnalysisForm
    grid = reply(1)
    ShowDialog = Array(reply(0), grid(0, 0))
End Function

Public Function Ask(ByVal request As String, ByVal arguments As Variant) As Variant
    Dim reply As Variant, nested As Variant, grid() As Variant, r As Long, c As Long
    reply = python.callFunction(request, arguments)
    nested = reply(1)
    ReDim grid(0 To UBound(nested), 0 To UBound(nested(0)))
    For r = 0 To UBound(grid, 1)
        For c = 0 To UBound(grid, 2)
            grid(r, c) = nested(r)(c)
        Next
    Next
    Ask = Array(reply(0), grid)
End Function
"""


class OfficeDialog:
    """`shown` is the latest description that the form was given."""

    def __init__(self, relay, display):
        self._relay = relay
        self._display = display

    def open(self, bridge, first_reply):
        self._bridge = bridge
        # The workbook's window would take the keyboard if it came up after the dialog.
        self._find("dialog.xlsm")
        self._relay.send("show")
        assert self._relay.receive()[0] == "describe"
        self._reply(first_reply)
        self._window = self._find(f"^{re.escape(self.shown.window['caption'])}$")
        self.picture()
        # There is no window manager to give it the keyboard.
        self.xdotool("windowfocus", "--sync", self._window)
        self.picture()

    def xdotool(self, *arguments):
        variables = os.environ | {"DISPLAY": self._display}
        command = ["xdotool", *map(str, arguments)]
        return subprocess.check_output(
            command, env=variables, text=True, timeout=self._relay.seconds
        )

    def click(self, caption, down=9):
        """Takes a control or its caption. `down` is in points from the top of the control."""
        control = self.shown[caption] if isinstance(caption, str) else caption
        _, _, width, height = self.geometry()
        x = (control["left"] + 8) * width / self.shown.window["width"]
        y = (control["top"] + down) * height / self.shown.window["height"]
        # LibreOffice drops a click that comes in the same instant as a move.
        move = ("mousemove", "--window", self._window, round(x), round(y))
        self.xdotool(*move, "sleep", 0.1, "mousedown", 1, "sleep", 0.05, "mouseup", 1, "sleep", 0.1)

    def keys(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def answer(self):
        """Serves the form's next request, and any polling that follows."""
        request, arguments = self._relay.receive()
        assert request == "act", arguments
        self._reply(settled(self._bridge, self._bridge.answer(request, arguments)))

    def dismiss(self):
        """LibreOffice closes the form on Esc with no request, so this needs no bridge."""
        self.keys("Escape")
        self.outcome()

    def outcome(self):
        """The status and the text that the form returned on closing."""
        request, outcome = self._relay.receive()
        assert request == "closed"
        return outcome

    def geometry(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self._window).split()
        values = dict(line.split("=") for line in lines)
        return tuple(int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))

    def picture(self):
        """Waits until the window is drawn and keeps still."""
        self.xdotool("mousemove", 0, 0)  # away from any tip
        last = None
        for _ in range(100):
            x, y, width, height = self.geometry()
            now = ImageGrab.grab((x, y, x + width, y + height), xdisplay=self._display)
            if now == last and now.entropy() > 2:
                return now
            last = now
            time.sleep(0.2)
        raise TimeoutError("the dialog was not drawn")

    def _find(self, title):
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]

    def _reply(self, reply):
        if reply[0] == Status.DIALOG:
            self.shown = Shown(reply[1])
        self._relay.send(reply)


@contextmanager
def _process(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def office_dialog(folder):
    sources = vba_sources(Environment.current())
    sources = {name: sources[name] for name in ("AnalysisForm", "Generated")}
    for excel_only, instead in _LACKING.items():
        sources["AnalysisForm"] = sources["AnalysisForm"].replace(excel_only, instead)
    write_project(folder / "dialog.xlsm", sources | {"Transport": _TRANSPORT})
    pipe = f"xlregress-{uuid.uuid4().hex}"
    office = [
        "soffice",
        "--norestore",
        "--nologo",
        "--nodefault",
        f"--accept=pipe,name={pipe};urp;",
    ]
    office.append(f"-env:UserInstallation={(folder / 'profile').as_uri()}")
    client = ["/usr/bin/python3", "-I", ROOT / "tests" / "support" / "office_client.py", pipe]
    client.append((folder / "dialog.xlsm").as_uri())
    with ExitStack() as stack:
        display = stack.enter_context(virtual_display())
        variables = {"DISPLAY": display, "SAL_USE_VCLPLUGIN": "gen", "TMPDIR": str(folder)}
        stack.enter_context(_process(office, env=os.environ | variables))
        helper = _process(client, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        yield OfficeDialog(Relay(stack.enter_context(helper), seconds=60), display)
