"""The form's fixed pool of controls, and the description that puts some of them to use."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

ACCEPT = "accept"
DISMISS = "dismiss"
CHANGE_RANGE = "change range"
RESET = "reset"
HELP = "help"
LESSER = ("Find", "All", "None", "Reset", "Help")


class Pool(Enum):
    """Each kind's name, MSForms class and count. Its look is set when the form is built."""

    LABEL = "Label", "Label", 40
    PLAIN = "Plain", "Label", 2  # a label that leads to no entry
    HEADING = "Heading", "Label", 4
    HINT = "Hint", "Label", 14
    PROBLEM = "Problem", "Label", 1
    WARNING = "Warning", "Label", 1
    RULE = "Rule", "Label", 6
    MARKER = "Marker", "Label", 1
    TEXT = "Text", "TextBox", 24
    LINES = "Lines", "TextBox", 4
    DROP = "Drop", "ComboBox", 24
    LIST = "List", "ListBox", 6
    CHECK = "Check", "CheckBox", 28
    BUTTON = "Button", "CommandButton", 24
    ACCEPT = "Accept", "CommandButton", 1
    DISMISS = "Dismiss", "CommandButton", 1

    def __init__(self, prefix: str, kind: str, count: int) -> None:
        self.kind = kind
        self.names = [f"{prefix}{number}" for number in range(1, count + 1)]


@dataclass
class Control:
    """Places are in points. A click or a change sends `action` to Python, if there is one.

    `field` names the entry that the control holds, and `read` makes that entry of its value:
    a box's text, a check box's state, a drop-down's index, or a list's string of ones and zeros.
    """

    pool: Pool
    left: float
    top: float
    width: float
    height: float
    caption: str = ""
    items: Sequence[str] = ()
    value: str | bool | float = ""
    tip: str = ""
    action: str = ""
    field: str = ""
    read: Callable[[Any], object] = lambda value: value


@dataclass(frozen=True)
class Window:
    """`controls` are in tab order. `focus` names a field."""

    title: str
    width: float
    height: float
    controls: Sequence[Control]
    focus: str = ""


# VBA gets a constant for each, so their order matters nowhere else.
COLUMNS = (
    *("name", "kind", "left", "top", "width", "height"),
    *("caption", "accelerator", "items", "value", "tip", "action"),
)


def description(window: Window) -> list[list[object]]:
    """A row for the window, whose value names the control to focus, then a row per control."""
    used: Counter[Pool] = Counter()
    rows: list[dict[str, object]] = []
    focus = ""
    for control, key in zip(window.controls, _accelerators(window.controls), strict=True):
        name = control.pool.names[used[control.pool]]
        used[control.pool] += 1
        if control.field and control.field == window.focus:
            focus = name
        items = "\n".join(" ".join(item.split()) for item in control.items)
        extras = {"name": name, "kind": control.pool.kind, "accelerator": key, "items": items}
        rows.append(vars(control) | extras)
    first = {
        "caption": window.title,
        "width": window.width,
        "height": window.height,
        "value": focus,
    }
    return [[row.get(column, "") for column in COLUMNS] for row in (first, *rows)]


def _accelerators(controls: Sequence[Control]) -> list[str]:
    """A letter of its own for each caption that leads to an entry or an action; initials first.

    Short captions choose first. One with no free letter takes another's, if that can move on.
    A crowded page runs out of letters, so the `LESSER` captions make do with what is left.
    """
    letters = {
        at: [
            key
            for key in [word[0] for word in control.caption.split()] + list(control.caption)
            if key.isascii() and key.isalnum()
        ]
        for at, control in enumerate(controls)
        if control.pool in (Pool.LABEL, Pool.CHECK, Pool.BUTTON)
    }
    keys = [""] * len(controls)
    owners: dict[str, int] = {}

    def settle(at: int, tried: set[str]) -> bool:
        for key in sorted(letters[at], key=lambda key: key.lower() in owners):
            if (plain := key.lower()) not in tried:
                tried.add(plain)
                if plain not in owners or settle(owners[plain], tried):
                    owners[plain], keys[at] = at, key
                    return True
        return False

    for at in sorted(letters, key=lambda at: (controls[at].caption in LESSER, len(letters[at]))):
        settle(at, set())
    return keys
