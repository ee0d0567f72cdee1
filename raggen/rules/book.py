"""The shapes of the rulebook's tables, and look-ups in them by any spelling."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from raggen.rules.terms import YEARS, Attribute, Band
from raggen.support.spelling import fold

Number = Annotated[int, Meta(ge=-999, le=999)]
Amount = Annotated[int, Meta(ge=0, le=999)]
Share = Annotated[float, Meta(ge=0, le=1)]

RANKS = {2: "Basic", 4: "Advanced", 6: "Master", 8: "Peerless"}
BASIC, MASTER, PEERLESS = 2, 6, 8


class Attributes(Struct, frozen=True, forbid_unknown_fields=True):
    resolute: Number
    adventurer: Number
    genius: Number

    def __getitem__(self, attribute: Attribute) -> int:
        value: int = getattr(self, attribute)
        return value

    def scores(self) -> tuple[int, int, int]:
        return self.resolute, self.adventurer, self.genius


class TableRow(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A row of any table. In a pack, `replace` lets it stand in for the row with the same id."""

    id: str
    replace: bool = False


class Named(TableRow, kw_only=True):
    name: str
    aliases: tuple[str, ...] = ()


class Skill(Named, kw_only=True):
    attribute: Attribute
    use: str
    fields: tuple[str, ...] = ()
    open: bool = False  # whether fields beyond the listed ones are legal


class Power(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a talent does in a fight, for 1 luck."""

    does: Literal["guard", "warn", "strike", "raise", "hex", "deceive", "dominate"]
    amount: Number = 0
    damage: Amount = 0
    range: Band = "melee"
    dl: Amount = 0
    creature: str = ""


class Talent(Named, kw_only=True):
    group: str
    effect: str
    boosts: str | None = None
    repeatable: bool = False
    power: Power | None = None

    @property
    def is_uncanny(self) -> bool:
        return self.group in ("mesmerism", "mystic")


class Weapon(Named, kw_only=True):
    type: Literal["personal", "heavy", "explosive"] = "personal"
    skill: str
    damage: Amount
    range: Band | None = None
    price: tuple[float, float] | None = None
    thrown: bool = False
    blunt_aliases: tuple[str, ...] = ()  # clubs and the like that borrow these figures
    since: int = YEARS[0]
    note: str = ""


class Gear(Named, kw_only=True):
    group: str
    price: tuple[float, float]
    open_ended: bool = False


class Vehicle(Named, kw_only=True):
    mode: Literal["road", "water", "air"]
    armor: Amount
    hp: Amount
    maneuver: Number
    shift: Annotated[int, Meta(ge=0, le=4)]
    price: float
    since: int = YEARS[0]
    seats: Annotated[int, Meta(ge=1, le=250)] = 4
    slow: bool = False  # whether other craft are plainly faster


class Build(Struct, forbid_unknown_fields=True):
    attributes: Attributes
    talents: Annotated[list[str], Meta(min_length=1)]  # choose one
    weapons: Annotated[list[str], Meta(min_length=1)]  # choose one
    skills: dict[str, int] = {}
    knowledge: Amount = 0  # Basic Knowledge skills of free choice


class Archetype(Named, kw_only=True):
    builds: Annotated[list[Build], Meta(min_length=1)]
    pronouns: Literal["he", "she", "they"] | None = None


class Effects(Struct, kw_only=True, omit_defaults=True):
    """What an attack does besides damage."""

    blunt: bool = False
    after_bite: bool = False
    poison_dl: Amount = 0
    bleeds: Amount = 0
    heals: Amount = 0
    webs: bool = False

    @property
    def has_rider(self) -> bool:
        return bool(self.after_bite or self.poison_dl or self.bleeds or self.heals or self.webs)


class NaturalAttack(Effects, kw_only=True, forbid_unknown_fields=True):
    name: str
    damage: Amount
    attribute: Attribute = "resolute"
    range: Band = "melee"


class Swimming(Struct):
    adventurer: Amount
    initiative: Amount


class Creature(Named, kw_only=True):
    attributes: Attributes
    hp: Annotated[int, Meta(ge=1, le=999)]
    defense: Amount
    initiative: Amount
    attacks: Annotated[list[NaturalAttack], Meta(min_length=1)]
    paranormal: bool = False
    luck: Amount | None = None
    luck_for: str | None = None  # the only talent that its luck may be spent on
    skills: dict[str, int] = {}
    talents: tuple[str, ...] = ()
    talent_choices: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()
    armed: bool = False
    pack: tuple[Amount, Amount] | None = None
    swimming: Swimming | None = None
    resists_edges: Amount = 0


class Hazard(Named, kw_only=True):
    damage: Amount
    per: str
    first_damage: Amount = 0
    save_dl: Amount = 0


class Topic(Named, kw_only=True):
    """A rule, in our own words."""

    text: str


class Role(TableRow, kw_only=True):
    points: int
    selections: int
    top_rank: int
    talents: int = 0
    has_hp: bool = False
    has_luck: bool = False


class XpCosts(Struct):
    hp: int
    talent: int
    skill_steps: tuple[int, int, int]
    attribute_factor: int


class Figures(TableRow, kw_only=True):
    attribute_max: int
    money_per_point: int
    xp: XpCosts
    xp_awards: dict[str, int]
    difficulty_levels: dict[str, int]
    cover: dict[str, int]
    chase_steps: tuple[int, ...]  # the differences at which the gap moves one band more
    chase_decisive: int
    speed_bonus: dict[str, int]
    price_base: float
    price_index: dict[int, float]


N = TypeVar("N", bound=Named)


class Index(Generic[N]):
    """A table's rows by name, id or alias, in any case or spacing."""

    def __init__(self, rows: Iterable[N]) -> None:
        self._rows = list(rows)
        self._by_name = {row.name: row for row in self._rows}

    @cached_property
    def _by_fold(self) -> dict[str, N]:
        return {fold(key): row for row in self._rows for key in (row.id, row.name, *row.aliases)}

    def get(self, name: str | None) -> N | None:
        return self._by_name.get(name) or self._by_fold.get(fold(name)) if name else None

    def __getitem__(self, name: str) -> N:
        return self._by_fold[fold(name)]

    def __iter__(self) -> Iterator[N]:
        return iter(self._rows)

    def names(self) -> list[str]:
        return [row.name for row in self._rows]


_QUALIFIED = re.compile(r"([^(:]*)[(:]\s*([^)]*)\)?\s*")
_VEHICLE_WORDS = {"drive": "Wheeled", "car": "Wheeled", "boat": "Watercraft", "plane": "Aircraft"}


@lru_cache(maxsize=4096)
def split_qualifier(name: str) -> tuple[str, str]:
    """'Knowledge (Botany)' gives ('Knowledge', 'Botany'); a plain name has an empty qualifier."""
    match = _QUALIFIED.fullmatch(name)
    return (match[1].strip(), match[2].strip()) if match else (name.strip(), "")


@dataclass(frozen=True, eq=False, repr=False)
class Book:
    """The rulebook's tables, with whatever packs add to them."""

    skills: Index[Skill]
    talents: Index[Talent]
    weapons: Index[Weapon]
    gear: Index[Gear]
    vehicles: Index[Vehicle]
    archetypes: Index[Archetype]
    creatures: Index[Creature]
    hazards: Index[Hazard]
    roles: dict[str, Role]
    figures: Figures

    def skill_name(self, typed: str) -> str | None:
        """The book's name for a skill: 'medicine' is Knowledge (Medicine). None if there is no such skill."""
        if typed in self._own_skill_names:
            return typed
        head, field = split_qualifier(typed)
        skill = self.skills.get(head)
        if skill is None:
            listed = (f"{s.name} ({f})" for s in self.skills for f in s.fields if fold(f) == fold(typed))
            return next(listed, None)
        if not skill.fields:
            return None if field else skill.name
        if not skill.open:
            field = _VEHICLE_WORDS.get(fold(field or head), field)
        known = next((each for each in skill.fields if fold(each) == fold(field)), None)
        if known or (field and skill.open):
            return f"{skill.name} ({known or field.title()})"
        return None

    @cached_property
    def _own_skill_names(self) -> frozenset[str]:
        return frozenset(self.skill_names())

    def skill_names(self) -> list[str]:
        return [f"{s.name} ({f})" if f else s.name for s in self.skills for f in s.fields or ("",)]

    def attribute_of(self, skill: str) -> Attribute | None:
        row = self.skills.get(split_qualifier(skill)[0])
        return row.attribute if row else None

    def talent(self, typed: str) -> Talent | None:
        return self.talents.get(split_qualifier(typed)[0])

    def price(self, book_price: float, year: int) -> float:
        return round(book_price * self.figures.price_index[year] / self.figures.price_base, 2)
