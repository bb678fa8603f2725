"""The four ways into xlregress. Each door runs a case, and returns its user's waits in seconds."""

import csv
import json
import shlex
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from docs.build.reference import example_lines
from tests.benchmarks.timing import CLOCK
from tests.support.addin import Shown, packed
from tests.support.books import edited, workbook
from tests.support.function_calls import NamedRange
from tests.support.relay import Relay
from tests.support.wine import place_uv, running_wine, windows_path
from xlregress.data.addresses import area_address
from xlregress.data.cells import Area
from xlregress.declare.analysis import Example
from xlregress.excel.bridge import Bridge
from xlregress.excel.memory import Memory, Settings, fingerprint
from xlregress.excel.protocol import Status, unpack_range


def _timed(work, *arguments, **options):
    started = CLOCK()
    result = work(*arguments, **options)
    return CLOCK() - started, result


def _with_paths(options, text_of):
    return {key: text_of(item) if isinstance(item, Path) else item for key, item in options.items()}


def _columns(formula):
    """By name, as they stand side by side on the sheet."""
    ranges = [item for item in formula.arguments if isinstance(item, NamedRange)]
    return {column[0]: column for rows in ranges for column in zip(*rows, strict=True)}


def _left(rows, columns):
    return list(columns).index(rows[0][0]) + 1


class Python:
    """From lists to a saved sheet or to a function's result, with every module loaded."""

    is_warm = True

    def __init__(self, folder):
        self._sheet = folder / "report.xlsx"

    def analysis(self, request):
        self._sheet.unlink(missing_ok=True)
        return {"report": _timed(self._report, request)[0]}

    def function(self, formula):
        return {"result": _timed(formula.function, *formula.arguments)[0]}

    def _report(self, request):
        analysis, rows, options, _ = request
        if analysis.locations:
            analysis.run((), _with_paths(options, str))
        else:
            analysis(rows or None, **options).save(self._sheet)


class Command:
    """A new process, from a CSV file to a sheet. A function is in a workbook that `calc` reads."""

    is_warm = False

    def __init__(self, folder):
        self._folder = folder
        self._books = {}

    def analysis(self, request):
        analysis, rows, options, _ = request
        if analysis.locations:
            words = [analysis.name]
            for field in analysis.locations:
                words += [*[f"--{field.name}"] * (not field.is_positional), options[field.name]]
            return {"report": self._run(words)[0]}
        line = example_lines(replace(analysis, example=Example(options=options)))[1]
        data = [self._folder / "data.csv"] * bool(rows)
        for path in data:
            with path.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)
        (sheet := self._folder / "report.xlsx").unlink(missing_ok=True)
        return {"report": self._run([*shlex.split(line)[1:], *data, "-o", sheet])[0]}

    def function(self, formula):
        typed, columns = [], _columns(formula)
        for item in formula.arguments:
            if isinstance(item, NamedRange):
                typed.append(f"Data!{area_address(Area(item, left=_left(item, columns)))}")
            else:
                typed.append(json.dumps(item).replace("[[", "{").replace("]]", "}"))
        call = f"{formula.function.name}({','.join(typed)})"
        path = self._folder / "book.xlsx"
        path.write_bytes(edited(self._book(columns), "xl/worksheets/sheet2.xml", "PI()", call))
        seconds, printed = self._run(["calc", path])
        assert "#" not in printed, printed
        return {"result": seconds}

    def _book(self, columns):
        """Writing one takes longer than the work that is timed, and a new process has no cache."""
        key = tuple((name, len(column)) for name, column in columns.items())
        if key not in self._books:
            rows = zip(*columns.values(), strict=True)
            self._books[key] = workbook(rows, ["=PI()"], arrays=True)
        return self._books[key]

    def _run(self, words):
        command = [Path(sys.executable).with_name("xlregress"), *words]
        seconds, done = _timed(subprocess.run, command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return seconds, done.stdout


class Excel:
    """VBA's requests. `ask` returns the seconds that one took, and its reply."""

    is_warm = True

    def __init__(self, folder, ask, path_text):
        self._memory, self._ask, self._path_text = Memory(folder), ask, path_text

    def analysis(self, request):
        """The dialog is filled in from its remembered settings, and the user clicks OK."""
        analysis, rows, options, _ = request
        source = packed(rows) if rows else None
        values = analysis.check(_with_paths(options, self._path_text))
        chosen = {name: values[name] for name in options}
        self._memory.keep(analysis.name, Settings(fingerprint(unpack_range(source)), chosen))
        remembered = self._memory.recall()[analysis.name].options
        follow_ups = {
            Status.SELECTION: ("take_source", [source]),
            Status.REPORTS: ("take_reports", [["Data"]]),
            Status.WORKBOOKS: ("take_workbooks", ["", ""]),
            Status.WORKING: ("poll", []),
        }
        dialog, (status, grid) = self._converse("begin", [analysis.name, "."], follow_ups)
        assert status == Status.DIALOG, grid
        report, (status, grid) = self._converse("act", Shown(grid).use("OK"), follow_ups)
        assert status == Status.REPORT, Shown(grid).problem if status == Status.DIALOG else grid
        used = self._memory.recall()[analysis.name].options
        assert {name: used[name] for name in chosen} == remembered, used
        return {"dialog": dialog, "report": report + self._ask("finish", [])[0]}

    def function(self, formula):
        columns = _columns(formula)

        def sent(item):
            if isinstance(item, NamedRange):
                return packed(tuple(map(tuple, item)), left=_left(item, columns))
            return packed(item, "") if isinstance(item, list) else item

        arguments = list(map(sent, formula.arguments))
        seconds, (status, grid) = self._ask(formula.function.name, arguments)
        assert status == Status.DONE, grid
        return {"result": seconds}

    def _converse(self, request, arguments, follow_ups):
        waited, reply = self._ask(request, arguments)
        while reply[0] in follow_ups:
            seconds, reply = self._ask(*follow_ups[reply[0]])
            waited += seconds
        return waited, reply


@contextmanager
def _python(folder):
    yield Python(folder)


@contextmanager
def _command(folder):
    yield Command(folder)


@contextmanager
def _bridge(folder):
    bridge = Bridge(folder / "temp", folder / "bridge.log")
    yield Excel(folder, lambda *request: _timed(bridge.answer, *request), str)


@contextmanager
def _com(folder):
    with running_wine() as wine:
        python = wine.environment_with_checkout(folder / "python")
        place_uv(folder / "rust")  # with the DLL that Wine lacks, which calamine needs too
        client = ["-I", "-m", "tests.benchmarks.doors_client", windows_path(folder)]
        with wine.start(python, *client) as process:
            relay = Relay(process)

            def ask(*request):
                relay.send(request)
                return relay.receive()

            yield Excel(folder, ask, windows_path)


# The slowest come first, so that doors that run side by side end together.
DOORS = {"command": _command, "com": _com, "python": _python, "bridge": _bridge}
