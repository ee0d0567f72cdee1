"""A finale's clock, its steps and its chances on the page."""

from collections.abc import Iterator

from msgspec import UNSET

from raggen.document.adventure import Scene
from raggen.document.finales import LATE_TO_A_HOLD_OUT, WORDING, shape_of
from raggen.formats.page import Block, Field, Heading, fields
from raggen.views import fights, rolls
from raggen.views.adventure.story import Story, several_leads


def blocks(story: Story, scene: Scene) -> Iterator[Block]:
    rulings, shape = story.plot.rulings, shape_of(scene)
    yield Heading("How to win", level=2)
    yield fields(
        ("Rules", scene.steps_rule or rulings.steps),
        *_steps(scene),
        ("Result", scene.result_rule or rulings.result),
        ("Chances", _chances(scene)),
    )
    too_slow = LATE_TO_A_HOLD_OUT if shape == "hold-out" else rulings.too_slow
    yield Heading(
        "The clock", "the villain's progress" if shape == "race" else "a tick at the end of each round", level=2
    )
    yield fields(
        ("As it opens", scene.already),
        *((f"Tick {number}", tick) for number, tick in enumerate(scene.clock, 1)),
        ("If late", too_slow if story.plot.arrivals or several_leads(story) else ""),
    )


def _steps(scene: Scene) -> Iterator[Field]:
    shape, quiet_rounds = shape_of(scene), len(scene.clock) - len(scene.win)
    for number, roll in enumerate(scene.win, 1):
        when = f"(Round {quiet_rounds + number}.) " * (shape == "hold-out" and quiet_rounds >= 0)
        yield Field(f"{WORDING[shape].label} {number}", f"{when}{rolls.roll_text(roll)}")


def _chances(scene: Scene) -> str:
    if scene.fight is None or scene.fight.odds.victory is UNSET:
        return ""
    return f"For unhurt heroes who come on time, and use no edges: {fights.endings_text(scene.fight.odds)}."
