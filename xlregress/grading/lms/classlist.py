"""The students of a class, and the ways to find one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from xlregress.data.tokens import folded
from xlregress.grading.lms.export import Export
from xlregress.grading.lms.layout import Layout, Row, squeezed, words
from xlregress.grading.model import Student

Index = Mapping[str, Sequence[Student]]
_KNOWN_AS = {"SIS Login ID": "Canvas login", "SIS User ID": "student number"}


def sole(students: Iterable[Student]) -> Student | None:
    """The first of them, if they all share one version and mark."""
    found = list(students)
    return found[0] if len({student.owner for student in found}) == 1 else None


@dataclass(frozen=True, eq=False)
class Roster:
    """The rows index those of `export`. `student_rows` are by id."""

    students: tuple[Student, ...]
    export: Export
    layout: Layout
    heading_row: int
    maximum_row: int | None
    student_rows: Mapping[str, int]

    @cached_property
    def owners(self) -> Mapping[str, tuple[Student, ...]]:
        index = self._index(lambda student: [student.owner])
        return {owner: tuple(members) for owner, members in index.items()}

    @property
    def id_name(self) -> str:
        """What students know their id as. Those who lack the first kind have the next."""
        headings, rows = self.export.rows[self.heading_row], map(self.row, self.students)
        used = {next(at for at in self.layout.ids if row[at]) for row in rows}
        names = [headings[at] for at in self.layout.ids if at in used]
        return ", or if you have none your ".join(_KNOWN_AS.get(name, name) for name in names)

    def by_id(self, text: str) -> Student | None:
        """Forgives letter case and lost zeros, and takes a login or email that the roster lists."""
        for index in self._ids:
            if found := index.get(folded(text)):
                return found[0] if len(found) == 1 else None
        found = self._ids_without_zeros.get(folded(text).lstrip("0"), ())
        return found[0] if len(found) == 1 else None

    def by_number(self, number: str) -> Student | None:
        """By the number that the roster's own system puts in file names."""
        return sole(self._numbers.get(number, ()))

    def by_name(self, text: str) -> Student | None:
        """By a student's name, with the surname first or last, or by their team's."""
        return sole(self._names.get(squeezed(text), ()))

    def row(self, student: Student) -> Row:
        return self.export.rows[self.student_rows[student.id]]

    def ids_of(self, student: Student) -> list[str]:
        return [cell for at in self.layout.ids if (cell := self.row(student)[at])]

    @cached_property
    def _ids(self) -> tuple[Index, Index]:
        return (
            self._index(lambda student: [folded(student.id)]),
            self._index(lambda student: map(folded, self.ids_of(student))),
        )

    @cached_property
    def _ids_without_zeros(self) -> Index:
        return self._index(lambda student: (folded(id).lstrip("0") for id in self.ids_of(student)))

    @cached_property
    def _numbers(self) -> Index:
        at = self.layout.number
        if at is None:
            return {}
        return self._index(lambda student: ["".join(filter(str.isdigit, self.row(student)[at]))])

    @cached_property
    def _names(self) -> Index:
        def spellings(student: Student) -> list[str]:
            teams = [student.team, student.owner] if student.team else []
            return [*map("".join, name_orders(student.name)), *map(squeezed, teams)]

        return self._index(spellings)

    def _index(self, keys: Callable[[Student], Iterable[str]]) -> Index:
        index = defaultdict(list)
        for student in self.students:
            for key in set(keys(student)) - {""}:
                index[key].append(student)
        return dict(index)


@dataclass(frozen=True)
class Sender:
    """What a submission's name says of it. `own_name` is the file's name as the student gave it."""

    student: Student | None
    own_name: str
    order: str = ""
    is_receipt: bool = False


def name_orders(name: str) -> list[tuple[str, ...]]:
    """The name's words, starting from each in turn: the surname may come first or last."""
    parts = words(name)
    return [parts[start:] + parts[:start] for start in range(len(parts))]
