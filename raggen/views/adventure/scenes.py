"""One scene of an adventure on the page."""

from collections.abc import Iterator

from msgspec import structs

from raggen.document.adventure import Clue, Scene, SceneFight
from raggen.formats.page import Block, Field, Heading, Paragraph, ReadAloud, fields, labelled
from raggen.text import english
from raggen.views import chases, fights, rolls, rosters, schemes, traps
from raggen.views.adventure import cast, chances, clock, heroes, onward, serial
from raggen.views.adventure.story import Story, number_of, revelation_label, scenes_text
from raggen.views.reader import about
from raggen.views.tracing import joined

_BRIEF_FIGHT = 2  # rounds
_TIME_UP = '"Time" is how the chase ends if neither side has won after its last round.'
_WAY_IN = "If an edge lets them in by a later zone, start there. The passage below is then what they saw on the way."
_MINDLESS = ("Automaton", "Mummy Servitor", "Skeleton", "Zombie")
_CANNOT_FLEE = {
    "duel": "(A cornered villain does not flee, but is beaten.)",
    "race": "(Until the race is decided, the villain does not flee, but is slowed.)",
}


def blocks(story: Story, scene_id: str) -> Iterator[Block]:
    scene = story.scenes[scene_id]
    note = f"{scene.type}, {scene.minutes} min{', can be cut' if scene.cut else ''}"
    yield Heading(f"{number_of(scene_id)}. {scene.title}", note)
    yield from [Paragraph(scene.where, "note")] if scene.where and scene.where != scene.title else []
    yield from [fields(*_arrivals(story))] if scene.slot == "break_in" and story.plot.arrivals else []
    yield ReadAloud(scene.read_aloud)
    yield fields(
        ("Going on", scene.situation),
        ("Who", cast.introduction(scene.contact) if scene.contact else ""),
        _local(scene),
        ("Villain", scene.felt and f"Give the players this glimpse of the villain's work. {scene.felt}"),
        *labelled("Also here", _idle_henchmen(story) if scene.slot == "break_in" else []),
        *labelled("Props", scene.things),
        *labelled("Rolls", map(rolls.roll_text, scene.rolls)),
        *heroes.moments(story, scene_id),
        ("If it lags", scene.turn),
        *(_before_the_blows(story) if scene.slot == "finale" else []),
    )
    if scene.slot == "break_in":
        yield from about(
            "lair", Heading(story.lair.name, "the lair", level=2), *schemes.lair_blocks(story.lair, story.drawn)
        )
    if scene.clock:
        yield from clock.blocks(story, scene)
    if scene.slot == "finale":
        yield Heading("The twist and the mystery" if story.plot.mystery else "The twist", level=2)
        yield fields(*_reveals(story))
    yield from _action(story, scene)
    if scene.slot == "finale" and not (scene.clues or scene.edge or scene.cliffhanger):
        return
    yield Heading("What they come away with", "clues need no roll, win or lose" * bool(scene.clues), level=2)
    yield _findings(story, scene_id)


def _findings(story: Story, scene_id: str) -> Block:
    scene, twist = story.scenes[scene_id], story.plot.twist
    mystery = story.plot.mystery if scene.slot == "opening" else None
    gimmick = story.villain.gimmick if scene_id == story.first_lead else None
    paper = story.handouts.get({"opening": "handout", "break_in": "handout-2"}.get(scene.slot, ""))
    hint = {"opening": twist.plant, "break_in": twist.hint}.get(scene.slot)
    paper_number = f" {1 + (scene.slot == 'break_in')}" * (len(story.handouts) > 1)
    return fields(
        (f"Handout{paper_number}", paper.found if paper else ""),
        (
            "Mystery",
            f'{mystery.posed} Ask the players, "{mystery.question}" They need not answer yet.' if mystery else "",
        ),
        *((revelation_label(clue.reveals), _clue_text(story, clue)) for clue in scene.clues),
        (
            "Counter",
            f"They also notice, or are told, how to foil the villain's gimmick. {gimmick.counter}" if gimmick else "",
        ),
        ("Twist hint", hint and f"{hint} (The finale explains this.)"),
        ("Edge", scene.edge),
        ("Cliffhanger", scene.cliffhanger),
        *(_before_the_finale(story) if scene.slot == "break_in" else []),
        *onward.fields_of(story, scene),
    )


def _local(scene: Scene) -> tuple[str, str]:
    if scene.local is None:
        return "In return", scene.tip
    introduction = cast.introduction(structs.replace(scene.local, knows=[]))
    return (
        "Local",
        f"{introduction} A promise to help earns the heroes a favour. {scene.tip}" if scene.tip else introduction,
    )


def _clue_text(story: Story, clue: Clue) -> str:
    answers = story.plot.mystery.answers if story.plot.mystery else {}
    ruled_out = english.listed([format(answers.get(each, each)) for each in clue.rules_out])
    return f"{clue.text} (Do not tell the players: this rules out {ruled_out}.)" if ruled_out else clue.text


def _arrivals(story: Story) -> list[Field]:
    arrivals, last_day = story.plot.arrivals, story.plot.timetable[-1].day
    if arrivals is None:
        return []
    return [
        Field("If on time", f"(Day {last_day}, as the scene is written.) {arrivals.on_time}"),
        Field("If early", arrivals.early),
        Field("If late", arrivals.late),
        Field("Way in", _WAY_IN),
    ]


def _before_the_finale(story: Story) -> Iterator[Field]:
    if dilemma := story.plot.dilemma:
        yield Field("The choice", f"{dilemma.text} (See Endings for what each choice costs.)")
    if mystery := story.plot.mystery:
        yield Field("Mystery", f'Before the finale, the players must give their answer. Ask, "{mystery.question}"')


def _before_the_blows(story: Story) -> Iterator[Field]:
    if story.plot.dilemma and (before := story.in_slot("break_in")):
        yield Field("The choice", f"If the heroes have yet to make it, see the end of {scenes_text(before)}.")
    yield from serial.finale_fields(story)


def _reveals(story: Story) -> Iterator[Field]:
    """A twist speaks of its hints as if they had just been read, so they are repeated."""
    twist = story.plot.twist
    hints = (twist.plant, story.in_slot("opening")), (twist.hint, story.in_slot("break_in"))
    yield from labelled("The hints", (f"From {scenes_text(keys)}: {hint}" for hint, keys in hints if hint and keys))
    yield Field("The twist", twist.reveal)
    if mystery := story.plot.mystery:
        yield Field("If solved", mystery.right)
        yield Field("If unsolved", mystery.wrong)


def _idle_henchmen(story: Story) -> list[str]:
    return [
        f"{person.name}, {person.occupation}. {story.plot.rulings.idle_henchman} Wants: {person.want}"
        for part_id, person in story.henchmen.items()
        if not story.fights_of(part_id)
    ]


def _action(story: Story, scene: Scene) -> Iterator[Block]:
    if scene.fight:
        yield Heading("The fight", scene.fight.odds.difficulty, level=2)
        yield rosters.roster(scene.fight, story.parts)
        yield _fight(story, scene.fight, scene.shape)
    if chase := scene.chase:
        yield Heading("The chase", chase.difficulty, level=2)
        yield from [Paragraph(chase.way)] if chase.way else []
        yield chases.sides(chase)
        yield from chases.running_blocks(chase)
        yield fields(("Odds", f"{chases.assumes_text(chase)} {_TIME_UP}"))
    if scene.trap:
        yield Heading("The trap", scene.trap.difficulty, level=2)
        yield traps.mechanism_fields(scene.trap)


def _fearless(story: Story, fight: SceneFight) -> str:
    is_mindless = story.creature is not None and story.creature.base in _MINDLESS
    quits = any(foe.part == "creature" and foe.quits != "never" for foe in fight.foes)
    return "(Such a thing feels no fear. When it quits, it simply stops moving.)" * (is_mindless and quits)


def _fight(story: Story, fight: SceneFight, shape: str) -> Block:
    return fields(
        ("Foes", f"{fights.foes_text(fight, story.parts)}. {fights.start_text(fight, story.parts)}"),
        ("Conditions", fights.ground_text(fight)),
        *fights.happening_fields(fight),
        ("Terrain", fight.terrain),
        ("Tactics", fight.tactics),
        ("Morale", joined(" ", (fight.morale, _CANNOT_FLEE.get(shape), _fearless(story, fight)))),
        (
            "Getaway",
            f"Use this only if the villain gets away. {schemes.escape_text(story.villain)}" * chances.is_finale(fight),
        ),
        ("Or by wits", fight.avoid),
        ("Odds", chances.odds_text(fight)),
        ("To rescale", chances.scale_text(fight)),
        ("", story.plot.rulings.brief_fight if fight.odds.rounds < _BRIEF_FIGHT else ""),
        ("If lost", fight.lost),
    )
