"""A trap's mechanism, for a trap on its own and in an adventure."""

from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from msgspec import structs

from raggen.content.trap_rows import MechanismRow, WayRow
from raggen.document import trap_words
from raggen.document.rolls import Mechanism, Way
from raggen.generators.base import PartContext
from raggen.generators.parts import rolls
from raggen.rules import party, traps
from raggen.rules.book import Hazard
from raggen.rules.party import Party
from raggen.rules.terms import Difficulty
from raggen.statblocks.traps import harm_in, odds_of

M = TypeVar("M", bound=Mechanism)
_FITTED_WAYS = 3  # any more are the GM's own
# The risks that a new trap may have: its level's band, without the foregone conclusions at either end.
_RISKS: dict[Difficulty, tuple[float, float]] = {
    "easy": (0.02, 0.04),
    "fair": (0.05, 0.14),
    "hard": (0.15, 0.34),
    "deadly": (0.35, 0.6),
}


def mechanism(context: PartContext, row: MechanismRow, difficulty: Difficulty, saved_as: type[M]) -> M:
    hazard = context.content.find(Hazard, "hazard", row.hazard)
    harm = traps.harm_of(hazard, row.harm_from, row.feet)
    rounds = [way.rounds for way in row.ways.each()]
    second_try = traps.second_try_for(len(row.clock), rounds)
    trap = saved_as(
        ways=[_way(context, way) for way in row.ways.each()],
        rule=trap_words.rule_text(rounds, second_try),
        second_try=second_try,
        hazard=hazard.name,
        damage=harm.damage,
        harm_from=harm.from_tick,
        first_damage=harm.first_damage,
        save_dl=harm.save_dl,
        too_late=context.say(row.too_late),
        clock=[context.say(tick) for tick in row.clock],
    )
    trap.harm = traps.harm_text(trap.hazard, harm_in(trap), len(trap.clock))
    trap = _with_dls(trap, fitted_dls(context, trap, difficulty))
    rate(trap, context.request.rated_for)
    return trap


def _way(context: PartContext, row: WayRow) -> Way:
    roll = structs.replace(rolls.worded(context, row, dl=0), cost=row.cost)
    return Way(**structs.asdict(roll), rounds=row.rounds)


def rate(trap: Mechanism, heroes: Party) -> None:
    odds = odds_of(trap, heroes)
    for way, chance in zip(trap.ways, odds.each, strict=True):
        way.chance = round(chance, 2)
    trap.chance, trap.difficulty = rolls.rated(1 - odds.chance)
    trap.hp_lost = round(odds.hp_lost, 2)


def fitted_dls(context: PartContext, trap: Mechanism, difficulty: Difficulty) -> Sequence[int]:
    """Any spread of DLs that the best heroes can roll and that gives the level, or else the nearest."""
    heroes, ways = context.request.rated_for, trap.ways[:_FITTED_WAYS]
    bonuses = [party.best_at(heroes.heroes, way.skill, context.book)[1].value for way in ways]
    spreads = list(product(rolls.FACES_NEEDED, repeat=len(ways)))
    context.rng.shuffle(spreads)
    spreads.sort(key=lambda faces: _has_pointless_way(ways, faces))
    least, most = _RISKS[difficulty]
    misses = {}
    for faces in spreads:
        dls = tuple(bonus + face for bonus, face in zip(bonuses, faces, strict=True))
        risk = round(1 - odds_of(_with_dls(trap, dls), heroes).chance, 2)
        if least <= risk <= most:
            return dls
        misses[dls] = max(least - risk, risk - most)
    return min(misses, key=misses.__getitem__)


def _has_pointless_way(ways: Sequence[Way], faces: Sequence[int]) -> bool:
    """A slow or painful way must offer something: it is surer than the hardest of the plain ones."""
    is_dear = [way.rounds > 1 or way.cost > 0 for way in ways]
    dear = [face for face, costs in zip(faces, is_dear, strict=True) if costs]
    plain = [face for face, costs in zip(faces, is_dear, strict=True) if not costs]
    return bool(dear and plain) and max(dear) >= max(plain)


def _with_dls(trap: M, dls: Sequence[int]) -> M:
    fitted = [structs.replace(way, dl=dl) for way, dl in zip(trap.ways, dls, strict=False)]
    return structs.replace(trap, ways=[*fitted, *trap.ways[len(fitted) :]])
