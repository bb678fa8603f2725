"""What a submission's name says of it."""

from dataclasses import dataclass

from xlregress.grading.model import Student


@dataclass(frozen=True)
class Sender:
    """`own_name` is the file's name as the student gave it."""

    student: Student | None
    own_name: str
    order: str = ""
    is_receipt: bool = False
