"""Many correlations: as a matrix, ranked, and in words."""

from collections.abc import Sequence

import numpy as np

from xlregress.analyses.columns import limit_columns, triangle_table
from xlregress.analyses.conclusions import alpha_text, by_chance, comparison, typed
from xlregress.analyses.regression.parts.correlation_pair import (
    TOO_FEW_FOR_FISHER,
    Question,
    r_text,
)
from xlregress.declare.inputs.parts.numeric import NumericColumns
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import Note, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed
from xlregress.report.wording import listed
from xlregress.stats.arrays import Mask, is_constant
from xlregress.stats.correlation import FISHER_PAIRS, Correlations

_MOST_SIZES = 12


class CorrelationTables:
    """`found` is square, or has one row for a Y. `_pairs` index it, from the strongest down."""

    def __init__(self, data: NumericColumns, found: Correlations, question: Question) -> None:
        self._data, self._names, self._found, self._question = data, data.names, found, question
        self._has_y = len(found.r) == 1
        self._significance = found.significance(question.alternative)
        self._pairs = self._where(~np.isnan(found.r))
        if not self._pairs:
            raise InputError(" ".join(self._undefined()), ExcelError.NUM)
        self._pairs.sort(key=lambda pair: (found.unexplained[pair], -abs(found.r[pair])))
        self._sizes = sorted({int(found.n[pair]) for pair in self._pairs})

    def notes(self) -> list[Note]:
        notes = self._undefined()
        if np.isnan(self._data.values).any():
            notes.append("Each pair uses the rows that have both of its values.")
        if perfect := self._where(self._found.unexplained == 0):
            notes.append(
                f"A perfect correlation has no test or interval: {self._listed(perfect)}. "
                "In such a pair, either variable can be worked out exactly from the other."
            )
        if self._sizes[0] < FISHER_PAIRS:
            notes.append(TOO_FEW_FOR_FISHER)
        return [Note(text) for text in notes]

    def meaning(self) -> Sentences:
        found, alpha, strongest = self._found, self._question.alpha, self._pairs[0]
        tests = len(self._pairs)
        significant = len(self._where(self._significance <= alpha))
        s = "s" * (tests > 1)
        lines = [
            f"The strongest correlation is of {self._listed([strongest])} "
            f"(r = {r_text(found.r[strongest])}, n = {found.n[strongest]:,}).",
            f"At the {alpha_text(alpha)} level there is evidence that the correlation "
            f"{comparison(self._question.alternative)} 0 for {significant:,} of the {tests:,} "
            + (f"variable{s} paired with {self._names[0]}." if self._has_y else f"pair{s}."),
        ]
        lines += by_chance([self._significance[pair] for pair in self._pairs], alpha)
        return Sentences([*lines, "r measures only straight-line association, and not cause."])

    def matrix(self) -> ResultTable:
        shades = np.where(np.tri(len(self._names), k=-1), self._significance, np.nan)
        return triangle_table("Correlation matrix", self._names, self._found.r, fixed(3), shades)

    def details(self) -> list[ResultTable]:
        p_values = self._found.p_values(self._question.alternative).astype(object)
        np.fill_diagonal(p_values, None)
        tables = [triangle_table("p-values", self._names, p_values, P_VALUE)]
        if len(self._sizes) > 1:
            tables.append(triangle_table("n for each pair", self._names, self._found.n, COUNT))
        return tables

    def critical_values(self) -> ResultTable:
        question, sizes = self._question, self._sizes
        notes = ["Each r is shaded by the critical value for its own n."] * (len(sizes) > 1)
        if len(sizes) > _MOST_SIZES:
            notes.append(f"These are {_MOST_SIZES} of the {len(sizes):,} sample sizes.")
            sizes = [sizes[round(at)] for at in np.linspace(0, len(sizes) - 1, _MOST_SIZES)]
        columns = [
            ResultColumn(
                f"at {alpha_text(alpha)}", [question.critical_r(n, alpha) for n in sizes], fixed(3)
            )
            for alpha in question.alphas
        ]
        title = f"Critical r ({question.tails})"
        return ResultTable(title, [ResultColumn("n", sizes, COUNT), *columns], notes)

    def ranking(self, most: int | None = None) -> ResultTable:
        pairs, names, notes = self._pairs[:most], self._names, []
        title = "Pairs, strongest first"
        labels = [ResultColumn("variable", [names[j] for _, j in pairs], TEXT)]
        if self._has_y:
            title = f"Correlations with {names[0]}, strongest first"
        else:
            labels = [
                ResultColumn("variable", [names[i] for i, _ in pairs], TEXT),
                ResultColumn("with", labels[0].values, TEXT),
            ]
        if len(pairs) < len(self._pairs):
            notes.append(
                f'These are the strongest {len(pairs)} of {len(self._pairs):,}. "Test every pair" '
                "lists them all, with the matrix of p-values."
            )
        columns = [*labels, *self._tests(pairs)]
        return ResultTable(title, columns, notes, essential=np.zeros(len(pairs), dtype=bool))

    def _tests(self, places: Sequence[tuple[int, int]]) -> list[ResultColumn]:
        question, pairs = self._question, [self._found[place] for place in places]
        tests = [pair.t_test(question.alternative) for pair in pairs]
        limits = np.array([question.interval(pair) for pair in pairs])
        shades = np.array([self._significance[place] for place in places])
        null = "test of ρ = 0"
        columns = [
            ResultColumn("r", [pair.r for pair in pairs], fixed(3), shaded_by=shades),
            ResultColumn("n", [pair.n for pair in pairs], COUNT),
            ResultColumn("t", [test.statistic for test in tests], fixed(3), null),
            ResultColumn("p-value", [test.p_value for test in tests], P_VALUE, null),
            *limit_columns(
                limits[:, 0], limits[:, 1], question.level, "confidence interval", fixed(3)
            ),
        ]
        if question.rho0 is not None:
            tests = [question.z_test(pair) for pair in pairs]
            null = f"test of ρ = {typed(question.rho0)}"
            columns += [
                ResultColumn("z", [test.statistic for test in tests], fixed(3), null),
                ResultColumn("p-value of z", [test.p_value for test in tests], P_VALUE, null),
            ]
        return columns

    def _where(self, condition: Mask) -> list[tuple[int, int]]:
        return [(i, j) for i, j in np.argwhere(np.triu(condition, 1)).tolist()]

    def _listed(self, pairs: Sequence[tuple[int, int]]) -> str:
        return listed(f"{self._names[i]} with {self._names[j]}" for i, j in pairs)

    def _undefined(self) -> list[str]:
        """Why some pairs have no correlation."""
        undefined, few, flat = np.isnan(self._found.r), self._found.n < 3, []
        for at, column in enumerate(self._data.values.T):
            if (values := column[~np.isnan(column)]).size >= 3 and is_constant(values):
                flat.append(self._names[at])
                undefined[:, at] = undefined[at : at + 1] = False
        reasons = {
            "A variable that is constant in the rows used has no correlation": listed(flat),
            "A correlation needs at least 3 complete pairs, and these have fewer": self._listed(
                self._where(undefined & few)
            ),
            "These have no correlation, as one is constant in the rows they share": self._listed(
                self._where(undefined & ~few)
            ),
        }
        return [f"{reason}: {names}." for reason, names in reasons.items() if names]
