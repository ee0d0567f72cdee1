"""All that the GM's screen shows of a play."""

from collections.abc import Iterator
from typing import NamedTuple

from raggen.document.schemes import Step
from raggen.play import actions, chases, fight_board, fight_odds, findings, moves, session, traps
from raggen.play.chases import ChaseBoard, ChaseTracker
from raggen.play.dangers import Danger
from raggen.play.fight_board import FightBoard
from raggen.play.fight_tracker import Tracker
from raggen.play.findings import Revelation
from raggen.play.state import Action, ChasePlay, FightPlay, Play, State, TrapPlay
from raggen.play.table import Stop, Table
from raggen.play.traps import TrapBoard, TrapTracker
from raggen.rules.blocks import StatBlock
from raggen.rules.fight import fighters
from raggen.rules.party import rest_healing
from raggen.views import stats
from raggen.views.rolls import percent


class Launch(NamedTuple):
    danger: Danger
    result: str  # if it has been played
    ticks: int = 0  # of its clock, if it has one
    ticks_lost: int = 0
    assaults_lost: int | None = None  # if it is a hold-out


class Screen(NamedTuple):
    state: State
    stop: Stop
    launches: list[Launch]  # the stop's dangers
    title: str  # of whichever of these three is going on
    fight: FightBoard | None
    chase: ChaseBoard | None
    trap: TrapBoard | None
    is_outdated: bool  # whether the document's own has changed since it began
    revelations: list[Revelation]
    days: list[Step]
    rest: list[int]  # what a day of it heals, by hero
    rolls: list[list[str]]  # by hero, and by the table's skills
    is_anothers: bool  # whether the play was saved for another document


def screen_of(play: Play, table: Table) -> Screen:
    state, story, rated_for = session.present(play, table), table.story, table.rated_for
    action, referee = state.action, actions.at_rest()
    danger = table.dangers.get(action.danger) if action else None
    return Screen(
        state=state,
        stop=table.stops[state.stop],
        launches=list(_launches(table, state)),
        title=danger.title if danger else "The fight" if isinstance(action, FightPlay) else "The scene",
        fight=fight_board.board_of(Tracker(action, state.heroes, rated_for, referee))
        if isinstance(action, FightPlay)
        else None,
        chase=ChaseTracker(action, state, rated_for, referee).board() if isinstance(action, ChasePlay) else None,
        trap=TrapTracker(action, state, rated_for, referee).board() if isinstance(action, TrapPlay) else None,
        is_outdated=bool(action and action.danger and (danger is None or danger.fresh.source != action.source)),
        revelations=list(findings.revelations(story, table.findings, state.ticked)) if story else [],
        days=story.plot.timetable if story else [],
        rest=rest_healing(rated_for.heroes),
        rolls=[_rolls(each, table) for each in (action.party if action else rated_for.heroes)],
        is_anothers=play.document != table.page.identity,
    )


def _rolls(hero: StatBlock, table: Table) -> list[str]:
    book = table.rated_for.book
    fighter = fighters.fighter(hero, book)
    return [stats.die(fighter.bonus(skill, book)) for skill in table.skills]


def _launches(table: Table, state: State) -> Iterator[Launch]:
    for each in (each for each in table.dangers.values() if each.stop == state.stop):
        result = state.results.get(each.key, "")
        if isinstance(each.fresh, FightPlay) and (clock := each.fresh.clock):
            lost = actions.ticks_lost(table, state, clock), actions.assaults_lost(table, state, clock)
            yield Launch(each, result, len(clock.ticks), *lost)
        else:
            yield Launch(each, result)


def odds_of(play: Play, table: Table, danger: str = "") -> dict[str, float]:
    """Of what is going on, or of a `danger` if it were begun now. Empty if there is nothing left to chance."""
    state = session.present(play, table)
    action: Action | None = state.action
    if (action and actions.result_of(action, table, state)) or (state.choice and state.choice.question):
        return {}
    if action is None and danger and any(hero.hp for hero in state.heroes):
        action = actions.prepared(moves.Start(danger), table, state)
    if isinstance(action, FightPlay):
        found = fight_odds.estimate(action, state.heroes, table.rated_for)
        endings = {key: getattr(found, key) for key in ("victory", "partial", "defeat")}
        goal = {"goal": endings["victory"]} if action.fight.goal and action.fight.goal.steps else {}
        costs = {"hp_lost": found.hp_lost, "hero_drops": found.hero_drops}
        return (endings if action.clock else {"win": found.win} | goal) | costs
    if isinstance(action, ChasePlay):
        played = chases.odds(action, state.heroes, table.rated_for)
        return {"won": played.won, "lost": played.lost, "undecided": played.undecided}
    return {"out": traps.chance(action, state, table.rated_for)} if action else {}


_ODDS_WORDS = {
    "win": "win {}",
    "goal": "goal {}",
    "victory": "victory {}",
    "partial": "half a win {}",
    "defeat": "defeat {}",
    "hero_drops": "a hero down {}",
    "won": "won {}",
    "lost": "lost {}",
    "undecided": "out of time {}",
    "out": "out in time {}",
}


def odds_text(odds: dict[str, float]) -> str:
    pieces = [_ODDS_WORDS[key].format(percent(share)) for key, share in odds.items() if key in _ODDS_WORDS]
    pieces += [f"{1 - odds['hp_lost']:.0%} of HP left"] if "hp_lost" in odds else []
    return ", ".join(pieces)
