"""Help: the manual as pages on this computer."""

import html
import re
import shutil
import webbrowser
from pathlib import Path

from xlregress.declare.analysis import Analysis
from xlregress.declare.catalogue import find_analysis
from xlregress.declare.recipe import Recipe
from xlregress.errors import InputError
from xlregress.excel.protocol import Reply, Status, say
from xlregress.resources import shipped

# Each page's label and tip.
TOPICS = {
    "regression": ("A First Regression", "Running a regression and reading its report."),
    "term-project": ("The Term Project", "From a first guess to a defended model."),
    "models": ("Building a Model", "Terms, transforms, and choosing among models."),
    "dialogs": ("Dialogs and Reports", "Choosing data, and running an analysis again."),
    "formulas": ("Formulas and Conventions", "REG_PI and the other worksheet functions."),
    "data": ("How Data Is Read", "Headers, blanks, totals and numbers stored as text."),
    "grading": ("Grading", "Keys, personal data and gradebooks, for instructors."),
    "megastat": ("Coming from MegaStat or the ToolPak", "Where their menu items are."),
    "reference": ("Reference", "Every analysis, option and function."),
    "troubleshooting": ("Troubleshooting", "What to do when something does not work."),
}
_STYLE = """
body { font: 17px/1.5 Calibri, system-ui, sans-serif; max-width: 54em; margin: auto; padding: 1em }
h1, h2, h3 { color: #1f3864 } img { max-width: 100% }
nav { display: flex; flex-wrap: wrap; gap: 0 1.2em; font-size: 85% }
table { border-collapse: collapse } th { background: #eef2f9 } pre { overflow: auto }
th, td { border-bottom: 1px solid #ccd; padding: .3em .6em; text-align: left; vertical-align: top }
code { background: #f3f4f7; font-size: 85% }
"""


def show_help(folder: Path, topic: str, recipe: str = "") -> Reply:
    """The page of the analysis that made a report, given its recipe, or else the topic's."""
    try:
        analysis = find_analysis(Recipe.from_json(recipe).analysis)
    except InputError:
        write_manual(folder)
        _open(folder / f"{topic}.html")
    else:
        open_help_on(analysis, folder)
    return say(Status.DONE)


def open_help_on(analysis: Analysis, folder: Path) -> None:
    write_manual(folder)
    _open(write_analysis(analysis, folder))


def write_analysis(analysis: Analysis, folder: Path) -> Path:
    """Its section gets a page of its own, since a file's address loses its #fragment on opening."""
    reference = (shipped("docs") / "reference.md").read_text(encoding="utf-8")
    section = reference.partition(f"\n### {analysis.title}\n")[2].partition("\n##")[0]
    more = "The [reference](reference.md) starts with the options that all analyses share."
    page = folder / f"analysis-{analysis.name}.html"
    _write_page(page, f"# {analysis.title}\n{section}\n{more}")
    return page


def _open(page: Path) -> None:
    if not webbrowser.open(page.as_uri()):
        raise InputError(f"No browser could be opened. The page is {page}")


def write_manual(folder: Path) -> None:
    shutil.copytree(shipped("docs") / "pictures", folder / "pictures", dirs_exist_ok=True)
    for source in shipped("docs").glob("*.md"):
        _write_page(folder / f"{source.stem}.html", source.read_text(encoding="utf-8"))


def _write_page(page: Path, text: str) -> None:
    from markdown_it import MarkdownIt

    body = MarkdownIt().enable("table").render(text)
    body = re.sub(r'href="([\w-]+)\.md', r'href="\1.html', body)
    body = re.sub(r"<(h\d)>(.*)</h\d>", _with_anchor, body)
    title = html.escape(text.partition("\n")[0].lstrip("# "))
    links = "".join(f'<a href="{name}.html">{label}</a> ' for name, (label, _) in TOPICS.items())
    page.write_text(
        f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_STYLE}</style><nav>{links}</nav>{body}</html>",
        encoding="utf-8",
    )


def anchor(heading: str) -> str:
    """As GitHub makes it, so that the same links work in both places."""
    return re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-")


def _with_anchor(heading: re.Match[str]) -> str:
    tag, text = heading.groups()
    return f'<{tag} id="{anchor(text)}">{text}</{tag}>'
