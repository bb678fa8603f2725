"""The requests that `SelfCheck.bas` makes."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from xlregress.declare.catalogue import find_analysis
from xlregress.excel.job import workbook_path
from xlregress.excel.protocol import Reply, Requests, Status, reply, say
from xlregress.excel.selfcheck.cases import DATA, RESULTS, scratch_workbook, typed_formulas
from xlregress.excel.selfcheck.verdicts import check_report
from xlregress.report.blocks import Chart
from xlregress.report.report import Report
from xlregress.report.sheet import write_workbook


class SelfCheck:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._files = ExitStack()

    def requests(self) -> Requests:
        return {
            "check_crash": lambda: os._exit(1),
            "check_workbook": self._workbook,
            "check_formulas": self._formulas,
            "check_sample": lambda: self._sheet(_sample()),
            "check_verdicts": self._verdicts,
            "check_finish": self._finish,
        }

    def _workbook(self) -> Reply:
        path = workbook_path(self._files, self._scratch)
        path.write_bytes(scratch_workbook())
        return say(Status.REPORT, str(path))

    def _formulas(self) -> Reply:
        """The first row has the address of the cells to send back."""
        return reply(Status.DONE, [[RESULTS, ""], *typed_formulas()])

    def _verdicts(self, results: Any, facts: Sequence[Any]) -> Reply:
        """`facts` alternate names and values."""
        charts = sum(isinstance(block, Chart) for block in _sample().blocks)
        named = dict(zip(facts[::2], facts[1::2], strict=True))
        return self._sheet(check_report(results, named, charts))

    def _sheet(self, report: Report) -> Reply:
        write_workbook(report, path := workbook_path(self._files, self._scratch))
        return say(Status.REPORT, str(path))

    def _finish(self) -> Reply:
        self._files.close()
        return say(Status.DONE)


def _sample() -> Report:
    return find_analysis("regression")(DATA, y="y", x="x")
