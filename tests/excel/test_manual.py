"""Help opens the right page, and the manual needs nothing but its own folder."""

import html
import webbrowser
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest

from tests.support.addin import Shown, begin, score_rows
from tests.support.dialog_user import User
from xlregress.declare.catalogue import analyses
from xlregress.excel.manual import TOPICS, write_analysis, write_manual


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text = path.read_text(encoding="utf-8")
        self.places, self.links, self.fetched = {""}, [], []
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name == "id":
                self.places.add(value)
            elif name in ("href", "src", "srcset", "data", "poster"):
                (self.links if tag == "a" else self.fetched).append(urlsplit(value))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_manual(folder := tmp_path_factory.mktemp("manual"))
    for analysis in analyses():
        write_analysis(analysis, folder)
    return folder


@pytest.fixture(scope="module")
def pages(folder):
    return {path.name: Page(path) for path in folder.glob("*.html")}


def test_every_topic_link_and_picture_is_in_the_folder(folder, pages):
    assert {f"{topic}.html" for topic in TOPICS} <= pages.keys()
    assert any(page.fetched for page in pages.values())
    files, broken = set(folder.rglob("*")), []
    for name, page in pages.items():
        assert not any(word in page.text for word in ("<script", "@import", "url("))
        for link in [*page.fetched, *(link for link in page.links if link.scheme != "https")]:
            target = unquote(link.path) or name
            is_here = not link.netloc and folder / target in files
            if not is_here or (link.fragment and link.fragment not in pages[target].places):
                broken.append((name, link.geturl()))
    assert broken == []


def test_each_analysis_has_a_help_button_and_a_page_with_its_own_section_alone(pages):
    for analysis in analyses():
        assert User(analysis.name).look()["Help"]["action"] == "help"
        text = html.unescape(pages[f"analysis-{analysis.name}.html"].text)
        assert f"<p><code>{analysis.name}</code>" in text
        assert text.count("<th>Option</th>") == 1


@pytest.mark.parametrize("has_browser", [True, False])
def test_a_dialogs_help_keeps_what_was_entered(bridge, tmp_path, monkeypatch, has_browser):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or has_browser)
    shown = Shown(begin(bridge, "paired", score_rows())[1]).enter("Alpha", "0.01")
    shown = Shown(bridge.answer("act", shown.use("Help"))[1])
    assert opened == [(tmp_path / "manual" / "analysis-paired.html").as_uri()]
    assert shown["Alpha"]["value"] == "0.01"
    assert ("analysis-paired.html" in shown.problem) is not has_browser
