"""A field's controls as one block, and the arrangements that the editors share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

from xlregress.declare.fields import Field
from xlregress.excel.dialog.controls import Control, Pool

WIDTH = 204
GUTTER = 18
WIDE = 2 * WIDTH + GUTTER
LINE = 13
BOX = 18
BESIDE = 84  # the width of a box that shares a line with its label
CHARACTER = 4.6  # a generous average for the form's font


@dataclass(frozen=True)
class Widget:
    """Controls placed from (0, 0), in one column's width, or in two if it is `wide`.

    `list_rows` is how many items its list has before any search, so that searching moves nothing.
    """

    field: Field
    controls: Sequence[Control]
    list_rows: int = 0
    wide: bool = False

    @property
    def height(self) -> float:
        return max(control.top + control.height for control in self.controls)

    @property
    def stretch(self) -> bool:
        return any(control.pool is Pool.LIST for control in self.controls)

    def placed(self, left: float, top: float) -> list[Control]:
        return [replace(item, left=left + item.left, top=top + item.top) for item in self.controls]

    def with_hint(self, text: str, lines: int = 1) -> "Widget":
        """What does not fit under the controls is left to the tip."""
        width = WIDE if self.wide else WIDTH
        caption = shorten(text, int(lines * width / CHARACTER), placeholder=" ...")
        hint = Control(Pool.HINT, 0, self.height + 1, width, lines * LINE, caption, tip=text[:250])
        return replace(self, controls=[*self.controls, hint])

    def lengthened(self, growth: float) -> Iterator[Control]:
        """Its list grows, and what comes after the list moves down."""
        shift = 0.0
        for control in self.controls:
            if control.pool is Pool.LIST:
                shift = growth
                yield replace(control, height=control.height + growth)
            else:
                yield replace(control, top=control.top + shift)


def text_height(text: str, width: float) -> float:
    return LINE * (1 + int(len(text) * CHARACTER // width))


def box_for(field: Field, action: str = "") -> Control:
    return Control(Pool.TEXT, 0, 0, WIDTH, BOX, tip=field.help, action=action, field=field.name)


def drop_down(box: Control, captions: Mapping[Any, str], entry: object) -> Control:
    options = list(captions)
    return replace(
        box,
        pool=Pool.DROP,
        items=list(captions.values()),
        value=options.index(entry) if entry in options else 0,
        read=lambda index: options[int(index)] if index >= 0 else None,
    )


def label_for(field: Field, top: float, width: float) -> Control:
    height = text_height(field.label, width)
    return Control(Pool.LABEL, 0, top, width, height, field.label, tip=field.help)


def label_above(field: Field, box: Control) -> Widget:
    label = label_for(field, 0, WIDTH)
    return Widget(field, [label, replace(box, top=label.height)])


def label_beside(field: Field, box: Control) -> Widget:
    label = label_for(field, 3, WIDTH - BESIDE - 4)
    return Widget(field, [label, replace(box, left=WIDTH - BESIDE, width=BESIDE)])
