"""A box for the path of a file, with a button to browse for it."""

from dataclasses import replace
from pathlib import Path

from xlregress.declare.fields import Location
from xlregress.excel.dialog.controls import Control, Pool
from xlregress.excel.dialog.editor import Editor
from xlregress.excel.dialog.widgets import BOX, WIDE, Widget, box_for, label_above

BROWSE = "browse:"
_BUTTON_WIDTH = 62


class LocationEditor(Editor[Location]):
    def widget(self) -> Widget:
        width = WIDE - _BUTTON_WIDTH - 4
        widget = label_above(
            self.field, replace(box_for(self.field), width=width, value=self.entry)
        )
        controls = list(widget.controls)
        if self.field.role != "output":  # Excel for the Mac has no folder picker.
            button = Control(
                Pool.BUTTON, width + 4, controls[-1].top, _BUTTON_WIDTH, BOX, "Browse..."
            )
            controls.append(replace(button, tip=self.field.help, action=BROWSE + self.field.name))
        return replace(widget, controls=controls, wide=True).with_hint(self.field.help)

    def take_file(self, chosen: str) -> None:
        stands_for_folder = self.field.role == "batch" and not chosen.lower().endswith(".zip")
        self.entry = str(Path(chosen).parent) if stands_for_folder else chosen
