"""The odds of a whole adventure: one party, with its wounds and its luck, through every danger on a route."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType

from raggen.rules import sampling
from raggen.rules.book import Share
from raggen.rules.condition import Condition, Danger
from raggen.rules.condition import Random as Dice
from raggen.rules.fight.arena import Arena
from raggen.rules.fight.odds import ending_shares

_FINALES_A_JOURNEY = 3  # most of the doubt is in the finale's own dice


class Rest(NamedTuple):
    healing: Sequence[int]  # by hero


class RouteOdds(Struct):
    reach_finale: Share  # with no fight lost
    win_finale: Share  # and then winning that fight too
    trials: int
    # As the finale begins, on average: the share of the party's HP, and the luck that it has between them.
    hp_left: Share | UnsetType = UNSET
    luck_left: float | UnsetType = UNSET
    # However they came there.
    victory: Share | UnsetType = UNSET
    partial: Share | UnsetType = UNSET
    defeat: Share | UnsetType = UNSET


def odds(fresh: Condition, legs: Sequence[Danger | Rest], finale: Arena) -> RouteOdds:
    random, shares = Random(sampling.SEED).random, sampling.Clusters(_FINALES_A_JOURNEY)
    journeys = unbeaten = won = victories = partials = hp_left = luck_left = 0
    while not (sampling.is_settled([unbeaten], journeys, sampling.PRINTED_MARGIN) and shares.are_settled()):
        party, beaten = _journey(fresh, legs, random)
        hp_left, luck_left = hp_left + sum(party.hp), luck_left + sum(party.luck)
        outcomes = [finale.fight(random, party) for _ in range(_FINALES_A_JOURNEY)]
        endings = [outcome.ending for outcome in outcomes]
        wins = 0 if beaten else [outcome.won for outcome in outcomes].count(True)
        victory, partial = endings.count("victory"), endings.count("partial")
        shares.add([wins, victory, partial, _FINALES_A_JOURNEY - victory - partial])
        journeys, unbeaten, won = journeys + 1, unbeaten + (not beaten), won + wins
        victories, partials = victories + victory, partials + partial
    trials = journeys * _FINALES_A_JOURNEY
    return RouteOdds(
        reach_finale=round(unbeaten / journeys, 2),
        win_finale=round(won / trials, 2),
        trials=trials,
        hp_left=round(hp_left / journeys / sum(fresh.hp), 2),
        luck_left=round(luck_left / journeys, 1),
        **ending_shares(victories, partials, trials),
    )


def _journey(fresh: Condition, legs: Sequence[Danger | Rest], random: Dice) -> tuple[Condition, bool]:
    """The party as the finale begins, and whether it lost a fight on the way."""
    party, beaten = fresh.copy(), False
    for leg in legs:
        if isinstance(leg, Rest):
            party.hp = [min(sum(each), most) for *each, most in zip(party.hp, leg.healing, fresh.hp, strict=True)]
        elif not leg.play(random, party) and isinstance(leg, Arena):  # they wake as captives, with half their HP
            party.hp, beaten = [most // 2 for most in fresh.hp], True
        party.hp = [max(now, 1) for now in party.hp]
    return party, beaten
