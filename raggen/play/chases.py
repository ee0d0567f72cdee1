"""A chase, one step at a time: the obstacle, the roll, the heroes' shot and the rival's."""

from collections.abc import Iterator
from typing import NamedTuple

from raggen.document import chase_words
from raggen.play import moves, party
from raggen.play.referee import Referee, Roller, nth
from raggen.play.state import ChasePlay, HeroState, Seat, State
from raggen.rules import chase_odds, sampling
from raggen.rules.blocks import Bonus
from raggen.rules.chase_odds import Played, Trial
from raggen.rules.chase_play import (
    OBSTACLE,
    OUR_SHOT,
    ROLL,
    THEIR_SHOT,
    Outcome,
    Pursuit,
    Run,
    Shot,
    Try,
    harm_of,
    to_hit,
)
from raggen.rules.condition import Condition, Random
from raggen.rules.party import Party
from raggen.rules.terms import BANDS
from raggen.statblocks import contests
from raggen.support.errors import OptionError
from raggen.text import english
from raggen.views import stats

GAPS = ["Caught", *(each.title() for each in BANDS[1:]), "Away"]
RESULTS = {"": "", "won": "Won", "lost": "Lost", "undecided": "Out of time"}
_STEPS = ("obstacle", "roll", "our-shot", "their-shot")


class Candidate(NamedTuple):
    place: int
    name: str
    note: str


class Gauge(NamedTuple):
    name: str
    hp: int
    full_hp: int
    ride: int | None  # its place, if it is one


class ChaseBoard(NamedTuple):
    round: int
    rounds: int
    gaps: list[str]
    gap: int
    step: str
    text: str  # of the obstacle or the roll
    candidates: list[Candidate]  # to take this step
    help: str
    helpers: list[Candidate]
    gauges: list[Gauge]
    result: str
    ending: str


def _pursuit(saved: ChasePlay, rated_for: Party) -> Pursuit:
    return contests.danger_of(saved.course, saved.rival, rated_for._replace(heroes=saved.party))


def _resumed(saved: ChasePlay, pursuit: Pursuit, random: Random, condition: Condition) -> Run:
    run = Run(pursuit, random, condition)
    run.lead, run.rival_hp, run.lasting_bonus = saved.lead, saved.rival_hp, saved.lasting_bonus
    run.aid = None if saved.helped else pursuit.aid
    for ride, hp in zip((run.our_ride, run.their_ride), saved.rides, strict=True):
        if hp != ride.hp:
            ride.take(ride.hp - hp)
    return run


def set_out(saved: ChasePlay, heroes: list[HeroState], rated_for: Party) -> None:
    run = Run(_pursuit(saved, rated_for), lambda: 0, party.condition_of(heroes))
    saved.lead, saved.rival_hp, saved.rides = run.lead, run.rival_hp, (run.our_ride.hp, run.their_ride.hp)


def odds(saved: ChasePlay, heroes: list[HeroState], rated_for: Party) -> Played:
    pursuit, now = _pursuit(saved, rated_for), party.condition_of(heroes)

    def from_here(random: Random, condition: Condition) -> Outcome:
        return _resumed(saved, pursuit, random, condition).to_the_end(saved.round, saved.step, saved.bonus)

    return chase_odds.estimate_from(Trial(pursuit, tuple(now.hp), tuple(now.luck)), from_here, sampling.PRINTED_MARGIN)


class ChaseTracker:
    def __init__(self, saved: ChasePlay, state: State, rated_for: Party, referee: Referee) -> None:
        self._saved, self._state, self._referee = saved, state, referee
        self._pursuit, self._condition = _pursuit(saved, rated_for), party.condition_of(state.heroes)
        self._run = _resumed(saved, self._pursuit, referee.random, self._condition)
        self._rival = english.capitalize(saved.rival.name if saved.rival else "the rival")

    def begin(self) -> None:
        self._referee.tell("Round 1", "round")
        self.settle()

    def make(self, move: moves.ChaseMove | moves.Skip | moves.DamageRide) -> None:
        saved, run = self._saved, self._run
        if saved.result:
            raise OptionError("The chase is over.")
        match move:
            case moves.TryObstacle() if saved.step == OBSTACLE:
                hurdle, obstacle = self._pursuit.hurdles[saved.round - 1], saved.course.obstacles[saved.round - 1]
                passed = self._passes(move, hurdle.tries, obstacle.skill, hurdle.dl)
                self._referee.tell(obstacle.success if passed else obstacle.failure, "story")
                saved.bonus += run.after_hurdle(hurdle, move.hero, passed)
                saved.step = ROLL
            case moves.TryHelp() if saved.step == ROLL and run.aid and saved.course.help:
                aid = run.aid
                saved.bonus += run.after_aid(aid, self._passes(move, aid.tries, saved.course.help.skill, aid.dl))
            case moves.Race() if saved.step == ROLL:
                self._race(move)
                saved.step = OUR_SHOT
            case moves.Fire() if saved.step >= OUR_SHOT:
                (self._heroes_fire if saved.step == OUR_SHOT else self._rival_fires)(move)
                saved.step += 1
            case moves.Skip() if saved.step != ROLL:
                self._referee.tell("The obstacle is left out." if saved.step == OBSTACLE else "No shot is fired.")
                saved.step += 1
            case moves.MoveGap():
                run.lead += move.ranges if self._pursuit.fleeing else -move.ranges
                self._referee.tell(f"The gap is now: {GAPS[self._gap()]}.", "story")
            case moves.DamageRide() if saved.course.by_vehicle:
                ride = nth((run.our_ride, run.their_ride), move.ride, "vehicle")
                damage = max(move.damage, ride.hp - ride.full)
                if move.ride:
                    run.hit_rival(0, damage)
                else:
                    run.hit_heroes(0, 0, damage)
            case _:
                raise OptionError("That cannot be done at this point in the chase.")
        self.settle()

    def _roller(self, place: int) -> Roller:
        if not nth(self._state.heroes, place, "hero").hp:
            raise OptionError(f"{self._state.heroes[place].name} is down.")
        return party.roller(self._state, place, self._saved.party[place])

    def _passes(self, move: moves.TryObstacle | moves.TryHelp, tries: tuple[Try, ...], skill: str, dl: int) -> bool:
        roller = self._roller(move.hero)
        if (attempt := next((each for each in tries if each.hero == move.hero), None)) is None:
            raise OptionError(f"{roller.name} is in the lead, and cannot help as well.")
        return self._referee.passes(roller, move, skill, Bonus(attempt.bonus, attempt.explodes), dl)

    def _race(self, move: moves.Race) -> None:
        referee, pursuit, run, driver = self._referee, self._pursuit, self._run, self._roller(self._pursuit.driver)
        ours, theirs = run.bonuses(self._saved.bonus + referee.extra(move, driver.name, driver.purse))
        faces = referee.faces(Roller(self._rival, own=False), pursuit.theirs.roll.explodes)
        their_total = referee.show(f"{self._rival}: the chase roll", faces, theirs, None) + theirs
        die = referee.check(driver, "the chase roll", Bonus(ours, pursuit.ours.roll.explodes), their_total, "")
        before, run.lead = self._gap(), run.lead_after(die + ours - their_total)
        referee.tell(f"The gap {'stays at' if self._gap() == before else 'is now:'} {GAPS[self._gap()]}.", "story")

    def _heroes_fire(self, move: moves.Fire) -> None:
        run, target = self._run, self._pursuit.theirs
        shot = nth(self._pursuit.ours.shots[run.gap], move.shot, "shot")
        margin = self._margin(
            self._roller(shot.shooter), move, Bonus(shot.bonus, shot.explodes), to_hit(target, run.their_ride)
        )
        wound, damage = harm_of(shot, margin, target)
        run.hit_rival(wound, damage)
        if wound:
            self._referee.tell(party.harm_text(self._rival, wound, max(run.rival_hp, 0)), "harm")
        elif margin >= 0 and not damage:
            self._referee.tell("It does no harm.")

    def _rival_fires(self, move: moves.Fire) -> None:
        run, target, driver = self._run, self._pursuit.ours, self._state.heroes[self._pursuit.driver]
        shot = self._pursuit.theirs.shots[run.gap][0]
        margin = self._margin(Roller(self._rival), move, Bonus(shot.bonus, shot.explodes), to_hit(target, run.our_ride))
        wound, damage = harm_of(shot, margin, target)
        if wound >= driver.hp and driver.luck and self._referee.cancels_blow(driver.name, wound, driver.luck):
            driver.luck -= 1
            self._referee.tell(f"{driver.name} spends 1 luck, and the shot misses.")
        elif wound or damage:
            run.hit_heroes(self._pursuit.driver, wound, damage)
        elif margin >= 0:
            self._referee.tell("It does no harm.")

    def _margin(self, roller: Roller, move: moves.Fire, bonus: Bonus, defense: int) -> int:
        value = bonus.value + self._referee.extra(move, roller.name, roller.purse)
        return self._referee.check(roller, "a shot", Bonus(value, bonus.explodes), defense, "") + value - defense

    def _gap(self) -> int:
        return max(min(self._run.gap, len(GAPS) - 1), 0)

    def settle(self) -> None:
        """Saves what has changed, and goes on to the next step in which there is something to do."""
        saved, run = self._saved, self._run
        for gauge in (each for each in self._gauges() if each.ride is not None):
            if (damage := saved.rides[gauge.ride or 0] - gauge.hp) > 0:
                left = f"has {gauge.hp} HP" if gauge.hp else "is wrecked"
                self._referee.tell(f"{gauge.name} takes {damage}, and {left}.", "harm")
        party.take_hp(self._state.heroes, self._condition.hp, self._referee)
        saved.lead, saved.rival_hp, saved.rides = run.lead, run.rival_hp, (run.our_ride.hp, run.their_ride.hp)
        saved.lasting_bonus, saved.helped = run.lasting_bonus, run.aid is None
        if run.heroes_are_out() or run.lead <= 0:
            saved.result = "lost"
        elif run.rival_is_out() or run.lead >= len(BANDS):
            saved.result = "won"
        while not saved.result and not any(self._candidates()):
            if saved.step < THEIR_SHOT:
                saved.step += 1
            elif saved.round < self._pursuit.rounds:
                saved.round, saved.step, saved.bonus = saved.round + 1, OBSTACLE, 0
                self._referee.tell(f"Round {saved.round}", "round")
            else:
                saved.result = "undecided"
        saved.step = min(saved.step, THEIR_SHOT)

    def _candidates(self) -> Iterator[Candidate]:
        saved, pursuit, run, heroes = self._saved, self._pursuit, self._run, self._state.heroes
        if saved.step == OBSTACLE and saved.round <= len(pursuit.hurdles):
            hurdle = pursuit.hurdles[saved.round - 1]
            yield from self._triers(hurdle.tries, hurdle.dl)
        elif saved.step == ROLL:
            ours, theirs = run.bonuses(saved.bonus)
            rolls = (
                stats.die(Bonus(ours, pursuit.ours.roll.explodes)),
                stats.die(Bonus(theirs, pursuit.theirs.roll.explodes)),
            )
            yield Candidate(pursuit.driver, heroes[pursuit.driver].name, " against ".join(rolls))
        elif saved.step == OUR_SHOT:
            needed = to_hit(pursuit.theirs, run.their_ride)
            for place, shot in enumerate(pursuit.ours.shots[run.gap]):
                if heroes[shot.shooter].hp:
                    yield Candidate(place, heroes[shot.shooter].name, _shot_text(shot, needed))
        elif saved.step == THEIR_SHOT:
            for shot in pursuit.theirs.shots[run.gap][:1]:
                yield Candidate(0, self._rival, _shot_text(shot, to_hit(pursuit.ours, run.our_ride)))

    def _triers(self, tries: tuple[Try, ...], dl: int) -> Iterator[Candidate]:
        for place, bonus, explodes in tries:
            if (hero := self._state.heroes[place]).hp:
                chance = party.chance_text(Bonus(bonus, explodes), dl)
                yield Candidate(place, hero.name, f"{stats.die(Bonus(bonus, explodes))} · {chance}")

    def _gauges(self) -> Iterator[Gauge]:
        course, run = self._saved.course, self._run
        sides = zip(
            ("The heroes'", "The rival's"), course.ours_and_theirs(), (run.our_ride, run.their_ride), strict=True
        )
        for place, (owner, runner, ride) in enumerate(sides):
            if course.by_vehicle and runner.ride:
                yield Gauge(f"{owner} {runner.ride.name}", max(ride.hp, 0), ride.full, place)
        if self._saved.rival:
            yield Gauge(self._rival, max(run.rival_hp, 0), self._pursuit.rival_hp, None)

    def board(self) -> ChaseBoard:
        saved, course, aid = self._saved, self._saved.course, self._run.aid
        is_on = not saved.result
        obstacle = course.obstacles[saved.round - 1] if is_on and saved.step == OBSTACLE else None
        can_help = is_on and saved.step == ROLL
        return ChaseBoard(
            round=saved.round,
            rounds=course.rounds,
            gaps=GAPS,
            gap=self._gap(),
            step=_STEPS[saved.step],
            text=chase_words.obstacle_text(obstacle) if obstacle else "",
            candidates=list(self._candidates()) if is_on else [],
            help=chase_words.help_text(course.help, course.mode) if course.help and aid and can_help else "",
            helpers=list(self._triers(aid.tries, aid.dl)) if aid and can_help else [],
            gauges=list(self._gauges()),
            result=RESULTS[saved.result],
            ending={"": "", "won": course.won, "lost": course.lost, "undecided": course.time_up}[saved.result],
        )

    def track_for_players(self) -> list[Seat]:
        return [Seat(name, now=place == self._gap()) for place, name in enumerate(GAPS)]


def _shot_text(shot: Shot, needed: int) -> str:
    chance = party.chance_text(Bonus(shot.bonus, shot.explodes), needed)
    return f"{stats.die(Bonus(shot.bonus, shot.explodes))}, damage {shot.damage} · {chance}"
