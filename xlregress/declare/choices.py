"""The numbered models that a report offers, any of which can be run in full with one click."""

from collections.abc import Sequence


def offered_models(subsets: Sequence[Sequence[str]], default: int) -> dict[str, object]:
    """Entries for a Report's `recipe`. Model 1 is `subsets[0]`; `default` is a model's number.

    A subset holds terms as the `x` option takes them. Each is stored as a hexadecimal bit mask.
    """
    terms = list(dict.fromkeys(term for subset in subsets for term in subset))
    bits = {term: 1 << place for place, term in enumerate(terms)}
    masks = (f"{sum(bits[term] for term in set(subset)):x}" for subset in subsets)
    return {"offered": {"terms": terms, "models": " ".join(masks), "default": default}}
