"""A user who types and clicks anything, in any dialog, and every field by itself."""

from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.inputs import JSON, TYPED
from tests.fuzz.requests import RANGES, plain, strict_bridge
from tests.fuzz.runner import fuzz
from tests.support.addin import Shown, packed
from xlregress.declare.catalogue import analyses
from xlregress.declare.menu import Menu
from xlregress.errors import InputError
from xlregress.excel.protocol import Status

# The instructor's commands would read and write whatever paths were typed.
ANALYSES = st.sampled_from([item for item in analyses() if item.menu is not Menu.INSTRUCTOR])
FIELDS = st.sampled_from([field for item in analyses() for field in item.fields])


@cache
def example_cells(name):
    example = next(item.example for item in analyses() if item.name == name)
    source = example.source() if example else ()
    return packed([list(row) for row in source[0].rows[:40]]) if source else None


def entries(control):
    count = len(control["items"].split("\n")) if control["items"] else 0
    return {
        "TextBox": TYPED,
        "CheckBox": st.booleans(),
        "ComboBox": st.integers(-1, count - 1).map(float),
        "ListBox": st.text("01", min_size=count, max_size=count),
    }.get(control["kind"], st.just(""))


@given(ANALYSES, st.sampled_from(".,"), st.data())
def a_dialog_answers_any_user(analysis, decimal, data):
    with strict_bridge() as bridge:
        status, grid = bridge.answer("begin", [analysis.name, decimal])
        for step in range(10):
            if status == Status.DIALOG:
                shown = Shown(grid)
                usable = [item for item in shown.controls if item["kind"] != "Label"]
                control = data.draw(st.sampled_from(usable))
                control["value"] = data.draw(entries(control))
                action = control["action"] or ("accept" if step % 2 else "")
                values = [item["value"] for item in shown.controls]
                if not action:
                    grid = [grid[0], *(list(item.values()) for item in shown.controls)]
                    continue
                request = ("act", [action, values])
            elif status in (Status.SELECTION, Status.PICK):
                cells = example_cells(analysis.name) if step == 0 else data.draw(RANGES)
                request = ("take_source", [cells])
            elif status == Status.LOOKUP:
                request = ("take_cells", [[data.draw(st.none() | RANGES) for _ in grid]])
            elif status == Status.WORKING:
                request = ("poll", [])
            else:
                return
            status, grid = plain(bridge.answer(*request))


@given(FIELDS, JSON, st.sampled_from(".,"))
def a_field_reads_anything_or_says_why_not(field, raw, decimal):
    try:
        value = field.value(raw, decimal)
    except InputError:
        return
    field.text(value, decimal)


if __name__ == "__main__":
    fuzz(a_field_reads_anything_or_says_why_not, a_dialog_answers_any_user)
