"""Runs under Wine. Each line in is a request for the COM server, and gets [seconds, reply] out.

Turning Python's lists into COM's arrays is work that VBA does not have, so it is taken off.
"""

import json
import sys
import time
from pathlib import Path

import pythoncom

from tests.benchmarks.filled_down_client import convert_only, server


def main():
    local = pythoncom.new("Scripting.Dictionary")
    folder = Path(sys.argv[1])
    code = f"import os; os.add_dll_directory({str(folder / 'rust')!a}); "
    code += "from xlregress.excel.server import serve; serve(log, '$(CLSID)')"
    with server(folder, code, "xlregress.excel.udfs") as ask:
        for line in sys.stdin:
            request, arguments = json.loads(line)
            started = time.perf_counter()
            convert_only(local, *arguments)
            converted = time.perf_counter()
            reply = ask(request, *arguments)
            seconds = time.perf_counter() - converted - (converted - started)
            print(json.dumps([max(seconds, 0), reply]), flush=True)


if __name__ == "__main__":
    main()
