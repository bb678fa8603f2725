"""The ribbon tab, in the 2006 namespace, which Excel reads on both Windows and the Mac."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from xlregress.declare.analysis import Analysis
from xlregress.declare.menu import Menu
from xlregress.excel.examples import EXAMPLES, topic_examples
from xlregress.excel.manual import TOPICS

_NAMESPACE = "http://schemas.microsoft.com/office/2006/01/customui"
_FEATURED = "regression"
_RUN = "XlregressRibbonClick"
# Office's own pictures, all present since Office 2007.
_ICONS = {
    Menu.DESCRIBE: "AutoSum",
    Menu.FREQUENCY: "ChartTypeColumnInsertGallery",
    Menu.PROBABILITY: "ChartTypeAreaInsertGallery",
    Menu.INTERVALS: "ChartErrorBars",
    Menu.TESTS: "FunctionsLogicalInsertGallery",
    Menu.ANOVA: "ChartTypeBarInsertGallery",
    Menu.REGRESSION: "ChartTypeXYScatterInsertGallery",
    Menu.FORECASTING: "ChartTypeLineInsertGallery",
    Menu.CHI_SQUARE: "PivotTableInsert",
    Menu.NONPARAMETRIC: "SortAscendingExcel",
    Menu.QUALITY: "TraceError",
    Menu.RANDOM: "CalculateNow",
    Menu.INSTRUCTOR: "AddressBook",
}
# Label, icon, tip, callback, tag.
_REPORT_BUTTONS = [
    ("Repeat Last", "Repeat", "Open the last dialog again, as you left it.", _RUN, "repeat-last"),
    (
        "Edit and Rerun",
        "ReviewEditComment",
        "Open the dialog that made this report.",
        _RUN,
        "edit-and-rerun",
    ),
    (
        "Refresh",
        "Refresh",
        "Make this report again, on a new sheet, from the data as they are now.",
        _RUN,
        "refresh",
    ),
    (
        "Run Chosen Model",
        "MacroPlay",
        "On a Best Subsets or Stepwise report, run the full regression of the cursor's row.",
        _RUN,
        "run-chosen-model",
    ),
    (
        "Delete Reports",
        "SheetDelete",
        "Delete this workbook's xlregress reports, after asking.",
        "XlregressDeleteReports",
        "all",
    ),
]


def ribbon_xml(analyses: Sequence[Analysis]) -> bytes:
    """`analyses` are in the order of their menus."""
    root = Element("customUI", xmlns=_NAMESPACE)
    tabs = SubElement(SubElement(root, "ribbon"), "tabs")
    tab = SubElement(tabs, "tab", label="xlregress", keytip="XR")
    front = SubElement(tab, "group", label="Model")
    for analysis in analyses:
        if analysis.name == _FEATURED:
            look = {"size": "large", "imageMso": "ChartTrendline"}
            _button(front, analysis.title, analysis.summary, _RUN, analysis.name, **look)
    _add_menus(SubElement(tab, "group", label="Analyses"), analyses)
    reports = SubElement(tab, "group", label="Reports")
    for label, icon, tip, callback, tag in _REPORT_BUTTONS:
        _button(reports, label, tip, callback, tag, imageMso=icon)
    _add_help(SubElement(tab, "group", label="Help"), analyses)
    for number, element in enumerate(tab.iter()):
        element.set("id", f"xlregress{number}")
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def _add_menus(group: Element, analyses: Sequence[Analysis]) -> None:
    for menu in Menu:
        if items := [analysis for analysis in analyses if analysis.menu is menu]:
            tip = f"{', '.join(analysis.title for analysis in items)}."
            parent = _menu(group, menu.value, tip, _ICONS[menu])
            for analysis in items:
                _button(parent, f"{analysis.title}...", analysis.summary, _RUN, analysis.name)


def _add_help(group: Element, analyses: Sequence[Analysis]) -> None:
    examples = _menu(group, "Examples", "Open a copy of a workbook to practice on.", "FileOpen")
    for name, (label, tip) in (EXAMPLES | topic_examples(analyses)).items():
        _button(examples, label, tip, "XlregressExample", name)
    both = SubElement(group, "splitButton")
    tip = "Open the manual, or on a report, the page of its analysis. It needs no network."
    _button(both, "Help", tip, "XlregressHelpHere", next(iter(TOPICS)), imageMso="Help")
    manual = SubElement(both, "menu")
    for page, (label, tip) in TOPICS.items():
        _button(manual, label, tip, "XlregressHelp", page)
    tip = "Run known cases in a scratch workbook, and list what passes."
    _button(group, "Check Installation", tip, "XlregressCheck", "all", imageMso="AcceptTask")


def _menu(group: Element, label: str, tip: str, icon: str) -> Element:
    return SubElement(group, "menu", label=label, screentip=label, supertip=tip, imageMso=icon)


def _button(parent: Element, label: str, tip: str, callback: str, tag: str, **look: str) -> None:
    attributes = {"label": label, "screentip": label.rstrip("."), "supertip": tip}
    SubElement(parent, "button", attributes | {"onAction": callback, "tag": tag} | look)
