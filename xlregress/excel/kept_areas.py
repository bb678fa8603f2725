"""The areas that VBA has sent with a token, so that it can send the token alone next time."""

from collections.abc import Sequence
from typing import Any

from xlregress.data.cells import Area
from xlregress.excel.protocol import is_array, unpack_area

# VBA keeps its copies within the same limits.
MOST_AREAS_KEPT = 32
MOST_CELLS_KEPT = 2_000_000


class UnknownTokenError(Exception):
    """The area was dropped to make room, or was sent before Python last started."""


class KeptAreas:
    """A token gives the very same `Area`, which spares reading and digesting its cells again."""

    def __init__(self) -> None:
        self._areas: dict[str, Area] = {}

    def unpack(self, arguments: Sequence[Any]) -> list[object]:
        """Each argument is None if it was omitted, one value, or a range."""
        try:
            return [tuple(map(self._area, item)) if is_array(item) else item for item in arguments]
        finally:
            # Not sooner: a later argument may use the token that an earlier one brought.
            self._make_room()

    def _area(self, packed: Any) -> Area:
        """`packed` is an area, `[token, area]` or a token."""
        if isinstance(packed, str):
            token, area = packed, self._areas.pop(packed, None)
            if area is None:
                raise UnknownTokenError
        elif isinstance(packed[0], str):
            token, area = packed[0], unpack_area(*packed[1])
        else:
            return unpack_area(*packed)
        self._areas[token] = area
        return area

    def _make_room(self) -> None:
        while len(self._areas) > MOST_AREAS_KEPT or self._cell_count() > MOST_CELLS_KEPT:
            del self._areas[next(iter(self._areas))]

    def _cell_count(self) -> int:
        return sum(area.height * area.width for area in self._areas.values())
