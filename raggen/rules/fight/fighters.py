"""A stat block cut down to what a fight needs. Everything here is hashable, so odds can be cached."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from raggen.rules import blocks, companions
from raggen.rules.blocks import Attack, Bonus, Item, StatBlock
from raggen.rules.book import Attributes, Book, Power, Talent
from raggen.rules.terms import ATTRIBUTES, BANDS
from raggen.support.spelling import fold

STEEL, CHAMPION, WEB = 2, 2, 2
# Once-a-fight talents are bits in Fighter.tricks. These four are by the skill that they boost.
BOOSTS = {"Melee Combat": 1, "Unarmed Combat": 2, "Ranged Combat": 4, "Athletics": 8}
LUCKY_DEVIL: Final = 16


class Strike(NamedTuple):
    bonus: int
    explodes: bool
    damage: int
    reach: int
    boost: int = 0
    blunt: bool = False
    bite: bool = False
    after_bite: bool = False
    poison_dl: int = 0
    bleeds: int = 0
    heals: int = 0
    webs: bool = False
    explosive: int = 0  # how many are left, of a weapon that each attack uses up
    placed: bool = False  # a charge that is set by hand, and so only on a vehicle


class Fighter(Struct, frozen=True, cache_hash=True):
    hp: int
    defense: int
    initiative: int
    strikes: tuple[Strike, ...]
    minion: bool
    person: bool
    luck: int
    luck_for_powers_only: bool
    armor: int
    resists_edges: int
    tricks: int
    attributes: Attributes
    skills: tuple[tuple[str, int], ...]
    powers: tuple[Power, ...]
    followers: "tuple[Fighter, ...]" = ()
    servant: "Fighter | None" = None  # whom a power can raise
    webbed: "Fighter | None" = None  # the same fighter after one more hit of web

    def bonus(self, skill: str, book: Book) -> Bonus:
        """`skill` may be an attribute's name."""
        attribute = next((each for each in ATTRIBUTES if each == skill.lower()), None) or book.attribute_of(skill)
        return blocks.bonus_for(self.attributes, dict(self.skills), skill, attribute or "genius")

    def best_bonus(self) -> int:
        return max((strike.bonus for strike in self.strikes), default=0)


def hero(block: StatBlock, book: Book) -> Fighter:
    """Heroes alone can be caught in a web."""
    caught = None
    if block.attributes.adventurer > 0 and block.role != "creature":
        slowed = replace(block.attributes, adventurer=max(block.attributes.adventurer - WEB, 0))
        defense = block.defense + blocks.defense_of(slowed) - blocks.defense_of(block.attributes)
        held = {item.name for item in block.gear}
        more = [Item(each.name, base=each.base, blunt=each.blunt) for each in block.attacks if each.name not in held]
        caught = hero(replace(block, attributes=slowed, defense=defense, gear=[*block.gear, *more], attacks=[]), book)
    return replace(fighter(block, book), webbed=caught)


def fighter(block: StatBlock, book: Book, in_water: bool = False) -> Fighter:
    creature = blocks.creature_of(block, book)
    talents = [talent for name in block.talents if (talent := book.talent(name))]
    names = {talent.name for talent in talents}
    tricks = sum({BOOSTS.get(talent.boosts or "", 0) for talent in talents})
    swimming = creature.swimming if creature and in_water else None
    strikes = (_strike(attack, CHAMPION * ("Champion" in names), block, book) for attack in _all_attacks(block, book))
    explosives = [item for item in block.gear if _is_explosive(item, book)]
    return Fighter(
        hp=max(block.hp or 1, 1),
        defense=block.defense,
        initiative=swimming.initiative if swimming else block.initiative,
        strikes=tuple(dict.fromkeys((*strikes, *_placed_charges(block, explosives, book)))),
        minion=block.role == "minion",
        person=block.role != "creature",
        luck=max(block.luck or 0, 0),
        luck_for_powers_only=bool(creature and creature.luck_for),
        armor=STEEL * ("Body of Steel" in names),
        resists_edges=creature.resists_edges if creature else 0,
        tricks=tricks + LUCKY_DEVIL * ("Lucky Devil" in names),
        attributes=block.attributes,
        skills=tuple(block.skills.items()),
        powers=tuple(dict.fromkeys(talent.power for talent in talents if talent.power)),
        followers=tuple(fighter(each, book) for each in companions.of(block, book)),
        servant=_servant(talents, block, book),
    )


def strike_names(block: StatBlock, book: Book) -> dict[Strike, str]:
    """What they call each of their own."""
    zeal, charges = CHAMPION * ("Champion" in block.talents), (each for each in block.gear if _is_explosive(each, book))
    names = {strike: item.name for item in charges for strike in _placed_charges(block, [item], book)}
    return names | {_strike(each, zeal, block, book): each.name for each in reversed(_all_attacks(block, book))}


def _servant(talents: list[Talent], block: StatBlock, book: Book) -> Fighter | None:
    for talent in talents:
        raised = book.creatures.get(talent.power.creature) if talent.power else None
        if raised and raised != blocks.creature_of(block, book):
            return fighter(companions.beast(raised, book), book)
    return None


def _is_explosive(item: Item | Attack, book: Book) -> bool:
    weapon = blocks.weapon_of(item, book)
    return weapon is not None and weapon.type == "explosive"


def _placed_charges(block: StatBlock, explosives: list[Item], book: Book) -> Iterator[Strike]:
    for item in explosives:
        if (weapon := blocks.weapon_of(item, book)) and weapon.range is None:
            bonus = blocks.skill_bonus(block, weapon.skill, book)
            yield Strike(*bonus, weapon.damage, 0, explosive=_carried(item, block, book), placed=True)


def _carried(explosive: Item | Attack, block: StatBlock, book: Book) -> int:
    weapon = blocks.weapon_of(explosive, book)
    return sum(item.count for item in block.gear if blocks.weapon_of(item, book) is weapon) or 1


def _all_attacks(block: StatBlock, book: Book) -> list[Attack]:
    if block.role == "creature":
        return block.attacks
    from_gear = [] if block.attacks else blocks.attacks_of(block.attributes, block.skills, block.gear, book)
    return [*block.attacks, *from_gear, *blocks.weapon_attacks(Item("Unarmed"), block.attributes, block.skills, book)]


def _strike(attack: Attack, zeal: int, block: StatBlock, book: Book) -> Strike:
    name = fold(attack.base or attack.name)
    return Strike(
        bonus=attack.bonus + zeal,
        explodes=attack.explodes,
        damage=attack.damage,
        reach=BANDS.index(attack.range),
        boost=0 if attack.house else BOOSTS.get(blocks.attack_skill(attack, book), 0),
        blunt=attack.blunt or name == "unarmed",
        bite=name.endswith("bite"),
        after_bite=attack.after_bite,
        poison_dl=attack.poison_dl,
        bleeds=attack.bleeds,
        heals=attack.heals,
        webs=attack.webs,
        explosive=_carried(attack, block, book) if not attack.house and _is_explosive(attack, book) else 0,
    )
