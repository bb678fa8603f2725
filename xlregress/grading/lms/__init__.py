"""The files that Moodle, Canvas and Blackboard hand out and take back."""

from xlregress.grading.lms.filling import export_note, filled_export
from xlregress.grading.lms.moodle import feedback_zip, moodle_folder

__all__ = ["export_note", "feedback_zip", "filled_export", "moodle_folder"]
