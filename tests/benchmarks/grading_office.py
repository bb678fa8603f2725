"""Runs in LibreOffice's Python: prints the seconds taken to open, recalculate and save workbooks.

The arguments are a scratch folder and the workbooks.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import uno  # noqa: F401 (makes the com package importable)
from com.sun.star.beans import PropertyValue

from tests.support.office_client import connect


def main(folder, *workbooks):
    pipe, saved = f"grading{os.getpid()}", Path(folder, "saved.xlsx").as_uri()
    profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--accept=pipe,name={pipe};urp;"]
    hidden = PropertyValue(Name="Hidden", Value=True)
    as_excel = PropertyValue(Name="FilterName", Value="Calc MS Excel 2007 XML")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL):
        desktop = connect(pipe)

        def redo(workbook):
            book = desktop.loadComponentFromURL(Path(workbook).as_uri(), "_blank", 0, (hidden,))
            book.calculateAll()
            book.storeToURL(saved, (as_excel,))
            book.close(True)

        try:
            redo(workbooks[0])
            started = time.perf_counter()
            for workbook in workbooks:
                redo(workbook)
            print(time.perf_counter() - started)
        finally:
            desktop.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
