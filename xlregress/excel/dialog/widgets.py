"""The controls that stand for each kind of field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xlregress.declare.fields import Cases, Choice, Field, Flag, ManyColumns, OneColumn
from xlregress.excel.dialog.controls import Control, Pool
from xlregress.excel.protocol import flagged

WIDTH = 204
_LINE = 13
_BOX = 18
_BESIDE = 84  # the width of a box that shares a line with its label
_CHARACTER = 4.6  # a generous average for the form's font


@dataclass(frozen=True)
class Widget:
    """Controls placed from (0, 0), in one column's width. `stretch` lengthens the last one."""

    field: Field
    controls: Sequence[Control]
    stretch: bool = False

    @property
    def height(self) -> float:
        return max(control.top + control.height for control in self.controls)


def widget(field: Field, entry: Any, columns: Mapping[str, str], action: str = "") -> Widget:
    """`columns` gives the caption of each column's name."""
    box = Control(Pool.TEXT, 0, 0, WIDTH, _BOX, tip=field.help, action=action, field=field.name)
    match field:
        case Flag():
            height = text_height(field.label, WIDTH - 18) + 3
            check = replace(box, pool=Pool.CHECK, height=height, caption=field.label, value=entry)
            return Widget(field, [check])
        case OneColumn():
            return _label_above(field, _drop(box, {None: "(not chosen)", **columns}, entry))
        case ManyColumns():
            return replace(_label_above(field, _list(box, columns, entry)), stretch=True)
        case Cases():
            return _label_above(field, replace(box, pool=Pool.LINES, height=44, value=entry))
        case Choice():
            words = {member: _worded(member) for member in field.among}
            roomy = max(map(len, words.values())) * _CHARACTER > _BESIDE - 22
            return (_label_above if roomy else _label_beside)(field, _drop(box, words, entry))
        case _:
            return _label_beside(field, replace(box, value=entry))


def starting_entry(field: Field, value: Any, decimal: str) -> object:
    """A field's value as its control holds it."""
    match field:
        case Flag():
            return value is True
        case OneColumn():
            return value if isinstance(value, str) else None
        case ManyColumns():
            return tuple(value) if isinstance(value, tuple | list) else ()
        case Choice():
            return value if isinstance(value, str) else next(iter(field.among))
        case _:
            return field.text(value, decimal) if value is not None else ""


def text_height(text: str, width: float) -> float:
    return _LINE * (1 + int(len(text) * _CHARACTER // width))


def _worded(word: str) -> str:
    return word[:1].upper() + word[1:].replace("_", " ")


def _drop(box: Control, captions: Mapping[Any, str], entry: object) -> Control:
    options = list(captions)
    return replace(
        box,
        pool=Pool.DROP,
        items=list(captions.values()),
        value=options.index(entry) if entry in options else 0,
        read=lambda index: options[int(index)] if index >= 0 else None,
    )


def _list(box: Control, captions: Mapping[str, str], entry: Sequence[str]) -> Control:
    options = list(captions)
    return replace(
        box,
        pool=Pool.LIST,
        height=58,
        items=list(captions.values()),
        value="".join("1" if option in entry else "0" for option in options),
        read=lambda flags: tuple(options[index] for index in flagged(flags)),
    )


def _label(field: Field, top: float, width: float) -> Control:
    height = text_height(field.label, width)
    return Control(Pool.LABEL, 0, top, width, height, field.label, tip=field.help)


def _label_above(field: Field, box: Control) -> Widget:
    label = _label(field, 0, WIDTH)
    return Widget(field, [label, replace(box, top=label.height)])


def _label_beside(field: Field, box: Control) -> Widget:
    label = _label(field, 3, WIDTH - _BESIDE - 4)
    return Widget(field, [label, replace(box, left=WIDTH - _BESIDE, width=_BESIDE)])
