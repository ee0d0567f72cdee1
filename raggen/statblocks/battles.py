"""From a saved fight and its foes' stat blocks to a battle that can be played, and its measured odds."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from raggen.document.fights import Fight
from raggen.document.model import Part, read_part
from raggen.rules import sampling
from raggen.rules.blocks import StatBlock
from raggen.rules.book import Book
from raggen.rules.effects import Goal, Modifier
from raggen.rules.fight import fighters, odds
from raggen.rules.fight.battle import Battle, Squad
from raggen.rules.fight.fighters import Fighter
from raggen.rules.party import Party
from raggen.rules.terms import ATTRIBUTES, BANDS
from raggen.statblocks import machines
from raggen.statblocks.scaling import variants
from raggen.support import limits
from raggen.support.errors import FileError
from raggen.support.spelling import advice
from raggen.text import english


def foe_blocks(fight: Fight, parts: dict[str, Part]) -> list[StatBlock]:
    return [read_part(parts, foe.part, StatBlock) for foe in fight.foes]


def battle_of(fight: Fight, foes: Sequence[StatBlock], rated_for: Party) -> Battle:
    """Its events and goal have no words, so that two fights that play alike are simulated once."""
    book = rated_for.book
    _check(fight, book)
    squads = []
    for foe, block in zip(fight.foes, foes, strict=True):
        fighter = fighters.fighter(machines.aboard(block, [foe.vehicle], book), book, fight.in_water)
        craft = machines.craft_of(foe.vehicle) if foe.vehicle else None
        squads.append(Squad(_unless_listed(fighter, block, foes), foe.count, foe.quits, foe.wave, craft))
    heroes = machines.equipped(rated_for.heroes, fight, book)
    return Battle(
        book=book,
        heroes=tuple(_unless_listed(fighters.hero(hero, book), hero, heroes) for hero in heroes),
        foes=tuple(squads),
        start=BANDS.index(fight.start),
        surprise=fight.surprise,
        cover=fight.cover,
        luck=rated_for.luck,
        events=tuple(replace(event, text="") for event in fight.events if event.effects),
        goal=replace(fight.goal, text="", missed="") if fight.goal else None,
        crafts=tuple(map(machines.craft_of, machines.fleet(fight.vehicles, len(heroes)))),
    )


def _check(fight: Fight, book: Book) -> None:
    if (total := sum(foe.count for foe in fight.foes)) > limits.FIGHTERS:
        raise FileError(f"A fight of {total} foes is over the limit of {limits.FIGHTERS}. Use fewer.")
    known = [*map(str.title, ATTRIBUTES), *book.skill_names()]
    for skill in _skills_rolled(fight):
        if skill not in known and book.skill_name(skill) != skill:
            raise FileError(f"A fight calls for {skill[:60]!r}, which is no skill or attribute. {advice(skill, known)}")


def _skills_rolled(fight: Fight) -> Iterator[str]:
    for event in fight.events:
        yield from (each.skill for each in event.effects if not isinstance(each, Modifier) and each.skill)
    yield from (step.skill for step in (fight.goal.steps if fight.goal else ()))


def _unless_listed(fighter: Fighter, block: StatBlock, side: Sequence[StatBlock]) -> Fighter:
    """A follower or a familiar with a stat block of their own is not counted twice."""
    if not fighter.followers:
        return fighter
    roles = {other.role for other in side if other is not block}
    unlisted = (each for each in fighter.followers if ("henchman" if each.person else "creature") not in roles)
    return replace(fighter, followers=tuple(unlisted))


def rate(
    fight: Fight,
    foes: Sequence[StatBlock],
    rated_for: Party,
    margin: float = sampling.PRINTED_MARGIN,
    finale: Goal | None = None,
) -> None:
    """Gives the fight its odds, what they assume, and how to scale it. A finale's level is that of its fight alone."""
    battle = battle_of(fight, foes, rated_for)
    fight.odds = odds.estimate(battle, margin)
    fight.scale = variants(battle, fight.odds, *fight.bounds)
    fight.assumes = _assumptions(rated_for, foes)
    if finale:
        ends = odds.estimate(battle._replace(goal=finale), margin)
        fight.odds = replace(fight.odds, victory=ends.victory, partial=ends.partial, defeat=ends.defeat)


def _assumptions(rated_for: Party, foes: Sequence[StatBlock]) -> str:
    who = "your party" if rated_for.own else f"{english.counted(len(rated_for.heroes), 'hero')} with pistols"
    luck = f"{rated_for.luck} luck each" if rated_for.luck else "no luck"
    has_villain = any(block.role == "villain" and block.luck for block in foes)
    villain = " A villain keeps 2 luck for killing blows, and spends the rest on powers, or to add 2 to attacks."
    return f"Counts {who}, {luck}." + villain * has_villain
