"""The best use of a turn against one target."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from raggen.rules import dice
from raggen.rules.fight.fighters import Strike


class Mark(NamedTuple):
    """What is aimed at."""

    defense: int
    cover: int = 0
    armor: int = 0
    resists_edges: int = 0
    minion: bool = False
    vehicle: bool = False
    bitten: bool = False  # by the attacker, the turn before


@dataclass
class Plan:
    moves: bool
    strike: Strike | None
    needed: int = 0  # on the die
    explodes: bool = False
    base: int = 0  # damage after armour, before the margin
    special: bool = False
    uses_up: bool = False


@lru_cache(maxsize=8192)
def best_plan(strikes: tuple[Strike, ...], shots: int, blows: int, mark: Mark, distance: int, can_move: bool) -> Plan:
    """`shots` and `blows` are the modifiers to attacks with and without reach."""
    best, best_worth = Plan(can_move and distance > 0, None), 0.0
    for strike in strikes:
        unusable = (strike.after_bite and not mark.bitten) or (strike.placed and not mark.vehicle)
        if unusable or strike.reach < distance - can_move:
            continue
        moves = strike.reach < distance
        cover = mark.cover if strike.reach and distance - moves else 0
        needed = mark.defense + cover - strike.bonus - (shots if strike.reach else blows)
        base = strike.damage - mark.armor - (0 if strike.blunt else mark.resists_edges)
        hits = float(dice.at_least(needed, strike.explodes))
        worth = hits if mark.minion else dice.mean_damage(needed, strike.explodes, base)
        lingering = 0 if mark.bitten or mark.minion else strike.bleeds + bool(strike.poison_dl)
        worth = hits / 1000 if strike.webs else worth + hits * lingering
        if worth > best_worth:
            special = bool(strike.bite or strike.poison_dl or strike.bleeds or strike.heals or strike.webs)
            best = Plan(moves, strike, needed, strike.explodes, base, special, bool(strike.explosive))
            best_worth = worth
    return best
