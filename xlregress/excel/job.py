"""A report made in the background, so that Excel can show progress and Esc can stop it."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack
from functools import cache
from importlib import import_module
from pathlib import Path

from xlregress.progress import watched_by
from xlregress.report.report import Report
from xlregress.report.scratch import scratch_folder


@cache
def start_warming_up() -> threading.Thread:
    """Imports the sheet's writer while the user reads the first dialog."""
    thread = threading.Thread(target=import_module, args=["xlregress.report.sheet"], daemon=True)
    thread.start()
    return thread


class Job:
    """Writes the report into a folder of its own under `scratch`, which `discard` removes."""

    def __init__(self, make_report: Callable[[], Report], scratch: Path) -> None:
        self.progress = "Calculating"
        self._files = ExitStack()
        self._scratch = scratch
        self._cancelled = False
        self._outcome: Future[Path] = Future()
        threading.Thread(target=self._work, args=(make_report,), daemon=True).start()

    def workbook(self, patience: float) -> Path | None:
        """The finished file, or None if it takes longer than this. Raises what the work raised."""
        finished, _ = wait([self._outcome], patience)
        return self._outcome.result() if finished else None

    def discard(self) -> None:
        self._cancelled = True
        self._outcome.add_done_callback(lambda _: self._files.close())

    def _work(self, make_report: Callable[[], Report]) -> None:
        try:
            start_warming_up().join()
            from xlregress.report.sheet import write_workbook

            with watched_by(self._watch):
                report = make_report()
                write_workbook(report, path := workbook_path(self._files, self._scratch))
            self._outcome.set_result(path)
        except Exception as problem:
            self._outcome.set_exception(problem)

    def _watch(self, step: str, fraction: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.progress = f"{step} {fraction:.0%}" if fraction else step


def workbook_path(files: ExitStack, scratch: Path) -> Path:
    """In a private folder, which goes when `files` closes or, after a kill, at the next start."""
    scratch.mkdir(exist_ok=True)  # A disk cleaner may have taken it.
    folder = files.enter_context(scratch_folder(scratch))
    # Excel cannot have two files of one name open, so the name is the folder's.
    return folder / f"{folder.stem.lstrip('~')}.xlsx"
