"""One fight. The odds play its rounds whole, and the tracker takes the same steps one turn at a time."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Final

from raggen.rules.condition import Condition, Random
from raggen.rules.effects import MOST_ROUNDS
from raggen.rules.fight import attacks, powers
from raggen.rules.fight.battle import Battle
from raggen.rules.fight.combatants import Combatant
from raggen.rules.fight.field import Field
from raggen.rules.fight.goals import Ending
from raggen.rules.fight.happenings import Happenings
from raggen.rules.fight.shapes import progress_of
from raggen.rules.fight.tactics import USUAL, Tactics

WEB_DL = 11
_COUNT: Final = attrgetter("count")


class Outcome:
    def __init__(self, won: bool, rounds: int, loss: float, hero_drops: bool, luck_spent: int, ending: Ending) -> None:
        self.won, self.rounds, self.ending = won, rounds, ending
        self.loss = loss  # the share of the party's HP, or of their vehicles' if that is more
        self.hero_drops, self.luck_spent = hero_drops, luck_spent


class Arena:
    """A battle, ready to be played many times."""

    def __init__(self, battle: Battle, field: Field | None = None) -> None:
        self.battle, self.field = battle, field or Field(battle)
        self.own_attack: Callable[[Field, Combatant, Combatant], None] | None = None  # the tracker's shows its dice
        self.last_count: int | None = None  # the Initiative of whoever acted last in this round
        self.happenings = Happenings(self.field)
        self.progress = progress_of(battle.goal, self.field) if battle.goal else None
        self.round = 0  # a free round comes before round 1
        self.free_round_due = False
        self.order = self.field.everyone[:]
        self._party_hp = sum(hero.hp for hero in battle.heroes)
        self._luck_at_start = 0

    def begin(self, random: Random, condition: Condition | None = None, tactics: Tactics = USUAL) -> None:
        """Puts everyone in their places, and rolls Initiative."""
        field = self.field
        field.reset(random, condition, tactics)
        self.round, self._luck_at_start = 0, sum(hero.luck for hero in field.heroes)
        self.free_round_due = field.surprised is not None
        self.happenings.reset()
        if self.progress:
            self.progress.reset()
        for each in field.gifted:
            powers.sense_danger(field, each)
        self.sort_by_initiative()

    def sort_by_initiative(self) -> None:
        self.order = sorted(self.field.everyone, key=_COUNT, reverse=True)

    @property
    def over(self) -> bool:
        field, progress = self.field, self.progress
        if not field.ours.standing or (progress and progress.has_ended_fight):
            return True
        return not (field.theirs.standing or field.theirs.to_come or (progress and progress.outlasts_foes))

    def play_round(self) -> None:
        self.begin_round()
        for actor in self.order:  # as `turns`, whose generator would slow the odds by a tenth
            if self._is_too_late(actor):
                break
            if self._has_turn(actor):
                self.act(actor)
        self.end_round()

    def begin_round(self) -> None:
        field = self.field
        self.round += not self.free_round_due
        self.free_round_due, self.last_count = False, None
        if field.theirs.to_come:
            field.bring_on(self.round)
        if self.battle.events and self.round:
            self.happenings.begin_round(self.round)
        if self.progress:
            self.progress.begin_round(self.round)

    def turns(self, waiting: Iterable[Combatant]) -> Iterator[Combatant]:
        """Each of them who is free to act when their turn comes."""
        for actor in waiting:
            if self._is_too_late(actor):
                break
            if self._has_turn(actor):
                yield actor

    def _is_present(self, actor: Combatant) -> bool:
        """Ties share a moment, so whoever falls in it still acts."""
        return actor.active or (actor.out_at == self.field.moment and actor.count == self.last_count)

    def _is_too_late(self, actor: Combatant) -> bool:
        """Whether the fight has ended before their moment."""
        has_ended = not self.field.ours.standing or (self.progress is not None and self.progress.has_ended_fight)
        return has_ended and actor.active and actor.count != self.last_count

    def _has_turn(self, actor: Combatant) -> bool:
        field = self.field
        if not self._is_present(actor):
            return False
        if actor.count != self.last_count:
            self.last_count = actor.count
            field.moment += 1
        if not self.round and actor.side is field.surprised and not actor.alert:
            return False
        return not actor.troubled or self.is_free(actor)

    def act(self, actor: Combatant) -> None:
        """One turn, spent as the odds assume."""
        field, progress = self.field, self.progress
        if progress and progress.occupies(actor):
            return
        if actor.is_hero and self.happenings.troubles and self.happenings.mends(actor):
            return
        enemies = actor.side.enemies.standing
        if enemies and not (actor.powers and powers.take_turn(field, actor)):
            is_ours = actor.side is field.ours
            usual = field.tactics.target(actor, enemies, is_ours, field.random)
            if target := progress.target(usual) if progress and is_ours else usual:
                self._attack(actor, target)

    def _attack(self, actor: Combatant, target: Combatant) -> None:
        if self.own_attack is None:
            attacks.attack(self.field, actor, target)
        else:
            self.own_attack(self.field, actor, target)

    def end_round(self) -> None:
        self.field.moment += 1
        if self.progress:
            self.progress.end_round(self.round)

    def is_free(self, actor: Combatant) -> bool:
        """Saves, poison and bleeding; then a lost turn, or one that Domination takes up."""
        field = self.field
        if actor.active and not self._endures(actor):
            return False
        if actor.stalled:
            actor.stalled = False
            return False
        if actor.thrall:
            powers.keep_hold(field, actor, actor.thrall)
            return False
        if actor.master:
            if friends := [each for each in actor.side.standing if each is not actor]:
                self._attack(actor, friends[int(field.random() * len(friends))])
            return False
        return True

    def _endures(self, actor: Combatant) -> bool:
        field = self.field
        if actor.poison_dl and field.passes(actor, "Resolute", actor.poison_dl):
            actor.poison_dl = 0
        if actor.fighter.attributes is not actor.fresh.attributes and field.passes(actor, "Athletics", WEB_DL):
            field.transform(actor, actor.fresh)
        if damage := bool(actor.poison_dl) + bool(actor.bleeding):
            actor.bleeding = max(actor.bleeding - 1, 0)
            field.wound(actor, damage)
        return actor.active

    def fight(self, random: Random, condition: Condition | None = None) -> Outcome:
        self.begin(random, condition)
        return self.fight_out()

    def fight_out(self) -> Outcome:
        """From between two rounds."""
        last_round = self.round + MOST_ROUNDS
        while self.round < last_round and not self.over:
            self.play_round()
        return self.outcome()

    def outcome(self) -> Outcome:
        field, progress = self.field, self.progress
        won = self.over and bool(field.ours.standing or (progress and progress.got_away))
        loss = 1 - sum(hero.hp for hero in field.heroes) / self._party_hp
        if rides := field.our_rides:
            loss = max(loss, 1 - sum(ride.hp for ride in rides) / sum(ride.craft.hp for ride in rides))
        ending: Ending = progress.ending(won) if progress else "victory" if won else "defeat"
        luck_spent = self._luck_at_start - sum(hero.luck for hero in field.heroes)
        hero_drops = any(hero.hp == 0 for hero in field.heroes)
        return Outcome(won, max(self.round, 1), loss, hero_drops, luck_spent, ending)

    def play(self, random: Random, condition: Condition) -> bool:
        return self.fight_on(random, condition).won

    def fight_on(self, random: Random, condition: Condition) -> Outcome:
        """Fights with the party as it is, and leaves it as the fight does."""
        outcome = self.fight(random, condition)
        for number, hero in enumerate(self.field.heroes):
            condition.hp[number] = hero.hp
            condition.luck[number] -= min(condition.luck[number], self.battle.luck) - hero.luck
        return outcome
