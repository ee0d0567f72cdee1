"""The shapes of the rows that `raggen ask` answers from. docs/writing-answers.md says how to fill them."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from raggen.content.rows import Piece, RollRow, Row, Text
from raggen.content.tonight_words import TONIGHT_CAST, TONIGHT_FACTS

Dollars = Annotated[float, Meta(ge=0, le=1_000_000)]  # the book's, of the 1920s


class AnswerRow(Row, kw_only=True):
    mentions: ClassVar[tuple[str, ...]] = TONIGHT_CAST
    facts: ClassVar[tuple[str, ...]] = TONIGHT_FACTS


class WareRow(Piece, kw_only=True):
    name: Text
    price: Dollars = 0  # nothing, for what money does not buy


class HouseRow(AnswerRow, kw_only=True):
    """Somewhere with a keeper."""

    type: str
    name: Text
    look: Text
    keeper: str = "owner"
    origin: str | None = None  # the keeper's name pool
    native: bool = False

    mentions: ClassVar[tuple[str, ...]] = ("keeper", *TONIGHT_CAST)


class BarRow(HouseRow, kw_only=True):
    serves: Text
    price: Dollars = 0  # of enough for the whole party


class ShopRow(HouseRow, kw_only=True):
    stock: Annotated[list[WareRow], Meta(min_length=1)]


class SidelightRow(AnswerRow, kw_only=True):
    """What is going on in a bar or a shop, whichever it is."""

    at: Literal["bar", "shop"]
    now: Text
    secret: Text

    mentions: ClassVar[tuple[str, ...]] = ("keeper", *TONIGHT_CAST)


class RumourRow(AnswerRow, kw_only=True):
    says: Text
    if_true: Text | None = None
    if_false: Text | None = None

    def __post_init__(self) -> None:
        if not (self.if_true or self.if_false):
            raise ValueError("Give `if_true` or `if_false`; or both, for a rumour that may be either")


class HeadlineRow(AnswerRow, kw_only=True):
    headline: Text
    story: Text
    secret: Text


class PrisonerRow(AnswerRow, kw_only=True):
    says: Text
    who: Text
    lever: RollRow
    price: Text

    mentions: ClassVar[tuple[str, ...]] = ("self", *TONIGHT_CAST)


class ConfessionRow(AnswerRow, kw_only=True):
    """One thing that a prisoner knows. None gives away a mystery's answer."""

    text: Text

    mentions: ClassVar[tuple[str, ...]] = ("self", *TONIGHT_CAST)
    facts: ClassVar[tuple[str, ...]] = tuple(each for each in TONIGHT_FACTS if not each.endswith("_answer"))


class ComplicationRow(AnswerRow, kw_only=True):
    title: Text
    read_aloud: Text
    then: Text


class LootRow(AnswerRow, kw_only=True):
    find: Text
    worth: Dollars = 0
    secret: Text | None = None  # without one, it is an odd or end to go with a find that has


class TwistRow(AnswerRow, kw_only=True):
    text: Text
