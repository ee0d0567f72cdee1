"""The checker: every problem of a stat block at once, each with its rule, what was found and what is legal."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from raggen.rules import blocks, costs
from raggen.rules.blocks import Attack, Item, StatBlock
from raggen.rules.book import BASIC, MASTER, PEERLESS, RANKS, Archetype, Book, Build, Creature, split_qualifier
from raggen.rules.terms import ATTRIBUTES
from raggen.support import limits
from raggen.support.spelling import advice, fold

_LABELS = {"hp": "HP", "luck": "Luck", "defense": "Defense", "initiative": "Initiative"}
_FORMULAS = {
    "hp": "6 + the highest attribute",
    "luck": "3 + the lowest attribute",
    "defense": "Resolute + the highest attribute",
    "initiative": "half of Adventurer + Genius, rounded down",
}
_GROWING_ROLES = ("hero", "villain", "henchman")
_PEERLESS_TALENT = "Peerless Skill"


class Problem(Struct):
    severity: Literal["error", "warning"]
    rule: str
    message: str


Problems = Iterator[Problem]


def error(rule: str, message: str) -> Problem:
    return Problem("error", rule, message)


def warning(rule: str, message: str) -> Problem:
    return Problem("warning", rule, message)


def problems(block: StatBlock, book: Book) -> list[Problem]:
    found = [*_skill_names(block, book), *_talent_names(block, book)]
    for attribute in ATTRIBUTES:
        if (score := block.attributes[attribute]) < 0:
            found.append(error("attribute-range", f"{attribute.title()} is {score}; the least is 0."))
    if block.role == "creature":
        return [*found, *_creature(block, book)]
    checks = (_build, _peerless, _derived, _person_attacks, _gear, _synergy, _archetype)
    return found + [problem for check in checks for problem in check(block, book)]


def xp_needed(block: StatBlock, book: Book) -> int | None:
    """The cheapest way to this block from any legal start, or None if there is none."""
    tier = book.roles[block.role]
    attributes = costs.for_attributes(block.attributes, tier, book)
    if attributes is None:
        return None
    skills = costs.for_skills([rank for rank in block.skills.values() if rank > 0], tier, book)
    extra_hp = max((block.hp or 0) - (blocks.derived(block.role, block.attributes, book).hp or 0), 0)
    return attributes + skills + costs.for_talents(len(block.talents), tier, book) + extra_hp * book.figures.xp.hp


def _skill_names(block: StatBlock, book: Book) -> Problems:
    for skill, rank in block.skills.items():
        if book.skill_name(skill) is None:
            row = book.skills.get(split_qualifier(skill)[0])
            hint = f"Name a field, such as {row.name} ({row.fields[0]})." if row and row.open else ""
            fields = [field for each in book.skills for field in each.fields]
            hint = hint or advice(skill, book.skill_names() + fields)
            yield error("unknown-skill", f"{skill!r} is no skill. {hint}")
        if rank not in RANKS:
            yield error("skill-rank", f"{skill} is {rank:+}; a rank is +2, +4, +6 or +8.")


def _talent_names(block: StatBlock, book: Book) -> Problems:
    taken: Counter[tuple[str, str]] = Counter()
    for name in block.talents:
        if talent := book.talent(name):
            taken[talent.name, fold(split_qualifier(name)[1]) if talent.repeatable else ""] += 1
        else:
            yield error("unknown-talent", f"{name!r} is no talent. {advice(name, book.talents.names())}")
    for (name, species), times in taken.items():
        if times > 1 and (not book.talents[name].repeatable or (species and name == "Animal Bond")):
            legal = "Only Henchman, and Animal Bond with a new species, may be taken again."
            yield error("talent-repeated", f"{name} is taken {times} times. {legal}")


def _build(block: StatBlock, book: Book) -> Problems:
    tier, role = book.roles[block.role], block.role
    spent = sum(costs.selections(max(rank, BASIC)) for rank in block.skills.values())
    if spent < tier.selections and role in _GROWING_ROLES:
        yield warning("unspent", f"{spent} of {tier.selections} skill selections are spent.")
    if len(block.talents) < tier.talents:
        yield warning("unspent", f"No talent is chosen; a {role} has {tier.talents}.")
    if block.xp and role not in _GROWING_ROLES:
        yield error("xp", f"A {role} has no XP, and this one has {block.xp}. Promote them instead.")
    if block.advances and (ledger := sum(advance.xp for advance in block.advances)) != block.xp:
        yield error("xp", f"The advances add up to {ledger} XP, but xp is {block.xp}.")
    beyond_start = list(_beyond_start(block, spent, book))
    needed = xp_needed(block, book) if role in _GROWING_ROLES and (beyond_start or block.xp) else None
    if needed is None or not block.xp:
        by_xp = f" (With {needed} XP stated, this build is legal.)" if needed and needed <= limits.XP else ""
        yield from (error(problem.rule, problem.message + by_xp) for problem in beyond_start)
    elif needed > block.xp:
        yield error("xp", f"The cheapest way to this build costs {needed} XP, and it states {block.xp}.")


def _beyond_start(block: StatBlock, spent: int, book: Book) -> Problems:
    tier, role, most = book.roles[block.role], block.role, book.figures.attribute_max
    if (points := sum(block.attributes.scores())) != tier.points:
        yield error("attribute-points", f"The attributes total {points} points; a {role} has {tier.points}.")
    for attribute in ATTRIBUTES:
        if (score := block.attributes[attribute]) > most:
            yield error("attribute-max", f"{attribute.title()} is {score}; none may start above {most}.")
    too_high = [skill for skill, rank in block.skills.items() if rank in RANKS and rank > tier.top_rank]
    for skill in too_high:
        found, legal = RANKS[block.skills[skill]], RANKS[tier.top_rank]
        yield error("skill-rank", f"{skill} is {found}; a {role}'s skill may not start above {legal}.")
    if spent > tier.selections and not (too_high and len(block.skills) == 1):
        yield error("skill-selections", f"The skills take {spent} selections; a {role} has {tier.selections}.")
    if len(block.talents) > tier.talents:
        legal = f"a {role} has {tier.talents or 'none'}"
        yield error("talents", f"Too many talents ({', '.join(block.talents)}); {legal}.")
    formula = blocks.derived(role, block.attributes, book).hp
    if formula and block.hp and block.hp > formula:
        yield error("hp", f"HP is {block.hp}; it should be {formula} ({_FORMULAS['hp']}).")


def _peerless(block: StatBlock, book: Book) -> Problems:
    peerless = [skill for skill, rank in block.skills.items() if rank == PEERLESS]
    allowed = _PEERLESS_TALENT in _talents(block, book)
    if len(peerless) > allowed:
        legal = f"One skill may be, with the {_PEERLESS_TALENT} talent."
        yield error("peerless", f"Rated Peerless: {', '.join(peerless)}. {legal}")
    elif allowed and not peerless:
        mend = "rate it Peerless (+8)" if MASTER in block.skills.values() else "it needs one at Master first"
        yield error("peerless", f"{_PEERLESS_TALENT} lifts no skill here: {mend}.")


def _derived(block: StatBlock, book: Book) -> Problems:
    for key, right in blocks.derived(block.role, block.attributes, book)._asdict().items():
        found = getattr(block, key)
        if found == right or (key == "hp" and right and found and found > right):  # extra HP is priced in XP
            continue
        legal = f"a {block.role} has none" if right is None else f"it should be {right} ({_FORMULAS[key]})"
        spent_in_play = key == "luck" and block.xp and right is not None and found is not None
        report = warning if spent_in_play else error
        yield report(key, f"{_LABELS[key]} is {'missing' if found is None else found}; {legal}.")


def _person_attacks(block: StatBlock, book: Book) -> Problems:
    devices = {
        attack.name: attack
        for item in block.gear
        if item.invention
        for attack in blocks.weapon_attacks(item, block.attributes, block.skills, book)
    }
    for attack in block.attacks:
        if attack.name in devices:
            yield from _compare(attack, devices[attack.name])
            continue
        weapon = blocks.weapon_of(attack, book)
        uses = list(blocks.weapon_attacks(Item(weapon.name), block.attributes, block.skills, book)) if weapon else []
        if uses:
            yield from _compare(attack, next((use for use in uses if use.range == attack.range), uses[0]))
        else:
            hint = advice(attack.base or attack.name, book.weapons.names())
            yield error("attack", f"The attack {attack.name!r} needs a book weapon as its name or `base`. {hint}")


def _compare(attack: Attack, right: Attack) -> Problems:
    for key in ("bonus", "explodes", "damage", "range"):
        if (found := getattr(attack, key)) != (legal := getattr(right, key)):
            yield error("attack", f"{attack.name}: " + f"{key} is {found}; it should be {legal}.".lower())


def _gear(block: StatBlock, book: Book) -> Problems:
    for item in block.gear:
        weapon = blocks.weapon_of(item, book)
        if weapon and weapon.type != "personal" and block.role in ("hero", "minion") and not item.granted:
            yield warning("gear", f"{weapon.name} cannot be bought, so it must come from the story.")
        if item.invention and item.invention.damage > (genius := block.attributes.genius):
            yield warning(
                "gear", f"{item.name[:60]!r} does {genius} damage: no more than its owner's Genius (house rule)."
            )
    if block.role == "hero":
        cost = sum(_lowest_price(item, book) * item.count for item in block.gear if not item.granted)
        if cost > (money := starting_money(block, book)):
            yield error("money", f"The gear costs at least ${cost:,.0f}; this hero has ${money:,}.")


def starting_money(block: StatBlock, book: Book) -> int:
    return book.figures.money_per_point * max(block.attributes.scores())


def _lowest_price(item: Item, book: Book) -> float:
    name = item.base or item.name
    if vehicle := book.vehicles.get(name):
        return vehicle.price
    if listed := blocks.weapon_of(item, book) or book.gear.get(name):
        return listed.price[0] if listed.price else 0
    return (item.price or 0) * book.figures.price_base / max(book.figures.price_index.values())


def _talents(block: StatBlock, book: Book) -> list[str]:
    return [talent.name for name in block.talents if (talent := book.talent(name))]


def _synergy(block: StatBlock, book: Book) -> Problems:
    for skill in block.skills:
        attribute = book.attribute_of(skill)
        if attribute and block.attributes[attribute] == 0:
            yield warning("unusable-skill", f"{skill} cannot be used while {attribute.title()} is 0.")
    archetype = book.archetypes.get(block.archetype)
    printed = [talent for build in archetype.builds for talent in build.talents] if archetype else []
    for name in _talents(block, book):
        boosted = book.talents[name].boosts
        if boosted and boosted not in block.skills and name not in printed:
            yield warning("idle-talent", f"{name} boosts {boosted}, which this {block.role} lacks.")


def _archetype(block: StatBlock, book: Book) -> Problems:
    if not block.archetype or fold(block.archetype) == "custom" or block.xp or block.role != "villain":
        return
    archetype = book.archetypes.get(block.archetype)
    if archetype is None:
        hint = advice(block.archetype, book.archetypes.names())
        yield warning("archetype", f"{block.archetype!r} is no known archetype. {hint}")
    elif not is_as_printed(block, archetype, book):
        yield warning("archetype", f"The attributes, skills or talent are not the printed {archetype.name}'s.")


def is_as_printed(block: StatBlock, archetype: Archetype, book: Book) -> bool:
    return any(_follows(block, build, book) for build in archetype.builds)


def _follows(block: StatBlock, build: Build, book: Book) -> bool:
    chosen = {skill: rank for skill, rank in block.skills.items() if skill not in build.skills}
    return (
        block.attributes == build.attributes
        and build.skills.items() <= block.skills.items()
        and len(chosen) == build.knowledge
        and all(skill.startswith("Knowledge") and rank == BASIC for skill, rank in chosen.items())
        and set(_talents(block, book)) <= set(build.talents)
    )


def _creature(block: StatBlock, book: Book) -> Problems:
    creature = blocks.creature_of(block, book)
    if creature:
        yield from _as_printed(block, creature, book)
    elif block.base:
        hint = advice(block.base, book.creatures.names())
        yield error("creature", f"The base {block.base!r} is no known creature. {hint}")
    elif not block.hp or block.hp < 1:
        yield error("hp", "A creature with no `base` must state its HP, 1 or more.")


def _as_printed(block: StatBlock, creature: Creature, book: Book) -> Problems:
    pairs = [(name.title(), block.attributes[name], creature.attributes[name]) for name in ATTRIBUTES]
    for label, found, right in [*pairs, *((_LABELS[k], getattr(block, k), getattr(creature, k)) for k in _LABELS)]:
        if found != right:
            legal = "none" if right is None else right
            yield error("creature", f"{label} is {found}; the book's {creature.name} has {legal}.")
    if block.skills != creature.skills:
        legal = ", ".join(f"{skill} {rank:+}" for skill, rank in creature.skills.items()) or "none"
        yield error("creature", f"The skills differ from the {creature.name}'s: {legal}.")
    talents, choices = (_talents(block, book), [*((each,) for each in creature.talents), *creature.talent_choices])
    if len(talents) != len(choices) or any(set(choice).isdisjoint(talents) for choice in choices):
        legal = "; ".join(" or ".join(choice) for choice in choices) or "none"
        yield error("creature", f"The talents differ from the {creature.name}'s: {legal}.")
    held = [Item(attack.base or attack.name) for attack in block.attacks]
    printed = {fold(attack.name): attack for attack in blocks.natural_attacks(creature, held, book)}
    for attack in block.attacks:
        if same := printed.get(fold(attack.base or attack.name)):
            yield from _compare(attack, same)
        else:
            legal = ", ".join(each.name for each in creature.attacks)
            yield error("attack", f"{attack.name} is not an attack of the {creature.name}, which has: {legal}.")
