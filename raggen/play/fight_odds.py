"""A fight's odds from how it stands, with the printed odds' own assumptions."""

from raggen.play import fight_tracker, party, positions
from raggen.play.state import FightPlay, HeroState
from raggen.rules import sampling
from raggen.rules.condition import Random
from raggen.rules.fight import odds
from raggen.rules.fight.arena import Arena, Outcome
from raggen.rules.fight.odds import Odds
from raggen.rules.fight.tactics import USUAL
from raggen.rules.party import Party

_MARGIN = 0.05  # in the middle of a fight, where they are wanted after every turn


def estimate(saved: FightPlay, heroes: list[HeroState], rated_for: Party) -> Odds:
    """Before Initiative, and for a fresh party, these are exactly the printed odds."""
    battle = fight_tracker.battle_of(saved, rated_for)
    arena, position, condition = Arena(battle), saved.position, party.condition_of(heroes)
    field = arena.field
    by_id = {key: each for each, key in positions.ids_of(field).items()}
    acting, waiting = ([by_id[key] for key in keys] for keys in (saved.acting, saved.waiting))

    def from_the_start(random: Random) -> Outcome:
        fight_tracker.begin(arena, saved, random, condition)
        return arena.fight_out()

    if position is None:
        return odds.estimate_from(battle, from_the_start, sampling.PRINTED_MARGIN)

    def from_here(random: Random) -> Outcome:
        field.random = random
        positions.restore(arena, position, by_id)
        for hero, luck in zip(field.heroes, condition.luck, strict=True):
            hero.luck = min(luck, battle.luck)
        if acting:
            if arena.progress:
                arena.progress.resume(arena.round, saved.tried, [*acting, *waiting])
            for actor in reversed(acting):
                arena.act(actor)
            for actor in arena.turns(waiting):
                arena.act(actor)
            arena.end_round()
        return arena.fight_out()

    field.reset(field.random, None, USUAL)
    return odds.estimate_from(battle, from_here, _MARGIN)
