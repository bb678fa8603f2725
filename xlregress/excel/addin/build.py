"""Puts the add-in together."""

import io
import tempfile
import zipfile
from pathlib import Path

from pyopenvba import ExcelFile

from xlregress.declare.catalogue import analyses, worksheet_functions
from xlregress.excel.addin.environment import Environment
from xlregress.excel.addin.macros import functions_module, generated_module
from xlregress.excel.addin.ribbon import ribbon_xml
from xlregress.excel.addin.userform import add_form, event_handlers
from xlregress.report.addin_link import ADDIN_FILE
from xlregress.resources import shipped

_RIBBON_PART = "customUI/customUI.xml"
_RIBBON_RELATIONSHIP = (
    f'<Relationship Id="ribbon" Target="{_RIBBON_PART}" '
    'Type="http://schemas.microsoft.com/office/2006/relationships/ui/extensibility"/>'
)
_FORM = "AnalysisForm"
_PROPERTIES = (
    '<cp:coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/" '
    'xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties">'
    "<dc:title>xlregress</dc:title><dc:creator>xlregress</dc:creator></cp:coreProperties>"
)


def build_addin(environment: Environment) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / ADDIN_FILE
        write_project(path, vba_sources(environment))
        return _with_ribbon(path)


def vba_sources(environment: Environment) -> dict[str, str]:
    """The code of each module, by its name."""
    sources = {
        path.stem: path.read_text("ascii").replace("XLWINGS_VERSION", environment.xlwings_version)
        for path in sorted(shipped("vba").iterdir())
        if path.suffix in (".bas", ".cls", ".frm")
    }
    sources[_FORM] += event_handlers()
    functions = worksheet_functions().values()
    return sources | {
        "Functions": functions_module(functions),
        "Generated": generated_module(functions, environment),
    }


def write_project(path: Path, sources: dict[str, str]) -> None:
    with ExcelFile.create_new(path) as workbook:
        project = workbook.vba_project()
        project.delete_module("Module1")
        add_form(workbook, _FORM)
        existing = {module.name for module in project.modules}
        for name, source in sources.items():
            # Encoding raises on any other character, which pyOpenVBA might turn into "?".
            code = source.replace("\n", "\r\n").encode("ascii").decode()
            if name in existing:
                workbook.set_module(name, code)
            else:
                project.add_module(name, code)
        workbook.save()


def _with_ribbon(path: Path) -> bytes:
    with zipfile.ZipFile(path) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()}
    end = b"</Relationships>"
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(end, _RIBBON_RELATIONSHIP.encode() + end)
    parts[_RIBBON_PART] = ribbon_xml(analyses())
    parts["docProps/core.xml"] = _PROPERTIES.encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        for name, part in parts.items():
            package.writestr(name, part)
    return content.getvalue()
