"""Each shape of finale, in the words that are read at the table."""

from typing import NamedTuple

from raggen.document.adventure import Scene
from raggen.rules.effects import Shape
from raggen.rules.fight.shapes import LIMPING, RACING
from raggen.support.errors import FileError
from raggen.support.spelling import advice


class Wording(NamedTuple):
    label: str
    steps: str
    result: str


_IN_ORDER = "The heroes must pass the two steps below, in order. Each round, one hero may spend a turn on one try."
_RUNS_ON = "Beating the foes does not stop the clock."
_TWO_STEPS = (
    "Victory if both steps are passed before the clock runs out, which ends the fight. Half a win if only step 1 is. "
    "Defeat if neither is, or if the heroes lose the fight."
)
LATE_TO_A_HOLD_OUT = "The first assault counts as failed, with no roll."
WORDING: dict[Shape, Wording] = {
    "machine": Wording("Step", f"{_IN_ORDER} {_RUNS_ON}", _TWO_STEPS),
    "running-fight": Wording(
        "Step",
        "The heroes must pass the three steps below, in order. A try takes a hero's turn. After a pass, another hero "
        f"may try the next step in the same round. After a failure, they must wait for the next round. {_RUNS_ON}",
        "Victory if all three steps are passed before the clock runs out, which ends the fight. Half a win if one or "
        "two are. Defeat if none is, or if the heroes lose the fight.",
    ),
    "race": Wording(
        "Step",
        f"{_IN_ORDER} The villain spends every turn racing them, and makes no attacks until the race is over. "
        f"At the end of each round, roll a d6: on {RACING} or more, the clock ticks. Beating the villain only "
        f"slows the race. The villain struggles on, and the clock then ticks on {LIMPING} or more.",
        _TWO_STEPS,
    ),
    "duel": Wording(
        "Step",
        "The heroes must corner the villain by passing the step below, and then beat the villain. Each "
        "round, one hero may spend a turn on one try. Until it is passed or the clock runs out, the villain cannot be "
        "attacked. Once cornered, the villain cannot flee, and is beaten instead.",
        "Victory if the villain is cornered and beaten before the clock runs out, which ends the fight. Half a win if "
        "the villain is cornered in time, but beaten later. Defeat if the villain is not cornered in time, or if the "
        "heroes lose the fight.",
    ),
    "escape": Wording(
        "Step",
        "First the heroes must pass step 1. Each round, one hero may spend a turn on one try. From the round after it "
        "is passed, every hero may spend a turn on step 2, and escapes on a pass. The last to escape carries out any "
        f"who have fallen. {_RUNS_ON}",
        "The fight ends when the clock runs out. Victory if every hero has escaped by then. Half a win if step 1 was "
        "passed, and at least one hero has escaped or is still standing. Otherwise, Defeat.",
    ),
    "hold-out": Wording(
        "Assault",
        "The heroes must throw back the three assaults below. One comes in each of the last three rounds of the clock, "
        "even if every listed foe is down. Each gets only one try, which takes one hero's turn.",
        "The fight ends when the clock runs out. Victory if two or three assaults were thrown back. Half a win if one "
        "was. Defeat if none was, or if the heroes lose the fight.",
    ),
    "unmask": Wording(
        "Proof",
        "The heroes must convince the onlookers with the three proofs below, in any order. Each round, one hero may "
        f"spend a turn to try one. No proof can be tried twice. {_RUNS_ON}",
        "Victory if two proofs are passed before the clock runs out, which ends the fight. Half a win if only one is. "
        "Defeat if none is, or if the heroes lose the fight.",
    ),
}


def shape_of(scene: Scene) -> Shape:
    """A document from before there were shapes names none."""
    for shape in WORDING:
        if shape == (scene.shape or "machine"):
            return shape
    raise FileError(f"{scene.shape[:60]!r} is no shape of finale. {advice(scene.shape, WORDING)}")
