"""Beginning, playing and putting away a fight, a chase or a trap. One is on at a time."""

from raggen.document.fights import Fight, Foe
from raggen.play import chases, fight_board, fight_moves, moves, traps
from raggen.play.chases import ChaseTracker
from raggen.play.fight_tracker import Tracker
from raggen.play.referee import Referee
from raggen.play.state import Action, ChasePlay, Clock, FightPlay, State, TrapPlay
from raggen.play.table import Table
from raggen.play.traps import TrapTracker
from raggen.support.errors import OptionError
from raggen.views.adventure.story import several_leads

UNFINISHED = "Broken off"
_TICKS_ALWAYS_LEFT = 2


def _lateness(table: Table, state: State) -> int:
    """By the adventure's own rule: days late, or else leads after the first."""
    if (story := table.story) is None:
        return 0
    leads = sum(scene.slot == "lead" and f"{key}/done" in state.ticked for key, scene in story.scenes.items())
    late = state.day - story.plot.timetable[-1].day if story.plot.arrivals else (leads - 1) * several_leads(story)
    return max(late, 0)


def ticks_lost(table: Table, state: State, clock: Clock) -> int:
    """None in a hold-out, where a shorter clock would only bring help sooner."""
    spare = 0 if clock.goal.shape == "hold-out" else max(len(clock.ticks) - _TICKS_ALWAYS_LEFT, 0)
    return min(_lateness(table, state), spare)


def assaults_lost(table: Table, state: State, clock: Clock) -> int | None:
    """The first, however late the heroes are. None unless the finale is a hold-out."""
    return min(_lateness(table, state), 1) if clock.goal.shape == "hold-out" else None


def prepared(move: moves.Start, table: Table, state: State) -> Action:
    """As it would begin, before any die is rolled."""
    if move.danger not in table.dangers:
        raise OptionError("That is no longer in the document.")
    action = table.dangers[move.danger].begun()
    if isinstance(action, FightPlay):
        action.fight.surprise, action.fight.start = (
            move.surprise or action.fight.surprise,
            move.range or action.fight.start,
        )
        if clock := action.clock:
            clock.ahead = ticks_lost(table, state, clock) if move.ticks is None else move.ticks
            if clock.ahead >= len(clock.ticks):
                raise OptionError(f"The clock has only {len(clock.ticks)} ticks, and one must be left.")
            if (lost := assaults_lost(table, state, clock)) is not None:
                clock.forfeited = lost if move.assaults is None else move.assaults
    elif isinstance(action, ChasePlay):
        chases.set_out(action, state.heroes, table.rated_for)
    elif action.is_deathtrap:
        traps.wake(state)
    return action


def start(move: moves.Start, table: Table, state: State, referee: Referee) -> None:
    if state.action:
        raise OptionError("Finish what is going on first.")
    _begin(prepared(move, table, state), table, state, referee)


def _begin(action: Action, table: Table, state: State, referee: Referee) -> None:
    if not any(hero.hp for hero in state.heroes):
        raise OptionError("Every hero is down. Give somebody some HP first.")
    state.action, action.absent = action, [hero.name for hero in state.heroes if not hero.hp]
    if isinstance(action, FightPlay):
        fight_moves.start(action, state.heroes, table.rated_for, referee)
    elif isinstance(action, ChasePlay):
        ChaseTracker(action, state, table.rated_for, referee).begin()


def join(move: moves.Join, table: Table, state: State, referee: Referee) -> None:
    if move.part not in table.foes:
        raise OptionError("The document has no such stat block.")
    foe, block = Foe(move.part, move.count), table.foes[move.part]
    if state.action is None:
        fight = Fight(foes=[foe], start="close")
        _begin(
            FightPlay(stop=state.stop, party=table.rated_for.heroes, fight=fight, foes=[block]), table, state, referee
        )
    elif isinstance(state.action, FightPlay):
        fight_moves.join(state.action, foe, block, state.heroes, table.rated_for, referee)
    else:
        raise OptionError("Finish what is going on first.")


def make(move: moves.Move, table: Table, state: State, referee: Referee) -> None:
    action = state.action
    if isinstance(action, FightPlay) and isinstance(move, moves.FightMove | moves.DamageRide):
        fight_moves.make(move, action, state.heroes, table.rated_for, referee)
    elif isinstance(action, ChasePlay) and isinstance(move, moves.ChaseMove | moves.Skip | moves.DamageRide):
        ChaseTracker(action, state, table.rated_for, referee).make(move)
    elif isinstance(action, TrapPlay) and isinstance(move, moves.TryWay | moves.Skip):
        TrapTracker(action, state, table.rated_for, referee).make(move)
    else:
        raise OptionError("That belongs to a fight, a chase or a trap that is not going on.")


def at_rest() -> Referee:
    """For a tracker that is only looked at."""
    return Referee(0, {})


def result_of(action: Action, table: Table, state: State) -> str:
    """Nothing, until it is over."""
    if isinstance(action, FightPlay):
        return fight_board.result_of(Tracker(action, state.heroes, table.rated_for, at_rest()))
    return chases.RESULTS[action.result] if isinstance(action, ChasePlay) else traps.RESULTS[action.result]


def finish(table: Table, state: State) -> None:
    """The fallen get up with 1 HP, as the odds assume."""
    if (action := state.action) is None:
        raise OptionError("Nothing is going on.")
    if action.danger:
        state.results[action.danger] = result_of(action, table, state) or UNFINISHED
    for hero in (each for each in state.heroes if each.name not in action.absent):
        hero.hp = max(hero.hp, 1)
    state.action = None
