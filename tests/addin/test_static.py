"""The built add-in compiles, and its package is well formed."""

import re
import zipfile
from xml.etree import ElementTree

import pytest
from openxml_audit import OpenXmlValidator
from pyopenvba import ExcelFile
from pyvbaanalysis import ConditionalCompilationEnvironment, analyze_office_file

from tests.support.addin import addin_bytes
from xlregress.declare.catalogue import worksheet_functions
from xlregress.excel.addin.build import vba_sources, write_project
from xlregress.excel.addin.environment import Environment

PLATFORMS = {
    "64-bit Windows": {"VBA7": True, "Win32": True, "Win64": True, "Mac": False},
    "32-bit Windows": {"VBA7": True, "Win32": True, "Win64": False, "Mac": False},
    "Mac": {"VBA7": True, "Win32": False, "Win64": False, "Mac": True},
}


@pytest.fixture
def addin(tmp_path):
    path = tmp_path / "xlregress.xlam"
    path.write_bytes(addin_bytes())
    return path


def problems(path, platform):
    constants = ConditionalCompilationEnvironment(PLATFORMS[platform])
    found = analyze_office_file(path, conditional_compilation=constants)
    listed = [(module, item.code, item.message) for module in found for item in found[module]]
    # The analyser has only Windows' libraries, which lack this one function.
    return [item for item in listed if platform != "Mac" or "AppleScriptTask" not in item[2]]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_vba_has_no_problems(addin, platform):
    assert problems(addin, platform) == []


def test_the_check_sees_a_fault_in_a_branch_for_another_platform(tmp_path):
    sources = vba_sources(Environment.current())
    sources["Transport"] = sources["Transport"].replace("Private Const DLL_NAME", "Const OTHER", 1)
    write_project(tmp_path / "faulty.xlam", sources)
    assert "DLL_NAME" in str(problems(tmp_path / "faulty.xlam", "64-bit Windows"))


def test_the_package_is_valid(addin):
    assert [error.description for error in OpenXmlValidator().validate(addin).errors] == []


def test_every_module_is_explicit_ascii_within_the_limits_of_vba(addin):
    with ExcelFile(addin) as workbook:
        modules = workbook.vba_modules()
    del modules["Sheet1"]
    for code in modules.values():
        assert code.isascii()
        assert "Option Explicit" in code
        assert max(map(len, code.splitlines())) <= 1023
        assert max(map(len, re.split(r"End (?:Sub|Function)", code))) < 16_000
        assert not re.search(r"(.* _\r\n){25}", code)


def test_only_the_worksheet_functions_are_offered_to_formulas():
    public = [
        name
        for module, code in vba_sources(Environment.current()).items()
        if "Option Private Module" not in code and module != "AnalysisForm"
        for name in re.findall(r"^(?:Public )?Function (\w+)", code, re.MULTILINE)
    ]
    assert public == [*worksheet_functions(), "XLR_WHY"]


def test_the_ribbon_is_linked(addin):
    with zipfile.ZipFile(addin) as package:
        links = ElementTree.fromstring(package.read("_rels/.rels"))
        [link] = [
            link
            for link in links
            if link.get("Type").endswith("2006/relationships/ui/extensibility")
        ]
        ribbon = ElementTree.fromstring(package.read(link.get("Target")))
    assert ribbon.tag == "{http://schemas.microsoft.com/office/2006/01/customui}customUI"
