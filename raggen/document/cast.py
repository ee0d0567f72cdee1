"""Whom a document's texts can mention."""

from functools import partial
from typing import Any

from raggen.document.model import Part, map_texts
from raggen.support.errors import ContentError
from raggen.text import english, mentions
from raggen.text.mentions import Referent

# For mentions of parts that an option left out, or that the GM removed.
STAND_INS = {
    "henchman-1": Referent("a hired hand", "a hired hand", "they"),
    "henchman-2": Referent("a hired hand", "a hired hand", "they"),
    "minions": Referent("hired hands", "hired hands", "they", plural="hired hands"),
    # A serial's plan is written before its chapters are.
    "front": Referent("the chapter's villain", "the chapter's villain", "they"),
    "fallen": Referent("the last villain", "the last villain", "they"),
    "lair": Referent("the lair", "the lair", "it"),
}


def cast_of(parts: dict[str, Part]) -> dict[str, Referent]:
    """Whoever has a name can be mentioned by their part's id. A scene stands for its contact."""
    named = {part_id: subject_of(part) for part_id, part in parts.items()}
    cast = {part_id: _referent(part) for part_id, part in named.items() if isinstance(part.get("name"), str)}
    if "battle" not in parts:
        return cast
    from raggen.document.battles import craft_cast

    return craft_cast(parts) | cast


def subject_of(part: Part) -> Part:
    contact = part.get("contact")
    return contact if isinstance(contact, dict) else part


def weapon_word(block: Part) -> str:
    """The everyday word for what a stat block fights with: a Luger is a pistol."""
    attacks = block.get("attacks")
    first = attacks[0] if isinstance(attacks, list) and attacks and isinstance(attacks[0], dict) else {}
    if first.get("blunt"):
        return "club"
    kind = str(first.get("base") or first.get("name") or "Unarmed").lower()
    return "fist" if kind == "unarmed" else kind.removeprefix("light ").removeprefix("heavy ")


def _referent(part: Part) -> Referent:
    name: str = part["name"]
    weapon = weapon_word(part) if "attacks" in part else ""
    if part.get("pronouns") in ("he", "she", "they"):
        words = name.split() or [name]
        short, given = str(part.get("short_name") or name), str(part.get("given_name") or words[0])
        return Referent(name, short, part["pronouns"], given, weapon=weapon)
    if part.get("role") == "creature" or part.get("plural"):
        count = part["count"] if isinstance(part.get("count"), int) else 1
        plural = str(part.get("plural") or english.plural(name))
        if count == 1 and part.get("role") == "creature":
            return Referent(name, f"the {name}", "it", "", plural, count, weapon)
        return Referent(name, f"the {plural}", "they", "", plural, count, weapon)
    short = english.mid_sentence(name)
    return Referent(name, short, "they" if part.get("role") == "minion" else "it", plural=short, weapon=weapon)


def worded(value: Any, cast: dict[str, Referent]) -> Any:
    """A copy with every mention in words."""
    everyone = STAND_INS | cast
    try:
        return map_texts(value, partial(mentions.worded, cast=everyone), holding=mentions.OPEN)
    except (KeyError, TypeError) as error:
        raise ContentError(f"A text mentions {error}, who is not in this document.") from None
