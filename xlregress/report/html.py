"""A report as HTML, for a notebook."""

from html import escape

from xlregress.report.blocks import Block, Chart, Headline, Note, ResultTable, Sentences, Summary
from xlregress.report.display import FILLS, LEGEND, Shade, Shown, show_figure
from xlregress.report.report import Report
from xlregress.report.tables import ShownTable, has_p_values
from xlregress.report.wording import in_order, listed, printable

_MOST_ROWS = 30
_QUIET = "opacity:0.7;font-size:90%"
_RULE = "1px solid #8896AB"


def render_html(report: Report) -> str:
    parts = [_tag("h3", report.title), _tag("p", " · ".join(report.facts), _QUIET)]
    first_with_p = next(filter(has_p_values, report.blocks), None)
    for block in report.blocks:
        parts.append(_block(block))
        if block is first_with_p:
            keys = (_tag("span", text, _fill(shade)) for shade, text in LEGEND.items())
            parts.append(f"<p>{' '.join(keys)}</p>")
    if charts := [block.title for block in report.blocks if isinstance(block, Chart)]:
        parts.append(_tag("p", f"Charts on the sheet, from save(): {listed(charts)}", _QUIET))
    # These classes stop Jupyter from reading the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _tag(name: str, text: str, style: str = "", span: int = 1) -> str:
    attributes = (f' style="{style}"' if style else "") + (f' colspan="{span}"' * (span > 1))
    return f"<{name}{attributes}>{escape(printable(text))}</{name}>"


def _fill(shade: Shade) -> str:
    return f"background:{FILLS[shade]};color:#000;" if shade else ""


def _cell(cell: Shown, style: str) -> str:
    return _tag("td", cell.text, _fill(cell.shade) + style)


def _block(block: Block) -> str:
    match block:
        case Headline(text):
            return _tag("p", in_order(text), "font-weight:bold;font-size:115%")
        case Note(text):
            return _tag("p", text, "font-style:italic")
        case Sentences(lines):
            return "".join(_tag("p", in_order(line)) for line in lines)
        case Summary():
            return _summary(block)
        case ResultTable():
            return _table(ShownTable.of(block, _MOST_ROWS, "table() gives every row."))
    return ""


def _summary(summary: Summary) -> str:
    stacks = (
        "".join(
            f"<tr>{_tag('td', figure.label, 'text-align:left')}"
            f"{_cell(show_figure(figure), 'text-align:right;overflow-wrap:anywhere')}</tr>"
            for figure in stack
        )
        for stack in summary.stacks
    )
    tables = "".join(f'<table style="margin:0">{rows}</table>' for rows in stacks)
    row = f'<div style="display:flex;gap:2em;align-items:flex-start">{tables}</div>'
    return (_tag("h4", summary.title) if summary.title else "") + row


def _table(table: ShownTable) -> str:
    sides = [
        f"text-align:{'left' if column.is_text or not at else 'right'};"
        for at, column in enumerate(table.columns)
    ]
    head = [[_tag("th", c.heading, side) for c, side in zip(table.columns, sides, strict=True)]]
    if any(column.spanner for column in table.columns):
        head.insert(0, [_tag("th", s, "text-align:center", len(r)) for s, r in table.spanners()])
    body = []
    for at, cells in enumerate(zip(*(c.cells(table.rows) for c in table.columns), strict=True)):
        rule = f"border-top:{_RULE}" if table.has_total and at == table.rows.size - 1 else ""
        body.append([_cell(cell, side + rule) for cell, side in zip(cells, sides, strict=True)])
    thead, tbody = ("".join(f"<tr>{''.join(row)}</tr>" for row in rows) for rows in (head, body))
    return (
        _tag("h4", table.title)
        + f'<table style="margin-left:0"><thead>{thead}</thead><tbody>{tbody}</tbody></table>'
        + "".join(_tag("p", note, _QUIET) for note in table.footnotes)
    )
