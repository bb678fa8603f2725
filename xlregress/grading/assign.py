"""Writes a class's handouts, and tells the instructor what was done."""

import hashlib
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from xlregress.data.answers.words import VOWEL_SIGNS
from xlregress.data.tokens import cell_text, folded
from xlregress.errors import InputError
from xlregress.grading.folders import save_all
from xlregress.grading.handouts import writing
from xlregress.grading.handouts.paper import paper_for
from xlregress.grading.handouts.reading import ID, TEAM, Stamp, read_handout
from xlregress.grading.handouts.single import check_owners, slot_count, slot_of, slot_owner
from xlregress.grading.handouts.versions import (
    first_good_draw,
    key_digest,
    perturbed_columns,
    sample_rows,
    seal,
    varies,
    version,
)
from xlregress.grading.key.reading import read_key
from xlregress.grading.key.solver import Solver
from xlregress.grading.lms.classlist import Roster
from xlregress.grading.lms.moodle import feedback_zip, moodle_folder
from xlregress.grading.lms.roster import read_roster
from xlregress.grading.marking.answers import matches
from xlregress.grading.marking.fairness import borderline, wide_tolerances
from xlregress.grading.model import AnswerType, Given, Key, Solution, Student, Variation
from xlregress.progress import advance
from xlregress.report.blocks import Block, Headline, Note, ResultColumn, ResultTable
from xlregress.report.formats import TEXT
from xlregress.report.report import Report
from xlregress.report.wording import listed

# No student's file has a space in its name, so none can take these.
MOODLE_ZIP, SINGLE_WORKBOOK = "For Moodle.zip", "For everyone.xlsx"
_LONGEST_NAME = 60
_ENOUGH_TO_COMPARE = 5
# A zip ends in its comment's length, and then the comment.
_SEAL = struct.Struct("<H64s")


def assign_report(
    key_path: Path,
    roster_path: Path,
    folder: Path,
    *,
    moodle_zip: bool = True,
    single_workbook: bool = False,
) -> Report:
    key = read_key(key_path)
    job = _Assignment(key, read_roster(roster_path), folder.expanduser())
    job.make_handouts()
    if moodle_zip:
        job.make_moodle_zip()
    if single_workbook:
        job.make_single_workbook()
    job.write()
    return Report(
        f"Handouts: {key.settings.title}",
        job.blocks(),
        facts=(f"Key {key_path.name}", f"Roster {roster_path.name}"),
    )


class _Assignment:
    """Everything is made before anything is written, so a refusal leaves the folder as it was."""

    def __init__(self, key: Key, roster: Roster, folder: Path) -> None:
        self._key, self._roster, self._folder, self._solver = key, roster, folder, Solver(key)
        self._members = roster.owners
        self._names = file_names(roster.students)
        self._files: dict[str, bytes] = {}
        self._notes: list[str] = []
        self._redrawn: list[str] = []
        self._left: list[str] = []
        self._solutions: list[Solution] = []

    def make_handouts(self) -> None:
        earlier = {owner: self._earlier_draws(name, owner) for owner, name in self._names.items()}
        # Handouts that are out already must stay valid, if a student joins late.
        if not any(earlier.values()):
            _check_secret(self._key)
        draws = self._draws({owner: found[0] for owner, found in earlier.items() if found})
        paper = paper_for(self._key, self._solutions)
        for done, (owner, (student, *_)) in enumerate(self._members.items()):
            advance("Making handouts", done / len(draws))
            whose = {TEAM: student.team} if student.team else {"Name": student.name, ID: student.id}
            stamp = self._stamp(owner, [draws[owner]])
            data = version(self._key, owner, draws[owner])
            self._files[self._names[owner]] = writing.own_workbook(paper, whose, stamp, data)

    def make_moodle_zip(self) -> None:
        files = {
            student.id: (name := self._names[student.owner], self._files[name])
            for student in self._roster.students
            if moodle_folder(student)
        }
        if (content := feedback_zip(self._roster, files)) is None:
            return
        self._files[MOODLE_ZIP] = content
        self._notes.append(
            f'"{MOODLE_ZIP}" gives {_count(len(files), "student")} their handout. In the Moodle '
            'assignment, switch on Feedback files and choose "Upload multiple feedback files in a '
            'zip".'
        )

    def make_single_workbook(self) -> None:
        key = self._key
        count = slot_count(sample_rows(key) * len(key.data[0])) if varies(key) else 1
        if count > 1:
            check_owners(self._members)
        owners = [slot_owner(slot) for slot in range(count)]
        earlier = dict(zip(owners, self._earlier_draws(SINGLE_WORKBOOK, None), strict=False))
        draws = self._draws(earlier, owners)
        teams = any(members[0].team for members in self._members.values())
        self._files[SINGLE_WORKBOOK] = writing.single_workbook(
            paper_for(key, self._solutions),
            self._stamp(None, list(draws.values())),
            [version(key, owner, draw) for owner, draw in draws.items()],
            self._roster.id_name,
            teams,
        )
        note = (
            f'"{SINGLE_WORKBOOK}" is for the whole class. It asks each student for the id in the '
            f'table below, as "your {self._roster.id_name}".'
        )
        if count > 1:
            slots = Counter(slot_of(owner, count) for owner in self._members)
            shared = sum(size for size in slots.values() if size > 1)
            note += (
                f" The id selects one of {count} versions, and {shared:,} of the "
                f"{len(self._members):,} share theirs with another."
            )
        if teams:
            note += " A team types its name instead, and so shares one version."
        self._notes.append(note)

    def write(self) -> None:
        changed = {}
        for name, content in self._files.items():
            path, content = self._folder / name, _sealed(content)
            if not path.exists() or (before := _untouched(path)) not in (None, content):
                changed[path] = content
            elif before is None:
                self._left.append(name)
        advance("Saving handouts")
        save_all(changed)

    def blocks(self) -> list[Block]:
        names = list(self._names.values())
        written = sum(name not in self._left for name in names)
        whose = [
            members[0].owner if members[0].team else members[0].name
            for members in self._members.values()
        ]
        ids = [", ".join(student.id for student in members) for members in self._members.values()]
        states = ["left as it was" if name in self._left else "ready" for name in names]
        columns = {"For": whose, "Id": ids, "File": names, "State": states}
        return [
            Headline(f"{_count(written, 'handout')} ready in {self._folder}"),
            *map(Note, (*self._about_data(), *self._notes, *self._cautions())),
            ResultTable("Handouts", [ResultColumn(*column, TEXT) for column in columns.items()]),
        ]

    def _draws(self, earlier: Mapping[str, int], owners: Sequence[str] = ()) -> dict[str, int]:
        """An owner keeps the version already in the folder, for as long as the key suits it."""
        key, solver, draws = self._key, self._solver, {}
        owners = owners or list(self._members)
        for done, owner in enumerate(owners):
            advance("Drawing versions", done / len(owners))
            draw = earlier.get(owner)
            if draw is None or borderline(key, solver, version(key, owner, draw)):
                draw = first_good_draw(key, solver, owner)
            if earlier.get(owner, draw) != draw:
                self._redrawn.append(owner)
            draws[owner] = draw
            if varies(key) or not self._solutions:
                self._solutions.append(solver.solve(version(key, owner, draw)))
        return draws

    def _earlier_draws(self, name: str, owner: str | None) -> Sequence[int]:
        try:
            returned = read_handout((self._folder / name).read_bytes())
        except (OSError, InputError):
            return ()
        draws = returned.draws or [returned.draw or 0]
        return draws if returned.seal == seal(self._key, owner, draws) else ()

    def _stamp(self, owner: str | None, draws: Sequence[int]) -> Stamp:
        ids = [question.id for question in self._key.questions]
        return Stamp(owner, draws, key_digest(self._key), seal(self._key, owner, draws), ids)

    def _about_data(self) -> Iterator[str]:
        key = self._key
        if not varies(key):
            yield (
                "Everyone has the same data. "
                + {
                    Variation.SAME: "To vary them, change the key's Data setting.",
                    Variation.SAMPLE: "The sample takes every row.",
                    Variation.PERTURB: "No column is a measurement that can be perturbed.",
                }[key.settings.variation]
            )
            if objection := borderline(key, self._solver, key.data):
                yield f"These data cannot be redrawn, so check this: {objection}"
        elif changed := {measured.column for measured in perturbed_columns(key)}:
            headings = [cell_text(cell) for cell in key.data[0]]
            kept = [name for at, name in enumerate(headings) if at not in changed]
            yield (
                f"Each version has its own {listed((headings[at] for at in sorted(changed)), 12)}."
                + f" Unchanged: {listed(kept, 12)}." * bool(kept)
            )
        else:
            yield f"Each version has {sample_rows(key):,} of the {len(key.data) - 1:,} rows."
        yield "Until you have graded, leave the key's data and its settings for them as they are."

    def _cautions(self) -> Iterator[str]:
        if self._left:
            yield (
                f"Left as they were, because someone has changed them: {listed(self._left)}. "
                "Move them away to get fresh ones."
            )
        if self._redrawn:
            yield (
                f"The key no longer suits the data that were here for {listed(self._redrawn)}, so "
                "they were redrawn. A handout already given out is graded on its own data."
            )
        if alike := _alike_for_all(self._key, self._solutions):
            yield f"One number is a right answer in every version to: {listed(alike, 20)}."
        yield from wide_tolerances(self._key, self._solver, self._key.data)


def _check_secret(key: Key) -> None:
    if varies(key) and not key.settings.secret:
        place = key.settings.secret_cell or 'a row labelled "Secret" on sheet Settings'
        raise InputError(
            "The key has no Secret, so students could work out each other's data. "
            f"Type a few words of your own in {place}, and save the key."
        )


def file_names(students: Sequence[Student]) -> dict[str, str]:
    """By owner. They differ even on a disk that ignores letter case."""
    stems = {}
    for student in students:
        words = student.owner if student.team else f"{student.id} {student.name}"
        stem = re.sub(rf"[^\w{VOWEL_SIGNS}-]+", "_", unicodedata.normalize("NFC", words))
        stem = stem.strip("_-")
        stems[student.owner] = stem[:_LONGEST_NAME]
    uses = Counter(map(folded, stems.values()))
    for owner, stem in stems.items():
        # Windows keeps names such as CON and COM1 for its devices.
        if uses[folded(stem)] > 1 or re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\w", stem):
            stems[owner] = f"{stem}_{hashlib.sha256(owner.encode()).hexdigest()[:8]}"
    return {owner: f"{stem}.xlsx" for owner, stem in stems.items()}


def _alike_for_all(key: Key, solutions: Sequence[Solution]) -> list[str]:
    if len(solutions) < _ENOUGH_TO_COMPARE:
        return []
    return [
        question.id
        for question in key.questions
        if question.type is AnswerType.NUMBER
        and all(
            matches(question, Given(solutions[0].answers[question.id]), solution)
            for solution in solutions
        )
    ]


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _sealed(package: bytes) -> bytes:
    """With its digest as the zip's comment, which whatever saves it again drops or breaks."""
    body = package[:-2]
    return body + _SEAL.pack(_SEAL.size - 2, hashlib.sha256(body).hexdigest().encode())


def _untouched(path: Path) -> bytes | None:
    """The file's content, if it is still just as we wrote it."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    return content if _sealed(content[: -_SEAL.size + 2]) == content else None
