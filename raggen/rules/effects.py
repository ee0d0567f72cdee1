"""What the ground, a timer or a goal does in a fight. The simulator plays these values, and a page words them."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from raggen.rules.book import Amount

MOST_ROUNDS: Final = 30
Round = Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]
Sides = Literal["heroes", "foes", "all"]
Victims = Literal["a hero", "a foe", "heroes", "foes", "all"]
Shape = Literal["machine", "duel", "running-fight", "escape", "hold-out", "unmask", "race"]


class _Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Frozen, so that a battle can be a cache's key."""


class Modifier(_Value, frozen=True, tag_field="effect", tag="modifier"):
    who: Sides
    to: Literal["attacks", "shots", "blows", "defense", "cover", "initiative"]
    amount: Annotated[int, Meta(ge=-20, le=20)]
    rounds: Round = 0  # 0 is the rest of the fight
    remedy: bool = False  # whether a hero can end it by spending a turn


class Harm(_Value, frozen=True, tag_field="effect", tag="harm"):
    who: Victims
    damage: Amount
    skill: str = ""  # or an attribute: what is rolled to avoid it
    dl: Amount = 0
    every_round: bool = False
    remedy: bool = False


class Stall(_Value, frozen=True, tag_field="effect", tag="stall"):
    """The loss of a turn."""

    who: Victims
    skill: str = ""
    dl: Amount = 0


Effect = Modifier | Harm | Stall


class Event(_Value, frozen=True):
    """It happens as its round begins. Round 0 is the ground that the fight starts on."""

    round: Round
    text: str
    effects: tuple[Effect, ...] = ()


class GoalStep(_Value, frozen=True):
    skill: str
    dl: Amount
    retry: Amount = 0  # the bonus after a failure, which does not grow
    cost: Amount = 0  # the damage for a failure


class Goal(_Value, frozen=True):
    """Steps to pass, in order, by the end of a round. With no steps, the heroes have only to last that long."""

    text: str
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    steps: tuple[GoalStep, ...] = ()
    ends_fight: bool = False
    by_winning: bool = True  # whether beating the foes in time does as well
    tries: Annotated[int, Meta(ge=1, le=12)] = 1  # in each round
    missed: str = ""  # what comes of failing


class Finale(Goal, frozen=True):
    """Its `rounds` are the clock's ticks. It is made from a scene and never saved, so a saved goal has no shape."""

    shape: Shape = "machine"
