"""The ribbon tab, in the 2006 namespace, which Excel reads on both Windows and the Mac."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from xlregress.declare.analysis import Analysis
from xlregress.declare.menu import Menu

_NAMESPACE = "http://schemas.microsoft.com/office/2006/01/customui"
_FEATURED = "regression"


def ribbon_xml(analyses: Sequence[Analysis]) -> bytes:
    """`analyses` are in the order of their menus."""
    root = Element("customUI", xmlns=_NAMESPACE)
    tabs = SubElement(SubElement(root, "ribbon"), "tabs")
    tab = SubElement(tabs, "tab", id="xlregress", label="xlregress")
    front = SubElement(tab, "group", id="featured", label="Model")
    for analysis in analyses:
        if analysis.name == _FEATURED:
            _button(front, analysis, "featured", size="large", imageMso="ChartTrendline")
    group = SubElement(tab, "group", id="analyses", label="Analyses")
    for menu in Menu:
        if items := [analysis for analysis in analyses if analysis.menu is menu]:
            parent = SubElement(group, "menu", id=f"menu_{menu.name.lower()}", label=menu.value)
            for analysis in items:
                _button(parent, analysis, "item", label=f"{analysis.title}...")
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def _button(parent: Element, analysis: Analysis, place: str, **look: str) -> None:
    attributes = {
        "id": f"{place}_{analysis.name}",
        "label": analysis.title,
        "screentip": analysis.title,
        "supertip": analysis.summary,
        "tag": analysis.name,
        "onAction": "XlregressRibbonClick",
    }
    SubElement(parent, "button", attributes | look)
