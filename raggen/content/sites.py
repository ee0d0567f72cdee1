"""The shapes of sites and gimmicks, which stage and colour a plot's beats. docs/sites.md says how to write them."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from raggen.content.chase_rows import ChaseRow, HelpRow, MountRow, ObstacleRow
from raggen.content.fight_rows import DeviceRow, EventRow, GroundRow
from raggen.content.rows import Age, Offer, Piece, PortableRow, Row, Text, needs_of
from raggen.rules.book import TableRow
from raggen.rules.terms import Habitat, Mode

SITE_FACTS = ("site", "spot", "high", "hide", "exit", "folk")


class BystanderRow(Piece, kw_only=True):
    occupation: str
    skill: str
    want: Text
    knows: list[Text] = []
    look: Text | None = None  # where the story turns on it
    weapon: str | None = None  # a book weapon or an arm's id, where the story arms them
    at: Annotated[int, Meta(ge=1, le=3)] = 1  # for a plot's own people: the stop that they come from
    ages: tuple[Age, Annotated[int, Meta(ge=19, le=90)]] = (30, 58)  # the youngest and the oldest that fit the text
    pronouns: Literal["he", "she"] | None = None
    native: bool = False  # of a remote place's `natives`, and no visitor
    origin: str | None = None  # a name pool, where the occupation names a people
    kin: Literal["patron"] | None = None  # for a plot's captive or people: whose family they are of


class TrackRow(Piece, kw_only=True):
    """A site's half of a chase. The beat says who runs, and why."""

    way: Text
    obstacles: Annotated[list[ObstacleRow], Meta(min_length=4, max_length=6)]
    help: HelpRow | None = None
    mode: Mode = "foot"
    our_ride: MountRow | None = None
    their_ride: MountRow | None = None


class Passage(Piece, kw_only=True):
    """What makes a site a conveyance. The row's `when` must hold at both ends."""

    miles_a_day: Annotated[int, Meta(ge=5, le=5000)] | None = None  # None where miles on the globe mean nothing
    miles: tuple[Annotated[int, Meta(ge=0)], Annotated[int, Meta(ge=1)]] | None = None  # the shortest and the longest
    between: list[list[str]] = []  # each a network: places or regions, any two of which it joins
    to: list[str] = []  # an expedition's remote places
    bases: list[str] = []  # conditions, any of which marks a place that the expedition leaves from or returns to
    days: Annotated[int, Meta(ge=0, le=60)] = 0  # besides those for the miles: a climb, a descent, a flight
    by: str | None = None  # the whole journey, to follow "by", where the site is only one stage of it


class Site(Row, kw_only=True):
    name: Text
    offers: Annotated[list[Offer], Meta(min_length=1)]
    see: Text
    spot: Text
    high: Text
    hide: Text
    exit: Text
    folk: Text
    things: Annotated[list[Text], Meta(min_length=1)]
    local: BystanderRow
    place: str | None = None  # with neither this nor `passage`, it stands in where a place has too few of its own
    preposition: Literal["at", "in", "on", "with"] = "at"  # what the "at" of "at #site#" becomes
    habitat: Habitat = "city"  # for a site outside the town, one of its place's others
    space: Literal["open", "indoors", "decked", "cramped"] = "open"
    hours: Annotated[int, Meta(ge=0, le=12)] = 0  # from the town, one way
    passage: Passage | None = None
    ground: GroundRow | None = None
    event: EventRow | None = None
    track: TrackRow | None = None

    room: ClassVar[dict[str, int]] = {"name": 40, "see": 260, "things": 200}

    def is_portable(self) -> bool:
        return bool(self.place or self.passage)

    def suits(self, encounter: Row) -> bool:
        has_ground = bool(self.track) or not isinstance(encounter, ChaseRow)
        return has_ground and set(needs_of(encounter) or ()) <= set(self.offers)


class Gimmick(PortableRow, kw_only=True):
    """How a villain strikes, whatever they want."""

    name: str
    manner: Text
    sign: Text
    device: DeviceRow
    felt: Annotated[list[Text], Meta(min_length=2, max_length=2)]
    strike: EventRow
    counter: Text
    archetypes: list[str] = []  # those that it suits, if not all
    paranormal: bool = False
    common: bool = True  # false for one that only the plots that list it may roll

    mentions: ClassVar[tuple[str, ...]] = ("villain", "minions")


class Theme(TableRow, kw_only=True):
    name: str
    summary: str
    aliases: tuple[str, ...] = ()
    enlists: bool = False  # its plots put the villain on a side, so a GM's own gets one only on request
