"""A chase's two sides, the wording of its rules, and its odds."""

from raggen.document import chase_words, paths
from raggen.document.awards import award_for
from raggen.document.chases import Course, Ride
from raggen.document.model import as_json, converted
from raggen.document.paths import Spot
from raggen.editing.recompute.levels import note_level
from raggen.editing.revision import Revision
from raggen.rules import blocks, chase, party
from raggen.rules.blocks import Bonus, StatBlock
from raggen.statblocks import contests, pursuits
from raggen.statblocks.contests import Mount
from raggen.text import mentions


def recompute(revision: Revision, spot: Spot, saved: Course) -> None:
    contests.check_playable(saved)
    heroes, in_scene = revision.draft.request.rated_for, len(spot.path) > 1
    block = spot.value.get("rival") or revision.parts.get("rival")
    rival = converted(block, StatBlock, "the rival") if block else None
    _sides(revision, spot, saved, rival)
    course = converted(spot.value, Course, "a chase")
    _words(revision, spot, course, rival)
    odds = contests.played_odds(course, rival, heroes)
    level = contests.level_for(course, odds)
    spot.value.update(odds=as_json(odds), difficulty=level, assumes=contests.assumes(course, heroes))
    if not in_scene:
        _award(revision, spot, as_json(award_for(level)))
    note_level(revision, spot, saved.difficulty, level)


def _award(revision: Revision, spot: Spot, award: dict[str, int]) -> None:
    """Key by key, so that the GM can set one and leave the other to follow."""
    if not revision.is_edited((*spot.path, "award")):
        for key, value in award.items():
            revision.follow(Spot((*spot.path, "award"), spot.value.setdefault("award", {})), key, value)


def _words(revision: Revision, spot: Spot, course: Course, rival: StatBlock | None) -> None:
    revision.follow(spot, "rule", chase_words.rule_text(course))
    pursuit = pursuits.pursuit_of(course, rival, revision.draft.request.rated_for)
    revision.follow(spot, "guns", chase_words.guns_text(course, pursuits.rival_can_hit(pursuit)))
    for number, obstacle in enumerate(course.obstacles):
        each = Spot((*spot.path, "obstacles", number), spot.value["obstacles"][number])
        revision.follow(each, "success", chase_words.success_text(obstacle))
        revision.follow(each, "failure", chase_words.failure_text(obstacle))


def _sides(revision: Revision, spot: Spot, course: Course, rival: StatBlock | None) -> None:
    book, skill = revision.book, chase.SKILLS[course.mode]
    ours, theirs = course.heroes_as, "pursuer" if course.heroes_as == "quarry" else "quarry"
    our_mount, their_mount = _mount(revision, spot, ours), _mount(revision, spot, theirs)
    hero, our_skill = party.best_at(revision.draft.request.party, skill, book)
    _runner(revision, _inside(spot, ours), hero.name, our_skill, our_mount, their_mount)
    if rival:
        name = rival.name if "rival" in spot.value else mentions.mention("rival", "name")
        _runner(revision, _inside(spot, theirs), name, blocks.skill_bonus(rival, skill, book), their_mount, our_mount)


def _inside(spot: Spot, key: str) -> Spot:
    return Spot((*spot.path, key), spot.value[key])


def _mount(revision: Revision, spot: Spot, side: str) -> Mount | None:
    """A ride whose base the GM has changed goes at that base's pace."""
    if not spot.value[side].get("ride"):
        return None
    ride = _inside(_inside(spot, side), "ride")
    if revision.is_edited((*ride.path, "base")):
        revision.follow(ride, "pace", contests.mount("", ride.value["base"], None, revision.book).pace)
    return contests.mount_of(converted(ride.value, Ride, paths.dotted(ride.path)), revision.book)


def _runner(revision: Revision, spot: Spot, name: str, skill: Bonus, mount: Mount | None, other: Mount | None) -> None:
    """The ride's numbers follow from its base, and the runner's bonus from those and from the skill."""
    book, bonus = revision.book, skill
    revision.follow(spot, "name", name)
    if mount:
        if not (book.vehicles.get(mount.base) or book.creatures.get(mount.base)):
            return
        ride, by_the_book = _inside(spot, "ride"), contests.runner(name, skill, mount, other, book)
        numbers = as_json(by_the_book.ride)
        for key in ("hp", "armor", "maneuver", "shift", "speed"):
            revision.follow(ride, key, numbers[key])
        handling = ride.value["maneuver"] - numbers["maneuver"]
        revision.follow(ride, "defense", numbers["defense"] + handling)
        bonus = Bonus(by_the_book.bonus + handling + ride.value["speed"] - numbers["speed"], by_the_book.explodes)
    revision.follow(spot, "bonus", bonus.value)
    revision.follow(spot, "explodes", bonus.explodes)
