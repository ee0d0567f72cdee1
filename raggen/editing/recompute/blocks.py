"""What follows from a stat block's build and gear, and whether it keeps to the rules."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from raggen.content import names
from raggen.content.packs import Content
from raggen.document import paths
from raggen.document.model import Part, as_json, converted
from raggen.document.paths import Spot
from raggen.editing.revision import Revision
from raggen.rules import blocks, legality, talents
from raggen.rules.blocks import Attack, StatBlock, TalentRule
from raggen.rules.book import Attributes
from raggen.rules.terms import ATTRIBUTES
from raggen.statblocks import games
from raggen.support.errors import ContentError, InternalError

_DERIVED = ("hp", "luck", "defense", "initiative")
_MINOR_BOOSTS = ("Awareness", "Interaction")


def recompute(revision: Revision, spot: Spot) -> None:
    if "short_name" in spot.value and revision.is_edited((*spot.path, "name")):
        _follow_name(revision, spot)
    if "name" not in spot.value or not (game := games.get(revision.kind.system)).is_block(spot.value):
        return
    just_made = spot.path[0] in revision.rolled and not revision.edits_within(spot.path)
    just_made = just_made and spot.path[0] not in revision.kind.brought(revision.draft)
    if revision.kind.system == "rag":
        if not just_made:
            derive(revision, spot)
        quote_book(revision, spot)
    if revision.missing_packs() and not revision.recipe.book:
        return  # it may rest on rows that we cannot see
    problems = game.problems(spot.value, revision.content)
    for problem in problems if just_made else ():
        found = f"{spot.value['name']} ({revision.document['kind']}, seed {revision.document['seed']!r})"
        raise blame(revision.content, f"{found} breaks the rule {problem.rule}: {problem.message}")
    spot.value.pop("off_rules", None)
    if faults := [problem.message for problem in problems if problem.severity == "error"]:
        spot.value["off_rules"] = faults


def blame(content: Content, message: str) -> ContentError | InternalError:
    """For something that we made, and must withhold."""
    if content.folders:
        return ContentError(f"{message} Check what your pack adds.")
    return InternalError(f"{message} This is a bug in raggen: please report it, and try another seed.")


def _follow_name(revision: Revision, spot: Spot) -> None:
    name = str(spot.value.get("name"))
    words, typed = set(re.findall(r"\w+", name)), names.as_typed(name)
    for key in ("given_name", "surname", "short_name"):
        if key in spot.value and not words.issuperset(re.findall(r"\w+", str(spot.value[key])) or [""]):
            revision.follow(spot, key, getattr(typed, key))


def derive(revision: Revision, spot: Spot) -> None:
    blanks: Part = {"hp": None, "luck": None, "defense": 0, "initiative": 0, "attacks": [], "gear": [], "xp": 0}
    blanks |= {"skills": {}, "talents": []}
    what = f"the stat block {paths.dotted(spot.path)}"
    for key, blank in blanks.items():
        if key not in spot.value:
            spot.value[key] = blank
            revision.forget((*spot.path, key))
    block = converted(spot.value, StatBlock, what)
    _spell_as_the_book(revision, spot, block)
    unknown = any(paths.is_within(spot.path, each) for each in revision.unknown)
    if block.role == "creature":
        _derive_creature(revision, spot, block, unknown)
    else:
        _derive_person(revision, spot, block, unknown)


def _spell_as_the_book(revision: Revision, spot: Spot, block: StatBlock) -> None:
    for typed in list(block.skills):
        known = revision.book.skill_name(typed)
        if known and known not in block.skills:
            block.skills[known] = spot.value["skills"][known] = spot.value["skills"].pop(typed)
            del block.skills[typed]
            revision.forget((*spot.path, "skills", typed))
            revision.record((*spot.path, "skills", known))


def _derive_person(revision: Revision, spot: Spot, block: StatBlock, unknown: bool) -> None:
    book = revision.book
    numbers = blocks.derived(block.role, block.attributes, book)._asdict()
    attacks = blocks.attacks_of(block.attributes, block.skills, block.gear, book)
    if unknown and block.xp and block.hp and numbers["hp"] and block.hp > numbers["hp"]:
        block.extra_hp = spot.value["extra_hp"] = block.hp - numbers["hp"]
    if numbers["hp"]:
        numbers["hp"] += block.extra_hp
    # In an old document, attributes that no longer add up were changed after the figures were worked out.
    outdated = (
        revision.recipe.written and sum(block.attributes.scores()) != book.roles[block.role].points and not block.xp
    )
    if unknown and not outdated:
        _adopt(revision, spot, numbers, attacks)
    for key in _DERIVED:
        revision.follow(spot, key, numbers[key])
    _follow_attacks(revision, spot, attacks)
    if "cash" in spot.value and revision.kind.name == "hero" and not block.xp:
        spent = sum((item.price or 0) * item.count for item in block.gear)
        revision.follow(spot, "cash", max(round(legality.starting_money(block, book) - spent, 2), 0))


def _derive_creature(revision: Revision, spot: Spot, block: StatBlock, unknown: bool) -> None:
    creature = blocks.creature_of(block, revision.book)
    if creature is None:
        return
    printed = as_json(
        blocks.creature_numbers(creature, (choice[0] for choice in creature.talent_choices), revision.book)
    )
    if revision.is_edited((*spot.path, "base")):
        from raggen.generators.parts import creatures

        scores = Spot((*spot.path, "attributes"), spot.value["attributes"])
        for attribute in ATTRIBUTES:
            revision.follow(scores, attribute, printed["attributes"][attribute])
        for key in ("skills", "talents"):
            if not revision.edits_within((*spot.path, key)):
                spot.value[key] = printed[key]
        revision.follow(spot, "special", " ".join(creatures.specials(creature)), default="")
    attributes = converted(spot.value["attributes"], Attributes, "a creature's attributes")
    attacks = blocks.natural_attacks(structs.replace(creature, attributes=attributes), block.gear, revision.book)
    if unknown:
        _adopt(revision, spot, printed, attacks)
    for key in _DERIVED:
        revision.follow(spot, key, printed[key])
    _follow_attacks(revision, spot, attacks)


def _adopt(revision: Revision, spot: Spot, numbers: Mapping[str, Any], attacks: list[Attack]) -> None:
    """In a block that we did not write, a figure that is off its formula was meant."""
    for key in _DERIVED:
        if spot.value[key] and spot.value[key] != numbers[key]:
            revision.record((*spot.path, key))
    expected = {attack["name"]: attack for attack in as_json(attacks)}
    for name, saved in paths.children(spot.value["attacks"], "attacks").items():
        if name not in expected:
            revision.record((*spot.path, "attacks", name))
            continue
        for key in ("bonus", "explodes", "damage", "range"):
            if saved[key] != expected[name][key]:
                revision.record((*spot.path, "attacks", name, key))


def _follow_attacks(revision: Revision, spot: Spot, attacks: list[Attack]) -> None:
    """The attacks that the block has by the rules, with the GM's changes to them, and then the GM's own."""
    if revision.is_edited((*spot.path, "attacks")):
        return
    saved, result = dict(paths.children(spot.value["attacks"], "attacks")), []
    for attack in {each["name"]: each for each in as_json(attacks)}.values():
        at, theirs = (*spot.path, "attacks", attack["name"]), saved.pop(attack["name"], None)
        if not revision.is_edited(at):
            result.append(
                attack | {key: each for key, each in (theirs or {}).items() if revision.is_edited((*at, key))}
            )
        elif theirs:
            result.append(theirs)
    result += [attack for step, attack in saved.items() if revision.edits_within((*spot.path, "attacks", step))]
    spot.value["attacks"] = result


def quote_book(revision: Revision, spot: Spot) -> None:
    book, block = revision.book, spot.value
    attributes = {skill: attribute for skill in block["skills"] if (attribute := book.attribute_of(skill))}
    rules = {name: rule for name, rule in block.get("talent_rules", {}).items() if name in block["talents"]}
    for name in block["talents"]:
        if talent := book.talent(name):
            rules[name] = as_json(
                TalentRule(
                    talents.text(talent, book, name, block["attributes"]["genius"]),
                    minor=talent.boosts in _MINOR_BOOSTS,
                )
            )
    for key, quoted in (("skill_attributes", attributes), ("talent_rules", rules)):
        block.pop(key, None)
        if quoted:
            block[key] = quoted
