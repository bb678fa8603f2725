from xml.etree import ElementTree

from xlregress.declare.catalogue import analyses, analysis_names
from xlregress.declare.menu import Menu
from xlregress.excel.addin.build import vba_sources
from xlregress.excel.addin.environment import Environment
from xlregress.excel.addin.ribbon import ribbon_xml

RIBBON = ElementTree.fromstring(ribbon_xml(analyses()))
BUTTONS = RIBBON.findall(".//{*}button")
MENUS = RIBBON.findall(".//{*}group[@label='Analyses']/{*}menu")


def test_regression_is_up_front_and_the_menus_reach_every_analysis_in_megastats_order():
    assert (BUTTONS[0].get("label"), BUTTONS[0].get("size")) == ("Regression", "large")
    assert sorted(button.get("tag") for menu in MENUS for button in menu) == analysis_names()
    labels = [menu.get("label") for menu in MENUS]
    assert labels == [menu.value for menu in Menu if menu.value in labels]


def test_every_control_has_its_own_id_and_a_tip_and_those_on_the_tab_have_an_icon():
    ids = [element.get("id") for element in RIBBON.find(".//{*}tab").iter()]
    assert len(set(ids) - {None}) == len(ids)
    assert all(0 < len(control.get("supertip")) <= 1024 for control in [*BUTTONS, *MENUS])
    faces = [item if item.get("label") else item[0] for item in RIBBON.findall(".//{*}group/*")]
    assert all(face.get("imageMso") for face in faces)


def test_every_button_has_a_callback_that_the_ribbon_can_see():
    sources = vba_sources(Environment.current()).values()
    public = "".join(code for code in sources if "Option Private Module" not in code)
    assert all(f"Public Sub {button.get('onAction')}(ByVal control" in public for button in BUTTONS)
