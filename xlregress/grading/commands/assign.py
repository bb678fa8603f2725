"""Handing out an assignment."""

from pathlib import Path
from typing import Annotated

from xlregress.declare.analysis import analysis
from xlregress.declare.fields import Flag, Location
from xlregress.declare.menu import Menu
from xlregress.grading.commands import KeyFile, RosterFile
from xlregress.report.report import Report


@analysis(menu=Menu.INSTRUCTOR, title="Assign", position=1)
def assign(
    key: KeyFile,
    roster: RosterFile,
    output: Annotated[
        str | None,
        Location("Folder", "Where the handouts go; if blank, beside the key.", role="output"),
    ] = None,
    moodle_zip: Annotated[
        bool, Flag("Zip for Moodle", "With a Moodle roster, add a zip that it distributes.")
    ] = True,
    single_workbook: Annotated[
        bool, Flag("One workbook for all", "Add a workbook in which an id selects the version.")
    ] = False,
) -> Report:
    """Write each student a workbook with the questions and their own version of the data."""
    from xlregress.grading.assign import assign_report

    folder = Path(output or Path(key).with_name(f"{Path(key).stem} handouts"))
    return assign_report(
        Path(key), Path(roster), folder, moodle_zip=moodle_zip, single_workbook=single_workbook
    )
