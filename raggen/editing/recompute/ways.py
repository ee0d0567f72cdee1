"""The odds of a trap, or of talking someone round."""

from raggen.document import paths, trap_words
from raggen.document.adventure import Deathtrap
from raggen.document.awards import award_for
from raggen.document.model import as_json, converted
from raggen.document.paths import Spot
from raggen.document.rolls import Mechanism, Ways
from raggen.editing.recompute.levels import note_level
from raggen.editing.revision import Revision
from raggen.generators.parts import rolls
from raggen.generators.parts.traps import rate
from raggen.rules import traps
from raggen.statblocks.traps import harm_in

_AWARDED = (("trap",), ("social",))  # an adventure has its own awards


def recompute(revision: Revision, spot: Spot) -> None:
    saved = converted(spot.value, Ways, paths.dotted(spot.path))
    odds = _trap_odds(revision, spot) if "clock" in spot.value else rolls.odds_of(saved.ways, revision.draft.request)
    for way, chance in zip(spot.value["ways"], odds.each, strict=True):
        way["chance"] = chance
    spot.value.update(chance=odds.chance, difficulty=odds.difficulty)
    note_level(revision, spot, saved.difficulty if saved.chance else odds.difficulty, odds.difficulty)
    if spot.path in _AWARDED:
        _follow_award(revision, spot, as_json(award_for(odds.difficulty)))


def _saved_trap(spot: Spot) -> Mechanism:
    return converted(spot.value, Deathtrap if spot.path == ("deathtrap",) else Mechanism, paths.dotted(spot.path))


def _trap_odds(revision: Revision, spot: Spot) -> rolls.WaysOdds:
    _follow_hazard(revision, spot)
    trap = _saved_trap(spot)
    # With no record of what we wrote, the words may be the GM's.
    if () not in revision.unknown or revision.edits_within(spot.path):
        rounds = [way.rounds for way in trap.ways]
        if trap.rule != traps.rule_text(rounds, trap.second_try):  # an older document's words, while they are true
            revision.follow(spot, "rule", trap_words.rule_text(rounds, trap.second_try))
        revision.follow(spot, "harm", traps.harm_text(trap.hazard, harm_in(trap), len(trap.clock)))
    rate(trap, revision.draft.request.rated_for)
    spot.value["hp_lost"] = trap.hp_lost
    return rolls.WaysOdds([way.chance or 0.0 for way in trap.ways], trap.chance, trap.difficulty)


def _follow_hazard(revision: Revision, spot: Spot) -> None:
    """The book's numbers for the hazard. One that the book lacks keeps its damage, and has no save."""
    trap = _saved_trap(spot)
    hazard = revision.book.hazards.get(trap.hazard)
    revision.follow(spot, "first_damage", hazard.first_damage if hazard else 0, default=0)
    revision.follow(spot, "save_dl", hazard.save_dl if hazard else 0, default=0)
    if not hazard or not any(revision.is_edited((*spot.path, key)) for key in ("hazard", "harm_from")):
        return
    if hazard.id == traps.FALLING:
        revision.follow(spot, "harm_from", 0, default=0)
    else:
        revision.follow(spot, "damage", traps.harm_of(hazard, trap.harm_from).damage)


def _follow_award(revision: Revision, spot: Spot, award: dict[str, int]) -> None:
    """Key by key, so that the GM's XP stands while the luck still follows the level."""
    if revision.is_edited((*spot.path, "award")):
        return
    if not isinstance(spot.value.get("award"), dict):
        spot.value["award"] = {}
    for key, amount in award.items():
        revision.follow(Spot((*spot.path, "award"), spot.value["award"]), key, amount)
