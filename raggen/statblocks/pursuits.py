"""A saved chase and its stat blocks, cut down to what playing it needs."""

from collections.abc import Iterable, Mapping

from raggen.document.chases import Course, Runner
from raggen.rules import blocks, chase, dice, vehicles
from raggen.rules.blocks import Attack, Bonus, StatBlock
from raggen.rules.book import Book
from raggen.rules.chase import SKILLS
from raggen.rules.chase_play import RUNNING_SHOT, Aid, Hull, Hurdle, Pursuit, Racer, Shot, Try
from raggen.rules.party import Party
from raggen.rules.terms import BANDS

_BODY_OF_STEEL = 2
_OUT_OF_REACH = 50  # of any die; exact fractions for a GM's far larger figure would take minutes

Crew = Mapping[int, StatBlock]  # by place in the party


def pursuit_of(course: Course, rival: StatBlock | None, heroes: Party) -> Pursuit:
    """Without the rival's stat block there is nobody to shoot, or to be shot."""
    book, everyone = heroes.book, dict(enumerate(heroes.heroes))
    driver = max(everyone, key=lambda hero: blocks.skill_bonus(everyone[hero], SKILLS[course.mode], book))
    others = {number: hero for number, hero in everyone.items() if number != driver} or everyone
    our_runner, their_runner = course.ours_and_theirs()
    ours, theirs = _racer(course, our_runner, everyone[driver]), _racer(course, their_runner, rival)
    if rival:
        theirs = theirs._replace(shots=_shots({0: rival}, course.shift, ours, book))
    if rival and not course.hold_fire:
        ours = ours._replace(shots=_shots(others, course.shift, theirs, book))
    aid = course.help
    return Pursuit(
        ours=ours,
        theirs=theirs,
        fleeing=course.heroes_as == "quarry",
        start=BANDS.index(course.start),
        rounds=course.rounds,
        thresholds=chase.thresholds_of(book),
        driver=driver,
        rival_hp=max(rival.hp or 1, 1) if rival else 1,
        luck=heroes.luck,
        hurdles=tuple(
            Hurdle(
                _tries(everyone, each.skill, each.dl, book), each.dl, each.gain, each.loss, each.cost, each.ride_damage
            )
            for each in course.obstacles
        ),
        aid=Aid(_tries(others, aid.skill, aid.dl, book), aid.dl, aid.bonus, aid.lasts) if aid else None,
    )


def can_shoot(block: StatBlock | None, shift: int, book: Book) -> bool:
    """Whether anything that they carry reaches across the smallest gap."""
    return block is not None and any(_reaches(each, BANDS.index("close"), shift) for each in _attacks(block, book))


def rival_can_hit(pursuit: Pursuit) -> bool:
    """With any roll, at any gap, once the heroes' vehicle has been slowed as far as it can be."""
    ours = pursuit.ours
    needed = ours.defense + vehicles.CRIPPLED if ours.hull else ours.defense - RUNNING_SHOT
    return any(dice.chance(shot.bonus, needed, shot.explodes) for shots in pursuit.theirs.shots for shot in shots)


def _racer(course: Course, runner: Runner, driver: StatBlock | None) -> Racer:
    roll, ride = Bonus(runner.bonus, runner.explodes), runner.ride
    toughness = _BODY_OF_STEEL if driver and "Body of Steel" in driver.talents else 0
    if ride and course.by_vehicle:
        return Racer(roll, ride.defense, Hull(max(ride.hp, 1), ride.armor, vehicles.CRASH[course.mode]), toughness)
    return Racer(roll, driver.defense if driver else 0, None, toughness)


def _tries(crew: Crew, skill: str, dl: int, book: Book) -> tuple[Try, ...]:
    tries = (Try(number, *blocks.skill_bonus(hero, skill, book)) for number, hero in crew.items())
    return tuple(sorted(tries, key=lambda each: -float(dice.chance(each.bonus, dl, each.explodes))))


def _attacks(block: StatBlock, book: Book) -> Iterable[Attack]:
    return block.attacks or blocks.attacks_of(block.attributes, block.skills, block.gear, book)


def _reaches(attack: Attack, gap: int, shift: int) -> bool:
    distance = vehicles.shooting_range(BANDS[gap], shift)
    return gap > 0 and distance is not None and BANDS.index(distance) <= BANDS.index(attack.range)


def _mean_damage(attack: Attack, defense: int, armor: int) -> float:
    needed, base = min(defense - attack.bonus, _OUT_OF_REACH), max(attack.damage - armor, -_OUT_OF_REACH)
    return dice.mean_damage(needed, attack.explodes, base)


def _shots(crew: Crew, shift: int, target: Racer, book: Book) -> tuple[tuple[Shot, ...], ...]:
    """For each gap, the attacks that reach, with the most damaging first."""
    defense = target.defense if target.hull else target.defense - RUNNING_SHOT
    armor = target.hull.armor if target.hull else target.toughness
    attacks = [(number, attack) for number, block in crew.items() for attack in _attacks(block, book)]
    attacks.sort(key=lambda pair: -_mean_damage(pair[1], defense, armor))
    return tuple(
        tuple(
            Shot(number, each.bonus, each.explodes, each.damage)
            for number, each in attacks
            if _reaches(each, gap, shift)
        )
        for gap in range(len(BANDS))
    )
