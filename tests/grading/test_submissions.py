import io
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from tests.support import lms
from tests.support.lms import roster_of
from xlregress import InputError
from xlregress.grading.lms import submissions
from xlregress.grading.lms.submissions import collect


def zipped(files, method=ZIP_DEFLATED):
    packed = io.BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


BOOK = zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>"})
TIME = "2026-05-04-09-15-00"


def from_zip(folder, content, roster=lms.PLAIN):
    (folder / "all.zip").write_bytes(content)
    return list(collect(folder / "all.zip", roster_of(folder, roster)))


@pytest.fixture(params=["zip", "folder"])
def handed_in(request, tmp_path):
    def uploads(files, roster=lms.PLAIN):
        if request.param == "zip":
            return from_zip(tmp_path, zipped(dict(sorted(files.items()))), roster)
        for name, content in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_bytes(content)
        return list(collect(tmp_path / "in", roster_of(tmp_path, roster)))

    return uploads


ROSTERS = {
    **{name: getattr(lms, name) for name in dir(lms) if name.isupper()},
    "SHORT": "id,name\n1,Ann Lee\n2,Ann Lee\nsmith,Al Roe\n4,Bo Smith\n",
}


@pytest.mark.parametrize(
    ("roster", "name", "owner"),
    [
        ("MOODLE", "Ann Lee_71_assignsubmission_file/00456.xlsx", "00123"),
        ("MOODLE", "Ann Lee_71_assignsubmission_file_/work/hw.xlsx", "00123"),
        ("MOODLE", "Course/Ann B Lee_71_assignsubmission_file_hw.xlsx", "00123"),
        ("MOODLE", ". Lee_71_assignsubmission_file/hw.xlsx", "00123"),
        ("MOODLE", "Participant_72_assignsubmission_file/hw.xlsx", "00456"),
        ("MOODLE", "Ann Lee_905_assignsubmission_file/hw.xlsx", "00123"),
        ("MOODLE", "Blue Team_71_assignsubmission_file/hw.xlsx", None),
        ("MOODLE_TEAMS", "Red Fox_73_assignsubmission_file/hw.xlsx", "team Red_Fox"),
        ("MOODLE_TEAMS", "Red Fox-Ann Lee_71_assignsubmission_file_/hw.xlsx", "team Red_Fox"),
        ("MOODLE_TEAMS", "Default group_assignsubmission_file/hw.xlsx", None),
        ("PLAIN", "José Núñez_72_assignsubmission_file/hw.xlsx", "00456"),
        ("CANVAS", "leeann_9001_555_hw_1_2_b.xlsx", "alee"),
        ("CANVAS", "redfox_LATE_9002_556_hw.xlsx", "jnunez"),
        ("CANVAS", "leeann_9999_557_hw.xlsx", None),
        ("CANVAS", "anon_aB3xZ_557_hw.xlsx", None),
        ("PLAIN", "leeann_LATE_789_555_hw.xlsx", "00123"),
        ("BLACKBOARD", f"HW_1_a_lee_attempt_{TIME}_hw.xlsx", "a_lee"),
        ("BLACKBOARD", f"HW_1_lee_Versuch_{TIME}_hw.xlsx", "lee"),
        ("TEAMS", f"HW 1_Red Fox_attempt_{TIME}_hw.xlsx", "team Red Fox"),
        ("PLAIN", "Lab/Homework 1 - 00456 (2).xlsx", "00456"),
        ("PLAIN", "789/hw.xlsx", "00789"),
        ("PLAIN", "123.xlsx", "00123"),
        ("PLAIN", "Chen, Bo.xlsx", "00789"),
        ("PLAIN", "Ann Lee 00456.xlsx", None),
        ("PLAIN", "100456.xlsx", None),
        ("TEAMS", "Homework - team Red Fox.xlsx", "team Red Fox"),
        ("SHORT", "Homework 1.xlsx", None),
        ("SHORT", "Ann Lee.xlsx", None),
        ("SHORT", "Ann Lee 2.xlsx", "2"),
        ("SHORT", "Bo Smith.xlsx", "4"),
        ("SHORT", "smith_Al_Roe.xlsx", "smith"),
        ("SHORT", "Ann Lee Bo Smith.xlsx", None),
        ("MOODLE", "bo_example_edu_Bo_Chen.xlsx", "bo@example.edu"),
    ],
)
def test_a_name_settles_the_student_or_leaves_it_open(handed_in, roster, name, owner):
    (upload,) = handed_in({name: BOOK}, ROSTERS[roster])
    assert (upload.name, upload.content, upload.fault) == (name, BOOK, "")
    assert (upload.student and upload.student.owner) == owner


@pytest.mark.parametrize(
    ("roster", "earlier", "later"),
    [
        ("CANVAS", "leeann_9001_99_z.xlsx", "leeann_LATE_9001_100_a.xlsx"),
        (
            "BLACKBOARD",
            f"HW_lee_attempt_{TIME}_z.xlsx",
            "HW_lee_attempt_2026-05-04-10-00-00_a.xlsx",
        ),
    ],
)
def test_a_later_attempt_has_a_larger_order(handed_in, roster, earlier, later):
    orders = {up.name: up.order for up in handed_in({earlier: BOOK, later: BOOK}, ROSTERS[roster])}
    assert orders[earlier] < orders[later]


def test_clutter_is_passed_over(handed_in):
    clutter = [
        *("__MACOSX/hw.xlsx", "~$hw.xlsx", ".DS_Store", ".git/hw.xlsx", "Lab/Thumbs.db"),
        *(f"HW_lee_attempt_{TIME}.txt", "Ann Lee_71_assignsubmission_file_~$hw.xlsx"),
    ]
    uploads = handed_in(dict.fromkeys([*clutter, "hw.xlsx"], BOOK))
    assert [upload.name for upload in uploads] == ["hw.xlsx"]


def test_a_students_own_zip_is_opened_once(handed_in):
    own = zipped({"hw.xlsx": BOOK, "__MACOSX/._hw.xlsx": "x", "more.zip": zipped({"a.xlsx": BOOK})})
    book, deeper = handed_in({"leeann_1_2_work.zip": own})
    assert (book.name, book.content) == ("leeann_1_2_work.zip/hw.xlsx", BOOK)
    assert book.student.id == deeper.student.id == "00123"
    assert "zip within a zip" in deeper.fault


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"00123.numbers": BOOK}, "Apple Numbers"),
        ({"00123.numbers/Index.zip": BOOK, "00123.numbers/preview.jpg": b"x"}, "Apple Numbers"),
        ({"00123.zip": zipped({"a.numbers/Index.zip": "x", "a.numbers/b": "x"})}, "Apple Numbers"),
        ({"00123.xlsx": zipped({"Index/Document.iwa": "x"})}, "Apple Numbers"),
        ({"00123.xlsx": BOOK[:-30]}, "damaged"),
        ({"00123.zip": b"not a zip"}, "damaged"),
        ({"00123.zip": zipped({})}, "nothing in it"),
        ({"00123.zip": zipped({"hw.xlsx": BOOK}, ZIP_BZIP2)}, "unusual method"),
        ({"00123.xlsx": b""}, "empty"),
        ({"00123.xlsx": bytes(5001)}, "It is larger than the limit"),
        ({"00123.xlsx": zipped({"xl/sheet.xml": bytes(5001)})}, "Unpacked, it is larger"),
    ],
)
def test_an_unreadable_file_has_a_fault_and_stops_nothing(handed_in, monkeypatch, files, fault):
    monkeypatch.setattr(submissions, "MAX_SUBMISSION_BYTES", 5000)
    bad, good = handed_in({**files, "00456.xlsx": BOOK})
    assert fault in bad.fault
    assert (bad.student.id, good.fault, good.content) == ("00123", "", BOOK)


def test_an_encrypted_or_damaged_entry_has_a_fault(tmp_path):
    content = bytearray(zipped({"a.xlsx": "first", "b.xlsx": "second", "c.xlsx": "ok"}, ZIP_STORED))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    locked, damaged, good = from_zip(tmp_path, content.replace(b"second", b"secxnd"))
    assert "encrypted" in locked.fault
    assert "damaged" in damaged.fault
    assert good.content == b"ok"


def test_nothing_is_put_on_disk(tmp_path):
    (tmp_path / "in").mkdir()
    (upload,) = from_zip(tmp_path / "in", zipped({"../00123.xlsx": BOOK}))
    assert upload.name == "00123.xlsx"
    assert {file.name for file in tmp_path.rglob("*")} == {"in", "all.zip", "roster.csv"}


def test_names_in_unmarked_utf8_are_read(tmp_path):
    name = "José Núñez.xlsx".encode()
    content = zipped({"x" * len(name): "work"}).replace(b"x" * len(name), name)
    assert from_zip(tmp_path, content)[0].student.id == "00456"


def test_a_file_is_read_only_when_its_turn_comes(tmp_path):
    for name in ("a.xlsx", "b.xlsx"):
        (tmp_path / name).write_bytes(b"old")
    uploads = collect(tmp_path, roster_of(tmp_path, lms.PLAIN))
    assert next(uploads).content == b"old"
    (tmp_path / "b.xlsx").write_bytes(b"new")
    assert next(uploads).content == b"new"


def test_a_download_that_cannot_be_opened_is_refused(tmp_path):
    with pytest.raises(InputError, match="Download it again"):
        from_zip(tmp_path, BOOK[:40])
    with pytest.raises(InputError, match="There is no folder or file"):
        next(collect(tmp_path / "none", roster_of(tmp_path, lms.PLAIN)))
