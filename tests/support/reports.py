"""Reading a report in tests."""

from xlregress.report.blocks import Histogram, ResultTable, Scatter


def column(report, table, heading, spanner=""):
    [found] = [b for b in report.blocks if isinstance(b, ResultTable) and b.title.startswith(table)]
    [values] = [
        c.values for c in found.columns if c.heading.startswith(heading) and spanner in c.spanner
    ][:1]
    return list(values)


def by_row(report, table, heading):
    return dict(zip(column(report, table, ""), column(report, table, heading), strict=True))


def charts(report):
    return {b.title: b for b in report.blocks if isinstance(b, Scatter | Histogram)}


def words(report):
    """The report as text, with its line breaks undone."""
    return " ".join(report.text().split())
