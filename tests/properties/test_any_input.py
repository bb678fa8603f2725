"""Any cells and any valid options give a sound report or a message."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from openxml_audit import OpenXmlValidator

from tests.support.trials import EVERY, ON_DATA, answer, each, example_grid, is_number, run, trials
from xlregress import InputError
from xlregress.declare.catalogue import find_analysis
from xlregress.report.sheet import write_workbook

NO_NUMBER = re.compile(r"(?i)(?<![\w.,])(nan|inf|infinity|65,?535)(?![\w]|[.,]\d)")
NO_VALUE = re.compile(rb'(?i)>-?(nan|inf|65535|#NUM!)<|val="-?(nan|inf)"')


@each(EVERY)
def test_any_request_gives_a_report_or_a_message(analysis, tmp_path):
    reports = 0
    for rng in trials(analysis, 20):
        report = answer(rng, analysis)
        if isinstance(report, InputError):
            assert not NO_NUMBER.search(str(report))
            continue
        reports += 1
        assert not NO_NUMBER.search(report.text())
        json.loads(report.json(), parse_constant=pytest.fail)
        if rng.random() < 0.15:
            write_workbook(report, book := BytesIO())
            parts = ZipFile(book)
            assert not any(NO_VALUE.search(parts.read(name)) for name in parts.namelist())
            if rng.random() < 0.1:
                (path := tmp_path / "report.xlsx").write_bytes(book.getvalue())
                assert [e.description for e in OpenXmlValidator().validate(path).errors] == []
    assert reports, "Refusals alone show nothing."


COUNT_WORDS = ("categories", "crosstab", "interval-proportion", "one-proportion", "two-proportions")


@each([analysis for analysis in ON_DATA if analysis.name not in COUNT_WORDS])
@pytest.mark.parametrize("scale", [1e300, 1e-300])
def test_sizes_that_cannot_be_squared_are_refused(analysis, scale):
    grid = [[c * scale if is_number(c) else c for c in row] for row in example_grid(analysis)]
    with pytest.raises(InputError):
        run(analysis, grid, analysis.example.options)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, 2, 3e80, 4], r"In B4, 3E\+80 is too large"),
        ([1e-90, 0, 2e-90, 0], r"In B4, 2E-90 is too small"),
        ([9e14 + step for step in (1, 3, 40, 6)], "900,000,000,000,040 .* their last digits"),
    ],
)
def test_only_a_column_in_use_is_refused_for_its_size(values, message):
    grid = [["X", "Y"], *map(list, zip([5, 1e-200, 8, 7], values, strict=True))]
    with pytest.raises(InputError, match=message):
        run(find_analysis("mann-whitney"), grid, {})
    assert run(find_analysis("describe"), grid, {"columns": ["X"]}).title
