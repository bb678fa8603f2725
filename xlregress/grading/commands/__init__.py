"""The Instructor menu. Each command loads its machinery only when it runs."""

from typing import Annotated

from xlregress.declare.fields import Location

KeyFile = Annotated[
    str, Location("Key", "The workbook with the data and the questions.", role="workbook")
]
RosterFile = Annotated[
    str,
    Location("Roster", "Your LMS's export, or a table of id, name and perhaps team.", habit=True),
]
Book = Annotated[str, Location("Workbook", "The saved workbook to check.", role="workbook")]
