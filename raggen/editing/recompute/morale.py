"""When a fight's foes quit, in words."""

from collections.abc import Sequence

from raggen.document.fights import Foe
from raggen.rules.blocks import StatBlock
from raggen.rules.fight.battle import breaking_point
from raggen.text import english, mentions

_VILLAIN_QUITS = "spends luck to survive the first two killing blows, and then flees."
_AS_ONCE_WORDED = {
    _VILLAIN_QUITS: "spends luck to cancel a felling blow, and runs after the second.",
    " quit once ": " run once ",
}


def text(foes: Sequence[Foe], blocks: Sequence[StatBlock], saved: str = "") -> str:
    """A `saved` text that says the same in an earlier release's words is kept, as a document opens as it was saved."""
    former = today = _worded(foes, blocks)
    for words, old_words in _AS_ONCE_WORDED.items():
        former = former.replace(words, old_words)
    return saved if saved == former else today


def _worded(foes: Sequence[Foe], blocks: Sequence[StatBlock]) -> str:
    pairs = list(zip(foes, blocks, strict=True))
    yielding = [foe for foe, block in pairs if block.role == "henchman" and foe.quits == "half-hp"]
    yielding = [foe for foe in yielding if foe.count == 1 and not foe.vehicle]
    sentences = []
    if yielding:
        who = mentions.with_form(english.listed([mentions.mention(foe.part) for foe in yielding]), "capitalize")
        sentences.append(f"{who} {'gives' if len(yielding) == 1 else 'each give'} up at half HP.")
    for foe, block in pairs:
        if foe not in yielding:
            unnamed = block.role == "creature" and len(foes) == 1
            sentences.append(_unnamed(foe) if unnamed and not foe.vehicle else _named(foe, block))
    return " ".join(sentences)


def _fallen(foe: Foe) -> str:
    fallen = breaking_point(foe.count, foe.quits, foe.wave)
    return f"{english.number(fallen)} {'is' if fallen == 1 else 'are'} down"


def _unnamed(foe: Foe) -> str:
    alone = foe.count == 1
    if foe.quits == "half-hp":
        return f"{'It' if alone else 'Each'} quits at half HP."
    if alone or foe.quits not in ("one-down", "half-down"):
        return "It fights until it drops." if alone else "They never quit."
    return f"They quit once {_fallen(foe)}."


def _named(foe: Foe, block: StatBlock) -> str:
    name = mentions.mention(foe.part, "capitalize")
    several = foe.count > 1 or block.role == "minion"
    if foe.quits == "luck-spent" and block.luck:
        return f"{name} {_VILLAIN_QUITS}"
    if foe.quits == "half-hp" and foe.vehicle:
        return "Each breaks off at half HP." if foe.count > foe.vehicle.seats else "It breaks off at half HP."
    if foe.quits == "half-hp" and block.hp:
        return f"{name} {'each quit' if several else 'quits'} at half HP."
    if foe.quits in ("one-down", "half-down") and foe.count > 1:
        return f"{name} quit once {_fallen(foe)}."
    return f"{name} {'fight' if several else 'fights'} to the end."
