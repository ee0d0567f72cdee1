"""A play as it is saved. A fight, chase or trap holds its own copy of all that it needs, so no edit can upset it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from raggen.document.adventure import Handout
from raggen.document.chases import Course
from raggen.document.fights import Fight
from raggen.document.plans import FloorPlan
from raggen.document.rolls import Mechanism, Roll
from raggen.play.moves import Move
from raggen.rules.blocks import StatBlock
from raggen.rules.effects import Finale, Harm, Modifier
from raggen.rules.fight.fighters import Strike

FORMAT = 1
Count = Annotated[int, Meta(ge=0, le=9999)]
Tone = Literal["", "pass", "fail", "harm", "round", "story"]


class HeroState(Struct):
    name: str
    hp: Count
    luck: Count
    full_hp: Count
    full_luck: Count
    scores: tuple[int, ...]  # their attributes, by which they are known if renamed


class Line(Struct, omit_defaults=True):
    text: str
    tone: Tone = ""
    dice: list[Annotated[int, Meta(ge=1, le=6)]] = []
    sum: str = ""  # what follows the dice


class _Action(Struct, kw_only=True, tag_field="action"):
    danger: str = ""  # its key
    stop: str = ""
    source: str = ""  # a digest of it as the document had it
    party: Annotated[list[StatBlock], Meta(min_length=1)]
    absent: list[str] = []  # the heroes who were down before it began
    log: list[Line] = []
    latest: Count = 0  # how many of those lines the last move made


class Standing(Struct, omit_defaults=True):
    """One combatant, as in rules.fight.combatants. Others are named by id."""

    hp: int
    luck: int
    count: int
    place: int
    active: bool
    to_come: bool = False
    tricks: int = 0
    cover: int = 0
    shots: int = 0
    blows: int = 0
    guard: int = 0
    out_at: int = 0
    cancels: int = 0
    poison_dl: int = 0
    bleeding: int = 0
    troubled: bool = False
    stalled: bool = False
    alert: bool = False
    powers: list[Count] = []  # the places of those not yet used
    webs: Count = 0
    strikes: tuple[Strike, ...] | None = None  # if they have changed
    bitten: str = ""
    master: str = ""
    thrall: str = ""


class Headway(Struct):
    """With a goal, as in rules.fight.goals."""

    passed: Count
    bonus: int
    met: bool
    has_ended_fight: bool
    is_open: bool
    ticks: int
    got_away: bool
    leaving: bool
    untried: list[Count]
    have_failed: list[str]


class Position(Struct):
    round: Count
    free_round_due: bool
    moment: int
    last_count: int | None
    combatants: dict[str, Standing]
    menaces: list[str]  # on each side, whoever last took someone in thrall
    rides: list[int]  # their HP
    lasting: list[tuple[Modifier | Harm, int]]
    headway: Headway | None


class Clock(Struct):
    goal: Finale
    ticks: list[str]
    steps: list[Roll]
    rule: str
    ahead: int = 0  # ticks lost before the fight, less any won back
    gone: Count = 0  # in the fight
    forfeited: Count = 0  # a hold-out's first assaults, which count as failed with no roll


class FightPlay(_Action, kw_only=True, tag="fight"):
    fight: Fight
    foes: list[StatBlock]
    clock: Clock | None = None
    spared: list[Count] = []
    position: Position | None = None
    waiting: list[str] = []  # those who have still to act in this round
    acting: list[str] = []  # whose turn it is, after any whom they have interrupted
    moved: list[str] = []
    tried: list[Count] = []  # steps of the goal, in this round
    passed: list[Count] = []  # in the whole fight


class ChasePlay(_Action, kw_only=True, tag="chase"):
    course: Course
    rival: StatBlock | None
    lead: int = 0
    rides: tuple[int, int] = (1, 1)  # the HP of the heroes', and of the rival's
    rival_hp: int = 1
    round: Annotated[int, Meta(ge=1)] = 1
    step: Annotated[int, Meta(ge=0, le=3)] = 0
    bonus: int = 0  # to this round's roll
    lasting_bonus: int = 0
    helped: bool = False
    result: Literal["", "won", "lost", "undecided"] = ""


class TrapPlay(_Action, kw_only=True, tag="trap"):
    trap: Mechanism
    is_deathtrap: bool
    tries: list[Count]  # by way
    tick: Count = 0
    bonus: int = 0
    saved: list[Count] = []  # the heroes who have shaken off its poison
    result: Literal["", "won", "lost"] = ""


Action = FightPlay | ChasePlay | TrapPlay


class Shown(Struct, omit_defaults=True):
    """A copy, so that a reroll never puts anything new before the players."""

    key: str
    heading: str
    text: str = ""
    handout: Handout | None = None
    plan: FloorPlan | None = None
    year: int | None = None


class Seat(Struct, omit_defaults=True):
    name: str
    note: str = ""
    now: bool = False


class Window(Struct):
    """All that the players may be sent."""

    shown: list[Shown] = []  # the latest last
    shows_order: bool = False
    caption: str = ""
    order: list[Seat] = []


class Option(Struct):
    words: str
    answers: dict[str, int]


class Choice(Struct):
    """The last move can be made again, with the same dice and other answers. With a `question`, it must be."""

    move: Move
    seed: int
    back: Annotated[int, Meta(ge=1)]  # how many steps of undo lead to the state before it
    question: str
    options: list[Option]  # its answers
    offers: list[Option]


class State(Struct):
    """What undo restores."""

    stop: str = ""
    day: Annotated[int, Meta(ge=1)] = 1
    ticked: list[str] = []
    results: dict[str, str] = {}  # by danger
    heroes: list[HeroState] = []
    action: Action | None = None
    rolls: list[Line] = []  # from outside any fight, chase or trap
    latest_rolls: Count = 0
    window: Window = field(default_factory=Window)
    choice: Choice | None = None


class Earlier(Struct):
    what: str  # the move that left it behind
    packed: bytes


class Play(Struct, kw_only=True):
    play_format: int = FORMAT
    document: str  # its identity
    title: str
    revision: Annotated[int, Meta(ge=0)] = 0
    state: State = field(default_factory=State)
    notes: str = ""
    answers: list[dict[str, Any]] = []  # documents from `ask`, the latest last
    undo: list[Earlier] = []
    redo: list[Earlier] = []
