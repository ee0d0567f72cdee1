"""A fight as the GM sees it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from raggen.document import fight_words
from raggen.play import fight_moves, party
from raggen.play.fight_tracker import Tracker
from raggen.play.state import Seat
from raggen.rules import dice, wording
from raggen.rules.blocks import Bonus
from raggen.rules.fight.combatants import NEVER, Combatant
from raggen.rules.fight.fighters import Strike
from raggen.rules.terms import BANDS
from raggen.text import english
from raggen.views import stats
from raggen.views.adventure.serial import ENDINGS


class Figure(NamedTuple):
    id: str
    name: str
    is_hero: bool
    is_minion: bool
    initiative: int
    hp: int
    full_hp: int
    luck: int
    full_luck: int
    defense: int
    cover: int
    attacks: int  # modifiers
    guard: int
    stalled: bool
    present: bool
    absence: str  # why they are not
    effects: list[str]
    is_acting: bool
    is_waiting: bool


class Group(NamedTuple):
    """One person, or a squad of minions."""

    name: str
    members: list[Figure]

    @property
    def present(self) -> list[Figure]:
        return [each for each in self.members if each.present]


class Vehicle(NamedTuple):
    place: int
    name: str
    hp: int
    full_hp: int
    note: str
    is_ours: bool


class Target(NamedTuple):
    id: str
    name: str
    note: str
    can_be_attacked: bool


class Task(NamedTuple):
    """A step of the goal."""

    place: int
    text: str
    check: str
    chance: str  # for the hero whose turn it is, if they may try it
    best: str  # who is likeliest to pass it
    state: str  # passed, failed for good, or nothing


class Turn(NamedTuple):
    figure: Figure
    weapons: list[str]
    targets: list[Target]
    powers: list[str]
    can_move: bool
    in_a_row: int  # how many turns, from this one, come before a hero's


class Effect(NamedTuple):
    place: int
    text: str
    takes_a_turn: bool


class Coming(NamedTuple):
    """What the next round brings."""

    place: int | None  # among the events, if it is one
    text: str


class FightBoard(NamedTuple):
    round: int
    order: list[Figure]
    ours: list[Group]
    theirs: list[Group]
    vehicles: list[Vehicle]
    turn: Turn | None
    effects: list[Effect]
    goal: str
    goal_state: str
    tasks: list[Task]
    ticks: list[str]
    ticks_gone: int
    coming: list[Coming]
    has_saves: bool  # whether the next round may begin with any
    result: str  # once it is over


def board_of(tracker: Tracker) -> FightBoard:
    field, arena, clock, goal = tracker.field, tracker.arena, tracker.saved.clock, tracker.saved.fight.goal
    progress, due = arena.progress, [each for _, event in tracker.events_of(arena.round + 1) for each in event.effects]
    return FightBoard(
        round=arena.round,
        order=[_figure(each, tracker) for each in arena.order if each.active or each in tracker.acting],
        ours=_groups(field.ours.everyone, tracker),
        theirs=_groups(sorted(field.theirs.everyone, key=lambda each: (each.leader or each).squad), tracker),
        vehicles=sorted(_vehicles(tracker), key=lambda each: each.name),
        turn=_turn(tracker) if tracker.acting else None,
        effects=[
            Effect(place, wording.effect_text(effect) + f" It ends as round {gone} begins." * bool(gone), effect.remedy)
            for place, (effect, gone) in enumerate(arena.happenings.lasting)
        ],
        goal=clock.rule if clock else fight_words.goal_text(goal) if goal else "",
        goal_state="" if not progress or progress.is_open else "met" if progress.met else "out of time",
        tasks=list(_tasks(tracker)),
        ticks=clock.ticks if clock else [],
        ticks_gone=clock.gone + clock.ahead if clock else 0,
        coming=list(_coming(tracker)),
        has_saves=any(getattr(each, "skill", "") for each in (*due, *dict(arena.happenings.lasting))),
        result=result_of(tracker),
    )


def result_of(tracker: Tracker) -> str:
    if not tracker.over:
        return ""
    outcome = tracker.arena.outcome()
    return ENDINGS[outcome.ending] if tracker.saved.clock else "Won" if outcome.won else "Lost"


def _figure(who: Combatant, tracker: Tracker) -> Figure:
    return Figure(
        id=tracker.ids[who],
        name=tracker.names[who],
        is_hero=who.is_hero,
        is_minion=who.fresh.minion,
        initiative=who.count + 1,  # the arena counts the die from 0
        hp=who.hp,
        full_hp=who.fresh.hp,
        luck=who.luck,
        full_luck=who.fresh.luck,
        defense=who.fighter.defense + who.guard,
        cover=who.cover,
        attacks=who.shots,
        guard=who.guard,
        stalled=who.stalled,
        present=who.active,
        absence="" if who.active else _absence(who),
        effects=list(_effects(who, tracker)),
        is_acting=who in tracker.acting[-1:],
        is_waiting=who in tracker.waiting or who in tracker.acting[:-1],
    )


def _absence(who: Combatant) -> str:
    if not who.out_at:
        return f"due in round {who.arrives}"
    return "down" if not who.hp else "away" if who.is_hero else "quit"


def _effects(who: Combatant, tracker: Tracker) -> Iterator[str]:
    names = tracker.names
    by_weapon = f"shots {who.shots:+}, Melee {who.blows:+}" if who.shots != who.blows else f"attacks {who.shots:+}"
    yield from filter(
        None,
        (
            f"cover +{who.cover}" * bool(who.cover),
            by_weapon * bool(who.shots or who.blows),
            f"poisoned, DL {who.poison_dl}" * bool(who.poison_dl),
            f"bleeding for {who.bleeding}" * bool(who.bleeding),
            "webbed" * (who.fighter.attributes is not who.fresh.attributes),
            "loses a turn" * who.stalled,
            who.master and f"in thrall to {names[who.master]}",
            who.thrall and f"dominates {names[who.thrall]}",
        ),
    )


def _squads(some: Iterable[Combatant], key: Callable[[Combatant], object]) -> list[list[Combatant]]:
    squads: dict[object, list[Combatant]] = {}
    for each in some:
        squads.setdefault(key(each), []).append(each)
    return list(squads.values())


def _groups(side: Iterable[Combatant], tracker: Tracker) -> list[Group]:
    known = (each for each in side if each.active or each.out_at or each.arrives < NEVER)
    groups = []
    for squad in _squads(known, lambda each: tracker.names.group(each) if each.fresh.minion else each):
        name = tracker.names.group(squad[0]) if squad[0].fresh.minion else tracker.names[squad[0]]
        groups.append(Group(name, [_figure(each, tracker) for each in squad]))
    return groups


def _vehicles(tracker: Tracker) -> Iterator[Vehicle]:
    for place, ride in enumerate(tracker.field.rides):
        aboard = (
            english.listed([english.mid_sentence(tracker.names[each]) for each in ride.crew if each.active]) or "nobody"
        )
        note = f"Defense {ride.defense()}, Armor {ride.craft.armor}. Aboard: {aboard}."
        yield Vehicle(place, tracker.names.ride(ride), ride.hp, ride.craft.hp, note, ride.crew[0].is_hero)


def _turn(tracker: Tracker) -> Turn:
    actor, names = tracker.actor, tracker.names
    queue = [*reversed(tracker.acting), *(each for each in tracker.waiting if each.active and _may_act(each, tracker))]
    return Turn(
        figure=_figure(actor, tracker),
        weapons=[_weapon_text(actor, each, tracker) for each in fight_moves.weapons_of(actor)],
        targets=list(_targets(actor, tracker)),
        powers=[names.power(actor, each) for each in actor.powers if actor.luck],
        can_move=tracker.ids[actor] not in tracker.saved.moved,
        in_a_row=next((place for place, each in enumerate(queue) if each.is_hero), len(queue)),
    )


def _may_act(who: Combatant, tracker: Tracker) -> bool:
    return bool(tracker.arena.round) or who.alert or who.side is not tracker.field.surprised


def _weapon_text(actor: Combatant, strike: Strike, tracker: Tracker) -> str:
    left = f", {strike.explosive} left" * bool(strike.explosive)
    figures = (
        f"{stats.die(Bonus(strike.bonus, strike.explodes))}, {BANDS[strike.reach].title()}, damage {strike.damage}"
    )
    return f"{tracker.names.strike(actor, strike)}: {figures}{left}"


def _targets(actor: Combatant, tracker: Tracker) -> Iterator[Target]:
    """Of a squad of minions, the nearest stands for all. So does one of a vehicle's crew."""
    names, progress = tracker.names, tracker.arena.progress
    enemies = actor.side.enemies.standing
    for squad in _squads(enemies, lambda each: each.ride or (names.group(each) if each.fresh.minion else each)):
        target = min(squad, key=lambda each: abs(each.place - actor.place))
        name = f"{names.group(target)} ({len(squad)})" if target.fresh.minion else f"{names[target]} ({target.hp} HP)"
        name = f"{names.ride(target.ride)} ({target.ride.hp} HP)" if target.ride else name
        is_shielded = bool(progress and progress.shields(target))
        note = "not until cornered" if is_shielded else _prospect(actor, target, tracker)
        yield Target(tracker.ids[target], name, note, not is_shielded)


def _prospect(actor: Combatant, target: Combatant, tracker: Tracker) -> str:
    band = BANDS[min(abs(target.place - actor.place), len(BANDS) - 1)].title()
    crew = [(each, each.place, each.cover) for each in (actor.ride.crew if actor.ride else ())]
    plan = tracker.aim(actor, target)
    moves = plan.moves or any(each.place != place for each, place, _ in crew)
    for each, place, cover in crew:  # aiming has driven them nearer
        each.place, each.cover = place, cover
    if plan.strike is None:
        return f"{band} · {'moves in, with no attack' if moves else 'cannot be hurt from here'}"
    needs = f"hits on {plan.needed}+" if plan.needed > 1 else "cannot miss"
    return f"{band} · {'moves in · ' * moves}{tracker.names.strike(actor, plan.strike)} · {needs}"


def _tasks(tracker: Tracker) -> Iterator[Task]:
    progress, goal, saved, clock = tracker.arena.progress, tracker.arena.battle.goal, tracker.saved, tracker.saved.clock
    if not (progress and goal):
        return
    hero = next((each for each in tracker.acting[-1:] if each.is_hero and each.active), None)
    is_tried_once = bool(clock and clock.goal.shape in ("hold-out", "unmask"))
    for place, step in enumerate(goal.steps):
        chances, words = {}, {}
        for each in (each for each in tracker.field.heroes if each.active):
            bonus, dl = tracker.field.bonus(each, step.skill), step.dl - progress.bonus_for(each)
            chances[each], words[each] = dice.chance(bonus.value, dl, bonus.explodes), party.chance_text(bonus, dl)
        best = max(chances, key=chances.__getitem__, default=None)
        is_anothers = best and hero and chances[best] > chances[hero]
        yield Task(
            place=place,
            text=clock.steps[place].action if clock else (saved.fight.goal or goal).text,
            check=f"{step.skill} DL {step.dl}",
            chance=words[hero] if hero and place in tracker.open_steps() else "",
            best=f"{english.mid_sentence(tracker.names[best])}, {words[best]}" if best and is_anothers else "",
            state="passed" if place in saved.passed else "failed" * (is_tried_once and place not in progress.untried),
        )


def _coming(tracker: Tracker) -> Iterator[Coming]:
    due = tracker.arena.round + 1
    late = [each for each in tracker.field.theirs.to_come if each.arrives <= due or not each.side.standing]
    for squad in _squads(late, tracker.names.group):
        yield Coming(None, f"{tracker.names.group(squad[0])}: {len(squad)} more.")
    for place, event in tracker.events_of(due):
        yield Coming(place, wording.event_text(event))


def order_for_players(tracker: Tracker, introduced: set[str]) -> list[Seat]:
    """Only those who are there. A foe has a name only once the GM has revealed it."""
    seats = []
    for who in (each for each in tracker.arena.order if each.active or each in tracker.acting):
        name, note = tracker.names.group(who), ""
        if who.is_hero:
            note = f"{who.hp} HP, {who.luck} luck"
        elif who.side is tracker.field.theirs and name not in introduced:
            name = "A foe" if who.fresh.person else "A creature"
        seats.append(Seat(name, note, who in tracker.acting[-1:]))
    return seats
