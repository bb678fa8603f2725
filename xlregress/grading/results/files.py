"""The files that grading writes for students and for the LMS."""

import re
from pathlib import Path

from xlregress.grading.assign import file_names
from xlregress.grading.folders import Output, free_path
from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.filling import filled_export
from xlregress.grading.lms.moodle import feedback_zip
from xlregress.grading.results.feedback import feedback_page
from xlregress.grading.results.graded import Graded, Result
from xlregress.progress import advance

FEEDBACK, FEEDBACK_ZIP, REGRADES = "feedback", "Feedback for Moodle.zip", "regrades"
_EXPORT = re.compile(r"Marks( for (Moodle|Canvas|Blackboard))?( \(\d+\))?\.(?i:csv|tsv|txt|xls)")


def add_export(graded: Graded, roster: Roster, roster_path: Path, output: Output) -> None:
    """No earlier run's marks stay in the folder, where they could be imported by mistake."""
    for path in output.folder.glob("Marks*"):
        if _EXPORT.fullmatch(path.name) and not path.samefile(roster_path):
            output.put_aside(path)
    totals = {s.id: r.total or 0.0 for r in graded.results if r.is_final for s in r.students}
    if (export := filled_export(roster, graded.title, totals, graded.possible)) is None:
        output.listed["For your LMS"] = "Not written, since no one has a total yet."
        return
    name, content = export
    path = output.folder / name
    if path.exists() and path.samefile(roster_path):
        path = path.with_stem(f"{path.stem} (2)")
    output.add(path, content, "For your LMS")


def add_feedback(graded: Graded, roster: Roster, output: Output) -> None:
    names, pages = file_names(roster.students), dict[str, tuple[str, bytes]]()
    for done, result in enumerate(graded.results):
        advance("Writing feedback", done / len(graded.results))
        name, page = f"{Path(names[result.owner]).stem}.html", feedback_page(graded.title, result)
        output.add(output.folder / FEEDBACK / name, page)
        pages |= {student.id: (name, page) for student in result.students}
    output.listed["Feedback"] = str(output.folder / FEEDBACK)
    if packed := feedback_zip(roster, pages):
        output.add(output.folder / FEEDBACK_ZIP, packed, "Feedback for Moodle")
    else:
        output.put_aside(output.folder / FEEDBACK_ZIP)


def write_regrade(title: str, result: Result, key: bytes, folder: Path) -> dict[str, str]:
    stem, output = Path(file_names(result.students)[result.owner]).stem, Output(folder / REGRADES)
    output.add(free_path(output.folder / f"{stem} key.xlsx"), key, "The key on their data")
    output.add(output.folder / f"{stem}.html", feedback_page(title, result), "Feedback")
    return output.save()
