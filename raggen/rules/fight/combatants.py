"""Those who are in a fight, as they stand from moment to moment."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from raggen.rules import vehicles
from raggen.rules.book import Book
from raggen.rules.fight.battle import Battle, Craft, Quits, Squad, breaking_point, latecomers
from raggen.rules.fight.fighters import BOOSTS, Fighter, Strike
from raggen.rules.fight.plans import Plan

NEVER = 999  # the round in which someone joins who must first be summoned
_GUNNERY = "Ranged Combat"


class Side:
    __slots__ = ("enemies", "everyone", "menace", "rides", "standing", "to_come")

    enemies: "Side"

    def __init__(self) -> None:
        self.everyone: list[Combatant] = []
        self.standing: list[Combatant] = []
        self.to_come: list[Combatant] = []
        self.rides: list[Ride] = []  # in the order in which they were filled
        self.menace: Combatant | None = None  # whoever holds one of the enemy in thrall


class Ride:
    """A vehicle with its crew, the best driver first. When someone falls, the rest change places."""

    __slots__ = ("_gunners", "_shooting", "craft", "crew", "driving", "hp", "quits")

    def __init__(self, craft: Craft, crew: list["Combatant"], quits: Quits, book: Book) -> None:
        self.craft, self.crew, self.quits, self.hp = craft, crew, quits, craft.hp
        self.driving = {each: each.fresh.bonus(vehicles.SKILLS[craft.mode], book).value for each in crew}
        self._shooting = {each: each.fresh.bonus(_GUNNERY, book) for each in crew}
        self._gunners = sorted(crew, key=self._shooting.__getitem__, reverse=True)

    def driver(self) -> "Combatant | None":
        return next((each for each in self.crew if each.active), None)

    def defense(self) -> int:
        if (driver := self.driver()) is None:
            return vehicles.PARKED_DEFENSE
        return vehicles.defense(self.driving[driver] + self.craft.maneuver + vehicles.handling(self.hp, self.craft.hp))

    def strikes_of(self, member: "Combatant") -> tuple[Strike, ...]:
        """Mounted guns go to the best shots, and to the driver last. A driver with passengers uses nothing else."""
        driver, *passengers = [each for each in self.crew if each.active or each is member]
        own = () if member is driver and passengers else member.fighter.strikes
        place = (
            len(passengers)
            if member is driver
            else [each for each in self._gunners if each in passengers].index(member)
        )
        if place >= len(self.craft.guns):
            return own
        return (*own, Strike(*self._shooting[member], *self.craft.guns[place], BOOSTS[_GUNNERY]))


class Combatant:
    __slots__ = (
        *("active", "alert", "arrives", "bitten", "bleeding", "blows", "breaks_at", "cancels", "comrades"),
        *("count", "cover", "fighter", "first_form", "form", "fresh", "guard", "hp", "is_hero", "luck", "master"),
        *("out_at", "place", "poison_dl", "powers", "quits", "ride", "servant", "shots", "side", "stalled"),
        *("leader", "minion", "squad", "thrall", "tricks", "troubled", "_at_start", "last_key", "last_plan"),
    )

    def __init__(self, fighter: Fighter, side: Side, quits: Quits = "never", arrives: int = 0) -> None:
        self.fresh = self.fighter = fighter
        # Copies, as compiled code reads its own fields many times faster than a Struct's.
        self.minion = fighter.minion
        self._at_start = fighter.hp, fighter.luck, fighter.tricks, fighter.initiative, fighter.powers
        self.side, self.quits, self.arrives = side, quits, arrives
        self.is_hero = False
        self.last_key = (0, 0, 0, 0, 0, 0, 0, False)
        self.last_plan: Plan | None = None
        self.first_form = 0  # forms are numbered, so that plans can be looked up quickly
        self.comrades: list[Combatant] = []
        self.breaks_at = 0
        self.ride: Ride | None = None
        self.servant: Combatant | None = None
        self.leader: Combatant | None = None  # whose follower or servant they are
        self.squad = 0  # a foe's, by its place in the battle
        side.everyone.append(self)

    def reset(self, place: int, cover: int, die: int) -> None:
        self.fighter, self.form = self.fresh, self.first_form
        self.hp, self.luck, self.tricks, initiative, self.powers = self._at_start
        self.place, self.cover, self.count = place, cover, initiative + die
        self.shots = self.blows = self.guard = 0  # modifiers to attacks and to Defense
        self.out_at = self.cancels = self.poison_dl = self.bleeding = 0
        self.troubled = self.stalled = self.alert = False
        self.active = not self.arrives
        self.bitten: Combatant | None = None
        self.master: Combatant | None = None
        self.thrall: Combatant | None = None


def sides_of(battle: Battle) -> tuple[Side, Side]:
    """The heroes come first on their side, in the party's order. Foes are in the order in which they are attacked."""
    ours, theirs = Side(), Side()
    ours.enemies, theirs.enemies = theirs, ours
    heroes = [Combatant(each, ours) for each in battle.heroes]
    waiting = heroes
    for hero in heroes:
        hero.is_hero = True
    for number, craft in enumerate(battle.crafts):
        waiting = _board(craft, waiting, battle.crafts[number + 1 :], "never", battle.book)
    for number, squad in enumerate(battle.foes):
        _add_squad(squad, number, theirs, battle.book)
    for side in (ours, theirs):
        for leader in side.everyone[:]:
            if not leader.ride:  # there are no seats for followers
                _add_followers(leader)
    theirs.everyone.sort(key=lambda foe: (not foe.fresh.minion, foe.fresh.luck, foe.fresh.hp + foe.fresh.defense))
    return ours, theirs


def _add_squad(squad: Squad, number: int, side: Side, book: Book) -> None:
    first = squad.size - latecomers(squad.size, squad.wave)
    members = [Combatant(squad.fighter, side, squad.quits, squad.wave * (n >= first)) for n in range(squad.size)]
    for member in members:
        member.squad = number
        member.comrades, member.breaks_at = members, breaking_point(squad.size, squad.quits, squad.wave)
    if squad.craft:
        for start in range(0, squad.size, squad.craft.seats):
            _board(squad.craft, members[start : start + squad.craft.seats], (), squad.quits, book)


def _add_followers(leader: Combatant) -> None:
    for follower in leader.fresh.followers:
        Combatant(follower, leader.side, arrives=leader.arrives).leader = leader
    if leader.fresh.servant:
        leader.servant = Combatant(leader.fresh.servant, leader.side, arrives=NEVER)
        leader.servant.leader = leader


def _board(craft: Craft, waiting: list[Combatant], later: Sequence[Craft], quits: Quits, book: Book) -> list[Combatant]:
    """Seats the best driver and a fair share of the rest. Gives those who are left for the `later` craft."""
    by_driving = sorted(waiting, key=lambda each: each.fresh.bonus(vehicles.SKILLS[craft.mode], book), reverse=True)
    fair_share = ceil(len(waiting) / (len(later) + 1))
    places = min(craft.seats, max(fair_share, len(waiting) - sum(each.seats for each in later)))
    # The next best drivers are kept for the other craft.
    crew = by_driving[:1] + by_driving[len(waiting) - places + 1 :]
    ride = Ride(craft, crew, quits, book)
    if crew:
        crew[0].side.rides.append(ride)
    for member in crew:
        member.ride, member.fresh = ride, replace(member.fresh, webbed=None)
        if quits == "half-hp":  # it is the vehicle's HP that they watch
            member.quits = "never"
    return [each for each in waiting if each not in crew]
