"""An adventure's first pages: the truth, the pitch, and the maps of scenes and clues."""

from collections.abc import Iterable, Iterator

from msgspec import UNSET

from raggen.document.adventure import ANSWER, Scene
from raggen.document.people import Person
from raggen.formats.page import Block, Bullets, Graph, Heading, Node, ReadAloud, Table, fields
from raggen.rules.route import RouteOdds
from raggen.views import fights, schemes
from raggen.views.adventure import guide, heroes, serial
from raggen.views.adventure.story import Story, number_of, revelation_label, scenes_text
from raggen.views.rolls import percent
from raggen.views.tracing import joined, standing_for

_COUNTED = (
    "The heroes start unhurt. The figures include the lines headed Conditions, Goal and Round, "
    'and leave out Props, Terrain, Tactics and "Or by wits".'
)


def blocks(story: Story) -> Iterator[Block]:
    plot, mystery = story.plot, story.plot.mystery
    yield fields(
        ("The truth", plot.truth),
        ("Stakes", plot.stakes),
        ("Foes", _foes_text(story)),
        ("Others", _roll_call(story.bystanders.values())),
    )
    yield Heading("If nobody acts", level=2)
    yield fields(*schemes.timetable_fields(plot))
    yield Heading("What the heroes must find out", level=2)
    yield fields(
        ("To stop it", plot.weakness), ("Mystery", f"{mystery.question} The answer: {mystery.truth}" if mystery else "")
    )
    yield from serial.opening(story)
    yield Heading("The pitch", public=True)
    yield ReadAloud(plot.pitch, public=True)
    yield fields(("Hook", joined(" ", (plot.hook, heroes.hook(story)))), ("Backstory", plot.crime))
    yield from _scene_map(story)
    yield from guide.blocks(story)
    if len(plot.stops) > 1 and story.drawn:
        from raggen.views.maps.routes import route_picture  # only an adventure that travels pays for it

        yield route_picture([(each.name, each.latitude, each.longitude, each.invented) for each in plot.stops])
    yield from heroes.summary(story)
    if plot.what_ifs:
        yield Heading("What if", level=2)
        yield Bullets([f"{standing_for(each.if_, each.if_.rstrip('.?'))}? {each.then}" for each in plot.what_ifs])
    yield from _clue_map(story)


def _foes_text(story: Story) -> str:
    henchmen = f" Henchmen: {_roll_call(story.henchmen.values())}" * bool(story.henchmen)
    return f"{story.villain.name} is the villain.{henchmen} Minions: {story.minions.name}."


def _roll_call(people: Iterable[Person]) -> str:
    entries = joined("; ", (joined(", ", (each.name, each.occupation)) for each in people))
    return entries and f"{entries}."


def _label(scene_id: str, scene: Scene) -> str:
    return f"{number_of(scene_id)}. {scene.title}"


def _scene_map(story: Story) -> Iterator[Block]:
    scenes = story.scenes.items()
    nodes = [Node(key, _label(key, scene), scene.slot == "finale") for key, scene in scenes]
    rows = [
        [_label(key, scene), scene.type, f"{scene.minutes}", ", ".join(map(number_of, scene.leads_to)) or "the end"]
        for key, scene in scenes
    ]
    yield Heading("The scenes")
    yield Graph("Routes", nodes, [(key, onward) for key, scene in scenes for onward in scene.leads_to], "flow")
    yield Table(["Scene", "Type", "Minutes", "Next"], rows)


def odds_notes(story: Story) -> Block:
    assumes = [scene.fight.assumes for scene in story.scenes.values() if scene.fight]
    return fields(
        ("Each fight", f"{_in_full(assumes[-1])} {_COUNTED}" if assumes else ""),
        ("Whole night", _odds_text(story.plot.odds) if story.plot.odds else ""),
    )


def _in_full(assumes: str) -> str:
    """The saved sentence is worded for an encounter's one screen."""
    return (
        assumes.replace("Counts ", "The odds are for ")
        .replace(", ", ", and ", 1)
        .replace(" each.", " each to spend in any one fight.")
    )


def _odds_text(odds: RouteOdds) -> str:
    unbeaten = f"Through the hardest scenes, {percent(odds.reach_finale)} of parties reach the finale unbeaten"
    if odds.hp_left is UNSET:
        return f"{unbeaten}."
    return (
        f"{unbeaten}. On average they have {odds.hp_left:.0%} of their HP left, and {odds.luck_left:.0f} unspent "
        f"luck between them. The chances at the end are {fights.endings_text(odds)}. The finale's own figures "
        "are for a fresh party. Both sets are for heroes who come on time, and use no edges."
    )


def _clue_map(story: Story) -> Iterator[Block]:
    plot, scenes = story.plot, story.scenes.items()
    clues = ((key, clue.reveals) for key, scene in scenes for clue in scene.clues)
    links = [link for link in dict.fromkeys(clues) if link[1] in plot.revelations]
    holders = [Node(key, _label(key, scene)) for key, scene in scenes if scene.clues]
    goals = [Node(key, revelation_label(key), marked=True) for key in plot.revelations]
    rows = []
    for goal in goals:
        found_in = [key for key, reveals in links if reveals == goal.id]
        pieces = (
            plot.revelations[goal.id],
            "Each piece of evidence rules out a wrong answer." * (goal.id == ANSWER),
            "The heroes must learn this." * (goal.id in plot.needed and goal.id != ANSWER),
            found_in and f"(Clues in {scenes_text(found_in)}.)",
        )
        rows.append((goal.label, joined(" ", pieces)))
    yield Heading("The clue map", "clues need no roll")
    yield Graph("Clues", holders + goals, links, "columns")
    yield fields(*rows)
