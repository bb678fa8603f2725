"""Links a workbook to the add-in as Excel does, so that `[1]!REG_PI(...)` calls it."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

# Workbooks link to the add-in by this name, so it must never change.
ADDIN_FILE = "xlregress.xlam"
LINK_PREFIX = "[1]!"

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
# A path from the startup folder, whoever's it is.
_STARTUP = "http://schemas.microsoft.com/office/2006/relationships/xlExternalLinkPath/xlStartup"
_PART = "externalLinks/externalLink1.xml"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.externalLink+xml"


def with_addin_link(workbook: bytes, functions: Iterable[str]) -> bytes:
    """`workbook` is from XlsxWriter, which cannot write links. It uses these `functions`."""
    with ZipFile(BytesIO(workbook)) as package:
        parts = {name: package.read(name) for name in package.namelist()}

    def add(part: str, marker: str, replacement: str) -> None:
        parts[part] = parts[part].replace(marker.encode(), replacement.encode(), 1)

    reference = '<externalReferences><externalReference r:id="addin"/></externalReferences>'
    relationship = (
        f'<Relationship Id="addin" Type="{_RELATIONSHIPS}/externalLink" Target="{_PART}"/>'
    )
    override = f'<Override PartName="/xl/{_PART}" ContentType="{_TYPE}"/>'
    add("xl/workbook.xml", "</sheets>", f"</sheets>{reference}")
    add("xl/_rels/workbook.xml.rels", "</Relationships>", f"{relationship}</Relationships>")
    add("[Content_Types].xml", "</Types>", f"{override}</Types>")
    names = "".join(f'<definedName name="{name}"/>' for name in sorted(set(functions)))
    parts[f"xl/{_PART}"] = (
        f'<externalLink xmlns="{_MAIN}"><externalBook xmlns:r="{_RELATIONSHIPS}" r:id="rId1">'
        f'<sheetNames><sheetName val="Sheet1"/></sheetNames><definedNames>{names}</definedNames>'
        '<sheetDataSet><sheetData sheetId="0"/></sheetDataSet></externalBook></externalLink>'
    ).encode()
    parts["xl/externalLinks/_rels/externalLink1.xml.rels"] = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_STARTUP}" Target="{ADDIN_FILE}" TargetMode="External"/>'
        "</Relationships>"
    ).encode()
    linked = BytesIO()
    with ZipFile(linked, "w", ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return linked.getvalue()
