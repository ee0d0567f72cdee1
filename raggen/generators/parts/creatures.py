"""Creatures' stat blocks, and the set-ups in which they can fight."""

from collections.abc import Iterator, Sequence
from random import Random

from raggen.content.packs import Content
from raggen.document.people import Beast
from raggen.generators.parts.fights import Ground, Member, Setup
from raggen.rules import blocks
from raggen.rules.blocks import StatBlock
from raggen.rules.book import Creature
from raggen.rules.fight.battle import Quits, Surprise
from raggen.rules.terms import BANDS, Band
from raggen.support.errors import ContentError
from raggen.support.spelling import advice


def entry(base: str, content: Content) -> Creature:
    creature = content.book.creatures.get(base)
    if creature is None:
        raise ContentError(f"Unknown creature {base!r}. {advice(base, content.book.creatures.names())}")
    return creature


def beast(name: str, plural: str | None, base: str, rng: Random, content: Content, note: str = "") -> Beast:
    creature = entry(base, content)
    talents = [rng.choice(choice) for choice in creature.talent_choices]
    source = content.table(Creature).origins.get(creature.id)
    in_book = source is not None and source.built_in
    return Beast(
        **blocks.creature_numbers(creature, talents, content.book),
        name=name,
        base=creature.name if in_book else None,
        species=None if in_book else creature.name,
        plural=plural or "",
        special=" ".join(specials(creature)),
        note=note,
        house=not in_book,
    )


def specials(creature: Creature) -> Iterator[str]:
    if creature.swimming:
        yield f"Swimming: Adventurer {creature.swimming.adventurer}, Initiative +{creature.swimming.initiative}."
    if creature.resists_edges:
        yield f"Takes {creature.resists_edges} less from all but blunt attacks."
    if creature.luck_for:
        yield f"Luck is for {creature.luck_for} only."


def grounds(starts: Sequence[Band], rng: Random) -> list[tuple[Band, Surprise]]:
    """An even start first; then the two lopsided ones, each from the range that suits it."""
    nearest, farthest = min(starts, key=BANDS.index), max(starts, key=BANDS.index)
    lopsided: list[tuple[Band, Surprise]] = [(nearest, "foes"), (farthest, "heroes")]
    return [(rng.choice(starts), "none"), *rng.sample(lopsided, 2)]


def pack_of(creature: Creature, most: int) -> tuple[int, int] | None:
    """The book's least and most for a pack, within a story's `most`. None if that leaves too few for a pack."""
    pack = creature.pack
    return (pack[0], min(pack[1], most)) if pack and pack[0] <= most else None


def setups(
    part: str, block: StatBlock, creature: Creature, most: int, starts: Sequence[Band], in_water: bool, rng: Random
) -> Iterator[Setup]:
    """Groups before a lone beast, since a fight against one foe is the dullest."""
    pack = pack_of(creature, most)
    group = range(pack[0], pack[1] + 1) if pack else range(2, most + 1)
    skittish: list[Quits] = ["one-down", "half-down", "half-hp"]
    group_morale: list[Quits] = ["never", "half-down", "one-down"] if creature.paranormal else rng.sample(skittish, 3)
    lone_morale: list[Quits] = ["never", "half-hp"] if creature.paranormal else ["half-hp", "never"]
    ways_to_start = grounds(starts, rng)
    for sizes, morale in ((group, group_morale), (range(1, 1 if pack else 2), lone_morale)):
        for start, surprise in ways_to_start:
            for quits in morale:
                yield Setup(
                    (Member(part, block, quits),), Ground(start, surprise, 0, in_water), sizes, pack or (1, most)
                )
