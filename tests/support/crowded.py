"""An analysis with more options than fit one page, for trying the dialog's layout."""

from inspect import Parameter, Signature
from typing import Annotated

from xlregress.declare.analysis import Analysis
from xlregress.declare.fields import Choice, Flag, Number
from xlregress.declare.inputs.model import Model
from xlregress.declare.menu import Menu
from xlregress.stats.alternative import Alternative


def crowded_analysis(count, sections=("",)):
    def crowded():
        """Offer a great many options."""

    def option(number):
        label, section = f"Option number {number}", sections[number % len(sections)]
        kinds = [
            (Number(label, "Help.", section=section), 1.5),
            (Flag(label, "Help."), True),
            (Choice(label, "Help.", Alternative), Alternative.LESS),
        ]
        field, default = kinds[0 if section else number % len(kinds)]
        hint = Annotated[object, field]
        return Parameter(
            f"option_{number}", Parameter.KEYWORD_ONLY, default=default, annotation=hint
        )

    model = Parameter("model", Parameter.POSITIONAL_ONLY, annotation=Model)
    crowded.__signature__ = Signature([model, *map(option, range(count))])
    return Analysis(crowded, Menu.REGRESSION, "Crowded", 0)
