"""What a ribbon command opens, and where it looks for the data."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from xlregress.declare.catalogue import analysis_names
from xlregress.errors import InputError
from xlregress.excel.chosen_model import CHOOSE_A_MODEL

REPEAT_LAST = "repeat-last"
EDIT_AND_RERUN = "edit-and-rerun"
REFRESH = "refresh"
RUN_CHOSEN_MODEL = "run-chosen-model"
COMPARE_MODELS = "compare-models"


class Place(StrEnum):
    SELECTION = "selection"
    REPORT = "report"  # the source of the active report
    LAST = "last"  # the source of the last analysis


@dataclass(frozen=True)
class Situation:
    """Where the user was at the click. `block` says that more than one cell is selected."""

    on_report: bool = False
    block: bool = False
    in_last_source: bool = False
    row: float = 0  # the cursor's, on a report


@dataclass(frozen=True)
class Opening:
    """`places` are tried in turn. With no `analysis`, the active report's recipe names it."""

    command: str
    analysis: str
    places: tuple[Place, ...]


def opening(command: str, situation: Situation, remembered: Mapping[str, object]) -> Opening:
    if command == RUN_CHOSEN_MODEL and not situation.on_report:
        raise InputError(CHOOSE_A_MODEL)
    if command in (EDIT_AND_RERUN, REFRESH, RUN_CHOSEN_MODEL):
        if not situation.on_report:
            raise InputError("Go to the sheet of an xlregress report, then click this again.")
        return Opening(command, "", (Place.REPORT,))
    # Cells of a report are analyzed only if the user went to the trouble of selecting them.
    here = Place.REPORT if situation.on_report and not situation.block else Place.SELECTION
    if command != REPEAT_LAST:
        return Opening(command, command, (here,))
    known = [name for name in remembered if name in analysis_names()]
    if not known:
        raise InputError("There is nothing to repeat yet. Run an analysis first.")
    last_first = here is Place.REPORT or (situation.in_last_source and not situation.block)
    return Opening(command, known[-1], (Place.LAST, here) if last_first else (here, Place.LAST))
