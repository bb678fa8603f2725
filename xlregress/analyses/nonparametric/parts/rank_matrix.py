"""The report of the rank correlations of three or more columns."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from xlregress.analyses.columns import limit_columns, triangle_table
from xlregress.analyses.conclusions import alpha_text, by_chance, comparison
from xlregress.analyses.nonparametric.parts.ranked import ties_text
from xlregress.analyses.regression.parts.correlation_pair import Question, r_text
from xlregress.errors import InputError
from xlregress.progress import advance
from xlregress.report.blocks import Block, Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats
from xlregress.stats.rank_correlation import RankCorrelation, correlate_ranks, shared_ranks
from xlregress.stats.ranks import tie_sizes

Found = Mapping[tuple[int, int], RankCorrelation]

_MOST_EXACT_COLUMNS = 10
_MOST_LISTED = 100


def every_pair(names: Sequence[str], ranks: Floats, question: Question) -> list[Block]:
    found, problems = {}, {}
    places = list(combinations(range(len(names)), 2))
    for done, (i, j) in enumerate(places):
        advance("Correlating ranks", done / len(places))
        try:
            found[i, j] = correlate_ranks(
                *shared_ranks(ranks[:, i], ranks[:, j]),
                (names[i], names[j]),
                exact=len(names) <= _MOST_EXACT_COLUMNS,
            )
        except InputError as problem:
            problems[f"{names[i]} with {names[j]}"] = problem
    if not found:
        raise next(iter(problems.values()))
    found = dict(sorted(found.items(), key=lambda item: -abs(item[1].r)))
    notes = [ties_text(np.concatenate([tie_sizes(own[own > 0]) for own in ranks.T]))]
    if np.isnan(ranks).any():
        notes.append("Each pair is ranked afresh, over the rows that have both of its values.")
    if problems:
        notes.append(
            "These have no correlation, as they share under 3 rows or one is constant: "
            f"{listed(problems)}."
        )
    p_values = {place: pair.p_value(question.alternative) for place, pair in found.items()}
    (i, j), strongest = next(iter(found.items()))
    meaning = [
        f"The strongest rank correlation is of {names[i]} with {names[j]} "
        f"(r = {r_text(strongest.r)}, n = {strongest.n:,}).",
        f"At the {alpha_text(question.alpha)} level there is evidence that the rank correlation "
        f"{comparison(question.alternative)} 0 for "
        f"{sum(p <= question.alpha for p in p_values.values()):,} of the {len(found):,} "
        f"pair{'s' * (len(found) > 1)}.",
        *by_chance(list(p_values.values()), question.alpha),
    ]
    return [
        Sentences(meaning),
        _matrix(names, found, p_values),
        Note(" ".join(notes)),
        _tests(names, found, question),
    ]


def _matrix(
    names: Sequence[str], found: Found, p_values: Mapping[tuple[int, int], float]
) -> ResultTable:
    r, shades = np.full((2, len(names), len(names)), np.nan)
    for (i, j), pair in found.items():
        r[j, i], shades[j, i] = pair.r, p_values[i, j]
        r[i, i] = r[j, j] = 1.0
    return triangle_table("Rank correlation matrix", names, r, fixed(3), shades)


def _tests(names: Sequence[str], found: Found, question: Question) -> ResultTable:
    places, pairs = list(found)[:_MOST_LISTED], list(found.values())[:_MOST_LISTED]
    limits = np.array([pair.interval(question.level) for pair in pairs])
    alternative = question.alternative
    exact = [pair.p_value(alternative) if pair.tails else None for pair in pairs]
    critical = [question.critical_r(pair.n, question.alpha) for pair in pairs]
    notes = [
        f"The critical r is from t, at {alpha_text(question.alpha)} ({question.tails}). "
        "An exact p-value, where there is one, decides."
    ]
    if len(found) > _MOST_LISTED:
        notes.append(f"These are the strongest {_MOST_LISTED} of {len(found):,}.")
    columns = [
        ResultColumn("variable", [names[i] for i, _ in places], TEXT),
        ResultColumn("with", [names[j] for _, j in places], TEXT),
        ResultColumn("r", [pair.r for pair in pairs], fixed(3)),
        ResultColumn("n", [pair.n for pair in pairs], COUNT),
        *[ResultColumn("exact p", exact, P_VALUE)] * any(pair.tails for pair in pairs),
        ResultColumn("p from t", [pair.t_p(alternative) for pair in pairs], P_VALUE),
        ResultColumn("critical r", critical, fixed(3)),
        *limit_columns(limits[:, 0], limits[:, 1], question.level, format=fixed(3)),
    ]
    return ResultTable("Pairs, strongest first", columns, notes)
