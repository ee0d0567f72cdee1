"""The one condition language: `year=1937.. region=egypt|levant war!=front`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Generic, NamedTuple, TypeVar

from raggen.support.errors import ContentError
from raggen.support.spelling import advice

Tags = Mapping[str, int | tuple[str, ...]]
T = TypeVar("T")

NUMBER_TAGS = ("year", "month", "age", "born")
WORD_TAGS = (
    "region",
    "place",
    "setting",
    "climate",
    "near",
    "war",
    "remote",
    "habitat",
    "archetype",
    "job",
    "origin",
    "role",
    "plot",
)

_PLACING_TAGS = ("place", "region", "remote")

_CLAUSE = re.compile(r"(\w+)(!?=)(\S+)")
_SPAN = re.compile(r"([0-9]{1,4})?(\.\.)?([0-9]{1,4})?")
_KEY = re.compile(r"(?:(replace)\s+(?!if\s))?(.+?)(?:\s+if\s+(.*))?", re.IGNORECASE | re.DOTALL)


class Clause(NamedTuple):
    tag: str
    negated: bool
    words: frozenset[str]
    spans: tuple[range, ...]

    def holds(self, tags: Tags) -> bool:
        value = tags.get(self.tag)
        if value is None:
            return self.negated or self.tag == "month"  # a document with no date may be in any month
        if isinstance(value, int):
            for span in self.spans:
                if value in span:
                    return not self.negated
            return self.negated
        return self.words.isdisjoint(value) == self.negated


@lru_cache(maxsize=8192)
def parse(condition: str) -> tuple[Clause, ...]:
    """The clauses of a condition, all of which must hold."""
    return tuple(_clause(word, condition) for word in _words(condition))


def _words(condition: str) -> list[str]:
    tidy = " ".join(condition.lower().replace(",", " ").split())
    for sign in ("!=", "=", "|"):
        tidy = tidy.replace(f" {sign}", sign).replace(f"{sign} ", sign)
    return [word for word in tidy.split() if word != "and"]


@lru_cache(maxsize=1024)
def opposites(condition: str) -> list[str]:
    """Conditions that never overlap, and between them hold wherever this one does not."""
    words = _words(condition)
    flipped = [word.replace("!=", "=") if "!=" in word else word.replace("=", "!=") for word in words]
    return [" ".join([*words[:place], word]) for place, word in enumerate(flipped)]


def _clause(word: str, condition: str) -> Clause:
    match = _CLAUSE.fullmatch(word)
    if not match:
        raise ContentError(f"Cannot read {word!r} in the condition {condition!r}. Write tag=value.")
    tag, negated, values = match[1], match[2] == "!=", match[3].split("|")
    if tag in NUMBER_TAGS:
        return Clause(tag, negated, frozenset(), tuple(_span(value, condition) for value in values))
    if tag not in WORD_TAGS:
        raise ContentError(f"Unknown tag {tag!r} in {condition!r}. {advice(tag, NUMBER_TAGS + WORD_TAGS)}")
    return Clause(tag, negated, frozenset(values), ())


def _span(text: str, condition: str) -> range:
    match = _SPAN.fullmatch(text)
    if match and (match[1] or match[3]) and (match[2] or not match[3]):
        first = int(match[1] or 0)
        if span := range(first, int(match[3] or (9999 if match[2] else first)) + 1):
            return span
    raise ContentError(f"Cannot read {text!r} in {condition!r}. Write 1925, 1925.., ..1925 or 1920..1925.")


def holds(condition: str, tags: Tags) -> bool:
    for clause in parse(condition):  # noqa: SIM110 (the hottest loop in generation; all() costs double)
        if not clause.holds(tags):
            return False
    return True


def holds_any(choices: Sequence[str], tags: Tags) -> bool:
    """No conditions at all are no bar."""
    return not choices or any(holds(condition, tags) for condition in choices)


def is_seasonal(condition: str) -> bool:
    return any(clause.tag == "month" for clause in parse(condition))


def is_remote(tags: Tags) -> bool:
    value = tags.get("remote")
    return isinstance(value, tuple) and "yes" in value


def says_where(condition: str) -> bool:
    """Whether it lists the places in which it holds, as `place!=cairo` and `climate=cold` do not."""
    return any(clause.tag in _PLACING_TAGS and not clause.negated for clause in parse(condition))


def reaches(condition: str, tags: Tags) -> bool:
    """Whether it holds, for content that may take a town for granted. That reaches a remote place only by naming it."""
    return holds(condition, tags) and (not is_remote(tags) or says_where(condition))


class ConditionIndex(Generic[T]):
    """Items under conditions, indexed so that asking again costs a look-up for each tag, not a test for each group."""

    def __init__(self, groups: Iterable[tuple[str, Sequence[T]]]) -> None:
        self._items: list[Sequence[T]] = []
        self._users: dict[str, dict[Clause, int]] = {}  # for each tag and clause, a bit for each group that has it
        for place, (condition, items) in enumerate(groups):
            self._items.append(items)
            for clause in parse(condition):
                users = self._users.setdefault(clause.tag, {})
                users[clause] = users.get(clause, 0) | 1 << place
        # For each tag and value, a bit for each group that it rules out.
        self._failing: dict[str, dict[object, int]] = {tag: {} for tag in self._users}
        self._pools: dict[int, list[T]] = {}

    def matching(self, tags: Tags) -> list[T]:
        """The list is shared between callers, who must not change it."""
        out = 0
        for tag, by_value in self._failing.items():
            if (failing := by_value.get(tags.get(tag))) is None:
                masks = (users for clause, users in self._users[tag].items() if not clause.holds(tags))
                failing = by_value[tags.get(tag)] = reduce(or_, masks, 0)
            out |= failing
        if out not in self._pools:
            self._pools[out] = [each for n, items in enumerate(self._items) if not out >> n & 1 for each in items]
        return self._pools[out]


def split_key(key: str) -> tuple[str, str, bool]:
    """'replace lair if region=egypt' gives the name, the condition, and whether it replaces."""
    match = _KEY.fullmatch(" ".join(key.split()))
    if not match:
        raise ContentError("A symbol has an empty name.")
    return match[2], match[3] or "", bool(match[1])
