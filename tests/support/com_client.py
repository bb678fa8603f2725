"""Runs under Wine and plays VBA's part: loads xlwings' DLL, starts the server and calls it.

The first line in is [DLL, command, module]. Each later one is [request, arguments], and gets a
line out: the reply as it came back through COM, or the DLL's reason for not starting the server.
"""

import json
import sys

from xlregress.excel.setup.com import ComClient, StartFailure


def main():
    client = ComClient(*json.loads(sys.stdin.readline()))
    for line in sys.stdin:
        try:
            reply = client.ask(*json.loads(line))
        except StartFailure as failure:
            reply = str(failure)
        print(json.dumps(reply), flush=True)
    client.stop()


if __name__ == "__main__":
    main()
