"""The example workbooks on the ribbon."""

from xlregress.excel.protocol import Reply, Status, say
from xlregress.resources import shipped

# Each workbook's label and tip.
EXAMPLES = {
    "scores": ("Test Scores", "Twenty students: a first regression."),
    "tires": ("Tire Wear", "A high R² that hides a curve."),
    "us_states": ("US States", "Crime rates: a multiple regression with an outlier."),
    "synthetic_50_by_170": ("Wide Table", "Synthetic data of a term project's size."),
    "regression_key": ("Key: Regression", "For instructors: a key with personal data."),
    "term_project_key": ("Key: Term Project", "For instructors: students choose their own model."),
    "key_template": ("Key: Template", "For instructors: a key to fill in."),
}


def example(name: str) -> Reply:
    """VBA uses the file as a template, so the user gets a copy."""
    return say(Status.REPORT, str(shipped("workbooks") / f"{name}.xlsx"))
