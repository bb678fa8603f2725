"""Real processes, killed or starved part-way through a save."""

import os
import signal
import subprocess
import sys
import tempfile

import pytest

from xlregress.report.report import Report
from xlregress.report.scratch import scratch_folder, sweep

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and resource limits")

SAVE = ["random", "--n", "6000", "--samples", "10", "-o", "report.xlsx"]
PAUSE_WHILE_WRITING = """
from xlregress import progress
def pause(step, fraction=0):
    if step == "Writing the report" and fraction:
        print("writing", flush=True)
        input()
progress.advance = pause
"""
PAUSE_BEFORE_REPLACING = "import os; os.fsync = lambda _: (print('writing', flush=True), input())"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A folder with an earlier report, and the temporary folder inside it."""
    (temp := tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temp))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    Report("Old", []).save(tmp_path / "report.xlsx")
    return tmp_path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def command(folder, arguments, prelude="", stdout=subprocess.PIPE):
    script = f"{prelude}\nfrom xlregress.cli.main import main\nmain()"
    return subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize(
    "pause", [PAUSE_WHILE_WRITING, PAUSE_BEFORE_REPLACING], ids=["rows", "draft"]
)
def test_any_next_run_removes_what_a_killed_one_left_but_spares_a_live_one(home, pause):
    before = contents(home)
    with command(home, SAVE, pause) as run:
        assert run.stdout.readline() == "writing\n"
        part_way = contents(home)
        assert list(home.rglob("*.tmp/*"))
        sweep()
        run.kill()
    assert contents(home) == part_way
    command(home.parent, ["--version"]).communicate()
    assert contents(home) == before


def test_ctrl_c_leaves_nothing_and_shows_no_traceback(home):
    before = contents(home)
    with command(home, SAVE, PAUSE_WHILE_WRITING) as run:
        assert run.stdout.readline() == "writing\n"
        run.send_signal(signal.SIGINT)
        assert run.stderr.read().strip() == "Aborted!"
    assert contents(home) == before


@pytest.mark.parametrize(("count", "room"), [(20, 1000), (6000, 100_000)])
def test_a_write_that_fails_leaves_the_old_file_and_one_message(home, count, room):
    before = contents(home)
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    _, errors = command(home, [*SAVE[:2], str(count), *SAVE[3:]], limit).communicate()
    assert errors == 'xlregress: Cannot save "report.xlsx": file too large.\n'
    assert contents(home) == before


def test_a_closed_pipe_is_no_error(home):
    reader, writer = os.pipe()
    os.close(reader)
    run = command(home, [*SAVE[:-2], "--json"], stdout=writer)
    os.close(writer)
    assert run.communicate()[1] == ""


def test_output_to_a_full_disk_is_one_message(home):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    with (home / "out.txt").open("w") as file:
        run = command(home, ["random", "--n", "20"], limit, stdout=file)
        assert run.communicate()[1] == "xlregress: Cannot print the report: file too large.\n"
    assert run.returncode == 2


def test_a_sweep_removes_nothing_but_what_a_claim_names(home):
    (home / "temp" / "~xlregress-mine.tmp").write_text("unclaimed")
    with scratch_folder(home) as folder:
        assert folder.stat().st_mode & 0o077 == 0
        before = contents(home)
        (home / "temp" / "~xlregress-a.claim").write_text(str(home / "report.xlsx"))
        (home / "temp" / "~xlregress-b.claim").write_text(str(home))
        sweep()
        assert contents(home) == before
