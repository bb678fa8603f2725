"""Every classroom-size report, warm, from cells to finished sheet, beside the plain regression's.

Each analysis runs on its example, and on fresh data of each size with the example's options.
"""

from functools import partial
from io import BytesIO
from tempfile import gettempdir

from tests.benchmarks.cases import CLASSROOM, fresh_case
from tests.benchmarks.timing import Target, best_times, report
from xlregress import InputError
from xlregress.data.cells import Area
from xlregress.declare.catalogue import analyses, find_analysis
from xlregress.declare.menu import Menu
from xlregress.report.sheet import write_workbook
from xlregress.stats import rank_shuffles

SIZES = 12, CLASSROOM, 50  # the exact tests are at their slowest on the fewest rows
COUNTED = "contingency", "goodness-of-fit"  # at any other size, their case has 200 categories
SHOWN = 5


def to_sheet(analysis, source, options):
    # These keep what was counted for the last run's data, which a user's new data would not find.
    rank_shuffles._product_sums.cache_clear()
    rank_shuffles._orders.cache_clear()
    write_workbook(analysis.run(source, options), BytesIO())


def fresh(analysis, size, **options):
    case = fresh_case(analysis.name, size, gettempdir())
    return partial(to_sheet, analysis, (Area(case.rows),), options or case.options)


def runs(analysis):
    example = analysis.example
    yield "its example", partial(to_sheet, analysis, example.source(), example.options)
    sizes = [CLASSROOM] if analysis.name in COUNTED else SIZES
    for size in sizes if example.topic else ():
        run = fresh(analysis, size)
        try:
            run()
        except InputError:
            if size >= CLASSROOM:
                raise
        else:
            yield f"{size} rows", run


def targets():
    plain = fresh(find_analysis("regression"), CLASSROOM, y="Verbal", x="Quant")
    screened = [
        (*best_times(run, seconds=0, fewest=2), f"{analysis.title}, {data}", run)
        for analysis in analyses()
        if analysis.menu is not Menu.INSTRUCTOR
        for data, run in runs(analysis)
    ]
    _, works, slowest = zip(*sorted(screened, key=lambda each: -each[0])[: 3 * SHOWN], strict=True)
    peer, *times = best_times(plain, *slowest, seconds=5)
    for ours, work in sorted(zip(times, works, strict=True), reverse=True)[:SHOWN]:
        yield Target(work, ours, peer, f"Regression, {CLASSROOM} rows", at_most=3)


if __name__ == "__main__":
    report(targets())
