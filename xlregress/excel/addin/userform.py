"""Builds the one UserForm: every control of the pool, with its look and its event."""

from pyopenvba import ExcelFile

from xlregress.excel.dialog.controls import Pool

_EVENTS = {"CommandButton": "Click", "CheckBox": "Click", "Label": None}

# Property values are those of [MS-OFORMS]. A colour is 0xBBGGRR, or 0x80000000 plus a system one.
_EDIT_BOX_BITS = 0x2C80481B
_INTEGRAL_HEIGHT, _ENTER_KEY_BEHAVIOR, _MULTI_LINE = 1 << 11, 1 << 20, 1 << 31
_BOLD = 0x40000001
_LOOKS: dict[Pool, dict[str, int]] = {
    Pool.HEADING: {"ForeColor": 0x467321},
    Pool.HINT: {"ForeColor": 0x555555},
    Pool.PROBLEM: {"ForeColor": 0x1C1CB4},
    Pool.WARNING: {"ForeColor": 0x1C1CB4},
    Pool.RULE: {"BackColor": 0xC8C8C8},
    Pool.MARKER: {"BackColor": 0x467321},
    Pool.LINES: {
        "VariousPropertyBits": _EDIT_BOX_BITS | _MULTI_LINE | _ENTER_KEY_BEHAVIOR,
        "ScrollBars": 2,  # vertical
    },
    Pool.DROP: {"DisplayStyle": 7, "ListRows": 20},  # a list only, with no typing
    Pool.LIST: {
        "VariousPropertyBits": 0x2C80081B & ~_INTEGRAL_HEIGHT,
        "MultiSelect": 1,  # a click toggles an item
        "ListStyle": 1,  # with a check box beside it
    },
}


def add_form(workbook: ExcelFile, name: str) -> None:
    form = workbook.add_form(name, caption="xlregress")
    for pool in Pool:
        for control_name in pool.names:
            control = form.add_control(pool.kind, control_name)
            for key, value in _LOOKS.get(pool, {}).items():
                control.set_property(key, value)
            if pool is Pool.HEADING and control.record and (font := control.record.text_props):
                font.set_value("FontEffects", _BOLD)
                font.set_value("FontWeight", 700)


def event_handlers() -> str:
    """VBA has no control arrays, so each control needs a procedure of its own."""
    return "".join(
        f'\nPrivate Sub {name}_{event}()\n    Changed "{name}"\nEnd Sub\n'
        for pool in Pool
        if (event := _EVENTS.get(pool.kind, "Change"))
        for name in pool.names
    )
