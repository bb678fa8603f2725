"""A made-up class, as each system exports it."""

from xlregress.grading.lms.roster import read_roster

PLAIN = "id,name\n00123,Ann Lee\n00456,José Núñez\n00789,Bo Chen\n"
TEAMS = "id,name,team\n00123,Ann Lee,Red Fox\n00456,José Núñez,red fox\n00789,Bo Chen,\n"

MOODLE = (
    '\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,"Maximum Grade",'
    '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
    '"Feedback comments"\n'
    '"Participant 71","Ann Lee",00123,ann@example.edu,"Submitted for grading",,20.00,Yes,'
    '"Monday, 4 May 2026, 9:15 AM",-,\n'
    '"Participant 72","José Núñez",00456,jose@example.edu,"No submission",7.00,20.00,Yes,-,'
    '"Monday, 4 May 2026, 9:20 AM","Seen,\nand ""fine"""\n'
    '"Participant 73","Bo Chen",,bo@example.edu,"No submission",,20.00,Yes,-,-,\n'
)
MOODLE_GERMAN = (
    '\ufeffID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,'
    '"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"\n'
    'Teilnehmer/in71,"Ann Lee",ann@example.edu,Abgegeben,,"100,00",Ja,'
    '"Montag, 4. Mai 2026, 09:15",-\n'
    'Teilnehmer/in72,"José Núñez",jose@example.edu,"Keine Abgabe",,"100,00",Ja,-,-\n'
)
MOODLE_TEAMS = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
    "Participant 71,Ann Lee,ann@example.edu,Submitted,Red_Fox,,20.00,Yes,-,-\n"
    "Participant 72,José Núñez,jose@example.edu,Submitted,Red_Fox,,20.00,Yes,-,-\n"
    "Participant 73,Bo Chen,bo@example.edu,Submitted,Default group,,20.00,Yes,-,-\n"
)
MOODLE_PARTICIPANTS = (
    '"First name","Last name","ID number","Email address",Groups\n'
    'Ann,Lee,00123,ann@example.edu,"Lab 1"\nBo,Chen,,bo@example.edu,"Lab 1"\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework 10 (501),Homework 1 (502),Current Score\n"
    ",,,,,Manual Posting,,\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\n"
    '"Lee, Ann",9001,00123,alee,Stats,8.00,,80.00\n'
    '"Núñez, José",9002,00456,jnunez,Stats,,7.00,35.00\n'
    '"Chen, Bo",9003,,bchen,Stats,,EX,\n'
    f'"Student, Test",9004,,{"3f" * 20},Stats,,,\n'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\t'
    '"Total [Total Pts: up to 20 Score] |11"\t"Homework 1 [Total Pts: 20 Score] |12"\r\n'
    '"Lee"\t"Ann"\t"a_lee"\t"00123"\t"2026-05-04 09:15:00"\t"Yes"\t""\t"Needs Grading"\r\n'
    '"Núñez"\t"José"\t"lee"\t"00456"\t""\t"Yes"\t"7.00"\t"7.00"\r\n'
    '"Roe_PreviewUser"\t"Pat"\t"proe_previewuser"\t""\t""\t"Yes"\t""\t""\r\n'
)


def roster_of(folder, text, name="roster.csv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return read_roster(folder / name)
