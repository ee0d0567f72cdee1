"""A fight's odds in whole sentences, for which an adventure has room."""

from msgspec import UNSET

from raggen.document.fights import Fight, Variant
from raggen.text import english
from raggen.views.rolls import percent
from raggen.views.tracing import joined


def is_finale(fight: Fight) -> bool:
    return fight.odds.victory is not UNSET and not fight.goal


def odds_text(fight: Fight) -> str:
    odds = fight.odds
    scope = "Leaving the clock aside, the heroes win the fight" if is_finale(fight) else "The heroes win"
    goal = f", and meet the goal {percent(odds.victory or 0)} of the time" if fight.goal and fight.goal.steps else ""
    rounds = english.counted(max(int(odds.rounds + 0.5), 1), "round")
    luck = f" and {odds.luck_spent:g} luck" * bool(odds.luck_spent)
    return (
        f"{odds.difficulty.upper()}. {scope} {percent(odds.win)} of the time{goal}. "
        f"On average it lasts {rounds}, and costs the party {odds.hp_lost:.0%} of its HP{luck}. "
        f"The chance that a hero falls to 0 HP is {percent(odds.hero_drops)}."
    )


def scale_text(fight: Fight) -> str:
    return joined(" ", (_variant_text(each, fight) for each in fight.scale))


def _variant_text(variant: Variant, fight: Fight) -> str:
    level: str = variant.difficulty
    if level == fight.odds.difficulty:
        level = "easier" if variant.hp_lost < fight.odds.hp_lost else "harder"
    number = variant.change.rpartition(" ")[2]
    noun = (" foe" if number == "1" else " foes") * number.isdigit()
    return f"It is {level} {variant.change}{noun} ({variant.hp_lost:.0%} of HP)."
