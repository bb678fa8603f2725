"""The manual's examples run, its links lead somewhere, and its generated page is current."""

import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from docs.build import reference
from tests.support.needs import ROOT
from xlregress.cli.main import cli
from xlregress.excel.manual import anchor

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
        )
    ]


@pytest.fixture
def beside_the_workbooks(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "workbooks", tmp_path / "workbooks")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run(code, beside_the_workbooks):
    names = {}
    exec(code, names)
    assert len(names) > 1


@pytest.mark.parametrize("commands", examples("sh"))
def test_commands_run(commands, beside_the_workbooks):
    for line in commands.replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line)
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
        assert (program, result.exit_code) == ("xlregress", 0), result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for link, heading in links:
        target = page.parent / link if link else page
        assert target.exists(), link
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert heading in map(anchor, headings), f"{link}#{heading}"


def test_the_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.text()
    assert reference.MEGASTAT_PAGE.read_text(encoding="utf-8") == reference.megastat_text()
