"""Answers that fit another student's data, in a class large enough for coincidences."""

import numpy as np
import pytest

from xlregress.grading.model import AnswerType, Mark, Outcome, Question, Student
from xlregress.grading.results.graded import Result
from xlregress.grading.results.lookalikes import lookalikes


def found(expected, given):
    """Students give three digits."""
    questions = [Question(f"q{at}", "", "", AnswerType.NUMBER, 1) for at in range(given.shape[1])]
    results, right = [], {}
    for at, (keys, answers) in enumerate(zip(expected.tolist(), given.tolist(), strict=True)):
        marks = {
            q.id: Mark(
                q, Outcome.RIGHT if a == key else Outcome.WRONG, 0, float(f"{a:.3g}"), key, "", ""
            )
            for q, key, a in zip(questions, keys, answers, strict=True)
        }
        results.append(Result([Student(str(at), f"Name {at}")], questions, marks))
        right[str(at)] = {id: mark.expected for id, mark in marks.items()}
    return {notice.owner: notice.details for notice in lookalikes(results, right)}


def versions(random, count=300):
    """Six answers that all follow from one correlation, and eight others."""
    r = random.normal(0.7, 0.05, (count, 1))
    t = r * np.sqrt(18 / (1 - r**2))
    family = [r, r**2, t, t**2, 1 - r**2, np.exp(-3 * t)]
    return np.hstack([*family, random.normal(500, 40, (count, 8))])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("wrong", [1, 2, 6, 14])
def test_plausible_wrong_answers_are_not_listed(seed, wrong):
    random = np.random.default_rng(seed)
    expected = versions(random)
    given = np.hstack([versions(random)[:, :wrong], expected[:, wrong:]])
    assert not found(expected, given)


@pytest.mark.parametrize("count", [2, 20, 300])
@pytest.mark.parametrize("copied", [slice(None), slice(7, None)])
def test_copied_answers_are_listed_and_their_source_is_not(count, copied):
    expected = versions(np.random.default_rng(1), count)
    given = expected.copy()
    given[0, copied] = expected[1, copied]
    [(owner, details)] = found(expected, given).items()
    assert owner == "0"
    assert "Name 1 (1)" in details


def test_those_who_share_a_version_are_not_listed():
    expected = np.tile(versions(np.random.default_rng(2), 10), (3, 1))
    assert not found(expected, expected * (1 + 1e-12))
