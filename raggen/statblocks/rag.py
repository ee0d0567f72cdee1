"""Resolute, Adventurer & Genius blocks as input: aliases resolved, and whatever was left out derived."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from raggen.content.packs import Content
from raggen.document.model import Part, converted
from raggen.rules import blocks, legality
from raggen.rules.blocks import Attack, Item, StatBlock
from raggen.rules.book import BASIC, RANKS, Attributes, Book, split_qualifier
from raggen.rules.legality import Problem, error
from raggen.rules.terms import ATTRIBUTES, ROLES
from raggen.statblocks.games import TypedBlock
from raggen.support.spelling import advice, fold
from raggen.text import english

_KEYS = {
    **{fold(key): key for key in StatBlock.__struct_fields__},
    "defence": "defense",
    "hitpoints": "hp",
    "lp": "luck",
    "luckpoints": "luck",
    "fatepoints": "luck",
    "init": "initiative",
    "skill": "skills",
    "talent": "talents",
    "equipment": "gear",
}
_ROLE_WORDS: dict[str, str] = {word: role for role in ROLES for word in (role, english.plural(role))}
_RANK_WORDS = {name.lower(): rank for rank, name in RANKS.items()}


def is_block(value: Part) -> bool:
    if value.get("system", "rag") != "rag" or "spreads" in value:
        return False
    return "attributes" in value or "Attributes" in value


def read_typed(text: str, role: str, content: Content) -> Iterator[TypedBlock]:
    from raggen.statblocks.typed.splitting import typed_blocks

    return typed_blocks(text, role, content)


def problems(block: Part, content: Content) -> list[Problem]:
    if whole := _already_whole(block, content.book):
        # A batch has the same few builds again and again. The rules heed no person's name, and only a hero's prices.
        gear = whole.gear if whole.role == "hero" else [replace(item, price=None) for item in whole.gear]
        return list(_problems_of(msgspec.json.encode(replace(whole, name="", gear=gear)), content.book))
    completed, found = stat_block(block, content.book)
    return found + (legality.problems(completed, content.book) if completed else [])


@lru_cache(maxsize=2048)
def _problems_of(build: bytes, book: Book) -> list[Problem]:
    return legality.problems(msgspec.json.decode(build, type=StatBlock), book)


def stat_block(raw: Part, book: Book) -> tuple[StatBlock | None, list[Problem]]:
    """The whole block, or None with the reasons if too much is missing to tell what it is."""
    if whole := _already_whole(raw, book):
        return whole, []
    data = {known: value for key, value in raw.items() if (known := _KEYS.get(fold(key)))}
    what = f"the stat block {str(data.setdefault('name', 'unnamed'))[:60]!r}"
    role = _ROLE_WORDS.get(fold(str(data.get("role"))))
    if role is None:
        return None, [error("role", f"{data.get('role')!r} is no role. {advice(str(data.get('role')), ROLES)}")]
    scores = {fold(key): score for key, score in converted(data["attributes"], dict[str, object], what).items()}
    if missing := [attribute.title() for attribute in ATTRIBUTES if attribute not in scores]:
        return None, [error("attributes", f"Missing: {', '.join(missing)}. A block states all three attributes.")]
    attributes = converted(scores, Attributes, what)
    skills, found = _skills(data.get("skills"), book, what)
    stated_attacks = converted(data.get("attacks") or [], list[Part], what)
    data |= {"role": role, "attributes": scores, "skills": skills, "attacks": [], "xp": data.get("xp") or 0}
    gear, doubts = _gear(data.get("gear"), book, what)
    data |= {"talents": _talents(data.get("talents"), book, what), "gear": gear}
    defaults = _derivable(data, attributes, book)
    if lacking := [key for key in ("hp", "defense", "initiative") if key not in data and key not in defaults]:
        base = (
            f"{data['base']!r} is no known creature. {advice(str(data['base']), book.creatures.names())} "
            if data.get("base")
            else ""
        )
        return None, [error("creature", f"{base}A creature with no known `base` must state: {', '.join(lacking)}.")]
    left_out = {
        key: value
        for key, value in defaults.items()
        if key not in data or (key in ("skills", "talents") and not raw.get(key))
    }
    block = converted({"luck": None} | data | left_out, StatBlock, what)
    block.attacks = _attacks(stated_attacks, block, book, what)
    return block, found + doubts


def _already_whole(raw: Part, book: Book) -> StatBlock | None:
    """A person's block as we write them needs nothing resolved or derived."""
    try:
        block = msgspec.convert(raw, StatBlock)
    except msgspec.ValidationError:
        return None
    canonical = all(book.skill_name(skill) == skill for skill in block.skills)
    return block if canonical and block.attacks and block.role != "creature" else None


def _derivable(data: Part, attributes: Attributes, book: Book) -> Part:
    if data["role"] != "creature":
        return blocks.derived(data["role"], attributes, book)._asdict()
    creature = book.creatures.get(str(data.get("base") or data.get("species") or data["name"]))
    if creature is None:
        return {}
    printed = blocks.creature_numbers(creature, (choice[0] for choice in creature.talent_choices), book)
    return {key: printed[key] for key in ("hp", "luck", "defense", "initiative", "skills", "talents")}


def _skills(stated: object, book: Book, what: str) -> tuple[dict[str, int | str], list[Problem]]:
    listed = converted(stated or {}, dict[str, int | str] | list[str], f"the skills of {what}")  # type: ignore[arg-type]
    skills: dict[str, int | str] = {}
    found = []
    for name, rank in listed.items() if isinstance(listed, dict) else ((name, BASIC) for name in listed):
        known = book.skill_name(name) or name
        if known in skills:
            found.append(error("skill-repeated", f"{known} is listed twice. Give it once, at its rank."))
        skills[known] = _RANK_WORDS.get(rank.lower(), rank) if isinstance(rank, str) else rank
    return skills, found


def _talents(stated: object, book: Book, what: str) -> list[str]:
    names = converted([stated] if isinstance(stated, str) else stated or [], list[str], f"the talents of {what}")
    pairs = ((name, book.talent(name), split_qualifier(name)[1]) for name in names)
    return [
        name if not talent else f"{talent.name} ({detail})" if detail else talent.name for name, talent, detail in pairs
    ]


def _gear(stated: object, book: Book, what: str) -> tuple[list[Part], list[Problem]]:
    gear: list[Part] = []
    doubts: list[Problem] = []
    for entry in converted(stated or [], list[str | Part], f"the gear of {what}"):
        if isinstance(entry, str):
            from raggen.statblocks.gear import Armoury  # slow to import, and our own blocks never need it

            reading = Armoury(book).read(entry)
            gear.append(msgspec.to_builtins(reading.item))
            doubts += reading.doubts
        else:
            gear.append(entry)
    return gear, doubts


def _attacks(stated: list[Part], block: StatBlock, book: Book, what: str) -> list[Attack]:
    """Stated figures stand, right or wrong, for the checker to judge. The rest come from the book."""
    creature = blocks.creature_of(block, book)
    if not stated:
        if block.role == "creature":
            return blocks.natural_attacks(creature, block.gear, book) if creature else []
        return blocks.attacks_of(block.attributes, block.skills, block.gear, book)
    attacks = []
    for attack in stated:
        item = converted({key: attack[key] for key in ("name", "base") if key in attack}, Item, f"an attack of {what}")
        item = next((each for each in block.gear if each.invention and each.name == item.name), item)
        if creature:
            known = [
                each
                for each in blocks.natural_attacks(creature, [item], book)
                if fold(each.base or each.name) == fold(item.base or item.name)
            ]
        else:
            known = list(blocks.weapon_attacks(item, block.attributes, block.skills, book, block.role == "creature"))
        thrown = item.name.endswith(blocks.THROWN) or attack.get("range") == "close"
        plain = {"bonus": block.attributes.resolute, "explodes": False, "damage": 1, "range": "melee"}
        attacks.append(
            converted(
                (msgspec.to_builtins(known[-1 if thrown else 0]) if known else plain) | attack,
                Attack,
                f"an attack of {what}",
            )
        )
    devices = [item for item in block.gear if item.invention and all(each.name != item.name for each in attacks)]
    return attacks + [
        each for item in devices for each in blocks.weapon_attacks(item, block.attributes, block.skills, book)
    ]
