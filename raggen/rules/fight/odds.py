"""Fight odds by simulation: seeded, and played until they are as tight as promised."""

from functools import lru_cache

from msgspec import UNSET, Struct, UnsetType

from raggen.rules import sampling
from raggen.rules.book import Share
from raggen.rules.fight.battle import Battle
from raggen.rules.fight.tally import Fight, Tally
from raggen.rules.terms import Level

# The least share of the party's HP that each level costs.
FLOORS: dict[Level, float] = {"deadly": 0.60, "hard": 0.35, "fair": 0.15, "easy": 0.05, "trivial": 0.0}
HOPELESS = 0.35
_GLANCE, _LONGEST_LOOK = 40, 120


class Odds(Struct, frozen=True):
    difficulty: Level
    hp_lost: Share
    win: Share
    hero_drops: Share
    rounds: float
    trials: int
    luck_spent: float = 0  # by the whole party
    # Where there is a goal: met; begun and the fight won; neither.
    victory: Share | UnsetType = UNSET
    partial: Share | UnsetType = UNSET
    defeat: Share | UnsetType = UNSET


def level_of(hp_lost: float, win: float) -> Level:
    if win < HOPELESS:
        return "overwhelming"
    return next(level for level, floor in FLOORS.items() if hp_lost >= floor)


def ending_shares(victories: int, partials: int, trials: int) -> dict[str, float]:
    """Rounded so that they still sum to 1."""
    victory, not_defeat = round(victories / trials, 2), round((victories + partials) / trials, 2)
    return {"victory": victory, "partial": round(not_defeat - victory, 2), "defeat": round(1 - not_defeat, 2)}


def _odds_of(tally: Tally) -> Odds:
    # The level is read from the rounded figure, so that the two never disagree on the page.
    loss, win, drops = (round(total / tally.trials, 2) for total in (tally.loss, tally.wins, tally.drops))
    rounds, luck = (round(total / tally.trials, 1) for total in (tally.rounds, tally.luck))
    endings = ending_shares(tally.victories, tally.partials, tally.trials) if tally.battle.goal else {}
    return Odds(level_of(loss, win), loss, win, drops, rounds, tally.trials, luck, **endings)


@lru_cache(maxsize=4096)
def estimate(battle: Battle, margin: float) -> Odds:
    """Every share is within `margin` of the truth at 95% confidence."""
    return estimate_from(battle, None, margin)


def estimate_from(battle: Battle, fight: Fight | None, margin: float) -> Odds:
    """For trials that do not begin with a fresh party, or at the beginning."""
    tally = Tally(battle, fight)
    tally.play(sampling.LEAST_TRIALS)
    while tally.loss_margin() > margin or not sampling.is_settled(tally.counts(), tally.trials, margin):
        tally.play(sampling.BATCH)
    return _odds_of(tally)


@lru_cache(maxsize=4096)
def estimate_loss(battle: Battle) -> Odds:
    """Only `hp_lost` is held to the printed margin: enough for a level."""
    tally = Tally(battle)
    tally.play(sampling.BATCH * 2)
    while tally.loss_margin() > sampling.PRINTED_MARGIN:
        tally.play(sampling.BATCH)
    return _odds_of(tally)


@lru_cache(maxsize=1024)
def rough_victory(battle: Battle, aim: float) -> float:
    """For searching, and never printed. The nearer that it comes to the aim, the longer it is played."""
    tally = Tally(battle)
    while tally.trials < _LONGEST_LOOK:
        tally.play(_GLANCE // 2)
        if abs(tally.victories / tally.trials - aim) > sampling.share_margin(tally.victories, tally.trials):
            break
    return tally.victories / tally.trials


@lru_cache(maxsize=16384)
def glance(battle: Battle) -> Odds:
    """A rough figure for searching. Never printed."""
    tally = Tally(battle)
    tally.play(_GLANCE)
    return _odds_of(tally)
