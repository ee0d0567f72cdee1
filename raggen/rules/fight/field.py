"""The state of a fight, and the few ways in which anything changes it."""

from random import random as unseeded

from mypy_extensions import mypyc_attr

from raggen.rules import dice
from raggen.rules.blocks import Bonus
from raggen.rules.book import Power
from raggen.rules.condition import Condition, Random
from raggen.rules.fight.battle import Battle
from raggen.rules.fight.combatants import NEVER, Combatant, Ride, sides_of
from raggen.rules.fight.fighters import Fighter
from raggen.rules.fight.plans import Plan
from raggen.rules.fight.tactics import LUCK_BEFORE_FLEEING, USUAL, Tactics


@mypyc_attr(allow_interpreted_subclasses=True)
class Field:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.ours, self.theirs = sides_of(battle)
        self.everyone = self.ours.everyone + self.theirs.everyone
        self.heroes = self.ours.everyone[: len(battle.heroes)]
        self.gifted = [each for each in self.everyone if each.fresh.powers]
        self.surprised = {"none": None, "heroes": self.theirs, "foes": self.ours}[battle.surprise]
        self.rides = list(dict.fromkeys(each.ride for each in self.everyone if each.ride))
        self.our_rides = [ride for ride in self.rides if ride.crew[0].side is self.ours]
        self.random: Random = unseeded
        self.tactics = USUAL
        self.moment = 0
        self.plans: dict[tuple[int, ...], Plan] = {}
        self._forms: dict[Fighter, int] = {}
        self._bonuses: dict[tuple[int, str], Bonus] = {}
        for each in self.everyone:
            each.first_form = self._form_of(each.fresh)
        self._first_on = [[each for each in side.everyone if not each.arrives] for side in (self.ours, self.theirs)]
        self._late = [each for each in self.theirs.everyone if 0 < each.arrives < NEVER]

    def _form_of(self, fighter: Fighter) -> int:
        return self._forms.setdefault(fighter, len(self._forms))

    def reset(self, random: Random, condition: Condition | None, tactics: Tactics) -> None:
        battle = self.battle
        self.random, self.tactics, self.moment = random, tactics, 1
        for side, place, cover in ((self.ours, 0, 0), (self.theirs, battle.start, battle.cover)):
            side.menace = None
            for each in side.everyone:
                each.reset(place, cover, int(random() * 6))
        self.ours.standing, self.theirs.standing = self._first_on[0][:], self._first_on[1][:]
        self.theirs.to_come = self._late[:]
        for ride in self.rides:
            ride.hp = ride.craft.hp
        most_luck = battle.luck
        for number, hero in enumerate(self.heroes):
            if condition:
                hero.hp, hero.luck = condition.hp[number], condition.luck[number]
            hero.luck = min(hero.luck, most_luck)

    def bring_on(self, this_round: int) -> None:
        """Latecomers arrive in their round, or at once if nobody else is left."""
        side = self.theirs
        due = max(this_round, 0 if side.standing else min(each.arrives for each in side.to_come))
        arriving = [each for each in side.to_come if each.arrives <= due]
        if arriving:
            side.to_come = [each for each in side.to_come if each.arrives > due]
            self.enter(arriving)

    def enter(self, arriving: list[Combatant]) -> None:
        for each in arriving:
            each.active = True
        side = arriving[0].side
        side.standing = [each for each in side.everyone if each.active]

    def transform(self, who: Combatant, fighter: Fighter) -> None:
        who.fighter, who.form = fighter, self._form_of(fighter)

    def bonus(self, who: Combatant, skill: str) -> Bonus:
        bonus = self._bonuses.get((who.form, skill))
        if bonus is None:
            bonus = self._bonuses[who.form, skill] = who.fighter.bonus(skill, self.battle.book)
        return bonus

    def passes(self, who: Combatant, skill: str, dl: int) -> bool:
        value, explodes = self.bonus(who, skill)
        return value + dice.roll(self.random, explodes) >= dl

    def wound(self, target: Combatant, damage: int) -> bool:
        """False if luck turned the blow into a miss."""
        if damage < target.hp:
            target.hp -= damage
            if target.thrall:
                self.release(target)
            if target.quits == "half-hp" and target.hp * 2 <= target.fresh.hp:
                self.give_up(target)
            return True
        if target.luck and self.tactics.cancels_blow(target):
            target.luck -= 1
            target.cancels += 1
            if target.quits == "luck-spent" and target.cancels >= LUCK_BEFORE_FLEEING:
                self.give_up(target)
            return False
        target.hp = 0
        self.remove(target)
        if target.breaks_at < len(target.comrades):
            self.test_nerve(target)
        return True

    def test_nerve(self, fallen: Combatant) -> None:
        if sum(each.out_at != 0 for each in fallen.comrades) >= fallen.breaks_at:
            for comrade in [each for each in fallen.comrades if not each.out_at]:
                self.give_up(comrade)

    def give_up(self, who: Combatant) -> None:
        """At the table, the GM has a say in this."""
        self.remove(who)

    def dent(self, ride: Ride, damage: int) -> None:
        ride.hp = max(ride.hp - damage, 0)

    def pay_for(self, who: Combatant, power: Power) -> None:
        who.luck -= 1

    def outwits(self, actor: Combatant, victim: Combatant) -> bool:
        ours, theirs = (each.fresh.attributes.genius + dice.roll(self.random, False) for each in (actor, victim))
        return ours > theirs

    def remove(self, who: Combatant) -> None:
        """Down or fled."""
        (who.side.standing if who.active else who.side.to_come).remove(who)
        who.out_at = self.moment if who.active else -1
        who.active = False
        if who.troubled and (master := who if who.thrall else who.master):
            self.release(master)

    def release(self, master: Combatant) -> None:
        if master.thrall:
            master.thrall.master = None
        master.thrall = master.side.menace = None
