"""Grading a class."""

from pathlib import Path
from typing import Annotated

from xlregress.declare.analysis import analysis
from xlregress.declare.fields import Location, Text
from xlregress.declare.menu import Menu
from xlregress.grading.commands import KeyFile, RosterFile
from xlregress.report.report import Report


@analysis(menu=Menu.INSTRUCTOR, title="Grade", position=2)
def grade(
    key: KeyFile,
    submissions: Annotated[
        str,
        Location(
            "Submissions", "Your LMS's zip, or a folder (browse to any file in it).", role="batch"
        ),
    ],
    roster: RosterFile,
    output: Annotated[
        str | None,
        Location("Folder", "Where the gradebook goes; if blank, beside the key.", role="output"),
    ] = None,
    student: Annotated[
        str | None, Text("Regrade request", "A student's id: writes the live key on their data.")
    ] = None,
) -> Report:
    """Mark the submissions, and write a gradebook, feedback and a file for your LMS."""
    from xlregress.grading.grade import grade_report

    folder = Path(output or Path(key).with_name(f"{Path(key).stem} grades"))
    return grade_report(Path(key), Path(submissions), Path(roster), folder, student=student)
