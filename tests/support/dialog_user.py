"""Works a dialog by its captions, with no Excel and no conversation."""

from tests.support.addin import Shown, packed
from xlregress.declare.catalogue import find_analysis
from xlregress.errors import InputError
from xlregress.excel.dialog.dialog import Dialog
from xlregress.excel.protocol import unpack_range


class User:
    def __init__(self, analysis, rows=None, decimal=".", left=1):
        self.dialog = Dialog(find_analysis(analysis), decimal)
        if rows:
            self.select(rows, left)

    def select(self, rows, left=1):
        source = unpack_range(packed(rows, left=left))
        self.dialog.start_from(source, self.dialog.analysis.table(source, {}))

    def look(self):
        return Shown(self.dialog.describe())

    def enter(self, caption, entry):
        return self._use(self.look().enter(caption, entry), caption)

    def click(self, caption):
        return self._use(self.look(), caption)

    def _use(self, shown, caption):
        action, values = shown.use(caption)
        self.dialog.take(values)
        if action:
            self.dialog.act(action)
        return self

    def values(self, **cells):
        """`cells` has the rows behind each address that was typed."""
        found = {
            reference: unpack_range(packed(cells[key])) if key in cells else ()
            for reference in self.dialog.references()
            for key in [reference.address.replace(":", "_")]
        }
        return self.dialog.values(found)

    def refusal(self):
        try:
            self.values()
        except InputError as problem:
            return str(problem)
        return ""
