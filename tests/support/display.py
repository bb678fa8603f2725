"""A virtual screen the size of a small laptop's."""

import subprocess
from contextlib import contextmanager

SCREEN = (1366, 768)


@contextmanager
def virtual_display():
    """Yields the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-dpi", "96"]
    command += ["-screen", "0", "{}x{}x24".format(*SCREEN)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
