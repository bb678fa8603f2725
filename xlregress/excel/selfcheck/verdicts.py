"""From what VBA saw to the list of passes and failures."""

import platform
from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from typing import Any, NamedTuple

from xlregress.data.cells import Cell, cell_error
from xlregress.data.tokens import cell_text
from xlregress.errors import ExcelError
from xlregress.excel.selfcheck.cases import CASES
from xlregress.report.addin_link import ADDIN_FILE
from xlregress.report.blocks import Headline, Note, ResultColumn, ResultTable
from xlregress.report.formats import TEXT
from xlregress.report.report import Report
from xlregress.version import __version__

_PATIENCE_SECONDS = 30


class Verdict(NamedTuple):
    name: str
    passed: bool
    seen: str
    optional: bool = False

    @property
    def word(self) -> str:
        return "pass" if self.passed else "no, but not needed" if self.optional else "FAIL"


def check_report(
    results: Sequence[Sequence[Cell]], facts: Mapping[str, Any], charts: int
) -> Report:
    """A fact that VBA could not get is the text of its error. The sample report has `charts`."""
    verdicts = [*_formula_verdicts(results), *_fact_verdicts(facts, charts)]
    failed = [not verdict.passed and not verdict.optional for verdict in verdicts]
    columns = [
        ResultColumn("Check", [verdict.name for verdict in verdicts], TEXT),
        ResultColumn("Result", [verdict.word for verdict in verdicts], TEXT, flagged=failed),
        ResultColumn("What Excel gave", [verdict.seen for verdict in verdicts], TEXT),
    ]
    advice = Note("Help > Troubleshooting has the remedies. Include this sheet in a bug report.")
    return Report(
        "Installation Check",
        [
            Headline(f"{sum(failed)} of the checks failed." if any(failed) else "xlregress works."),
            *[advice] * any(failed),
            ResultTable("Checks", columns),
        ],
        [
            f"Excel {facts['excel']}",
            f"Python {platform.python_version()}",
            f"xlregress {__version__}",
        ],
    )


def _formula_verdicts(results: Sequence[Sequence[Cell]]) -> Iterator[Verdict]:
    for case, cells in zip(CASES, results, strict=True):
        seen = ", ".join(filter(None, map(cell_text, cells))) or "nothing"
        yield Verdict(case.name, all(map(_matches, cells, case.expected)), seen, case.optional)


def _matches(cell: Cell, expected: Cell) -> bool:
    if isinstance(expected, ExcelError):
        return cell_error(cell) is expected
    if isinstance(expected, str):
        return isinstance(cell, str) and expected in cell
    if isinstance(expected, float):
        return isinstance(cell, float) and isclose(cell, expected, rel_tol=1e-6)
    return cell is None


def _fact_verdicts(facts: Mapping[str, Any], charts: int) -> Iterator[Verdict]:
    def counted(
        name: str, fact: str, unit: str, least: float, most: float = float("inf")
    ) -> Verdict:
        value = facts[fact]
        if isinstance(value, str):
            return Verdict(name, False, value)
        return Verdict(name, least <= value <= most, f"{value:.3g} {unit}")

    series, links = str(facts["series"]), str(facts["links"]).splitlines()
    others = [link for link in links if not link.lower().endswith(ADDIN_FILE)]
    yield counted("The dialog loads", "controls", "controls", 1)
    yield Verdict("A report arrives", not facts["insertion"], facts["insertion"] or "a new sheet")
    yield counted("Its charts are there", "charts", "charts", charts, charts)
    yield Verdict("They use their own sheet", "!$" in series and "[" not in series, series)
    yield Verdict("It links to no other file", not others, ", ".join(others) or "no link")
    yield counted("It keeps its page breaks", "breaks", "manual breaks", 1)._replace(optional=True)
    yield counted("Python restarts after a crash", "restart", "seconds", 0, _PATIENCE_SECONDS)
