"""A plain list of students, which Moodle's list of participants also is."""

from collections.abc import Sequence

from xlregress.grading.lms.layout import Layout, Row, System, columns

_IDS = (
    *("id", "student id", "student number", "student no", "id number", "ID-Nummer"),
    *("Matrikelnummer", "Numéro d'identification", "Número de ID", "Número de identificação"),
    *("Codice identificativo", "username", "Anmeldename", "Nom d'utilisateur"),
    *("Nombre de usuario", "login", "user id", "netid"),
)
_FULL_NAMES = ("name", "full name", "student name", "student")
_FIRST_NAMES = ("first name", "given name", "Vorname", "Prénom", "Nombre", "Nome", "Voornaam")
_LAST_NAMES = (
    *("last name", "surname", "family name", "Nachname", "Nom de famille", "Nom", "Apellido(s)"),
    *("Sobrenome", "Cognome", "Achternaam"),
)


def id_columns(headings: Row, body: Sequence[Row]) -> list[int]:
    """Best first. Email addresses come last, and are known in any language by their look."""
    emails = [
        at
        for at, cells in enumerate(zip(*body, strict=True))
        if "mail" in headings[at].lower() or all("@" in cell for cell in cells)
    ]
    return columns(headings, *_IDS) + emails[:1]


def layout(headings: Row, body: Sequence[Row]) -> Layout | None:
    first, last = columns(headings, *_FIRST_NAMES)[:1], columns(headings, *_LAST_NAMES)[:1]
    full = columns(headings, *_FULL_NAMES)[:1]
    names = first + last if first and last else full or first or last
    ids = id_columns(headings, body)
    is_headed = names or columns(headings, *_IDS)
    return Layout(System.PLAIN, ids, names) if ids and is_headed else None
