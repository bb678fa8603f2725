"""The Mac transport from the shell command onward: the real script, curl and helper."""

import os
import shlex
import signal
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.addin import packed, score_column
from tests.support.mac import Home
from tests.support.needs import needs
from xlregress.errors import InputError
from xlregress.excel.bridge import Bridge
from xlregress.excel.mac.sockets import is_listening
from xlregress.excel.protocol import Status, say

pytestmark = needs("curl")
CRITICAL = [0, [[pytest.approx(0.443763, abs=5e-7)]]]


def noting_python(folder, name="python"):
    """An interpreter that notes the id of each process that it starts."""
    path, starts = folder / name, shlex.quote(str(folder / "starts"))
    path.write_text(f'#!/bin/sh\necho $$ >> {starts}\nexec {shlex.quote(sys.executable)} "$@"\n')
    path.chmod(0o700)
    return str(path)


def started(home):
    return [int(line) for line in (home.path / "starts").read_text().split()]


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.fixture
def home(tmp_path):
    """Its name needs quoting, and is too long for a socket's address."""
    path = tmp_path / ("Zoë O'Neil $HOME {1} " * 5)
    path.mkdir()
    home = Home(path, python=noting_python(path))
    yield home
    home.stop()


def test_one_private_helper_gives_the_bridges_own_answers(home, tmp_path):
    bridge = Bridge(tmp_path, home.environment.log)
    y, x = packed(score_column("Verbal")), packed(score_column("Quant"))
    for arguments in ([y, x, 500.0], [y, x, "ŷ"], [y, x, -2146826281], [y, x, 500.0, None, True]):
        assert home.ask("REG_PI", *arguments) == bridge.answer("REG_PI", arguments)
    [process] = started(home)
    assert os.getsid(process) == process
    assert stat.S_IMODE(home.folder.stat().st_mode) == 0o700
    assert stat.S_IMODE(home.socket.stat().st_mode) & 0o077 == 0
    assert not list(home.folder.glob("request-*"))
    home.stop()
    assert not home.socket.exists()


def test_a_killed_helper_leaves_a_socket_that_the_next_request_replaces(home):
    home.ask("finish")
    os.kill(started(home)[0], signal.SIGKILL)
    assert soon(lambda: not is_listening(home.socket))
    assert home.socket.exists()
    assert home.ask("CORR_CRIT", 20.0) == CRITICAL


def test_simultaneous_starts_leave_one_helper(home):
    def running():
        return [process for process in started(home) if not has_ended(process)]

    def has_ended(process):
        with os.popen(f"ps -o stat= -p {process}") as listing:
            return listing.read().strip()[:1] in ("", "Z")

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: home.ask("CORR_CRIT", 20.0), range(2))) == [CRITICAL] * 2
    assert len(started(home)) == 2
    assert soon(lambda: len(running()) == 1)
    home.stop()
    assert soon(lambda: not running())


def test_an_upgrade_replaces_the_helper(home):
    home.ask("finish")
    upgraded = Home(home.path, python=noting_python(home.path, "newer"))
    assert upgraded.ask("CORR_CRIT", 20.0) == CRITICAL
    assert len(started(home)) == 2
    assert list(home.folder.glob("*.socket")) == [upgraded.socket]


def test_a_failed_start_names_the_log_which_has_the_reason(tmp_path):
    home = Home(tmp_path, python=str(tmp_path / "removed-python"))
    with pytest.raises(InputError, match=r"could not be started.*xlregress\.log"):
        home.ask("finish")
    assert "removed-python" in home.environment.log.read_text()


def test_a_request_that_gets_no_reply_is_not_sent_twice(home):
    asked = []

    def fail(request, _):
        asked.append(request)
        raise ConnectionAbortedError

    with (
        home.helper_thread(SimpleNamespace(answer=fail)),
        pytest.raises(InputError, match="stopped answering"),
    ):
        home.ask("act")
    assert asked == ["act"]


@pytest.mark.parametrize("status", [Status.DIALOG, Status.WORKING])
def test_it_exits_when_idle_but_not_during_a_command(home, status, monkeypatch):
    monkeypatch.chdir(home.folder)
    bridge = SimpleNamespace(
        answer=lambda request, _: say(status if request == "act" else Status.DONE)
    )
    with home.helper_thread(bridge, idle_seconds=1) as thread:
        home.ask("act")
        home.ask("a formula")
        thread.join(1.3)
        assert thread.is_alive()
        home.ask("finish")
        thread.join(20)
        assert not thread.is_alive()
        assert not home.socket.exists()


def test_no_request_is_on_the_disk_while_it_is_answered_not_even_a_killed_excels(home):
    (left := home.folder / "request-1").write_text("a2,stake_source,a1,g9")
    os.utime(left, (time.time() - 10,) * 2)

    def count(*_):
        return [0, [[float(len(list(home.folder.glob("request-*"))))]]]

    with home.helper_thread(SimpleNamespace(answer=count)):
        assert home.ask("count") == [0, [[0]]]


def test_a_request_far_longer_than_a_command_may_be(home):
    rows = np.random.default_rng(1).normal(size=(20_000, 10)).tolist()
    with home.helper_thread(SimpleNamespace(answer=lambda _, sent: [0, sent[0]])):
        assert home.ask("echo", rows) == [0, rows]
