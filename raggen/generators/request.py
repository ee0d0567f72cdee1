"""What was asked for: the options, checked against each other and against the content."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar
from zlib import crc32

import msgspec

from raggen.content import gazetteer, world
from raggen.content.conditions import Tags
from raggen.content.packs import Content
from raggen.content.rows import Place
from raggen.document.recipe import damaged, unpack
from raggen.generators.brought import Brought
from raggen.generators.options import Options
from raggen.generators.played import Played
from raggen.generators.tonight import Tonight
from raggen.rules import party
from raggen.rules.blocks import StatBlock
from raggen.rules.book import Archetype, Book, TableRow
from raggen.rules.condition import USUAL_LUCK
from raggen.rules.party import Party
from raggen.support import limits, values
from raggen.support.declarations import Declaration
from raggen.support.errors import OptionError
from raggen.support.spelling import advice

if TYPE_CHECKING:
    from raggen.document.campaign import Brief

T = TypeVar("T")


@dataclass(eq=False, repr=False)
class Request:
    """It serves every document of a batch."""

    content: Content
    given: dict[str, Any] = field(default_factory=dict)  # by option, each already checked
    _worlds: dict[tuple[str, int], Tags] = field(default_factory=dict)
    _versions: dict[int, str] = field(default_factory=dict)

    def read(self, declared: type[T]) -> T:
        """The options that this class declares."""
        keys = {each.name for each in fields(declared)}  # type: ignore[arg-type]
        return declared(**{key: value for key, value in self.given.items() if key in keys})

    def but(self, **changes: object) -> "Request":
        """With other options. None removes one."""
        given = {key: value for key, value in (self.given | changes).items() if value is not None}
        return Request(self.content, given, self._worlds, self._versions)

    @cached_property
    def options(self) -> Options:
        return self.read(Options)

    @cached_property
    def played(self) -> Played:
        try:
            named = msgspec.convert(self.options.unlike or {}, Played)
            return named.joined(msgspec.convert(self.brought.played, Played)) if self.brought else named
        except msgspec.ValidationError:
            raise damaged("options") from None

    @cached_property
    def brought(self) -> Brought | None:
        return unpack(self.options.villain, Brought, "options") if self.options.villain else None

    @cached_property
    def tonight(self) -> Tonight:
        """Empty without --in."""
        return unpack(self.options.in_, Tonight, "options") if self.options.in_ else Tonight()

    @cached_property
    def brief(self) -> "Brief | None":
        """Where the adventure is a chapter of a serial."""
        if "chapter" not in self.given:
            return None
        from raggen.document.campaign import Brief

        return unpack(self.given["chapter"], Brief, "options")

    @cached_property
    def names_in_use(self) -> list[str]:
        """Those that the GM has given, which nobody else may be rolled with."""
        brought = [self.brought.villain, *self.brought.henchmen] if self.brought else []
        heroes = [hero.name for hero in self.options.party or ()]
        earlier = [*(self.brief.names if self.brief else []), *self.tonight.names]
        return [*filter(None, [self.options.name]), *heroes, *earlier, *(each.get("name", "") for each in brought)]

    @property
    def book(self) -> Book:
        return self.content.book

    @cached_property
    def party(self) -> list[StatBlock]:
        return self.options.party or party.default_party(self.options.heroes or party.DEFAULT_SIZE, self.book)

    @property
    def rated_for(self) -> Party:
        luck = USUAL_LUCK if self.options.luck is None else self.options.luck
        return Party(self.party, bool(self.options.party), self.book, luck)

    @cached_property
    def whereabouts(self) -> list[gazetteer.Whereabouts]:
        """The places that the options allow, each with the years in which it may be used."""
        options = self.options
        found = gazetteer.within(self.content, options.region, options.place, options.years())
        if options.habitat and not any(options.habitat in each.place.habitats for each in found):
            habitats = ", ".join(sorted({habitat for each in found for habitat in each.place.habitats}))
            raise OptionError(f"{options.place or options.region} has no {options.habitat}. Its habitats: {habitats}.")
        return found

    @cached_property
    def destinations(self) -> list[Place]:
        """The remote places that were asked for, if any."""
        return [each.place for each in self.whereabouts if each.place.remote]

    @cached_property
    def plot_starts(self) -> list[gazetteer.Whereabouts]:
        """Where a plot may open. It may name a remote place itself; and if bound for one, it opens anywhere."""
        options = self.options
        if (options.place or options.region) and not self.destinations:
            return self.whereabouts
        return [gazetteer.Whereabouts(place, options.years()) for place in self.content.table(Place).values()]

    def world_tags(self, place: Place, year: int) -> Tags:
        if (place.id, year) not in self._worlds:
            self._worlds[place.id, year] = world.tags_of(place, year)
        return self._worlds[place.id, year]

    def version_of(self, row: TableRow) -> str:
        if id(row) not in self._versions:  # the content keeps every row alive
            self._versions[id(row)] = f"{crc32(msgspec.json.encode(row)):08x}"
        return self._versions[id(row)]

    def described(self) -> str:
        """The options as they would be typed, for messages."""
        unsaid = ("party", "name", "unlike", "pregens", "chapter", "what", "question", "likelihood")
        given = self.given | {key: "FILE" for key in ("villain", "in_") if key in self.given}
        return " ".join(_typed(key, value) for key, value in given.items() if key not in unsaid)


def _typed(key: str, value: object) -> str:
    if isinstance(value, bool):
        return values.flag(key if value else f"no-{key}")
    return " ".join(f"{values.flag(key)} {each}" for each in (value if isinstance(value, list) else [value]))


def checked(raw: Mapping[str, Any], declared: Mapping[str, Declaration], what: str) -> dict[str, Any]:
    given = {key: value for key, value in raw.items() if value is not None}
    for key in sorted(given.keys() - declared.keys()):
        raise OptionError(f"{what} has no option {key!r}. {advice(key, declared)}")
    return {key: declared[key].checked(key, value) for key, value in given.items()}


def request_for(content: Content, given: Mapping[str, Any], notes: list[str]) -> Request:
    """From options that have each been checked alone."""
    resolved = dict(given)
    if given.get("theme") or given.get("avoid"):
        from raggen.generators import themes

        resolved |= themes.resolved(given, content)
    for repeatable in ("avoid", "unlike"):
        if not given.get(repeatable):  # the command line gives an empty list for none
            resolved.pop(repeatable, None)
    if "party" in given and "heroes" in given:
        raise OptionError("--party and --heroes both set the party. Give one of them.")
    if "party" in given and given.get("pregens"):
        raise OptionError("--party and --pregens both set the party. Give one of them.")
    if "villain" in given and "archetype" in given:
        raise OptionError("--villain and --archetype both set the villain's build. Give one of them.")
    if "villain" in given and not ("year" in given or "era" in given):
        last_met = unpack(given["villain"], Brought, "options").year
        resolved |= {"year": last_met} if last_met else {}
    if "year" in given and "era" in given and given["era"] != f"{given['year'] // 10}0s":
        raise OptionError(f"--year {given['year']} is not in --era {given['era']}. Give one of them.")
    if "archetype" in given:
        resolved["archetype"] = values.choice("archetype", given["archetype"], [*content.table(Archetype), "custom"])
    if "party" in given:
        resolved["party"] = read_party(given["party"], content, notes)
    return Request(content, resolved)


def read_party(source: Any, content: Content, notes: list[str]) -> list[StatBlock]:
    from raggen.statblocks import checking

    heroes = checking.party(source, content, notes)
    if not 1 <= len(heroes) <= limits.HEROES:
        raise OptionError(f"A party has 1 to {limits.HEROES} heroes, and this one has {len(heroes)}.")
    return heroes
