"""Runs in LibreOffice's Python: opens a workbook, starts its macro and relays the macro's requests.

The arguments are the office's pipe and the workbook. A line in shows the dialog. Then each request
is a line out and its reply a line in, until the last line out: ["closed", [status, text]].
"""

import json
import sys
import time

import uno
import unohelper
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.sheet import XFunctionAccess


class Python(unohelper.Base, XFunctionAccess):
    def callFunction(self, request, arguments):
        print(json.dumps([request, arguments]), flush=True)
        status, grid = json.loads(sys.stdin.readline())
        return status, tuple(map(tuple, grid))


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(1200):
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


def main(pipe, workbook):
    run_macros = PropertyValue(Name="MacroExecutionMode", Value=4)
    book = connect(pipe).loadComponentFromURL(workbook, "_blank", 0, (run_macros,))
    macro = book.getScriptProvider().getScript(
        "vnd.sun.star.script:VBAProject.Transport.ShowDialog?language=Basic&location=document"
    )
    while sys.stdin.readline():
        print(json.dumps(["closed", macro.invoke((Python(),), (), ())[0]]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
