"""The process that answers Excel on a Mac. The shell script starts it, in its own folder."""

import fcntl
import os
import select
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import UnixStreamServer

from xlregress.excel.bridge import Bridge
from xlregress.excel.log import start_log
from xlregress.excel.mac import wire
from xlregress.excel.mac.sockets import is_listening, stop_helpers
from xlregress.excel.protocol import Status

_IDLE_SECONDS = 15 * 60
# Excel may have been killed under a dialog, so even that wait has an end.
_ENGAGED_SECONDS = 24 * 60 * 60
# The shell script deletes a request's file as soon as it is written.
_ABANDONED_SECONDS = 5


class Helper(UnixStreamServer):
    """Answers one request at a time, as the COM server does on Windows."""

    request_queue_size = 64

    def __init__(self, path: Path, bridge: Bridge) -> None:
        super().__init__(str(path), _Handler)
        self._path = path
        self._folder = path.absolute().parent
        self._bridge = bridge
        self._engaged = False
        self._stopped = False

    def serve_until_idle(self, idle_seconds: float = _IDLE_SECONDS) -> None:
        with self:
            while not self._stopped:
                self.timeout = _ENGAGED_SECONDS if self._engaged else idle_seconds
                self.handle_request()
            # Whoever connected just before the socket went still gets an answer.
            while select.select([self], [], [], 0)[0]:
                self.handle_request()

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._path.unlink(missing_ok=True)

    def handle_timeout(self) -> None:
        self.stop()

    def answer(self, text: str) -> str:
        _remove_abandoned_requests(self._folder)
        request, arguments = wire.decoded(text)
        status, grid = reply = self._bridge.answer(request, arguments)
        if status in (Status.DIALOG, Status.WORKING):
            self._engaged = True
        elif request == "finish":
            self._engaged = False
        # Sandboxed Excel would have to ask the user before it could open our file.
        attachment = Path(grid[0][0]).read_bytes() if status == Status.REPORT else None
        return wire.reply_text(reply, attachment)


def _remove_abandoned_requests(folder: Path) -> None:
    """Those that Excel was killed while writing."""
    for path in folder.glob("request-*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()


class _Handler(BaseHTTPRequestHandler):
    server: Helper
    timeout = 60

    def do_POST(self) -> None:
        text = self.rfile.read(int(self.headers["Content-Length"])).decode("ascii")
        self._respond(self.server.answer(text).encode("ascii"))

    def do_DELETE(self) -> None:
        self.server.stop()
        self._respond(b"")

    def _respond(self, body: bytes) -> None:
        self.send_response_only(HTTPStatus.OK)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def address_string(self) -> str:
        """For the log. A Unix socket's client has no address."""
        return "Excel"


def main(socket_name: str, log_path: str) -> None:
    os.setsid()  # Whatever becomes of the shell that started it.
    start_log(Path(log_path))
    helper = _only_helper(Path(socket_name), Path(log_path))
    print("ready", flush=True)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # The shell waits for this.
    if helper:
        helper.serve_until_idle()


def _only_helper(path: Path, log: Path) -> Helper | None:
    """None if another start got there first."""
    folder = Path.cwd()
    folder.chmod(0o700)
    with (folder / "start.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_listening(path):
            return None
        stop_helpers(folder)
        scratch = folder / "temp"
        scratch.mkdir(exist_ok=True)
        return Helper(path, Bridge(scratch, log))


if __name__ == "__main__":
    main(*sys.argv[1:])
