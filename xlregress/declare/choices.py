"""The numbered models that a report offers, any of which can be run in full with one click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, Self

from xlregress.errors import InputError

KEY = "offered"
HEADING = "Model"


def offered_models(subsets: Sequence[Sequence[str]], default: int) -> dict[str, object]:
    """Entries for a Report's `recipe`. Model 1 is `subsets[0]`; `default` is a model's number.

    A subset holds terms as the `x` option takes them. Each is stored as a hexadecimal bit mask.
    """
    terms = _in_order(subsets)
    bits = {term: 1 << place for place, term in enumerate(terms)}
    masks = (f"{sum(bits[term] for term in set(subset)):x}" for subset in subsets)
    return {KEY: {"terms": terms, "models": " ".join(masks), "default": default}}


def _in_order(subsets: Sequence[Sequence[str]]) -> list[str]:
    """Every term, in the order that the subsets have them, if they agree on one."""
    terms = list(dict.fromkeys(term for subset in subsets for term in subset))
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(terms, ()))
    for earlier, later in dict.fromkeys(pair for subset in subsets for pair in pairwise(subset)):
        sorter.add(later, earlier)
    try:
        return list(sorter.static_order())
    except CycleError:
        return terms


@dataclass(frozen=True)
class OfferedModels:
    terms: tuple[str, ...]
    masks: tuple[int, ...]
    default: int

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        masks = tuple(int(mask, 16) for mask in str(stored["models"]).split())
        return cls(tuple(map(str, stored["terms"])), masks, int(stored["default"]))

    def predictors(self, number: int) -> list[str]:
        if not 1 <= number <= len(self.masks):
            raise InputError(f"This report has no model {number}.")
        mask = self.masks[number - 1]
        if not mask:
            raise InputError(f"Model {number} has no predictors. Click in another model's row.")
        return [term for place, term in enumerate(self.terms) if mask >> place & 1]
