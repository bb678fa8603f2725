"""The survey of an .ods file, which keeps all its sheets in one part."""

import html
import re
from collections.abc import Iterator
from itertools import product

from xlregress.data.files.package import Package
from xlregress.data.files.survey import Survey

BOOK = "content.xml"
_PLAIN_CELL = (
    rb'table-cell (?:table:style-name="[^"]*+" )?+office:value-type[^>]*+>'
    rb'<text:p>[^<"]*+</text:p></table:table-cell>'
)
# One match takes a whole run of plain cells, which is several times as fast as one for each.
_TAGS = re.compile(
    rb"<table:(?:%s(?:<table:%s)*+|(?:covered-)?table(-row|-cell|)(?=[\s/>])[^<>]*+>)"
    % (_PLAIN_CELL, _PLAIN_CELL)
)
_NAME = re.compile(rb'table:name="([^"]*)"')
_REPEATS = re.compile(rb'-repeated="(\d{1,18})')
_HIDDEN = re.compile(rb'table:visibility="(?:collapse|filter)"')


def is_encrypted(package: Package) -> bool:
    manifest = "meta-inf/manifest.xml"
    return manifest in package.parts and b"encryption-data" in b"".join(package.chunks(manifest))


def sift(package: Package, surveys: dict[str, Survey]) -> Iterator[bytes]:
    """Fills in a survey for each sheet, and yields the part with the strays made blank."""
    survey, top, bottom, right, is_hidden = Survey(""), 1, 0, 0, False

    def sifted(found: re.Match[bytes]) -> bytes:
        nonlocal survey, top, bottom, right, is_hidden
        xml, kind = found[0], found[1]
        count = xml.count(b"<table:") + sum(int(times) - 1 for times in _REPEATS.findall(xml))
        if kind in (None, b"-cell"):
            left, right = right + 1, right + count
            if b"value-type" not in xml:
                return xml
            if top > survey.bottom or left > survey.right:
                survey.strays += product(range(top, bottom + 1), range(left, right + 1))
                return re.sub(rb' (?:office|calcext):[\w-]+="[^"]*"', b"", xml)
            survey.add(top, left, bottom, right)
            if is_hidden:
                survey.hidden_rows.update(range(top, bottom + 1))
                is_hidden = False
        elif kind == b"-row":
            top, bottom, right = bottom + 1, bottom + count, 0
            is_hidden = bool(_HIDDEN.search(xml))
        elif named := _NAME.search(xml):
            name, bottom = html.unescape(named[1].decode()), 0
            survey = surveys.setdefault(name, Survey(name))
        return xml

    for rows in package.whole_rows(BOOK):
        yield _TAGS.sub(sifted, rows)
