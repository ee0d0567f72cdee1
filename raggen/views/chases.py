"""A chase on a page."""

from collections.abc import Iterator

from raggen.document import chase_words
from raggen.document.chases import Contest, Course, Obstacle, Runner
from raggen.document.encounters import Chase
from raggen.document.model import Part, converted
from raggen.document.people import Person
from raggen.formats.page import Block, Bullets, Field, Heading, Page, ReadAloud, Track, fields
from raggen.rules import vehicles
from raggen.rules.blocks import Bonus, StatBlock
from raggen.rules.chase import ChaseOdds, Endings
from raggen.rules.terms import BANDS
from raggen.text import english
from raggen.views import stats
from raggen.views.awards import award_text
from raggen.views.reader import Reader, about
from raggen.views.rolls import percent
from raggen.views.screen import screen
from raggen.views.tracing import printed_length

_OBSTACLE_ROOM = 77  # what a screen leaves after its number
_GUNS = {"close": "any gun", "medium": "Medium guns", "long": "Long guns"}


def _runner_text(runner: Runner, mode: str, brief: bool) -> str:
    roll, ride = stats.die(Bonus(runner.bonus, runner.explodes)), runner.ride
    if ride is None:
        return f"{roll} on foot (Resolute + Athletics)"
    # Speed and Maneuver are already in the roll, and on one screen would be added a second time.
    speed = f"speed {ride.speed:+}" * bool(ride.speed and not brief)
    if mode == "mounted":
        numbers = [speed, f"Defense {ride.defense}", f"HP {ride.hp}"]
    else:
        numbers = [
            f"Maneuver {ride.maneuver:+}" * bool(ride.maneuver and not brief),
            speed,
            f"Def {ride.defense}",
            f"Armor {ride.armor}" * bool(ride.armor),
            f"HP {ride.hp} ({'roll' if brief else 'roll and Defense'} {vehicles.CRIPPLED} at {ride.hp // 2})",
        ]
    return f"{roll}, {ride.name}: {', '.join(filter(None, numbers))}"


def sides(course: Course, brief: bool = False) -> Block:
    ours, theirs = course.ours_and_theirs()
    other = "Pursuer" if course.heroes_as == "quarry" else "Quarry"
    best = ", by their best runner" * (course.mode == "foot")
    return fields(
        ("Heroes", _runner_text(ours, course.mode, brief) + best), (other, _runner_text(theirs, course.mode, brief))
    )


def _can_fire(rival: StatBlock | None, shift: int) -> bool:
    nearest = vehicles.shooting_range("close", shift)
    reaches = (BANDS.index(attack.range) for attack in (rival.attacks if rival else ()))
    return nearest is not None and max(reaches, default=0) >= BANDS.index(nearest)


def _obstacle_text(obstacle: Obstacle, course: Course, brief: bool) -> str:
    if not brief:
        return chase_words.obstacle_text(obstacle)
    usual, shorter = chase_words.obstacle_lines(obstacle, course.mode)
    return usual if printed_length(usual) <= _OBSTACLE_ROOM else shorter


def running_blocks(course: Course, rival: StatBlock | None = None, brief: bool = False) -> list[Block]:
    """The track, the table, the obstacles and the endings. A chase in a scene holds its own `rival`."""
    gaps, rival = BANDS[1:], rival or getattr(course, "rival", None)
    nobody_fires = course.hold_fire and not _can_fire(rival, course.shift)
    guns = {} if nobody_fires else _GUNS
    captions = [guns.get(vehicles.shooting_range(gap, course.shift) or "", "no shot") for gap in gaps]
    track = Track(
        "Gap",
        ["Caught", *(gap.title() for gap in gaps), "Away"],
        "Shots",
        ["", *captions, ""],
        BANDS.index(course.start),
    )
    odds = course.odds
    won, lost = (odds.escape, odds.caught) if course.heroes_as == "quarry" else (odds.caught, odds.escape)
    return [
        track,
        fields((f"{course.rounds} rounds", course.rule), ("Guns", course.guns)),
        Bullets([_obstacle_text(each, course, brief) for each in course.obstacles[: course.rounds]], numbered=True),
        fields(
            (
                "One try" if brief else "Others",
                chase_words.help_text(course.help, course.mode, brief) if course.help else "",
            ),
            ("Others", f"{course.passengers} Not in the odds." if course.passengers else ""),
            (f"Won {percent(won)}", course.won),
            (f"Lost {percent(lost)}", course.lost),
            (f"Time {percent(odds.undecided)}", course.time_up),
        ),
    ]


def page(reader: Reader) -> Page:
    chase, rival = reader.part("chase", Chase), reader.part("rival", Person)
    block = stats.stats(rival, rival.occupation, brief=True)
    block.lines = [line for line in block.lines if line.label != "Skills"]  # already in the chase roll
    story = fields(("Why", chase.why), Field("Route", chase.way, extra=int(chase.mode == "foot")))
    blocks = [
        *about("chase", ReadAloud(chase.read_aloud, public=True), story, sides(chase, brief=True)),
        *about("rival", block),
        *about("chase", *running_blocks(chase, rival, brief=True), fields(Field("Odds", assumes_text(chase), extra=2))),
    ]
    footnote = f"* 6 is 5 + d6. Luck spent {chase.odds.luck_spent}. {award_text(chase.award)}"
    return screen(reader, chase.habitat, blocks, chase.difficulty, footnote.strip(), chase.site)


def assumes_text(course: Course) -> str:
    return f"For {course.assumes}, with {course.odds.luck_spent:g} luck spent and no ruses."


def _endings_text(odds: Endings, places: int) -> str:
    return f"Escape {odds.escape:.{places}%}, caught {odds.caught:.{places}%}, undecided {odds.undecided:.{places}%}."


def odds_blocks(rated: Part) -> Iterator[Block]:
    """One chase on the page of `raggen odds`."""
    contest, odds = converted(rated, Contest, "a chase"), converted(rated["odds"], ChaseOdds, "a chase")
    length = f"from {contest.start.title()}, for {english.counted(contest.rounds, 'round')}"
    yield Heading(f"A chase: quarry {contest.quarry.bonus:+}, pursuer {contest.pursuer.bonus:+}", level=2)
    if not (odds.trials and odds.bare):
        yield fields(("Odds", _endings_text(odds, 1)), ("Assumes", f"Bare rolls {length}. Exact."))
        return
    played = f"The heroes are the {rated['heroes_as']}, {length}, by {rated['assumes']}."
    yield fields(
        ("Odds", f"{rated['difficulty'].upper()}. {_endings_text(odds, 0)} Luck spent {odds.luck_spent}."),
        (
            "Assumes",
            f"{played} All that the chase prints is counted; wits are not. {odds.trials:,} trials: within 2 points.",
        ),
        ("Bare", f"{_endings_text(odds.bare, 1)} Exact, for the two rolls alone."),
    )
