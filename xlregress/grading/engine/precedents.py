"""Which formulas use which cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from xlregress.data.addresses import Bounds
from xlregress.grading.engine.book import Book, Place, Sheet, cells_of, contains
from xlregress.grading.engine.references import Reference


def _saved_extent(sheet: Sheet, at: tuple[int, int]) -> Bounds:
    """The cells that a formula filled when it was saved, as far as the sheet's cells go."""
    bottom, right = (sheet.formulas[at].extent or at)[-2:]
    return Bounds(*at, max(at[0], min(bottom, sheet.height)), max(at[1], min(right, sheet.width)))


class Precedents:
    def __init__(self, book: Book, reads: Mapping[Place, Sequence[Reference]]) -> None:
        self._reads = reads
        # For each sheet and column, the formula that fills each row.
        self._owners: dict[str, dict[int, dict[int, Place]]] = defaultdict(dict)
        self._found: dict[Reference, list[Place]] = {}
        self.add_spills(
            {
                Place(sheet.name, *at): _saved_extent(sheet, at)
                for sheet in book.sheets.values()
                for at in sheet.formulas
            }
        )

    def add_spills(self, extents: Mapping[Place, Bounds]) -> None:
        self._found.clear()
        for place, extent in extents.items():
            for row, column in cells_of(extent):
                self._owners[place.sheet].setdefault(column, {})[row] = place

    def _within(self, reference: Reference) -> list[Place]:
        if reference not in self._found:
            top, left, bottom, right = reference.bounds
            self._found[reference] = [
                rows[row]
                for column, rows in self._owners[reference.sheet].items()
                if left <= column <= right
                for row in (range(top, bottom + 1) if bottom - top < len(rows) else rows)
                if row in rows and top <= row <= bottom
            ]
        return self._found[reference]

    def direct(self, place: Place) -> Iterator[Place]:
        for reference in self._reads.get(place, ()):
            yield from self._within(reference)

    def all(self, place: Place) -> list[Place]:
        """The formulas that a cell depends on, the nearest first."""
        found, seen = [place], {place}
        for current in found:
            fresh = [at for at in dict.fromkeys(self.direct(current)) if at not in seen]
            seen.update(fresh)
            found += fresh
        return found[1:]

    def reads(self, place: Place) -> Iterator[tuple[Place, Reference]]:
        """Every range that a cell depends on, with the formula that names it."""
        for source in (place, *self.all(place)):
            for reference in self._reads.get(source, ()):
                yield source, reference

    def used_by(self, place: Place, candidates: Iterable[Place]) -> list[Place]:
        """Those of the candidates, formulas or not, that a cell depends on."""
        ranges = {reference for _, reference in self.reads(place)}
        return [
            at
            for at in candidates
            if any(sheet == at.sheet and contains(bounds, *at[1:]) for sheet, bounds in ranges)
        ]

    def circular(self) -> list[Place]:
        """Cells of each loop."""
        graph = {place: set(self.direct(place)) for place in self._reads}
        looped: list[Place] = []
        while True:
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as problem:
                looped += problem.args[1]
                for place in self.dependents(problem.args[1]):
                    graph[place] = set()
            else:
                return looped

    def dependents(self, causes: Iterable[Place]) -> dict[Place, Place]:
        """Every formula that depends on one of the causes, and on which."""
        found = {cause: cause for cause in causes}
        users = defaultdict(list)
        for place in self._reads if found else ():
            for source in self.direct(place):
                users[source].append(place)
        queue = list(found)
        for source in queue:
            for place in users[source]:
                if place not in found:
                    found[place] = found[source]
                    queue.append(place)
        return found
