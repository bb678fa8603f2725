"""The report that compares several regressions."""

from collections.abc import Sequence
from dataclasses import replace

from xlregress.analyses.regression.parts import comparison
from xlregress.analyses.regression.parts.comparison import Group, best_by, names_of
from xlregress.analyses.regression.parts.side_by_side import side_by_side
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.models import Candidate, Models
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import TEXT
from xlregress.report.report import Report
from xlregress.stats.regression.factorize import describe_redundancy

_MOST_CONCLUSIONS = 8


@analysis(
    menu=Menu.REGRESSION,
    title="Compare Models",
    position=6,
    example=Example(
        "us_states", "Data", {"model": ["Murder ~ Poverty", "Murder ~ Poverty + Urban"]}
    ),
)
def compare_models(models: Models, alpha: Alpha = 0.05) -> Report:
    """Set regressions side by side, with partial F tests for those that are nested."""
    candidates = models.candidates
    groups = comparison.comparable_groups(candidates)
    all_ranked = bool(groups) and len(groups[0]) == len(candidates)
    nested = [pair for group in groups for pair in comparison.nestings(group)]
    steps = comparison.single_steps(nested)[:_MOST_CONCLUSIONS]
    sentences = [*map(_verdict, groups), *(pair.conclusion(alpha) for pair in steps)]
    fit_table, *coefficients = side_by_side("Models", {each.name: each.fit for each in candidates})
    headline = "These models cannot all be ranked together"
    if all_ranked:
        headline = f"Lowest BIC: {names_of(best_by(candidates, 'BIC'))}"
    blocks: list[Block] = [
        Headline(headline),
        *comparison.obstacles(candidates),
        *([Sentences(sentences)] if sentences else []),
        _definitions(candidates),
        *_notes(candidates),
        fit_table,
        *(
            comparison.ranking_table(f"Ranks{f' of {names_of(group)}' * (not all_ranked)}", group)
            for group in groups
        ),
        *([comparison.partial_f_table(nested)] if groups else []),
        *coefficients,
    ]
    return Report("Model Comparison", blocks)


def _verdict(group: Group) -> str:
    if perfect := [each for each in group if each.fit.is_perfect]:
        return f"The fit is perfect for {names_of(perfect)}, which leaves no error to compare."
    closest, leanest = names_of(best_by(group, "std. error")), names_of(best_by(group, "BIC"))
    opening = f"Among {names_of(group)}, the standard error is lowest for {closest}"
    if closest == leanest:
        return f"{opening}, and so is BIC, which charges more for each term."
    return f"{opening}. BIC, which charges more for each term, is lowest for {leanest}."


def _definitions(candidates: Sequence[Candidate]) -> ResultTable:
    formulas = [str(replace(each.formula, name="")) for each in candidates]
    return ResultTable(
        "Models compared",
        [
            ResultColumn("model", [each.name for each in candidates], TEXT),
            ResultColumn("response ~ predictors", formulas, TEXT),
        ],
    )


def _notes(candidates: Sequence[Candidate]) -> list[Note]:
    """Each is said once, after the names of the models that it concerns."""
    concerned: dict[str, list[Candidate]] = {}
    for each in candidates:
        for note in (*each.notes, *describe_redundancy(each.fit.design)):
            concerned.setdefault(note, []).append(each)
    return [
        Note(note if len(group) == len(candidates) else f"{names_of(group)}: {note}")
        for note, group in concerned.items()
    ]
