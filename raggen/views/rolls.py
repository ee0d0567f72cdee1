"""Rolls on a page."""

from raggen.document.rolls import Roll, Ways
from raggen.formats.page import Field
from raggen.rules import wording
from raggen.views.tracing import joined

SKILLED_SIX = "A skilled 6 is 5 + d6."
FOOTNOTE = f"Chances are for the best hero. {SKILLED_SIX}"


def percent(share: float) -> str:
    """A simulation cannot show that something is certain."""
    return "99%+" if share >= 0.995 else "<1%" if share < 0.005 else f"{share:.0%}"


def roll_text(roll: Roll, brief: bool = False) -> str:
    is_plain = brief or roll.skill == roll.attribute.title()
    check = f"{'' if is_plain else f'{roll.attribute.title()} + '}{roll.skill} DL {roll.dl}"
    return f"{roll.action} {check}. Pass: {roll.success} Fail: {failure_of(roll, brief)}"


def failure_of(roll: Roll, brief: bool = True) -> str:
    price = wording.failure_text(roll.retry, roll.cost)
    if roll.failure.endswith(price):  # as an old document has it
        return format(roll.failure)
    in_full = roll.cost and f"The hero takes {roll.cost} damage.", roll.retry and f"The next try gets +{roll.retry}."
    return joined(" ", (roll.failure, *([price] if brief else in_full)))


def way_field(way: Roll, before_roll: str = "") -> Field:
    chance = "" if way.chance is None else f" ({way.chance:.0%})"
    check = f"{before_roll}{way.skill} DL {way.dl}{chance}"
    return Field(way.attribute.title(), f"{way.action} {check}. Pass: {way.success} Fail: {failure_of(way)}")


def way_fields(ways: Ways) -> list[Field]:
    return [way_field(way) for way in ways.ways]
