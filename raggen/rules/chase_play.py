"""One chase, played round by round. Everything that describes it is hashable, so its odds can be cached."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from raggen.rules import vehicles
from raggen.rules.blocks import Bonus
from raggen.rules.condition import Condition, Random
from raggen.rules.terms import BANDS

RUNNING_SHOT = -2  # house rule, on foot or mounted; a vehicle's Defense already counts its motion
Result = Literal["won", "lost", "undecided"]
OBSTACLE, ROLL, OUR_SHOT, THEIR_SHOT = range(4)  # the steps of a round
_CLOSE, _FAR = BANDS.index("close"), len(BANDS) - 1


class Try(NamedTuple):
    hero: int  # by place in the party
    bonus: int
    explodes: bool


class Shot(NamedTuple):
    shooter: int
    bonus: int
    explodes: bool
    damage: int


class Hurdle(NamedTuple):
    tries: tuple[Try, ...]  # the best hero first
    dl: int
    gain: int = 0
    loss: int = 0
    cost: int = 0
    ride_damage: int = 0


class Aid(NamedTuple):
    tries: tuple[Try, ...]
    dl: int
    bonus: int
    lasts: bool = False


class Hull(NamedTuple):
    hp: int
    armor: int
    crash: int


class Racer(NamedTuple):
    """One side: its roll, what it offers as a target, and its fire."""

    roll: Bonus
    defense: int  # the vehicle's, if there is one
    hull: Hull | None = None
    toughness: int = 0  # comes off each shot that strikes the driver
    shots: tuple[tuple[Shot, ...], ...] = ((),) * len(BANDS)  # by gap, the best first


class Outcome(NamedTuple):
    result: Result
    rounds: int
    by_gunfire: bool = False


class Pursuit(NamedTuple):
    ours: Racer
    theirs: Racer
    fleeing: bool  # whether the heroes are the quarry
    start: int
    rounds: int
    thresholds: tuple[int, ...]
    driver: int = 0
    rival_hp: int = 1
    luck: int = 0  # the most that a hero spends
    hurdles: tuple[Hurdle, ...] = ()
    aid: Aid | None = None

    def play(self, random: Random, condition: Condition) -> bool:
        """A chase that runs out of rounds is not won."""
        return self.run(random, condition).result == "won"

    def run(self, random: Random, condition: Condition) -> Outcome:
        return Run(self, random, condition).to_the_end()


def _die(random: Random, explodes: bool) -> int:
    """As `dice.roll_faces`, without building a list: this is the innermost step."""
    total, face = 0, int(random() * 6) + 1
    while explodes and face == 6:
        total, face = total + 5, int(random() * 6) + 1
    return total + face


class Damage:
    """What one side's vehicle has left."""

    __slots__ = ("full", "handling", "hp")

    def __init__(self, hull: Hull | None) -> None:
        self.hp = self.full = hull.hp if hull else 1
        self.handling = 0

    def take(self, damage: int) -> None:
        self.hp -= damage
        self.handling = vehicles.handling(self.hp, self.full)


def to_hit(target: Racer, ride: Damage) -> int:
    """What a shot's roll must come to."""
    return target.defense + ride.handling if target.hull else target.defense - RUNNING_SHOT


def harm_of(shot: Shot, margin: int, target: Racer) -> tuple[int, int]:
    """The damage to the target's driver, and to its vehicle."""
    if margin < 0:
        return 0, 0
    if target.hull is None:
        return max(shot.damage + margin - target.toughness, 0), 0
    hit = vehicles.hit(shot.damage, margin, target.hull.armor)
    return (max(hit.damage - target.toughness, 0), 0) if hit.on_occupant else (0, hit.damage)


class Run:
    """The state of one playing. `lead` is the ranges that the heroes have between them and defeat."""

    def __init__(self, pursuit: Pursuit, random: Random, condition: Condition) -> None:
        self._pursuit, self._random, self._hp, self._pools = pursuit, random, condition.hp, condition.luck
        self.our_ride, self.their_ride = Damage(pursuit.ours.hull), Damage(pursuit.theirs.hull)
        self.lead = pursuit.start if pursuit.fleeing else _FAR + 1 - pursuit.start
        self._luck = min(pursuit.luck, condition.luck[pursuit.driver])
        self.rival_hp, self.aid, self.lasting_bonus = pursuit.rival_hp, pursuit.aid, 0

    def to_the_end(self, first_round: int = 1, step: int = OBSTACLE, bonus: int = 0) -> Outcome:
        """The tracker begins at a `step` of some round, with the `bonus` that the round has had."""
        pursuit = self._pursuit
        for number in range(first_round, pursuit.rounds + 1):
            if step == OBSTACLE and number <= len(pursuit.hurdles):
                bonus += self._try_hurdle(pursuit.hurdles[number - 1])
                if self.heroes_are_out():
                    return Outcome("lost", number)
            if step <= ROLL:
                if self.aid:
                    bonus += self._try_aid(self.aid, last_round=number == pursuit.rounds)
                self._race(bonus)
                if not 0 < self.lead <= _FAR:
                    return Outcome("won" if self.lead > 0 else "lost", number)
            gap = self.gap
            if step <= OUR_SHOT and pursuit.ours.shots[gap] and self._heroes_fire(pursuit.ours.shots[gap]):
                return Outcome("won", number, by_gunfire=True)
            if pursuit.theirs.shots[gap] and self._rival_fires(pursuit.theirs.shots[gap][0]):
                return Outcome("lost", number, by_gunfire=True)
            step, bonus = OBSTACLE, 0
        return Outcome("undecided", pursuit.rounds)

    @property
    def gap(self) -> int:
        return self.lead if self._pursuit.fleeing else _FAR + 1 - self.lead

    def rival_is_out(self) -> bool:
        return self.rival_hp <= 0 or self.their_ride.hp <= 0

    def heroes_are_out(self) -> bool:
        return self.our_ride.hp <= 0 or self._hp[self._pursuit.driver] <= 0

    def _try_hurdle(self, hurdle: Hurdle) -> int:
        """What it adds to this round's chase roll."""
        for hero, bonus, explodes in hurdle.tries:
            if self._hp[hero] > 0:
                return self.after_hurdle(hurdle, hero, bonus + _die(self._random, explodes) >= hurdle.dl)
        return -hurdle.loss

    def after_hurdle(self, hurdle: Hurdle, hero: int, passed: bool) -> int:
        if passed:
            return hurdle.gain
        self.hit_heroes(hero, hurdle.cost, hurdle.ride_damage)
        return -hurdle.loss

    def _try_aid(self, aid: Aid, last_round: bool) -> int:
        """A lasting bonus is best had at once. Any other is kept until one range would end the chase."""
        if not (aid.lasts or last_round or self.lead in (_CLOSE, _FAR)):
            return 0
        helper = next((each for each in aid.tries if self._hp[each.hero] > 0), None)
        return self.after_aid(aid, helper is not None and helper.bonus + _die(self._random, helper.explodes) >= aid.dl)

    def after_aid(self, aid: Aid, passed: bool) -> int:
        self.aid = None
        if passed and aid.lasts:
            self.lasting_bonus = aid.bonus
        return aid.bonus if passed and not aid.lasts else 0

    def bonuses(self, this_rounds: int) -> tuple[int, int]:
        """To the heroes' chase roll, and to the rival's."""
        ours = self._pursuit.ours.roll.value + self.our_ride.handling + self.lasting_bonus + this_rounds
        return ours, self._pursuit.theirs.roll.value + self.their_ride.handling

    def _race(self, bonus: int) -> None:
        ours, (our_bonus, their_bonus) = self._pursuit.ours.roll, self.bonuses(bonus)
        edge = our_bonus - their_bonus - _die(self._random, self._pursuit.theirs.roll.explodes)
        lead = self.lead_after(edge + _die(self._random, ours.explodes))
        if lead <= 0 and (ours.explodes or self.lead_after(edge + 6) > 0) and self._spend_luck():
            lead = self.lead_after(edge + _die(self._random, ours.explodes))
        self.lead = lead

    def lead_after(self, difference: int) -> int:
        thresholds = self._pursuit.thresholds
        ranges = bisect_right(thresholds, abs(difference))
        if ranges == len(thresholds):
            ranges = len(BANDS)
        return self.lead + ranges if difference > 0 else self.lead - ranges

    def _spend_luck(self) -> bool:
        """Only the driver rolls the chase die or is shot, so only the driver spends any."""
        if self._luck <= 0:
            return False
        self._luck -= 1
        self._pools[self._pursuit.driver] -= 1
        return True

    def _fire(self, shot: Shot, target: Racer, ride: Damage) -> tuple[int, int]:
        return harm_of(shot, shot.bonus + _die(self._random, shot.explodes) - to_hit(target, ride), target)

    def _heroes_fire(self, shots: tuple[Shot, ...]) -> bool:
        """Whether it ends the chase."""
        for shot in shots:
            if self._hp[shot.shooter] > 0:
                self.hit_rival(*self._fire(shot, self._pursuit.theirs, self.their_ride))
                break
        return self.rival_is_out()

    def _rival_fires(self, shot: Shot) -> bool:
        driver = self._pursuit.driver
        wound, damage = self._fire(shot, self._pursuit.ours, self.our_ride)
        if wound >= self._hp[driver] and self._spend_luck():
            return False
        self.hit_heroes(driver, wound, damage)
        return self.heroes_are_out()

    def hit_rival(self, wound: int, ride_damage: int) -> None:
        self.rival_hp -= wound
        if ride_damage:
            self.their_ride.take(ride_damage)

    def hit_heroes(self, hero: int, wound: int, ride_damage: int) -> None:
        self._wound(hero, wound)
        self._damage_our_ride(ride_damage)

    def _wound(self, hero: int, damage: int) -> None:
        self._hp[hero] = max(self._hp[hero] - damage, 0)

    def _damage_our_ride(self, damage: int) -> None:
        hull = self._pursuit.ours.hull
        if not (hull and damage):
            return
        self.our_ride.take(damage)
        if self.our_ride.hp <= 0:
            for hero in range(len(self._hp)):
                self._wound(hero, hull.crash)
