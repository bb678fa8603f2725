"""Answers every request from Excel. A transport only has to call `Bridge.answer`."""

import errno
import logging
import traceback
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from xlregress.errors import InputError
from xlregress.excel.formulas import calculate, token_prefix
from xlregress.excel.kept_areas import KeptAreas
from xlregress.excel.protocol import Reply, Requests, refusal
from xlregress.report.scratch import sweep

_log = logging.getLogger(__name__)


class Bridge:
    """`scratch` is a folder for reports on their way into Excel. `log` is named in messages."""

    def __init__(self, scratch: Path, log: Path) -> None:
        self._scratch = scratch
        self._log_path = log
        self._kept = KeptAreas()
        self.requests: Requests = {"token_prefix": token_prefix}
        sweep()

    def answer(self, request: str, arguments: Sequence[object]) -> Reply:
        """Never raises."""
        try:
            if request not in self.requests:
                self.requests = self._load(request) | self.requests
            return self.requests[request](*arguments)
        except InputError as problem:
            return refusal(str(problem), problem.excel_error)
        except MemoryError:
            return refusal("There is not enough memory for this much data.")
        except Exception as fault:
            if isinstance(fault, OSError) and fault.errno in (errno.ENOSPC, errno.EDQUOT):
                return refusal("The disk is full. Free some space and try again.")
            # Not the fault's own text, which may quote cells: the log stays, and gets passed on.
            steps = "".join(traceback.format_tb(fault.__traceback__))
            _log.error("%s failed with %s\n%s", request, type(fault).__name__, steps)
            return refusal(f"xlregress met a fault of its own. The details are in {self._log_path}")

    def _load(self, request: str) -> Requests:
        """Code loads when it is first asked for, so that a formula never waits for the dialogs."""
        if request.isupper():
            return {request: partial(calculate, request, self._kept)}
        if request.startswith("check_"):
            from xlregress.excel.selfcheck.requests import SelfCheck

            return SelfCheck(self._scratch).requests()
        from xlregress.excel.commands import Commands

        return Commands(self._scratch, self._log_path.with_name("manual")).requests()
