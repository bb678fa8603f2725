"""Finding and stopping helpers by their sockets."""

import socket
from contextlib import chdir, suppress
from pathlib import Path

_PATIENCE_SECONDS = 5


def is_listening(path: Path) -> bool:
    try:
        _connect(path).close()
    except OSError:
        return False
    return True


def stop_helpers(folder: Path) -> None:
    """One that is busy stops when it has finished its request."""
    for path in folder.glob("*.socket"):
        with suppress(OSError), _connect(path) as connection:
            connection.sendall(b"DELETE / HTTP/1.0\r\n\r\n")
            connection.makefile("rb").read()
        path.unlink(missing_ok=True)


def _connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(_PATIENCE_SECONDS)
    try:
        with chdir(path.parent):  # The whole path may be too long for a socket's address.
            connection.connect(path.name)
    except OSError:
        connection.close()
        raise
    return connection
