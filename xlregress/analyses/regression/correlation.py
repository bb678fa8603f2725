"""The correlation report: of one pair, of every pair, or of one Y with the other columns."""

from typing import Annotated

from xlregress.analyses.regression.parts.correlation_pair import Question, one_pair
from xlregress.analyses.regression.parts.correlation_tables import CorrelationTables
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag, Number
from xlregress.declare.inputs.related import Correlated
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level, Tail
from xlregress.errors import InputError
from xlregress.report.blocks import Block
from xlregress.report.report import Report
from xlregress.stats.alternative import Alternative
from xlregress.stats.correlation import MOST_VARIABLES, Correlation, correlate_columns

_MOST_IN_FULL = 13  # a response and 12 predictors
_STRONGEST = 25


@analysis(
    menu=Menu.REGRESSION,
    title="Correlation",
    position=2,
    megastat="Correlation Matrix",
    example=Example("us_states", "Data"),
)
def correlation(
    variables: Correlated,
    rho0: Annotated[
        float | None,
        Number("Hypothesized correlation", "Add Fisher's test of this value.", above=-1, below=1),
    ] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
    every_pair: Annotated[
        bool,
        Flag("Test every pair", f"List every pair, even of more than {_MOST_IN_FULL} columns."),
    ] = False,
) -> Report:
    """Correlate columns, or rank them against one Y, with tests, intervals and critical values."""
    question, data = Question(rho0, alternative, level, alpha), variables.source
    if isinstance(data, Correlation):
        return Report("Correlation", one_pair(data, "", question))
    count = len(data.names)
    if count > MOST_VARIABLES and not variables.has_y:
        raise InputError(
            f"A matrix can have {MOST_VARIABLES} columns, and there are {count:,}. "
            "Choose fewer, or rank them against one Y.",
            field="columns",
        )
    ranked = variables.has_y and count > 2
    found = correlate_columns(data.values, 1 if ranked else None)
    tables = CorrelationTables(data, found, question)
    if count == 2:
        between = f" between {data.names[0]} and {data.names[1]}"
        return Report("Correlation", [*one_pair(found[0, 1], between, question), tables.matrix()])
    opening: list[Block] = [*tables.notes(), tables.meaning()]
    if ranked:
        return Report("Correlation", [*opening, tables.critical_values(), tables.ranking()])
    if count > _MOST_IN_FULL and not every_pair:
        blocks = [tables.ranking(_STRONGEST), tables.critical_values(), tables.matrix()]
    else:
        blocks = [tables.matrix(), tables.critical_values(), *tables.details(), tables.ranking()]
    return Report("Correlation Matrix", [*opening, *blocks])
