"""A fight on a page."""

from collections.abc import Collection, Mapping
from itertools import groupby

from raggen.document import fight_words
from raggen.document.fights import Fight, Foe, Variant
from raggen.document.model import Part
from raggen.formats.page import Field, labelled
from raggen.rules import wording
from raggen.rules.effects import Modifier
from raggen.rules.fight.battle import latecomers
from raggen.rules.fight.odds import Odds
from raggen.rules.route import RouteOdds
from raggen.text import english
from raggen.views.rolls import percent
from raggen.views.tracing import joined

ODDS_HEADERS = ("Level", "Win", "HP lost", "A hero drops", "Luck", "Rounds")


def odds_text(fight: Fight, of_what: str = "HP") -> str:
    result = fight.odds
    goal = f", goal met {percent(result.victory or 0)}" if fight.goal and fight.goal.steps else ""
    chances = f"win {percent(result.win)}{goal}, a hero drops {percent(result.hero_drops)}"
    # Whole rounds, counted as the timers are, so that a deadline never reads as later than the fight's end.
    rounds = english.counted(max(int(result.rounds + 0.5), 1), "round")
    costs = [f"about {rounds}", f"{result.hp_lost:.0%} of {of_what}"]
    costs += [f"{result.luck_spent:g} luck"] * bool(result.luck_spent)
    return f"{result.difficulty.upper()}: {chances}. Takes {english.listed(costs)}."


def endings_text(result: Odds | RouteOdds) -> str:
    shares = (percent(share or 0) for share in (result.victory, result.partial, result.defeat))
    return "victory {}, half a win {}, defeat {}".format(*shares)


def odds_cells(result: Odds) -> list[str]:
    shares = percent(result.win), f"{result.hp_lost:.0%}", percent(result.hero_drops)
    return [result.difficulty.upper(), *shares, f"{result.luck_spent:.1f}", f"{result.rounds:.1f}"]


def _level_beside(variant: Variant, now: Odds) -> str:
    if variant.difficulty != now.difficulty:
        return str(variant.difficulty)
    return "easier" if variant.hp_lost < now.hp_lost else "harder"


def scale_text(fight: Fight) -> str:
    variants = (f"{_level_beside(each, fight.odds)} {each.change} ({each.hp_lost:.0%} of HP)" for each in fight.scale)
    return english.capitalize("; ".join(variants)) + "." if fight.scale else ""


def start_text(fight: Fight, parts: Mapping[str, Part], cause: str = "", ground: str = "") -> str:
    cover = f"Foes have cover (+{fight.cover} Defense) until they move." if fight.cover else ""
    waves = (_wave_text(foe, parts, len(fight.foes) == 1) for foe in fight.foes if latecomers(foe.count, foe.wave))
    surprise = f"{fight.surprise.title()} get a free round."
    free_round = "" if fight.surprise == "none" else joined(" ", (cause, surprise))
    return joined(" ", (f"{fight.start.title()} range.", ground, cover, *waves, free_round))


def ground_text(fight: Fight) -> str:
    return joined(" ", (wording.event_text(event) for event in fight.events if not event.round))


def ground_beside_stats(fight: Fight, printed: Collection[str] = ("foes", "all")) -> str:
    """For a page that prints the `printed` sides' totals, which a reader could take to include the ground."""
    effects = (effect for event in fight.events if not event.round for effect in event.effects)
    changes_a_total = any(isinstance(each, Modifier) and each.to != "cover" and each.who in printed for each in effects)
    text = ground_text(fight)
    return f"{text.removesuffix('.')} (not in the stats)." if changes_a_total else text


def _wave_text(foe: Foe, parts: Mapping[str, Part], alone: bool) -> str:
    late, plural = latecomers(foe.count, foe.wave), parts.get(foe.part, {}).get("plural")
    who = (
        f" {'foe' if late == 1 else 'foes'}"
        if alone
        else f" {plural}"
        if plural and late > 1
        else f" of {foe.name.replace('The ', 'the ', 1)}"
    )
    verb = "hangs" if late == 1 else "hang"
    return f"{english.capitalize(english.number(late))}{who} {verb} back until round {foe.wave}."


def happening_fields(fight: Fight, brief: bool = False) -> list[Field]:
    timed = sorted((event for event in fight.events if event.round), key=lambda event: event.round)
    goal = [Field("Goal", fight_words.goal_text(fight.goal, brief))] if fight.goal else []
    by_round = groupby(timed, key=lambda event: event.round)
    return [
        *goal,
        *(row for due, events in by_round for row in labelled(f"Round {due}", map(wording.event_text, events))),
    ]


def foes_text(fight: Fight, parts: Mapping[str, Part]) -> str:
    return english.listed([_foe_text(foe, parts.get(foe.part, {})) for foe in fight.foes])


def _foe_text(foe: Foe, part: Part) -> str:
    if part.get("role") == "creature":
        return f"{foe.count} {foe.name if foe.count == 1 else part.get('plural') or english.plural(foe.name)}"
    if part.get("role") == "minion":
        return f"{foe.count} of {foe.name.replace('The ', 'the ', 1)}"
    return foe.name
