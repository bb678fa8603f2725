"""Command-line options: one for each declared field, and those that reports share."""

import click

from xlregress.declare import fields
from xlregress.declare.fields import REQUIRED, Field

FORCE = click.Option(["--force"], is_flag=True, help="Let -o replace a file that is not a report.")
AS_JSON = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON, at full precision.")


def option_for(field: Field) -> click.Parameter:
    """The option only collects text. The field reads it, as it does for every door."""
    flag = field.name.replace("_", "-")
    if isinstance(field, fields.Location) and field.is_positional:
        return click.Argument([field.name])
    if isinstance(field, fields.Flag):
        default = flag if field.default else f"no-{flag}"
        return click.Option(
            [f"--{flag}/--no-{flag}", field.name], default=None, help=f"{field.help} [{default}]"
        )
    default = "needed" if field.default is REQUIRED else field.text(field.default)
    return click.Option(
        [*["-o"] * (flag == "output"), f"--{flag}", field.name],
        multiple=True,
        callback=None if repeats(field) else _only_one,
        metavar=_placeholder(field),
        help=field.help + " Repeatable." * repeats(field) + (f" [{default}]" if default else ""),
    )


def repeats(field: Field) -> bool:
    return isinstance(field, fields.ManyColumns | fields.Cases | fields.Lines)


def _only_one(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> str | None:
    """Click would keep the last in silence."""
    if len(given) > 1:
        raise click.UsageError(f"{option.opts[0]} can be given only once.", context)
    return given[0] if given else None


def _placeholder(field: Field) -> str:
    match field:
        case fields.Choice():
            return "|".join(field.among)
        case fields.OneColumn() | fields.ManyColumns():
            return "COLUMN"
        case fields.Cases():
            return "X1,X2,..."
        case fields.Location():
            return "DIR" if field.role == "output" else "FILE"
        case fields.Number():
            return "NUMBER"
        case _:
            return "TEXT"
