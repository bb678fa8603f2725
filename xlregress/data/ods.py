"""The survey of an .ods file, which keeps all its sheets in one part."""

import html
import re
from collections.abc import Iterator
from itertools import product

from xlregress.data.package import Package
from xlregress.data.survey import Survey

BOOK = "content.xml"
_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*+)>")
_NAME = re.compile(rb'table:name="([^"]*)"')
_REPEATS = re.compile(rb'-repeated="(\d{1,18})')
_HIDDEN = re.compile(rb'table:visibility="(?:collapse|filter)"')


def is_encrypted(package: Package) -> bool:
    manifest = "meta-inf/manifest.xml"
    return manifest in package.parts and b"encryption-data" in b"".join(package.chunks(manifest))


def sift(package: Package, surveys: dict[str, Survey]) -> Iterator[bytes]:
    """Fills in a survey for each sheet, and yields the part with the strays made blank."""
    survey, top, bottom, right, is_hidden = Survey(""), 1, 0, 0, False

    def sifted(tag: re.Match[bytes]) -> bytes:
        nonlocal survey, top, bottom, right, is_hidden
        kind, attributes = tag.groups()
        count = int(found[1]) if (found := _REPEATS.search(attributes)) else 1
        if kind == b"-cell":
            left, right = right + 1, right + count
            if b"value-type" not in attributes:
                return tag[0]
            if top > survey.bottom or left > survey.right:
                survey.strays += product(range(top, bottom + 1), range(left, right + 1))
                return re.sub(rb' (?:office|calcext):[\w-]+="[^"]*"', b"", tag[0])
            survey.add(top, left, bottom, right)
            if is_hidden:
                survey.hidden_rows.update(range(top, bottom + 1))
                is_hidden = False
        elif kind == b"-row":
            top, bottom, right = bottom + 1, bottom + count, 0
            is_hidden = bool(_HIDDEN.search(attributes))
        elif named := _NAME.search(attributes):
            name, bottom = html.unescape(named[1].decode()), 0
            survey = surveys.setdefault(name, Survey(name))
        return tag[0]

    for xml in package.whole_rows(BOOK):
        yield _TAG.sub(sifted, xml)
