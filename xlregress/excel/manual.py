"""Help: the manual as pages on this computer."""

import html
import re
import shutil
import webbrowser
from pathlib import Path

from xlregress.excel.protocol import Reply, Status, say
from xlregress.resources import shipped

# Each page's label and tip.
TOPICS = {
    "regression": ("A First Regression", "Running a regression and reading its report."),
    "term-project": ("The Term Project", "From a first guess to a defended model."),
    "dialogs": ("Dialogs and Reports", "Choosing data, and running an analysis again."),
    "formulas": ("Formulas", "REG_PI and the other worksheet functions."),
    "data": ("How Data Is Read", "Headers, blanks, totals and numbers stored as text."),
    "grading": ("Grading", "Keys, personal data and gradebooks, for instructors."),
    "megastat": ("Coming from MegaStat", "Where each of its menu items is."),
    "reference": ("Reference", "Every analysis, option and function."),
    "troubleshooting": ("Troubleshooting", "What to do when something does not work."),
}
_STYLE = """
body { font: 17px/1.5 Calibri, system-ui, sans-serif; max-width: 54em; margin: auto; padding: 1em }
h1, h2, h3 { color: #1f3864 } img { max-width: 100% } nav a { margin-right: 1em }
table { border-collapse: collapse } th { background: #eef2f9 } pre { overflow: auto }
th, td { border-bottom: 1px solid #ccd; padding: .3em .6em; text-align: left; vertical-align: top }
code { background: #f3f4f7; font-size: 85% }
"""


def show_help(folder: Path, topic: str) -> Reply:
    write_manual(folder)
    page = folder / f"{topic}.html"
    return say(Status.DONE, "" if webbrowser.open(page.as_uri()) else f"The manual is in {page}")


def write_manual(folder: Path) -> None:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt().enable("table")
    shutil.copytree(shipped("docs") / "pictures", folder / "pictures", dirs_exist_ok=True)
    links = "".join(f'<a href="{page}.html">{label}</a> ' for page, (label, _) in TOPICS.items())
    for source in shipped("docs").glob("*.md"):
        text = source.read_text(encoding="utf-8")
        body = re.sub(r'href="([\w-]+)\.md', r'href="\1.html', markdown.render(text))
        body = re.sub(r"<(h\d)>(.*)</h\d>", _with_anchor, body)
        title = html.escape(text.partition("\n")[0].lstrip("# "))
        (folder / f"{source.stem}.html").write_text(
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
