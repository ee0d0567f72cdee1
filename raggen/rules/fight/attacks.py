"""One attack, on a person or on the vehicle that they are in."""

import dataclasses
from typing import Final

from msgspec.structs import replace

from raggen.rules import dice, vehicles
from raggen.rules.fight.combatants import Combatant, Ride
from raggen.rules.fight.field import Field
from raggen.rules.fight.fighters import LUCKY_DEVIL, Fighter, Strike
from raggen.rules.fight.plans import Mark, Plan, best_plan
from raggen.rules.terms import BANDS, HELPLESS_DEFENSE

LUCK_BONUS: Final = 2
_CLOSE = BANDS.index("close")


def attack(field: Field, actor: Combatant, target: Combatant) -> None:
    """With every choice made as the odds assume."""
    extra = LUCK_BONUS if actor.luck and field.tactics.presses(actor) else 0
    if actor.ride or target.ride:
        plan = aim(field, actor, target, extra)
    else:
        gap, shots, blows = target.place - actor.place, actor.shots + extra, actor.blows + extra
        guard = HELPLESS_DEFENSE - target.fighter.defense if target.thrall else target.guard
        key = (actor.form, target.form, gap, shots, blows, guard, target.cover, actor.bitten is target)
        if actor.last_plan is None or key != actor.last_key:  # comparing is quicker than looking up
            if (known := field.plans.get(key)) is None:
                known = field.plans[key] = aim(field, actor, target, extra)
            actor.last_key, actor.last_plan = key, known
        plan = actor.last_plan
    if (strike := commit(field, actor, target, plan)) is None:
        return
    if extra:
        actor.luck -= 1
    die = int(field.random() * 6) + 1
    if die == 6 and plan.explodes:
        die = 5 + dice.roll(field.random, True)
    if die < plan.needed:
        if actor.tricks < LUCKY_DEVIL:
            return
        actor.tricks -= LUCKY_DEVIL
        if (die := dice.roll(field.random, plan.explodes)) < plan.needed:
            return
    if actor.tricks and can_boost(actor, target, strike, die):
        actor.tricks -= strike.boost
        die = 5 + dice.roll(field.random, plan.explodes)
    land(field, actor, target, strike, plan, die)


def aim(
    field: Field, actor: Combatant, target: Combatant, extra: int, only: Strike | None = None, can_move: bool = True
) -> Plan:
    """With the best of their weapons, or `only` that one. A driver who would close in does so now."""
    if actor.ride or target.ride:
        return _plan_with_rides(field, actor, target, extra, only, can_move)
    guard = HELPLESS_DEFENSE - target.fighter.defense if target.thrall else target.guard
    strikes, mark = (only,) if only else actor.fighter.strikes, _mark(target, guard, actor.bitten is target)
    return best_plan(strikes, actor.shots + extra, actor.blows + extra, mark, abs(target.place - actor.place), can_move)


def commit(field: Field, actor: Combatant, target: Combatant, plan: Plan) -> Strike | None:
    """All that comes before the die. Gives the weapon, if any can be used."""
    actor.bitten, strike = None, plan.strike
    if plan.moves:
        actor.place += 1 if target.place > actor.place else -1
        actor.cover = 0
    if plan.uses_up and strike:
        _use_up(field, actor, strike)
    return strike


def can_boost(actor: Combatant, target: Combatant, strike: Strike, die: int) -> bool:
    """Whether a talent such as Precise Shot could make this hit's die count 5 and roll again, to any purpose."""
    matters = target.ride is not None or not target.minion
    return bool(actor.tricks & strike.boost) and (die < 6 or not strike.explodes) and matters


def land(field: Field, actor: Combatant, target: Combatant, strike: Strike, plan: Plan, die: int) -> None:
    """A hit."""
    if target.ride:
        _hit_ride(field, target.ride, strike.damage, die - plan.needed)
    elif target.minion:
        field.wound(target, target.hp)
    else:
        damage = plan.base + die - plan.needed
        if (damage <= 0 or strike.webs or field.wound(target, damage)) and plan.special:
            _afflict(field, actor, target, strike)


def _mark(target: Combatant, guard: int, bitten: bool) -> Mark:
    body = target.fighter
    return Mark(body.defense + guard, target.cover, body.armor, body.resists_edges, body.minion, bitten=bitten)


def _use_up(field: Field, actor: Combatant, explosive: Strike) -> None:
    others = tuple(strike for strike in actor.fighter.strikes if strike != explosive)
    left = (explosive._replace(explosive=explosive.explosive - 1),) if explosive.explosive > 1 else ()
    field.transform(actor, replace(actor.fighter, strikes=(*others, *left)))


def _afflict(field: Field, actor: Combatant, target: Combatant, strike: Strike) -> None:
    if strike.bite:
        actor.bitten = target
    if strike.heals and actor.active:
        actor.hp = min(actor.hp + strike.heals, actor.fresh.hp)
    if strike.poison_dl or strike.bleeds or strike.webs:
        target.troubled = True
        target.poison_dl = max(target.poison_dl, strike.poison_dl)
        target.bleeding = max(target.bleeding, strike.bleeds)
    if strike.webs and target.fighter.webbed:
        field.transform(target, target.fighter.webbed)


def _plan_with_rides(
    field: Field, actor: Combatant, target: Combatant, extra: int, only: Strike | None, can_move: bool
) -> Plan:
    ours, theirs = actor.ride, target.ride
    shots, blows = actor.shots + extra, actor.blows + extra
    mark = _mark(target, target.guard, False)
    if theirs:
        mark = Mark(theirs.defense() + target.guard, target.cover, theirs.craft.armor, vehicle=True)
    if ours is None:
        gap = abs(target.place - actor.place)
        if only or not can_move:
            return best_plan((only,) if only else actor.fighter.strikes, shots, blows, mark, gap, can_move)
        return _plan_on_foot(actor.fighter, shots, blows, mark, gap)
    shift = min(ours.craft.shift, theirs.craft.shift) if theirs else 0
    if can_move and ours.driver() is actor:
        _close_in(ours, target, shift)
    gap = abs(target.place - actor.place)
    if theirs and field.battle.start:  # craft that pass each other do not collide
        gap = max(gap, _CLOSE)
    return best_plan((only,) if only else ours.strikes_of(actor), shots, blows, mark, gap + shift, False)


def _plan_on_foot(fighter: Fighter, shots: int, blows: int, vehicle: Mark, distance: int) -> Plan:
    """They run in, shooting as they go, when the weapon that would tell does not reach."""
    strikes = fighter.strikes
    if fighter.person and vehicle.armor >= vehicles.ENCLOSED:  # nobody takes a sword to a tank
        strikes = tuple(each for each in strikes if each.reach or each.placed)
    best = best_plan(strikes, shots, blows, vehicle, 0, False).strike
    if best is None:
        return Plan(False, None)
    if best.reach < distance - 1 and best.damage > vehicle.armor and (best.reach or best.placed):
        return dataclasses.replace(best_plan(strikes, shots, blows, vehicle, distance - 1, False), moves=True)
    return best_plan(strikes, shots, blows, vehicle, distance, True)


def _close_in(ride: Ride, target: Combatant, shift: int) -> None:
    """One range nearer, as far as Close, while someone aboard has a weapon that would then come to bear."""
    gap = target.place - ride.crew[0].place
    if abs(gap) <= _CLOSE:
        return
    aboard = (ride.strikes_of(each) for each in ride.crew if each.active)
    reaches = (max((strike.reach for strike in strikes), default=0) for strikes in aboard)
    if any(_CLOSE + shift <= reach < abs(gap) + shift for reach in reaches):
        for each in ride.crew:
            each.place += 1 if gap > 0 else -1
            each.cover = 0


def _hit_ride(field: Field, ride: Ride, weapon_damage: int, margin: int) -> None:
    on_occupant, damage = vehicles.hit(weapon_damage, margin, ride.craft.armor)
    if on_occupant:
        aboard = [each for each in ride.crew if each.active]
        victim = aboard[int(field.random() * len(aboard))]
        if damage > victim.fighter.armor:
            field.wound(victim, damage - victim.fighter.armor)
        return
    damage_ride(field, ride, damage)


def damage_ride(field: Field, ride: Ride, damage: int) -> None:
    aboard = [each for each in ride.crew if each.active]
    field.dent(ride, damage)
    if ride.hp and (ride.quits != "half-hp" or ride.hp * 2 > ride.craft.hp):
        return
    for each in aboard:
        if not ride.hp and each.active:
            field.wound(each, vehicles.CRASH[ride.craft.mode])
        if each.active:
            (field.give_up if ride.hp else field.remove)(each)
    if aboard:
        field.test_nerve(aboard[0])
