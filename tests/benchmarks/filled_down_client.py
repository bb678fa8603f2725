"""Runs under Wine and fills a column down, as VBA would. Prints the seconds for each cell.

A loop in Python stands for VBA's comparison of a range with its copy. Turning Python's tuples into
COM's arrays is work that VBA does not have, so it is timed by itself and taken off.
"""

import json
import sys
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import pythoncom

from tests.benchmarks.timing import best_times
from xlregress.excel.setup.com import ComClient

CELLS = 50
_tokens = map(str, count())


class Client(ComClient):
    def _as_vba_sends(self, value):
        return value  # No cell is blank here, and looking for one would slow the stock function.


@contextmanager
def server(folder, code, module):
    [dll] = Path(sys.prefix).glob("xlwings64*.dll")
    log = folder / f"{module}.log"
    start = f"import sys; log = {str(log)!a}; sys.stdout = sys.stderr = open(log, 'a', 1)"
    client = Client(dll, f'"{sys.executable}" -I -c "{start}; {code}"', module)
    try:
        yield lambda name, *arguments: client.ask(name, arguments)
    finally:
        client.stop()


def convert_only(local, *arguments):
    with suppress(pythoncom.com_error):
        local.Invoke(9999, 0, pythoncom.DISPATCH_METHOD, True, arguments)


def same_cells(rows, copy):
    for row, other in zip(rows, copy, strict=True):
        for at, cell in enumerate(row):
            if type(cell) is not type(other[at]) or cell != other[at]:
                return False
    return True


def area(rows, left):
    return (rows, "Data", 1, left, "", "")


def grid(values):
    return tuple(map(tuple, values.tolist()))


class Column:
    """Each method calculates one cell."""

    def __init__(self, rows, predictors):
        self.random = np.random.default_rng(0)
        x = self.random.normal(size=(rows, predictors))
        self.x, self.y = grid(x), grid(x.sum(1, keepdims=True) + self.random.normal(size=(rows, 1)))
        self.case = grid(self.random.normal(size=(1, predictors)))
        self.tokens = ()

    def first(self, call):
        """After an edit, so the data are sent and the model is fitted."""
        self.y = ((self.random.normal(),), *self.y[1:])
        self.tokens = (next(_tokens), next(_tokens))
        return self._reg_pi(call, *zip(self.tokens, self._areas(), strict=True))

    def later(self, call):
        assert same_cells(self.y, self.y)
        assert same_cells(self.x, self.x)
        return self._reg_pi(call, *self.tokens)

    def without_tokens(self, call):
        return self._reg_pi(call, *self._areas())

    def stock(self, call):
        return call("stock_pi", self.y, self.x, self.case)

    def _areas(self):
        return area(self.y, 1), area(self.x, 2)

    def _reg_pi(self, call, y, x):
        status, limits = call("REG_PI", (y,), (x,), (area(self.case, 9),), 0.95)
        assert status == 0, limits
        return limits


def per_cell(column, ours, stock):
    for limits in (column.first(ours), column.later(ours)):
        np.testing.assert_allclose(np.ravel(limits), np.ravel(column.stock(stock)), atol=1e-9)
    local = pythoncom.new("Scripting.Dictionary")
    first, later, untokened, peer, converting = best_times(
        partial(column.first, ours),
        partial(column.later, ours),
        partial(column.without_tokens, ours),
        partial(column.stock, stock),
        partial(column.stock, partial(convert_only, local)),
        seconds=8,
    )
    return [(first + (CELLS - 1) * later) / CELLS, untokened - converting, peer - converting]


def main():
    folder, sizes = Path(sys.argv[1]), json.loads(sys.argv[2])
    ours_code = "from xlregress.excel.server import serve; serve(log, '$(CLSID)')"
    peer = "tests.benchmarks.filled_down_stock"
    peer_code = f"sys.path.append({str(folder / 'peer')!a}); from {peer} import serve; "
    with (
        server(folder, ours_code, "xlregress.excel.udfs") as ours,
        server(folder, peer_code + "serve('$(CLSID)')", peer) as stock,
    ):
        print(json.dumps([per_cell(Column(*size), ours, stock) for size in sizes]))


if __name__ == "__main__":
    main()
