"""What holds for every worksheet function, called as the bridge calls it.

XLREGRESS_TRIALS=50 multiplies the random trials.
"""

import math
import os
import re
import zlib
from functools import cache
from itertools import product

import numpy as np
import pytest

from tests.support.addin import packed
from tests.support.function_calls import NamedRange, arguments_for
from xlregress.data.addresses import column_letter
from xlregress.data.cells import COM_ERROR_BASE, Area
from xlregress.data.limits import MAX_ROWS
from xlregress.declare.catalogue import worksheet_functions
from xlregress.declare.fields import Choice
from xlregress.declare.function import Cells, WorksheetFunction
from xlregress.errors import ExcelError, InputError
from xlregress.excel.formulas import calculate
from xlregress.excel.kept_areas import KeptAreas

pytestmark = pytest.mark.filterwarnings("error")

TRIALS = int(os.environ.get("XLREGRESS_TRIALS", "1"))
FUNCTIONS = worksheet_functions()
ROWS = 24


def seeded(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


@cache
def example(name):
    return tuple(arguments_for(FUNCTIONS[name], ROWS, seeded(name)))


def padded(name):
    """With a blank for each argument that the example leaves out."""
    return [*example(name), *[None] * (len(FUNCTIONS[name].arguments) - len(example(name)))]


def ranges_in(arguments):
    return [item for item in arguments if isinstance(item, NamedRange)]


def holds_numbers(block):
    return isinstance(block[1][-1], float)


def taking(*names):
    return [
        name
        for name, function in FUNCTIONS.items()
        if set(names) <= {argument.name for argument in function.arguments}
    ]


def stats_of(name):
    return next(field.among for field in FUNCTIONS[name].arguments if field.name == "stat")


WITH_DATA = [name for name in FUNCTIONS if ranges_in(example(name))]
# It copies cells and reads none.
READERS = [name for name in WITH_DATA if name != "PICK_COLUMNS"]
NUMERIC = [name for name in READERS if holds_numbers(ranges_in(example(name))[0])]
LABELLED = [name for name in NUMERIC if isinstance(ranges_in(example(name))[0][1][0], str)]
IN_TIME = [name for name in NUMERIC if "oldest first" in FUNCTIONS[name].arguments[0].help]
INDEPENDENT = [name for name in NUMERIC if FUNCTIONS[name].example == "East, West"]
PAIRED = [n for n in READERS if len(ranges_in(example(n))) > 1 and n not in INDEPENDENT]
REGRESSIONS = [name for name in taking("x") if "Predictors" in FUNCTIONS[name].example]


def call(name, arguments):
    """The ranges stand side by side on the sheet Data."""
    sent, left = [], 1
    for item in arguments:
        if isinstance(item, list):
            sent.append(packed(item, "Data" if isinstance(item, NamedRange) else "", left=left))
            left += len(item[0])
        else:
            sent.append(item)
    return calculate(name, KeptAreas(), *sent)[1]


def refusal(name, arguments):
    with pytest.raises(InputError) as caught:
        call(name, arguments)
    return caught.value


def figures(name, arguments):
    return [cell for row in call(name, arguments) for cell in row if not isinstance(cell, str)]


def changed(arguments, change):
    """`change` gets a copy of each range's rows, and the range's position among them."""
    positions = iter(range(len(arguments)))
    return [
        NamedRange(change([list(row) for row in item], next(positions)))
        if isinstance(item, NamedRange)
        else item
        for item in arguments
    ]


def with_cell(arguments, which, row, value):
    """In the last column of one of the ranges. Also returns the cell's name."""
    arguments = changed(arguments, lambda rows, _: rows)
    blocks = ranges_in(arguments)
    blocks[which][row][-1] = value
    column = sum(len(block[0]) for block in blocks[: which + 1])
    return arguments, f"Data!{column_letter(column)}{row % len(blocks[which]) + 1}"


def line(rows, text=None):
    return [text, *[None] * (len(rows[0]) - 1)]


def as_text(rows, form):
    return [[form(cell) if isinstance(cell, float) else cell for cell in row] for row in rows]


TITLE = "Figures for the spring term"
MESSES = {
    "blank rows beneath": lambda rows, _: [*rows, *[line(rows)] * 30],
    "blank rows above": lambda rows, _: [line(rows), line(rows, " "), *rows],
    "a title": lambda rows, at: [line(rows, None if at else TITLE), *rows],
    "titles and a gap": lambda rows, at: [
        *(line(rows, None if at else text) for text in ("Acme", TITLE, None)),
        *rows,
    ],
    "a footnote": lambda rows, at: [*rows, line(rows), line(rows, None if at else "Source: ours")],
    "numbers as text": lambda rows, _: as_text(rows, lambda number: f" {number:.15g}"),
    "decimal commas": lambda rows, _: as_text(rows, lambda x: f"{x:.4f}".replace(".", ",")),
}


def test_a_range_that_no_example_has_yet_is_named():
    function = WorksheetFunction(FUNCTIONS["DESCRIBE"].function, "Profit")
    with pytest.raises(LookupError, match="DESCRIBE uses a range called Profit"):
        arguments_for(function, ROWS, seeded(""))


@pytest.mark.parametrize("name", READERS)
def test_mess_changes_no_number(name):
    clean = example(name)
    expected = figures(name, clean)
    for mess, change in MESSES.items():
        arguments = changed(clean, change)
        if name == "CATEGORY_TABLE" and ("title" in mess or "note" in mess):
            assert "Data!A" in str(refusal(name, arguments))  # words among words are in doubt
        else:
            assert figures(name, arguments) == expected, mess


@pytest.mark.parametrize("name", NUMERIC)
def test_headings_change_no_number(name):
    clean = example(name)
    expected = figures(name, clean)
    units = changed(clean, lambda rows, _: [rows[0], ["(units)"] * len(rows[0]), *rows[1:]])
    assert name in LABELLED or figures(name, units) == expected
    if name != "REG_TEST":  # its example names a header
        assert figures(name, changed(clean, lambda rows, _: rows[1:])) == expected


@pytest.mark.parametrize("name", [name for name in NUMERIC if name not in LABELLED])
def test_a_marker_is_a_blank_and_never_zero(name):
    clean = example(name)
    blank, place = with_cell(clean, 0, 5, None)
    expected = outcome(name, blank)
    assert name not in IN_TIME or place in expected
    assert outcome(name, with_cell(clean, 0, 5, 0.0)[0]) != expected
    for marker in ("NA", "N/A", ".", "..", "-", " "):
        found = outcome(name, with_cell(clean, 0, 5, marker)[0])
        assert place in found if name == "CHISQ_FIT" else found == expected, marker


@pytest.mark.parametrize("name", PAIRED)
def test_blanks_in_different_rows_drop_those_rows_and_shift_nothing(name):
    clean = example(name)
    holed = with_cell(with_cell(clean, 0, 3, None)[0], 1, 8, None)[0]
    shorter = changed(clean, lambda rows, _: [*rows[:3], *rows[4:8], *rows[9:]])
    assert figures(name, holed) == figures(name, shorter)


@pytest.mark.parametrize("name", NUMERIC)
def test_a_typo_is_an_error_that_names_its_cell(name):
    clean = example(name)
    titled = changed(clean, MESSES["titles and a gap"])
    blocks = [at for at, block in enumerate(ranges_in(clean)) if holds_numbers(block)]
    for (arguments, first), which, typo in product(
        [(clean, 1), (titled, 4)], blocks, ["1O2", "44. 33", "twelve"]
    ):
        for row in (first, -1):
            mistyped, place = with_cell(arguments, which, row, typo)
            assert place in str(refusal(name, mistyped)), typo


def test_a_picked_error_stays_an_error():
    arguments, _ = with_cell(example("PICK_COLUMNS"), 0, 2, COM_ERROR_BASE + ExcelError.DIV0.code)
    assert call("PICK_COLUMNS", arguments)[2][1] == ExcelError.DIV0.code


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name != "PICK_COLUMNS"])
def test_an_error_in_any_argument_is_passed_on(name):
    fields, clean, random = FUNCTIONS[name].arguments, padded(name), seeded(name)
    for (at, given), _ in product(enumerate(clean), range(3 * TRIALS)):
        error = pick(random, list(ExcelError))
        cell = COM_ERROR_BASE + error.code
        if isinstance(given, list):
            spoiled = NamedRange(map(list, given))
            spoiled[random.integers(len(given))][random.integers(len(given[0]))] = cell
        else:
            spoiled = NamedRange([[cell]]) if random.random() < 0.5 else cell
        problem = refusal(name, [*clean[:at], spoiled, *clean[at + 1 :]])
        assert problem.excel_error is error, (fields[at].name, str(problem))


@pytest.mark.parametrize("name", NUMERIC)
@pytest.mark.parametrize("labels", [["Total"], ["Mean"], ["Total", "Mean"]])
def test_a_summary_row_is_left_out_or_refused(name, labels):
    def summed(rows, _):
        columns = list(zip(*rows[1:], strict=True))
        for label in labels:
            divisor = len(columns[0]) if label == "Mean" else 1
            rows.append([label if isinstance(c[0], str) else sum(c) / divisor for c in columns])
        return rows

    clean = example(name)
    mean = ranges_in(changed(clean, summed))[0][-1][-1]
    if labels == ["Mean"] and name not in LABELLED and abs(mean - round(mean, 3)) < 1e-9:
        clean = changed(clean, lambda rows, _: rows[:-1])  # or it looks like any other value
    try:
        found = figures(name, changed(clean, summed))
    except InputError as problem:
        found = str(problem)
    assert "Data!" in found or found == figures(name, clean)


@pytest.mark.parametrize("name", REGRESSIONS)
def test_a_redundant_predictor_is_an_error(name):
    def doubled(rows, _):
        if len(rows[0]) == 1:
            return rows
        return [[*rows[0], "Both"], *([*row, row[0] + row[1]] for row in rows[1:])]

    arguments = changed(example(name), doubled)
    if name == "REG_CP":
        arguments[1] = arguments[2]
    assert refusal(name, arguments).excel_error is ExcelError.NUM


@pytest.mark.parametrize("name", taking("stat"))
def test_each_stat_is_its_line_in_the_table(name):
    function, clean = FUNCTIONS[name], example(name)
    at = [field.name for field in function.arguments].index("stat")
    table = call(name, clean)
    for stat, value in table if {len(row) for row in table} == {2} else ():
        arguments = [*clean, *[None] * (at - len(clean)), stat.upper()]
        if value == "":
            assert refusal(name, arguments).excel_error is ExcelError.NUM
        else:
            assert call(name, arguments) == [[value]]


@pytest.mark.parametrize("name", WITH_DATA)
def test_too_many_cells_are_refused_before_any_is_read(name):
    class Unread:
        def __len__(self):
            return MAX_ROWS

        def __getitem__(self, at):
            assert at == 0
            return [1.0] * 20

    with pytest.raises(InputError, match="limit"):
        FUNCTIONS[name](Area(Unread()), *example(name)[1:])


@pytest.mark.parametrize("name", [name for name in taking("stat") if "p" in list(stats_of(name))])
def test_a_tiny_p_is_not_zero(name):
    def apart(rows, which):
        for at, row in enumerate(rows[1:]):
            shifts = (20 * (which + column + (at > 49)) for column in range(len(row)))
            row[:] = [
                c + s if isinstance(c, float) else c for c, s in zip(row, shifts, strict=True)
            ]
        return rows

    arguments = arguments_for(FUNCTIONS[name], 100, seeded(name))
    if name != "MARKET_MODEL":
        arguments = changed(arguments, apart)
    at = [field.name for field in FUNCTIONS[name].arguments].index("stat")
    assert min(figures(name, [*arguments, *[None] * (at - len(arguments)), "p"])) > 0


@pytest.mark.parametrize("name", ["BOXCOX", "SEASONAL_INDEX", "TREND_FITTED", "SMOOTH_FITTED"])
def test_a_value_that_must_be_positive_is_named(name):
    arguments, place = with_cell(example(name), 0, 7, 0.0)
    models = {
        "TREND_FITTED": ["exponential"],
        "SMOOTH_FITTED": ["Winters multiplicative", None, None, None, 4.0],
    }
    assert f"{place} is 0" in str(refusal(name, arguments + models.get(name, [])))


def test_a_filled_down_formula_finds_its_title_once_and_results_line_up(monkeypatch):
    y, x, _ = changed(example("REG_PI"), MESSES["titles and a gap"])
    y, x = (Area(y),), (Area(x),)
    residuals = FUNCTIONS["REG_RESID"](y, x)
    assert (residuals[:4], len(residuals)) == ([[""], [""], [""], ["residual"]], ROWS + 4)
    first = FUNCTIONS["REG_PI"](y, x, 25.0)
    monkeypatch.delattr("xlregress.declare.function.without_surroundings")
    assert FUNCTIONS["REG_PI"](y, x, 26.0) != first


def test_other_numbers_under_the_data_are_never_skipped_or_used():
    def with_old_output(rows, _):
        return [*rows, line(rows), ["Old"] * len(rows[0]), *rows[1:4]]

    assert "Data!A27" in str(refusal("REG_STAT", changed(example("REG_STAT"), with_old_output)))


@pytest.mark.parametrize("at", [1, 9])
def test_a_lone_word_among_samples_is_a_typo(at):
    arguments = changed(
        example("ANOVA_TEST"), lambda rows, _: [*rows[:at], line(rows, "twelve"), *rows[at:]]
    )
    assert f"Data!A{at + 1}" in str(refusal("ANOVA_TEST", arguments))


def test_a_gap_among_counts_is_never_closed_up():
    observed, expected = [[9.0], [None], [30.0], [25.0]], [[1.0], [2.0], [None], [4.0]]
    assert "row 2 of observed" in str(refusal("CHISQ_FIT", [observed, expected]))


def test_class_limits_may_have_a_header():
    arguments = [*example("FREQ_TABLE"), None, None, None]
    limits = [[100.0], [200.0], [400.0]]
    assert call("FREQ_TABLE", [*arguments, [["From"], *limits]]) == call(
        "FREQ_TABLE", [*arguments, limits]
    )


NUMBERS = [0.0, 1.0, -1.0, 2.0, 3.0, 0.5, 0.05, 0.999999999999, 12.0, 95.0, 1e-9, 1e6, 1e15]
NUMBERS += [1e-170, 1e-300, 1e160, 1.7e308, -1e308]
OTHERS = [None, "", " ", "NA", "-", "Total", "North", "1O2", "1,234", "12%", "$5", "2024-01-31"]
OTHERS += [True, False, "=1+1", "数", COM_ERROR_BASE + ExcelError.NA.code]


def pick(random, items):
    return items[random.integers(len(items))]


def degenerate(block, random, height):
    """The range cut to `height` rows, with some columns and cells gone wrong."""
    rows = [list(row) for row in block[random.integers(2) if height % 5 == 4 else 0 :][:height]]
    for column in range(len(rows[0])):
        scale, kind = pick(random, NUMBERS), random.integers(14)
        for at, row in enumerate(rows):
            if isinstance(cell := row[column], float):
                forms = [scale, at * 1.0, at % 2 * 1.0, cell * scale, cell + scale, row[0]]
                forms += [scale * (at == 2), cell // 10]
                cell = forms[kind] if kind < len(forms) else cell
                row[column] = cell if cell not in (math.inf, -math.inf) else scale
    for _ in range(pick(random, [0, 0, 0, 1, 3])):
        pick(random, rows)[random.integers(len(rows[0]))] = pick(random, NUMBERS + OTHERS)
    return NamedRange(map(list, zip(*rows, strict=True)) if random.random() < 0.05 else rows)


def any_argument(field, given, random, height):
    chance = random.random()
    if isinstance(field, Cells) and chance < (0.1 if given is not None else 0.3):
        among = pick(random, [NUMBERS[:6], NUMBERS + OTHERS, ["a", "b", None], [None]])
        height, width = pick(random, [1, 2, height, height]), pick(random, [1, 1, 2, 3])
        return NamedRange([pick(random, among) for _ in range(width)] for _ in range(height))
    if isinstance(given, NamedRange):
        return degenerate(given, random, height)
    if isinstance(field, Choice) and chance < 0.6:
        return pick(random, list(field.among)).value
    if chance > (0.6 if given is not None else 0.85):
        return pick(random, NUMBERS if random.random() < 0.85 else OTHERS)
    return given


def outcome(name, arguments):
    try:
        return call(name, arguments)
    except InputError as problem:
        return str(problem)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_anything_gives_cells_or_an_error_with_a_reason(name):
    fields, clean, random = FUNCTIONS[name].arguments, padded(name), seeded(name)
    for _ in range(20 * TRIALS):
        height = pick(random, [1, 2, 3, 4, 5, 6, 9, 14, 25, 25])
        arguments = [
            any_argument(*pair, random, height) for pair in zip(fields, clean, strict=True)
        ]
        if name.startswith("RAND_") and arguments[0] == 1e6:
            continue
        found = outcome(name, arguments)
        if isinstance(found, str):
            assert re.fullmatch(r".{8,}[.?]\"?", found), arguments
            assert not re.search(r"\b(nan|inf|None)\b", found), arguments
        else:
            assert len({len(row) for row in found}) == 1, arguments
            numbers = [cell for row in found for cell in row if not isinstance(cell, str)]
            assert all(math.isfinite(cell) and cell != 65535 for cell in numbers), arguments


@pytest.mark.parametrize("name", NUMERIC)
@pytest.mark.parametrize(("scale", "shift"), [(5, 9e14), (1e200, 0), (1e-200, 0)])
def test_sizes_that_a_report_refuses_are_refused(name, scale, shift):
    def resized(cell):
        return round(cell * 1000) % 23 * scale + shift if type(cell) is float else cell

    arguments = [
        [list(map(resized, row)) for row in item] if isinstance(item, NamedRange) else item
        for item in example(name)
    ]
    with pytest.raises(InputError, match=r"last digits|to work with"):
        FUNCTIONS[name](*arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "advice"),
    [
        ("BLOCKS_TEST", [[[1.0], [2.0], [4.0]]], "a column for each treatment"),
        ("TWO_FACTOR_TEST", [[[1.0, 5.0], [7.0, 3.0], [4.0, 9.0]], "first"], "replicates argument"),
    ],
)
def test_advice_names_no_option_of_a_dialog(name, arguments, advice):
    with pytest.raises(InputError, match=advice):
        FUNCTIONS[name](*arguments)
