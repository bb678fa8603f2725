"""Both transports carry the same values, and tell of a failure once."""

import math
import random
import struct

import pytest
from pyopenvba.interpreter._values import VBAErrorValue

from tests.support.addin import score_rows
from tests.support.headless import Excel
from tests.support.needs import needs
from xlregress.errors import ExcelError
from xlregress.excel.protocol import Status, reply, say

TEXTS = ["", " a ", "1,5%00044,.", "$(ls) `ls` \"'\\", "\r\n\t\0", "é ŷ 販売 ￥ 😀", "!", "1e3"]


def doubles():
    drawn = struct.unpack("<200d", random.Random(3).randbytes(1600))
    edges = [0.0, -0.0, 5e-324, -2.2250738585072014e-308, 1.7976931348623157e308, 0.1 + 0.2]
    return edges + [number for number in drawn if math.isfinite(number)]


def echoed(excel, values):
    """What Python received, and what VBA got when Python sent it back."""
    excel.outside.bridge.requests["echo"] = lambda *row: reply(Status.DONE, [row])
    names = ", ".join(f"v{at}" for at in range(len(values)))
    code = f'Function Echo({names})\nEcho = Ask("echo", Array({names}))(1)\nEnd Function'
    excel.add_module(code, name="Echoing")
    [returned] = excel.run("Echo", *values)
    return list(excel.sent("echo")), returned


def recalculate(excel, cells=5):
    excel.application.kept_Caller = excel.sheet().sheet.vba_get("Range", ["H1"])
    results = [excel.evaluate("CORR_CRIT(20)") for _ in range(cells)]
    del excel.application.kept_Caller
    return [getattr(result, "number", "a number") for result in results]


def test_every_bit_of_a_double_arrives(excel):
    for numbers in echoed(excel, doubles()):
        assert list(map(float.hex, numbers)) == list(map(float.hex, doubles()))


def test_text_and_booleans_arrive_as_they_were(excel):
    for values in echoed(excel, [*TEXTS, True, False]):
        assert list(map(repr, values)) == list(map(repr, [*TEXTS, True, False]))


def test_nested_arrays_blanks_and_errors_arrive_as_com_gives_them(excel):
    excel.outside.bridge.requests["look"] = lambda *_: reply(Status.DONE, [[ExcelError.NA], [1]])
    excel.fill([[1.5, None], [VBAErrorValue(2007), "x"]], left=8)
    sent = 'Array(Array(), Array(Range("H1:I2").Value2, -7), Empty)'
    assert excel.evaluate(f'Ask("look", {sent})(1)') == [[2042], [1.0]]
    assert repr(excel.sent("look")) == "((), (((1.5, None), (-2146826281, 'x')), -7), None)"


def test_a_report_can_be_opened_until_the_command_finishes(excel):
    original = excel.scratch / "é report.xlsx"
    excel.outside.bridge.requests["file"] = lambda: say(Status.REPORT, str(original))
    for content in (bytes(range(256)), b"shorter"):
        original.write_bytes(content)
        [[path]] = excel.evaluate('Ask("file", Array())(1)')
        [copy] = excel.container.glob("*/*") if excel.mac else [original]
        assert (str(copy), copy.name, copy.read_bytes()) == (path, original.name, content)
    if excel.mac:
        copy.with_name("left by a killed Excel.xlsx").touch()
    excel.do('Ask "finish", Array()')
    assert list(excel.container.iterdir()) == []


def test_a_recalculation_tells_of_a_failed_start_once(excel):
    excel.outside.start_failure = "No such file."
    assert recalculate(excel) + recalculate(excel) == [2015] * 10
    [message] = excel.messages
    assert message.startswith("Python could not be started. No such file.")
    assert excel.evaluate("LogPath()") in message
    assert excel.outside.starts == 1
    excel.outside.start_failure = ""
    excel.run("XlregressRun", "regression")
    assert recalculate(excel, 1) == ["a number"]


def test_a_function_that_kills_python_does_not_start_it_for_every_cell(excel):
    excel.outside.raising["CORR_CRIT"] = 462
    assert recalculate(excel) == [2015] * 5
    [message] = excel.messages
    assert message.startswith("Python stopped answering")
    assert excel.evaluate("LogPath()") in message
    assert excel.outside.starts == 2


def test_one_death_costs_one_cell_and_a_later_one_is_told_too(excel):
    for deaths in (1, 2):
        excel.outside.raising["CORR_CRIT"] = 462
        assert recalculate(excel, 1) == [2015]
        excel.outside.raising.clear()
        assert recalculate(excel, 2) == ["a number"] * 2
        assert len(excel.messages) == deaths
        excel.do("ForgetFailedStart")


@needs("curl")
def test_a_mac_from_vba_to_a_helper_process_of_its_own(tmp_path, monkeypatch):
    excel = Excel(tmp_path, monkeypatch, mac=True)
    excel.fill(score_rows())
    excel.do('Range("B2").Select')
    try:
        interval = excel.evaluate('REG_PI(Range("C1:C21"), Range("B1:B21"), 500)')
        excel.run("XlregressRun", "regression")
    finally:
        excel.home.stop()
    assert interval == [pytest.approx([318.8004, 750.8477], abs=5e-5)]
    assert excel.messages == []
    cells = [cell for row in excel.sheet(2).rows() for cell in row if isinstance(cell, float)]
    assert pytest.approx(1.030463, abs=5e-7) in cells
    assert [*excel.container.iterdir(), *(excel.home.folder / "temp").iterdir()] == []


def test_a_mac_without_the_applescript_is_told_to_install_again(tmp_path, monkeypatch):
    excel = Excel(tmp_path, monkeypatch, mac=True)
    next(excel.home.path.rglob("*.applescript")).unlink()
    excel.run("XlregressRun", "counting")
    [message] = excel.messages
    assert "Install xlregress again" in message


def test_a_reply_cut_short_is_no_reply(tmp_path, monkeypatch):
    excel = Excel(tmp_path, monkeypatch, mac=True)
    assert excel.evaluate('IsEmpty(DecodedReply("a3,i4,g1 1,sname,f504b"))')
    assert not excel.evaluate('IsEmpty(DecodedReply("a3,i4,g1 1,sname,f504b,."))')
