"""The example workbooks on the ribbon."""

from collections.abc import Sequence

from xlregress.declare.analysis import Analysis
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
    "comparisons_key": ("Key: Comparing Groups", "For instructors: t, ANOVA and chi-square."),
    "key_template": ("Key: Template", "For instructors: a key to fill in."),
}


def topic_examples(analyses: Sequence[Analysis]) -> dict[str, tuple[str, str]]:
    """The label and tip of each other workbook that an analysis has its example in."""
    titles: dict[str, list[str]] = {}
    for analysis in analyses:
        if analysis.example and analysis.example.topic not in ("", *EXAMPLES):
            titles.setdefault(analysis.example.topic, []).append(analysis.title)
    return {
        topic: (
            topic.replace("_", " ").title().replace("Anova", "ANOVA"),
            f"For {', '.join(names)}.",
        )
        for topic, names in titles.items()
    }


def example(name: str) -> Reply:
    """VBA uses the file as a template, so the user gets a copy."""
    return say(Status.REPORT, str(shipped("workbooks") / f"{name}.xlsx"))
