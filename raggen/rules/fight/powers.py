"""Mesmerism and mystic talents in a fight. Each use costs 1 luck; the talents' table gives the numbers."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from raggen.rules.book import Power
from raggen.rules.fight.combatants import Combatant
from raggen.rules.fight.field import Field
from raggen.rules.fight.fighters import Fighter, Strike
from raggen.rules.terms import BANDS

_GAZE = BANDS.index("medium")


def sense_danger(field: Field, actor: Combatant) -> None:
    """Before Initiative is settled. A hero spends luck on it only in an ambush."""
    for power in actor.powers:
        wanted = power.does == "warn" and (actor.side is field.surprised or not actor.is_hero)
        if wanted and field.tactics.uses(actor, power):
            field.pay_for(actor, power)
            if field.passes(actor, "Genius", power.dl):
                actor.count += power.amount
                actor.alert = True
    actor.powers = tuple(power for power in actor.powers if power.does != "warn")


def take_turn(field: Field, actor: Combatant) -> bool:
    """Uses a power if one is worth its luck. True if that took the place of an attack."""
    for power in actor.powers:
        if field.tactics.uses(actor, power) and use(field, actor, power):
            return power.does == "dominate"
    return False


def use(field: Field, actor: Combatant, power: Power) -> bool:
    """False, and at no cost, if it could do no good."""
    if not _USES[power.does](field, actor, power):
        return False
    field.pay_for(actor, power)
    if power.does != "dominate":  # the rest last for the whole fight
        actor.powers = tuple(each for each in actor.powers if each is not power)
    return True


def keep_hold(field: Field, master: Combatant, thrall: Combatant) -> None:
    if not field.outwits(master, thrall):
        field.release(master)


_best_bonus = lru_cache(maxsize=256)(Fighter.best_bonus)


def _most_dangerous(enemies: list[Combatant]) -> Combatant | None:
    worthy = (each for each in enemies if not each.fresh.minion)
    return max(worthy, key=lambda each: (_best_bonus(each.fighter), -each.fresh.attributes.genius), default=None)


def _guard(field: Field, actor: Combatant, power: Power) -> bool:
    actor.guard += power.amount
    return True


def _strike(field: Field, actor: Combatant, power: Power) -> bool:
    strike = Strike(actor.fresh.attributes.genius + power.amount, True, power.damage, BANDS.index(power.range))
    if strike.bonus <= actor.fighter.best_bonus() and actor.is_hero:
        return False
    field.transform(actor, replace(actor.fighter, strikes=(*actor.fighter.strikes, strike)))
    return True


def _raise(field: Field, actor: Combatant, power: Power) -> bool:
    if actor.servant:
        actor.servant.place = actor.place
        field.enter([actor.servant])
    return actor.servant is not None


def _hex(field: Field, actor: Combatant, power: Power) -> bool:
    victim = _most_dangerous(actor.side.enemies.standing)
    if victim and field.outwits(actor, victim):
        victim.shots += power.amount
        victim.blows += power.amount
    return victim is not None


def _deceive(field: Field, actor: Combatant, power: Power) -> bool:
    for enemy in actor.side.enemies.standing:
        if field.outwits(actor, enemy):
            enemy.stalled = enemy.troubled = True
    return True


def _dominate(field: Field, actor: Combatant, power: Power) -> bool:
    enemies = actor.side.enemies.standing
    in_sight = [each for each in enemies if abs(each.place - actor.place) <= _GAZE and not each.ride]
    victim = _most_dangerous([each for each in in_sight if each.fresh.person and not (each.master or each.thrall)])
    if victim is None or len(enemies) == 1 or not actor.active:  # a thrall needs friends to turn on
        return False
    if field.outwits(actor, victim):
        actor.thrall, victim.master, actor.side.menace = victim, actor, actor
        actor.troubled = victim.troubled = True
    return True


# Each says whether the power was used.
_USES: dict[str, Callable[[Field, Combatant, Power], bool]] = {
    "guard": _guard,
    "strike": _strike,
    "raise": _raise,
    "hex": _hex,
    "deceive": _deceive,
    "dominate": _dominate,
}
