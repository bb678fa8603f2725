"""The unusual observations, and the table of every row."""

import numpy as np

from xlregress.declare.inputs.model import Model
from xlregress.report.blocks import Note, ResultColumn, ResultTable
from xlregress.report.formats import AS_TYPED, DATE, TEXT, Format, fixed, scaled
from xlregress.report.wording import number
from xlregress.stats.arrays import Indexes
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.unusual import UnusualRows, at_least, over

_MOST_LISTED = 60
_UNDEFINED = "A deleted residual is undefined if, without that row, no error is left to measure."


class Observations(UnusualRows):
    def __init__(self, model: Model, fit: Fit) -> None:
        super().__init__(fit)
        self.model = model

    def unusual_list(self) -> ResultTable | Note:
        rule = (
            "a standardized residual of size 2 or more (3 or more is an outlier), or leverage "
            f"above {number(self.limits.leverage, 3)}"
        )
        rows = np.flatnonzero(self.unusual)
        if not len(rows):
            return Note(f"No observation is unusual: none has {rule}.")
        footnotes = [f"Listed here: rows with {rule}."]
        if len(rows) > _MOST_LISTED:
            footnotes.append(f"These are the {_MOST_LISTED} most extreme of {len(rows):,}.")
            extremity = np.fmax(
                np.abs(self.fit.standardized_residuals[rows]) / self.limits.residual,
                self.fit.leverage[rows] / self.limits.leverage,
            )
            rows = np.sort(rows[np.argsort(-extremity)[:_MOST_LISTED]])
        columns = [*self._leading_columns(rows), ResultColumn("Why", self._reasons(rows), TEXT)]
        return ResultTable("Unusual observations", columns, footnotes)

    def table(self) -> ResultTable:
        fit, limits = self.fit, self.limits
        deleted, cooks, dffits = fit.deleted_residuals, fit.cooks_distance, fit.dffits
        large_deleted = at_least(deleted, limits.residual)
        large_cooks, large_dffits = (
            over(cooks, limits.cooks_distance),
            over(dffits, limits.dffits),
        )
        rows = np.arange(fit.n)
        flags = self._reasons(rows)
        for word, marked in [
            ("influential", large_cooks | large_dffits),
            ("deleted residual", large_deleted),
        ]:
            for row in np.flatnonzero(marked).tolist():
                flags[row] = flags[row] or word
        return ResultTable(
            "Residuals",
            [
                *self._leading_columns(rows),
                ResultColumn("Deleted Residual", deleted, fixed(3), flagged=large_deleted),
                ResultColumn("Cook's D", cooks, self._share_format, flagged=large_cooks),
                ResultColumn("DFFITS", dffits, fixed(3), flagged=large_dffits),
                ResultColumn("Flag", flags, TEXT),
            ],
            [
                f"Flagged: leverage above {number(limits.leverage, 3)}, a standardized or deleted "
                f"residual of size 2 or more, Cook's D above {number(limits.cooks_distance, 3)}, "
                f"DFFITS of size above {number(limits.dffits, 3)}.",
                "MegaStat calls the standardized residual studentized, and the deleted residual "
                "studentized deleted.",
                *[_UNDEFINED] * (not fit.is_perfect and not np.isfinite(deleted).all()),
            ],
            essential=self.unusual,
        )

    @property
    def _share_format(self) -> Format:
        """Leverage and Cook's D shrink as 1 / n."""
        return fixed(max(3, len(str(self.fit.n)) + 1))

    def _leading_columns(self, rows: Indexes) -> list[ResultColumn]:
        model, fit = self.model, self.fit
        return [
            model.labels.column(model.rows.used[rows]),
            ResultColumn(fit.response, fit.y[rows], DATE if model.outcome.is_date else AS_TYPED),
            ResultColumn("Predicted", fit.fitted[rows], scaled(3)),
            ResultColumn("Residual", fit.residuals[rows], scaled(3)),
            ResultColumn(
                "Leverage", fit.leverage[rows], self._share_format, flagged=self.high_leverage[rows]
            ),
            ResultColumn(
                "Standardized Residual",
                fit.standardized_residuals[rows],
                fixed(3),
                flagged=self.large_residual[rows],
            ),
        ]

    def _reasons(self, rows: Indexes) -> list[str | None]:
        residual = self.large_residual[rows].astype(int) + self.outlier[rows]
        leverage = self.high_leverage[rows].astype(int) + self.full_leverage[rows]
        wordings = [
            ", ".join(filter(None, (of_residual, of_leverage))) or None
            for of_residual in ("", "unusual residual", "outlier")
            for of_leverage in ("", "high leverage", "leverage 1: the fit must pass through it")
        ]
        return [wordings[code] for code in (3 * residual + leverage).tolist()]
