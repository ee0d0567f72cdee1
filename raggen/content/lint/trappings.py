"""Things that an encounter may name only where the place has them: no aeroplane before the airfield."""

import re
from collections.abc import Iterator

from raggen.content.answer_rows import AnswerRow
from raggen.content.battle_rows import BattleRow
from raggen.content.chase_rows import ChaseRow
from raggen.content.fight_rows import CritterRow, ThugsRow
from raggen.content.lint.worlds import Worlds
from raggen.content.rows import NpcRow, Row, SocialRow, SquadRow
from raggen.content.trap_rows import TrapRow
from raggen.content.vocabulary import WORLD_TAGS

# Rows that are staged on the spot. A plot or a news item may well speak of things that are far away.
ON_THE_SPOT = (BattleRow, ChaseRow, CritterRow, ThugsRow, TrapRow, SocialRow, NpcRow, SquadRow, AnswerRow)

# Only words with one meaning: a bank may be a river's, and a train a string of mules.
_WORDS = {
    "setting=airfield": r"(?:aero|air|bi|mono|tri)?plane|aerodrome|airfield|airport|hangar|crop duster",
    "setting=road": r"motor ?car|(?:armoured|saloon|scout|touring) car|lorry|lorries|limousine|taxi|motorcycle|jeep",
    "setting=rail": r"railway|locomotive",
    "setting=power": r"(?<!field )telephone|switchboard|neon",
    "setting=city": r"casino|night ?club|cabaret|stock exchange",
    "setting!=nationalised": r"banker|casino|heiress|landowner|millionaire|mine owner|shareholder|speculator|tycoon",
    "setting!=state-run": r"insurer|landlord|landlady|night ?club|pawnbroker|proprietor|shopkeeper|underwriter",
}
# An encounter has its scenery on the spot, where a person or a rumour may only speak of it.
_SCENERY = {
    "region!=arctic": r"beehive|circus|dyke|granary|hornet|orchard|plantation|wasp|waxwork",
    "region!=us-east|us-midwest|us-west|australia|britain|france|central-europe|mediterranean|arctic": (
        r"head(?:wo)?man|rope bridge|warlord"
    ),
    "setting=city": r"conjuror|film (?:crew|director|set)|jockey|newsreel",
    "setting!=nationalised": r"land (?:agent|company)|moneylender|profiteer",
    "near=river": r"log boom|boom chain",
}
_ENCOUNTERS = (BattleRow, ChaseRow, CritterRow, ThugsRow, TrapRow, SocialRow)
_PATTERNS = [
    (condition, re.compile(rf"\b(?:{words})s?\b", re.IGNORECASE), kinds)
    for table, kinds in ((_WORDS, ON_THE_SPOT), (_SCENERY, _ENCOUNTERS))
    for condition, words in table.items()
]
_NEEDS_NO_AIRFIELD = ("Seaplane", "Flying Boat", "Dirigible")


def misplaced_words(text: str, row: Row, where: int, worlds: Worlds) -> Iterator[str]:
    for condition, pattern, kinds in _PATTERNS:
        if isinstance(row, kinds) and (found := pattern.search(text)):
            yield from _unmet(repr(found[0]), condition, where, worlds)


def misplaced_chase(row: ChaseRow, where: int, worlds: Worlds) -> Iterator[str]:
    """A ride that the row leaves open may be any of its mode, so no word gives it away."""
    if (course := row.course) is None:
        return
    if course.mode == "road":
        yield from _unmet("A chase by road", "setting=road", where, worlds)
    rides = (course.our_ride, course.their_ride)
    if course.mode == "air" and not all(ride and ride.base in _NEEDS_NO_AIRFIELD for ride in rides):
        yield from _unmet("A chase by aeroplane", "setting=airfield", where, worlds)


def _unmet(what: str, condition: str, where: int, worlds: Worlds) -> Iterator[str]:
    if wrong := where & ~worlds.where(condition, WORLD_TAGS):
        yield f"{what} needs {condition}, and can appear at {worlds.describe(wrong)}."
