"""The files that grading writes for students and for the LMS. Each call says where they are."""

from pathlib import Path

from xlregress.grading.assigning import file_names
from xlregress.grading.feedback import feedback_page
from xlregress.grading.folders import write_beside, write_into
from xlregress.grading.lms import feedback_zip, filled_export
from xlregress.grading.results import Graded, Result
from xlregress.grading.roster import Roster
from xlregress.progress import advance

FEEDBACK, FEEDBACK_ZIP, REGRADES = "feedback", "Feedback for Moodle.zip", "regrades"


def write_export(graded: Graded, roster: Roster, roster_path: Path, folder: Path) -> dict[str, str]:
    totals = {s.id: r.total or 0.0 for r in graded.results if r.is_final for s in r.students}
    if (export := filled_export(roster, graded.title, totals, graded.possible)) is None:
        return {"For your LMS": "Not written, since no one has a total yet."}
    name, content = export
    is_roster = (folder / name).exists() and (folder / name).samefile(roster_path)
    return {"For your LMS": str((write_beside if is_roster else write_into)(folder, name, content))}


def write_feedback(graded: Graded, roster: Roster, folder: Path) -> dict[str, str]:
    names, pages = file_names(roster.students), dict[str, tuple[str, bytes]]()
    for done, result in enumerate(graded.results):
        advance("Writing feedback", done / len(graded.results))
        page = f"{Path(names[result.owner]).stem}.html", feedback_page(graded.title, result)
        write_into(folder / FEEDBACK, *page)
        pages |= {student.id: page for student in result.students}
    files = {"Feedback": str(folder / FEEDBACK)}
    if packed := feedback_zip(roster, pages):
        files["Feedback for Moodle"] = str(write_into(folder, FEEDBACK_ZIP, packed))
    return files


def write_regrade(title: str, result: Result, key: bytes, folder: Path) -> dict[str, str]:
    stem, folder = Path(file_names(result.students)[result.owner]).stem, folder / REGRADES
    return {
        "The key on their data": str(write_beside(folder, f"{stem} key.xlsx", key)),
        "Feedback": str(write_into(folder, f"{stem}.html", feedback_page(title, result))),
    }
