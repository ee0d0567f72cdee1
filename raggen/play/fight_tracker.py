"""A fight, one turn at a time. Every rule is the arena's; this keeps the place, and tells what happens."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from raggen.document.finales import LATE_TO_A_HOLD_OUT
from raggen.play import party, positions
from raggen.play.fight_field import TableField
from raggen.play.moves import Throw
from raggen.play.referee import Referee, Roller
from raggen.play.state import FightPlay, HeroState
from raggen.rules import dice, wording
from raggen.rules.blocks import Bonus
from raggen.rules.condition import Condition, Random
from raggen.rules.effects import Event
from raggen.rules.fight import attacks
from raggen.rules.fight.arena import Arena
from raggen.rules.fight.battle import Battle
from raggen.rules.fight.combatants import Combatant
from raggen.rules.fight.field import Field
from raggen.rules.fight.fighters import LUCKY_DEVIL, Strike
from raggen.rules.fight.plans import Plan
from raggen.rules.party import Party
from raggen.statblocks import battles
from raggen.support.errors import OptionError
from raggen.text import english

_ANY_LUCK = 9999  # only the odds cap what a hero spends


def battle_of(saved: FightPlay, rated_for: Party) -> Battle:
    events = [each for place, each in enumerate(saved.fight.events) if place not in saved.spared]
    battle = battles.battle_of(replace(saved.fight, events=events), saved.foes, rated_for._replace(heroes=saved.party))
    clock = saved.clock
    return battle._replace(goal=replace(clock.goal, rounds=len(clock.ticks) - clock.ahead)) if clock else battle


def begin(arena: Arena, saved: FightPlay, random: Random, condition: Condition) -> None:
    """A hero who is down already takes no part."""
    arena.begin(random, condition, arena.field.tactics)
    for hero in arena.field.heroes:
        if not hero.hp:
            arena.field.remove(hero)
            hero.out_at = -1
    if saved.clock and arena.progress:
        del arena.progress.untried[: saved.clock.forfeited]


class Tracker:
    def __init__(self, saved: FightPlay, heroes: list[HeroState], rated_for: Party, referee: Referee) -> None:
        battle = battle_of(saved, rated_for._replace(luck=_ANY_LUCK))
        self.saved, self.heroes, self.referee = saved, heroes, referee
        self.field = TableField(battle, saved, referee)
        self.arena, self.names = Arena(battle, self.field), self.field.names
        self.arena.own_attack = self._usual_attack
        self.ids = positions.ids_of(self.field)
        self.by_id = {key: each for each, key in self.ids.items()}
        self.field.reset(lambda: 0, None, self.field.table_tactics)
        self.field.random = referee.random
        if saved.position:
            positions.restore(self.arena, saved.position, self.by_id)
            for hero, state in zip(self.field.heroes, heroes, strict=True):
                hero.luck = state.luck  # some may have been spent on a roll outside the fight
        self.waiting, self.acting = ([self.by_id[key] for key in keys] for keys in (saved.waiting, saved.acting))

    def keep(self) -> None:
        saved = self.saved
        saved.position = positions.position_of(self.arena, self.ids)
        saved.waiting, saved.acting = ([self.ids[each] for each in some] for some in (self.waiting, self.acting))
        for hero, state in zip(self.field.heroes, self.heroes, strict=True):
            state.hp, state.luck = hero.hp, hero.luck

    def find(self, key: str) -> Combatant:
        if key not in self.by_id:
            raise OptionError("There is nobody like that in this fight.")
        return self.by_id[key]

    @property
    def actor(self) -> Combatant:
        if not self.acting:
            raise OptionError("It is nobody's turn. Begin the next round first.")
        return self.acting[-1]

    @property
    def over(self) -> bool:
        return self.arena.over and not self.acting

    def open_steps(self) -> list[int]:
        progress = self.arena.progress
        return progress.open_steps(self.arena.round, self.saved.tried) if progress else []

    def events_of(self, this_round: int) -> list[tuple[int, Event]]:
        return [(place, each) for place, each in enumerate(self.saved.fight.events) if each.round == this_round]

    def roll_initiative(self) -> None:
        referee, condition = self.referee, party.condition_of(self.heroes)
        for hero, hp, luck in zip(self.field.heroes, condition.hp, condition.luck, strict=True):
            hero.hp, hero.luck = hp, luck  # in case a question stops this half way
        # The heroes' dice are the first that the arena draws.
        faces = iter([referee.faces(Roller(f"{each.name}'s Initiative"), False)[0] for each in self.heroes])
        begin(
            self.arena,
            self.saved,
            lambda: (face - 0.5) / 6 if (face := next(faces, 0)) else referee.random(),
            condition,
        )
        for _, ground in self.events_of(0):
            referee.tell(wording.event_text(ground), "story")
        if self.saved.clock and self.saved.clock.forfeited:
            referee.tell(f"The heroes are late. {LATE_TO_A_HOLD_OUT}", "story")

    def begin_round(self) -> None:
        arena, saved = self.arena, self.saved
        if arena.free_round_due:
            self.referee.tell(f"A free round for the {saved.fight.surprise}", "round")
        else:
            self.referee.tell(f"Round {arena.round + 1}", "round")
            for place, event in self.events_of(arena.round + 1):
                if place not in saved.spared:
                    self.referee.tell(wording.event_text(event), "story")
        saved.tried, saved.moved = [], []
        arena.sort_by_initiative()
        arena.begin_round()
        self.waiting = arena.order[:]

    def next_turn(self) -> bool:
        """Hands the turn on, or else ends the round."""
        if not self.acting and (actor := next(self.arena.turns(self._called()), None)):
            self.acting.append(actor)
        if not self.acting:
            self.waiting = []
            self._end_round()
        return bool(self.acting)

    def _called(self) -> Iterator[Combatant]:
        while self.waiting:
            who = self.waiting.pop(0)
            if who.active and who.stalled and self.arena.round:
                self.referee.tell(f"{self.names[who]} loses a turn.")
            yield who

    def carry_on(self) -> None:
        """To the next turn in which there is something to decide."""
        while self.next_turn() and self._is_idle(self.actor):
            self.acting.pop()

    def _is_idle(self, actor: Combatant) -> bool:
        progress = self.arena.progress
        if progress:
            progress.notice_a_win()
            if progress.has_ended_fight:
                return True
            if not actor.is_hero and progress.occupies(actor):
                self.referee.tell(f"{self.names[actor]} spends the turn on the race.")
                return True
        has_a_task = actor.is_hero and not self.arena.over and (self.open_steps() or self.arena.happenings.troubles)
        return not (actor.side.enemies.standing or has_a_task)

    def _end_round(self) -> None:
        arena, progress, clock, goal = self.arena, self.arena.progress, self.saved.clock, self.saved.fight.goal
        was_open, ticks = (progress.is_open and not arena.over, progress.ticks) if progress else (False, 0)
        arena.end_round()
        if not (progress and was_open and arena.round):
            return
        if clock and clock.goal.shape == "race" and progress.ticks == ticks:
            self.referee.tell("The villain's die falls short, and the clock does not tick.", "story")
        elif clock:
            clock.gone += 1
            if (tick := clock.gone + clock.ahead) in range(1, len(clock.ticks) + 1):
                self.referee.tell(f"Tick {tick}. {clock.ticks[tick - 1]}", "story")
        elif goal and not (progress.is_open or progress.met):
            self.referee.tell(f"Too late. {goal.missed}", "story")

    def _usual_attack(self, field: Field, actor: Combatant, target: Combatant) -> None:
        self.attack(actor, target, Throw(luck=bool(actor.luck) and field.tactics.presses(actor)), chosen=False)

    def aim(self, actor: Combatant, target: Combatant, extra: int = 0, only: Strike | None = None) -> Plan:
        return attacks.aim(self.field, actor, target, extra, only, self.ids[actor] not in self.saved.moved)

    def attack(
        self, actor: Combatant, target: Combatant, throw: Throw, only: Strike | None = None, chosen: bool = True
    ) -> None:
        """Unless it is `chosen` by the GM, talents are used as the odds assume, and no real die is asked for."""
        referee, names, name, place = self.referee, self.names, self.names[actor], actor.place
        plan = self.aim(actor, target, throw.modifier + attacks.LUCK_BONUS * throw.luck, only)
        weapon = names.strike(actor, plan.strike) if plan.strike else ""
        strike, mark = (
            attacks.commit(self.field, actor, target, plan),
            names.ride(target.ride) if target.ride else names[target],
        )
        if actor.place != place:
            referee.tell(f"{name} moves one range nearer.")
        if strike is None:
            referee.tell(f"{name} has nothing that can hurt {english.mid_sentence(mark)} from there.")
            return
        bonus = strike.bonus + (actor.shots if strike.reach else actor.blows) + referee.extra(throw, name, actor)
        devil = partial(_use_trick, actor, LUCKY_DEVIL) if actor.tricks >= LUCKY_DEVIL else None
        roller, defense = Roller(name, actor if chosen else None, devil, chosen), plan.needed + bonus
        die = referee.check(
            roller, f"{weapon} at {english.mid_sentence(mark)}", Bonus(bonus, plan.explodes), defense, "Defense "
        )
        if die < plan.needed:
            return
        if attacks.can_boost(actor, target, strike, die):
            talent = names.boost(actor, strike)
            if not chosen or referee.offer(f"{name}: use {talent}"):
                _use_trick(actor, strike.boost)
                faces = [dice.FACES[-1], *referee.faces(roller, plan.explodes, again=True)]
                die = referee.show(f"{talent}: the die counts 5, and rolls again", faces, bonus, defense, "Defense ")
        told = len(referee.lines)
        attacks.land(self.field, actor, target, strike, plan, die)
        if len(referee.lines) == told:
            referee.tell(f"{mark} is {'caught in the web' if strike.webs else 'not hurt'}.")


def _use_trick(actor: Combatant, trick: int) -> None:
    actor.tricks -= trick
