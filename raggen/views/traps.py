"""A trap on a page."""

from raggen.document.encounters import Trap
from raggen.document.rolls import Mechanism
from raggen.formats.page import Fields, Page, ReadAloud, fields
from raggen.views import rolls
from raggen.views.awards import award_text
from raggen.views.reader import Reader, about
from raggen.views.rolls import percent, way_field
from raggen.views.screen import screen
from raggen.views.tracing import joined


def mechanism_fields(trap: Mechanism, brief: bool = False) -> Fields:
    """`brief` is for one screen, which has the odds at its foot."""
    ticks = " ".join(f"({number}) {tick}" for number, tick in enumerate(trap.clock, 1))
    return fields(
        (
            f"{len(trap.clock)} rounds" if brief else "Clock",
            joined(" ", ("It ticks as each round ends." * (not brief), ticks, trap.harm if trap.harm_from else "")),
        ),
        ("Ways out", trap.rule),
        *(way_field(way, f"Takes {way.rounds} rounds. " if way.rounds > 1 else "") for way in trap.ways),
        ("Too late", trap.too_late if trap.harm_from else f"{trap.harm} {trap.too_late}"),
        ("Odds", "" if brief else _odds_text(trap)),
    )


def _odds_text(trap: Mechanism) -> str:
    lost = "" if trap.hp_lost is None else f" On average it loses {percent(trap.hp_lost)} of its HP."
    each = "The chance beside each way is for the hero who is best at it."
    return f"{each} The party's chance to get out in time is {percent(trap.chance)}.{lost}"


def _footnote(trap: Mechanism) -> str:
    lost = "" if trap.hp_lost is None else f", HP lost {percent(trap.hp_lost)}"
    return f"Escape {percent(trap.chance)}{lost}. {rolls.SKILLED_SIX}"


def page(reader: Reader) -> Page:
    trap = reader.part("trap", Trap)
    after = joined(" ", (trap.after, award_text(trap.award)))
    story = fields(("Why", trap.why), *mechanism_fields(trap, brief=True).rows, ("After", after))
    blocks = about("trap", ReadAloud(trap.read_aloud, public=True), story)
    return screen(reader, trap.habitat, blocks, trap.difficulty, _footnote(trap), trap.site)
