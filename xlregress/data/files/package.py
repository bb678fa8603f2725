"""The zip that holds an .xlsx, .xlsb or .ods workbook, read in pieces so that memory stays flat."""

import re
from collections.abc import Iterable, Iterator
from copy import copy
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

from xlregress.data.limits import check_bytes
from xlregress.errors import InputError

CHUNK = 256 * 1024
_LONGEST_ROW = 16 * CHUNK
# What calamine needs besides a sheet: strings, styles and lists of parts.
_COMMON_PART = re.compile(r"(?!content\.xml|xl/calcchain)(xl/)?(_rels/|meta-inf/)?[^/]+")


class Package:
    """Parts go by their names in lower case."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self.parts = {part.filename.lower().replace("\\", "/"): part for part in archive.infolist()}
        check_bytes(sum(part.file_size for part in archive.infolist()), f"Unpacked, {name}")
        self._common = list(filter(_COMMON_PART.fullmatch, self.parts))

    def check_sizes(self) -> None:
        """calamine does not hold a part to its stated size."""
        for part in self._common:
            for _ in self.chunks(part):
                pass

    def chunks(self, part: str) -> Iterator[bytes]:
        unbounded = copy(self.parts[part])
        left = unbounded.file_size
        unbounded.file_size += 2 * CHUNK  # or else zipfile would stop at the stated size
        with self._archive.open(unbounded) as file:
            while chunk := file.read(CHUNK):
                if (left := left - len(chunk)) < 0:
                    raise InputError(
                        f"{self._name} unpacks to more than the size it states, so it is damaged "
                        "or past the limit of 2 GB."
                    )
                yield chunk

    def whole_rows(self, part: str) -> Iterator[bytes]:
        """An XML part in pieces that end where a row does."""
        rest = b""
        for chunk in self.chunks(part):
            rest += chunk
            if (end := rest.rfind(b"row>")) >= 0 or len(rest) > _LONGEST_ROW:
                end = end + len(b"row>") if end >= 0 else len(rest)
                yield rest[:end]
                rest = rest[end:]
        yield rest

    def xml(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(b"".join(self.chunks(part)))

    def linked_part(self, book: str, link: str) -> str:
        """The part that an Excel workbook's own part, such as "workbook.xml", links to."""
        links = self.xml(f"xl/_rels/{book}.rels")
        target = {item.get("Id"): item.attrib["Target"] for item in links}[link].lower()
        return target[1:] if target.startswith("/") else f"xl/{target}"

    def with_only(self, part: str, pieces: Iterable[bytes]) -> BytesIO:
        """A copy in memory that has no cells but these."""
        content = BytesIO()
        parts = {name: self.chunks(name) for name in self._common} | {part: iter(pieces)}
        with ZipFile(content, "w") as archive:
            for name, chunks in parts.items():
                with archive.open(self.parts[name].filename, "w") as file:
                    file.writelines(chunks)
        content.seek(0)
        return content
