"""Every year and place at once. A set of them is an integer with one bit for each."""

from typing import get_args

from raggen.content import conditions, world
from raggen.content.conditions import Clause, Tags
from raggen.content.lint.findings import Guesses
from raggen.content.packs import Content
from raggen.content.rows import SETTINGS, Job, NamePool, Place, Region
from raggen.content.vocabulary import WORLD_TAGS
from raggen.rules.book import Archetype
from raggen.rules.terms import YEARS, Habitat
from raggen.support.errors import ContentError

_TABLE_OF_TAG = {"region": "regions", "place": "places", "archetype": "archetypes", "job": "jobs", "origin": "names"}


class Worlds:
    def __init__(self, content: Content) -> None:
        self._incomplete, self._guesses = content.incomplete, Guesses()
        self._worlds: list[Tags] = []
        for place in content.table(Place).values():
            try:
                everywhen = [world.tags_of(place, year) for year in YEARS]
                self._worlds += [tags for tags in everywhen if conditions.holds(place.when, tags)]
            except ContentError:
                continue  # reported with the place's row
        self.all = (1 << len(self._worlds)) - 1
        self._by_clause: dict[Clause, int] = {}
        self._by_tag: dict[str, dict[int | tuple[str, ...], int]] = {}
        self.values: dict[str, list[str]] = {
            "region": list(content.table(Region)),
            "place": list(content.table(Place)),
            "setting": list(SETTINGS),
            "climate": ["hot", "mild", "cold"],
            "near": list(get_args(Habitat)),
            "habitat": list(get_args(Habitat)),
            "war": ["no", "home", "front"],
            "remote": ["no", "yes", "empty", "invented"],
            "archetype": [*content.table(Archetype), "custom"],
            "job": list(content.table(Job)),
            "origin": list(content.table(NamePool)),
            "plot": ["yes"],
            "role": ["hero", "mate", "swab"],
        }

    def where(self, condition: str, tags: tuple[str, ...]) -> int:
        """The worlds in which a condition can hold. It may test only `tags`, with declared values."""
        found = self.all
        for clause in conditions.parse(condition):
            if clause.tag not in tags:
                raise ContentError(f"The tag {clause.tag!r} is never set here. Use: {', '.join(tags)}.")
            if strangers := clause.words.difference(self.values.get(clause.tag, ())):
                if _TABLE_OF_TAG.get(clause.tag) in self._incomplete:
                    continue  # its row may be the one that could not be read
                raise ContentError(self._guesses.unknown(clause.tag, min(strangers), self.values[clause.tag]))
            if clause.tag == "month":
                found &= self.all if any(clause.holds({"month": month}) for month in range(1, 13)) else 0
            elif clause.tag in WORLD_TAGS:
                found &= self._holding(clause)
        return found

    @property
    def settled(self) -> int:
        """All that content reaches if it takes a town for granted, and names no place."""
        return self.where("remote=no", WORLD_TAGS)

    def _holding(self, clause: Clause) -> int:
        if clause not in self._by_clause:
            by_value = self._having(clause.tag).items()
            self._by_clause[clause] = sum(worlds for value, worlds in by_value if clause.holds({clause.tag: value}))
        return self._by_clause[clause]

    def _having(self, tag: str) -> dict[int | tuple[str, ...], int]:
        """The worlds for each of the tag's values."""
        if tag not in self._by_tag:
            found = self._by_tag[tag] = {}
            for number, tags in enumerate(self._worlds):
                value = tags.get(tag, ())
                found[value] = found.get(value, 0) | 1 << number
        return self._by_tag[tag]

    def example(self, worlds: int) -> Tags:
        return self._worlds[(worlds & -worlds).bit_length() - 1]

    def describe(self, worlds: int) -> str:
        tags = self.example(worlds)
        place = tags["place"]
        return f"{place[0] if isinstance(place, tuple) else place} in {tags['year']}"
