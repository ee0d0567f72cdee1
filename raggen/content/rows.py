"""The shapes of the setting's tables. docs/writing.md says how to fill them."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, structs

from raggen.content.conditions import Tags, holds, reaches
from raggen.rules.book import Amount, Attributes, TableRow
from raggen.rules.terms import Band, Habitat

Lines = Annotated[list[str], Meta(min_length=1)]
# A Tracery rule; or several to choose among; or those under conditions, with an "else".
Text = str | Lines | dict[str, str | Lines]

Habitats = Annotated[list[Habitat], Meta(min_length=1)]
Starts = Annotated[list[Band], Meta(min_length=1)]
Age = Annotated[int, Meta(ge=19, le=60)]
Dl = Annotated[int, Meta(ge=3, le=15)]
Offer = Literal["crowd", "solitude", "height", "water", "records", "machinery", "antiquity"]
ANY_BASE = "any"  # in a situation's bases: for creatures that have no situation of their own
SETTINGS = ("city", "port", "river", "rail", "road", "airfield", "power", "nationalised", "state-run")


class Piece(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A structure inside a row."""


class Row(TableRow, kw_only=True):
    when: str = ""
    weight: Annotated[float, Meta(ge=0.001, le=1000)] = 1

    in_world: ClassVar[bool] = True  # whether it belongs to a year and a place, as a side game's rows do not
    portable: ClassVar[bool] = False  # whether it suits a remote place that its `when` does not name
    mentions: ClassVar[tuple[str, ...]] = ()  # who its text may mention
    facts: ClassVar[tuple[str, ...]] = ()  # what it may name beyond the world's facts
    tags: ClassVar[tuple[str, ...]] = ()  # what it may test beyond the world's tags
    room: ClassVar[dict[str, int]] = {}  # characters that each field has on a one-screen page

    def is_portable(self) -> bool:
        return self.portable

    def fits(self, tags: Tags) -> bool:
        if self.is_portable():
            return not self.when or holds(self.when, tags)
        return reaches(self.when, tags)


class PortableRow(Row, kw_only=True):
    """It takes no town for granted: something that travellers bring with them, or that says for itself where it is."""

    portable: ClassVar[bool] = True


def needs_of(row: Row) -> list[Offer] | None:
    """What an encounter asks of the site at which it is staged. None if it brings its own scenery."""
    return getattr(row, "needs", None)


class Region(PortableRow, kw_only=True):
    name: str
    names: Annotated[dict[str, Annotated[float, Meta(gt=0)]], Meta(min_length=1)]  # name pools, weighted
    aliases: list[str] = []  # what else people call it


class War(Piece, kw_only=True):
    when: str
    level: Literal["home", "front"]
    text: Text
    not_in: list[str] = []  # conditions, any of which marks a month of those years that it does not fill


class Place(PortableRow, kw_only=True):
    region: str
    name: Text
    country: Text
    climate: Literal["hot", "mild", "cold"]
    setting: list[str]  # each of SETTINGS, with an optional condition: "rail if year=1914.."
    habitats: Habitats
    police: Text
    currency: Text
    landmark: Text
    quarter: Text
    wilds: Text
    feel: Text
    set_piece: Text
    wars: list[War] = []
    not_in: list[str] = []  # conditions, any of which marks a month in which a story is better not begun here
    coordinates: tuple[Annotated[float, Meta(ge=-90, le=90)], Annotated[float, Meta(ge=-180, le=180)]] | None = None
    aliases: list[str] = []  # what else people call it
    lands: list[str] = []  # other names for its country, state or province, in any year
    names: dict[str, Annotated[float, Meta(gt=0)]] = {}  # where the mix differs from the region's
    remote: Literal["empty", "invented"] | None = None  # it has no town, and is rolled only when asked for
    natives: dict[str, Annotated[float, Meta(gt=0)]] = {}  # the pools of its own people, where `names` are visitors'
    law: Text | None = None  # in place of the sentence on its police and money

    room: ClassVar[dict[str, int]] = {"name": 20, "police": 32, "landmark": 34, "quarter": 26, "wilds": 32}

    @property
    def invented(self) -> bool:
        return self.remote == "invented"


class NamePool(PortableRow, kw_only=True):
    he: Lines
    she: Lines
    surnames: list[str] = []  # "Ivanov/Ivanova" where they differ by gender
    faker: str | None = None  # a Faker locale whose surnames join them
    blocked: list[str] = []
    surname_first: bool | str = False  # or a condition, for a people who turn their names round abroad
    known_by: Literal["surname", "given", "both"] = "surname"
    villains: bool | str = True  # false, or a condition, where a plotter so named would echo a libel of the period
    barred: list[str] = []  # conditions, any of which marks a time and place where the law shut them out of work
    invented: bool = False  # a people of an invented place
    family_names: dict[str, Lines] = {}  # by condition: surnames that a law brought in, which replace the others

    def under(self, tags: Tags) -> "NamePool":
        """As it is at this time and place."""
        by_law = [name for condition, names in self.family_names.items() if holds(condition, tags) for name in names]
        pool = structs.replace(self, surnames=by_law, faker=None, known_by="surname") if by_law else self
        order = self.surname_first
        return pool if isinstance(order, bool) else structs.replace(pool, surname_first=holds(order, tags))

    def may_plot(self, tags: Tags) -> bool:
        return self.villains if isinstance(self.villains, bool) else holds(self.villains, tags)


class Event(Row, kw_only=True):
    text: Text
    hook: Text
    month: Annotated[int, Meta(ge=1, le=12)] | None = None  # by whose end it is known; None if it is true all year


class Term(TableRow, kw_only=True):
    """A dated word, which is its own id. With a capital it matches only in that case."""

    first: int = 0
    last: int = 9999


class Arm(PortableRow, kw_only=True):
    name: str
    base: str
    blunt: bool = False
    common: bool = True  # false for one that is carried only where a row asks for it

    tags: ClassVar[tuple[str, ...]] = ("job",)


class Job(PortableRow, kw_only=True):
    name: str
    role: Literal["henchman", "minion"]
    spreads: Annotated[list[tuple[Amount, Amount, Amount]], Meta(min_length=1)]
    skills: dict[str, int]
    weapons: Lines
    blunt: bool = False


class SquadRow(Row, kw_only=True):
    name: Text
    job: str
    look: Text
    tactic: Text
    weakness: Text
    weapon: str | None = None  # a book weapon or an arm's id, in place of the job's


class Kit(Piece, kw_only=True):
    name: Text
    price: Annotated[float, Meta(ge=0)]  # in the book's 1920s dollars


class Possession(PortableRow, kw_only=True):
    """Something in a villain's pockets."""

    name: Text
    price: Annotated[float, Meta(ge=0)]  # in the book's 1920s dollars

    tags: ClassVar[tuple[str, ...]] = ("archetype",)


class Concept(PortableRow, kw_only=True):
    name: str
    ground: Literal["muscle", "wheels", "brains", "charm", "shadows"]
    spreads: Annotated[list[Attributes], Meta(min_length=1)]
    skills: dict[str, int]
    talents: Lines
    weapons: Lines
    kit: list[Kit]
    growth: Lines  # the skills and talents that XP goes to, best first
    past: Text
    hook: Text
    min_age: Age = 21

    mentions: ClassVar[tuple[str, ...]] = ("self",)
    tags: ClassVar[tuple[str, ...]] = ("age", "born")


class NpcRow(Row, kw_only=True):
    type: Literal["contact", "patron", "witness", "rival"]
    occupation: str
    skill: str
    want: Text
    secret: Text
    knows: Text
    offers: Text
    weapon: str = "Light Pistol"  # a rival's: a book weapon or an arm's id
    min_age: Age = 21
    native: bool = False

    mentions: ClassVar[tuple[str, ...]] = ("self",)


class BeastRow(Row, kw_only=True):
    name: str
    base: str
    habitats: Habitats
    plural: str | None = None
    most: Annotated[int, Meta(ge=1, le=20)] = 6


class AttemptRow(Piece, kw_only=True):
    action: Text
    skill: str
    success: Text
    failure: Text


class RollRow(AttemptRow, kw_only=True):
    dl: Dl


class WaysRow(Piece, kw_only=True):
    resolute: AttemptRow
    adventurer: AttemptRow
    genius: AttemptRow


class SocialRow(Row, kw_only=True):
    title: Text
    habitats: Habitats
    read_aloud: Text
    why: Text
    occupation: str = ""  # with `needs` and no occupation, the one to win over is the site's local
    skill: str = ""
    want: Text = ""
    ways: WaysRow
    price: Text
    refused: Text
    after: Text
    native: bool = False
    needs: list[Offer] | None = None

    mentions: ClassVar[tuple[str, ...]] = ("local",)
    tags: ClassVar[tuple[str, ...]] = ("habitat",)
    room: ClassVar[dict[str, int]] = {
        "title": 36,
        "read_aloud": 215,
        "why": 130,
        "want": 68,
        "action": 54,
        "success": 40,
        "failure": 40,
        "price": 68,
        "refused": 68,
        "after": 112,
    }

    def __post_init__(self) -> None:
        given = (self.occupation, self.skill, self.want)
        if not all(given) and (any(given) or self.needs is None):
            raise ValueError("Give `occupation`, `skill` and `want`; or none of them and `needs`, for a site's local")


class SideRow(Row, kw_only=True):
    in_world: ClassVar[bool] = False
