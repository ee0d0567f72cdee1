"""Everything that the GM can do in play, as values. Heroes are known by their place in the party."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from raggen.rules.effects import Round, Sides
from raggen.rules.fight.battle import Surprise
from raggen.rules.terms import Band
from raggen.support import limits

Place = Annotated[int, Meta(ge=0, le=999)]
Change = Annotated[int, Meta(ge=-999, le=999)]
Swing = Annotated[int, Meta(ge=-20, le=20)]


def _tag(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", name).lower()


class _Move(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="move", tag=_tag):
    pass


class Throw(_Move, kw_only=True):
    """A move with a roll in it."""

    die: Annotated[int, Meta(ge=0, le=6)] = 0  # as it fell on the table; at 0 raggen rolls it
    modifier: Swing = 0
    luck: bool = False  # 1 luck for +2
    free: bool = False  # it passes with no roll, as some edges allow. Not for attacks.


class Go(_Move):
    stop: str
    done: bool = False  # whether the stop that is left has been played


class Tick(_Move):
    key: str
    on: bool = True


class PassDay(_Move):
    rest: bool = False


class ChangeHero(_Move):
    hero: Place
    hp: Change = 0
    luck: Change = 0


class Check(Throw):
    """With no hero, the `modifier` is the whole bonus, and `skilled` says whether a 6 rolls again."""

    hero: Place | None = None
    skill: str = ""
    skilled: bool = False
    dl: Annotated[int, Meta(ge=0, le=99)] = 0


class Start(_Move):
    danger: str
    own_dice: bool = False
    surprise: Surprise | None = None
    range: Band | None = None
    ticks: Round | None = None  # of the finale's clock, gone before it begins
    assaults: Annotated[int, Meta(ge=0, le=1)] | None = None  # of a hold-out, failed before it begins


class Join(_Move):
    """More foes, from a part with a stat block. If no fight is on, they begin one."""

    part: str
    count: Annotated[int, Meta(ge=1, le=limits.FIGHTERS)] = 1


class Finish(_Move):
    """Puts the fight, chase or trap away."""


class Attack(Throw):
    """By whoever's turn it is."""

    target: str
    weapon: Place | None = None


class Step(_Move):
    """One range towards someone, or away from them."""

    target: str
    away: bool = False


class UsePower(_Move):
    power: Place


class TryStep(Throw):
    step: Place


class EndTurn(_Move):
    pass


class Auto(_Move):
    """This turn and those after it, until a hero's, as the odds assume."""


class GoNow(_Move):
    who: str


class NextRound(_Move):
    spared: list[Place] = []  # the fight's events that do not happen
    own_dice: bool = False


class Wound(_Move):
    """Below 0 it heals."""

    who: str
    damage: Change


class Adjust(_Move):
    """Whatever is not given stays as it is."""

    who: str
    hp: Place | None = None
    luck: Place | None = None
    initiative: Change | None = None
    cover: Annotated[int, Meta(ge=0, le=20)] | None = None
    attacks: Change | None = None
    defense: Change | None = None
    stalled: bool | None = None
    present: bool | None = None


class AddEffect(_Move):
    who: Sides
    to: Literal["attacks", "shots", "blows", "defense", "cover", "initiative"]
    amount: Swing
    rounds: Round = 0


class EndEffect(_Move):
    effect: Place
    takes_turn: bool = False


class MoveClock(_Move):
    ticks: Swing


class DamageRide(_Move):
    """In a chase, ride 0 is the heroes' and 1 the rival's."""

    ride: Place
    damage: Change


class TryObstacle(Throw):
    hero: Place


class TryHelp(Throw):
    hero: Place


class Race(Throw):
    pass


class Fire(Throw):
    """For whichever side's shot it is."""

    shot: Place = 0


class MoveGap(_Move):
    ranges: Swing


class TryWay(Throw):
    way: Place
    hero: Place


class Skip(_Move):
    """A step of a chase, or a round of a trap."""


class Reveal(_Move):
    key: str


class Say(_Move):
    text: Annotated[str, Meta(max_length=limits.NOTE)] = ""


class TakeBack(_Move):
    key: str = ""  # with none, everything


class ShowOrder(_Move):
    on: bool = True


class Choose(_Move):
    """Answers the question that the last move raised, or takes up one of its offers."""

    option: Place


class Undo(_Move):
    pass


class Redo(_Move):
    pass


class Restart(_Move):
    pass


class Adopt(_Move):
    """Keeps a play that was saved for another document of the same name."""


FightMove = (
    Attack | Step | UsePower | TryStep | EndTurn | Auto | GoNow | NextRound
    | Wound | Adjust | AddEffect | EndEffect | MoveClock
)  # fmt: skip
ChaseMove = TryObstacle | TryHelp | Race | Fire | MoveGap
WindowMove = Reveal | Say | TakeBack | ShowOrder
Move = (
    Go | Tick | PassDay | ChangeHero | Check | Start | Join | Finish | FightMove | DamageRide | ChaseMove | TryWay
    | Skip | WindowMove | Choose | Undo | Redo | Restart | Adopt
)  # fmt: skip
