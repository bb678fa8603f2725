"""The words that label totals, means and the like. The patterns expect lower case.

A label is never proof: Total is also an oil company, and Average a rating.
"""

import re

TOTAL_WORDS = "totals?|sums?"
MEAN_WORDS = "means?|averages?|avg"
GRAND_TOTALS = ("total", "grand total")

SUMMARY_WORD = re.compile(rf"\b(?:{TOTAL_WORDS}|(?P<mean>{MEAN_WORDS}|x.?bar))\b")
SUMMARY = re.compile(
    r"(grand |overall |column |sample )?"
    rf"({TOTAL_WORDS}|{MEAN_WORDS}|median|variance|count|st(an)?d?(ard)?\.? ?dev\w*)"
    r"( values?)?"
)
# These also name people, states and things, so they count only beside other summaries.
MAYBE_SUMMARY = re.compile(
    r"overall|x.?bar|cv|s|n|s\.?[de]|m(ax|in)(imum)?|range"
    r"|iqr|mode|skew(ness)?|kurtosis|percent(age)?|st\w*\.? error"
)
# Suma is also a name and Somme a place, so these count only where the figures bear them out.
FOREIGN_TOTALS = (
    *("summe", "gesamt", "insgesamt", "suma", "somme", "somma", "soma"),
    *("totale", "totales", "totaal", "totaux"),
)
_FOREIGN_MEANS = ("promedio", "moyenne", "mittelwert", "durchschnitt", "gemiddelde")
TRANSLATED = dict.fromkeys(FOREIGN_TOTALS, "total") | dict.fromkeys(_FOREIGN_MEANS, "mean")


def names_statistic(name: str) -> bool:
    label = name.casefold().strip(" .:=*")
    return bool(SUMMARY.fullmatch(label) or MAYBE_SUMMARY.fullmatch(label))


def totals_note(places: str) -> str:
    return f"Left out as totals or other summaries: {places}."
