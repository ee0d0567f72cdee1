"""The shapes of the rows that draw on the adventure that `--in` names."""

from typing import ClassVar, get_args

from msgspec import field

from raggen.content.chase_rows import ChaseRow
from raggen.content.fight_rows import CritterRow, ThugsRow
from raggen.content.rows import ANY_BASE, Habitats, Lines, Offer, PortableRow, Text
from raggen.content.tonight_words import TONIGHT_CAST, TONIGHT_FACTS
from raggen.rules.terms import Habitat


def _any_habitat() -> list[Habitat]:
    return list(get_args(Habitat))


class AmbushRow(ThugsRow, kw_only=True):
    """A fight with the villain's people. Its `gang`, `job` and `leader` stand in for any that the villain lacks."""

    habitats: Habitats = field(default_factory=_any_habitat)
    gang: str = "hired hand"
    job: str = "clubs"

    mentions: ClassVar[tuple[str, ...]] = (*ThugsRow.mentions, *TONIGHT_CAST)
    facts: ClassVar[tuple[str, ...]] = TONIGHT_FACTS


class HuntRow(ChaseRow, kw_only=True):
    """A chase with the villain's people."""

    habitats: Habitats = field(default_factory=_any_habitat)

    mentions: ClassVar[tuple[str, ...]] = (*ChaseRow.mentions, *TONIGHT_CAST)
    facts: ClassVar[tuple[str, ...]] = (*ChaseRow.facts, *TONIGHT_FACTS)


class UnleashingRow(CritterRow, kw_only=True):
    """A fight with the villain's creature, which may be a beast, a machine or a corpse."""

    habitats: Habitats = field(default_factory=_any_habitat)
    bases: Lines = field(default_factory=lambda: [ANY_BASE])
    needs: list[Offer] | None = None

    mentions: ClassVar[tuple[str, ...]] = (*CritterRow.mentions, *TONIGHT_CAST)
    facts: ClassVar[tuple[str, ...]] = TONIGHT_FACTS


class DutyRow(PortableRow, kw_only=True):
    """A new henchman's place in the villain's service."""

    serves: Text
    want: Text

    mentions: ClassVar[tuple[str, ...]] = ("self", *TONIGHT_CAST)
    facts: ClassVar[tuple[str, ...]] = TONIGHT_FACTS


class DetachmentRow(PortableRow, kw_only=True):
    """What one squad of the villain's minions is about."""

    tactic: Text
    weakness: Text

    mentions: ClassVar[tuple[str, ...]] = TONIGHT_CAST
    facts: ClassVar[tuple[str, ...]] = TONIGHT_FACTS
