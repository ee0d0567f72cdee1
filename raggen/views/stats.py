"""A stat block on the page, with every sum done."""

from collections.abc import Iterator

from raggen.document.people import Beast, Henchman, Minions, Person, Villain
from raggen.formats.page import Field, Meter, Stats, Throw
from raggen.rules import blocks
from raggen.rules.blocks import Attack, Bonus, Item, StatBlock, TalentRule
from raggen.rules.book import RANKS
from raggen.rules.terms import ATTRIBUTES
from raggen.support.spelling import fold
from raggen.text import english
from raggen.views.tracing import joined, standing_for

FOOTNOTE = "* On a 6, roll again and add 5. Margin adds damage."
MOST_METERS = 20


def die(bonus: Bonus) -> str:
    return f"d6{bonus.value:+}{'*' * bonus.explodes}"


def attack_text(attack: Attack) -> str:
    pieces = [die(Bonus(attack.bonus, attack.explodes)), attack.range.title()]
    if attack.webs:
        return ", ".join([*pieces, "each hit is -2 Adventurer (Athletics DL 11 frees)"])
    pieces.append(f"damage {attack.damage}")
    if attack.after_bite:
        pieces.append("after a Bite hit last turn")
    if attack.poison_dl:
        pieces.append(f"then 1 a round in the fight until Resolute DL {attack.poison_dl}")
    if attack.bleeds:
        pieces.append(f"then 1 a round for {attack.bleeds} rounds")
    if attack.heals:
        pieces.append(f"heals it {attack.heals}")
    return ", ".join(pieces) + " (house rule)" * attack.house


def _item_text(item: Item, role: str) -> str:
    if item.invention:
        sort = "special weapon" if role == "villain" else "invention"  # a villain's may be a hawk, or a curse
        return f"{item.name} ({joined(': ', (sort, item.invention.effect))})"
    price = f" {english.dollars(item.price)}" if item.price else ""
    return f"{item.name}{f' ({item.base})' if item.base else ''}{price}"


def _worth_printing(attacks: list[Attack]) -> list[Attack]:
    """A creature never uses a plain attack that is only a weaker copy of another. A Bite sets up a Shake."""
    plain = [each for each in attacks if not each.has_rider]
    best = {each.range: max((a for a in plain if a.range == each.range), key=lambda a: a.damage) for each in plain}
    return [each for each in attacks if each.has_rider or each in best.values() or each.name == "Bite"]


def _skill_bonus(block: StatBlock, skill: str) -> Bonus:
    return blocks.bonus_for(block.attributes, block.skills, skill, block.skill_attributes.get(skill, "genius"))


def _rank(rank: int) -> str:
    return standing_for(rank, str(RANKS.get(rank, rank)))


def _lines(block: StatBlock, brief: bool) -> Iterator[Field]:
    attacks = _worth_printing(block.attacks) if brief and block.role == "creature" else block.attacks
    yield from (Field(attack.name, attack_text(attack)) for attack in attacks)
    fought_with = {attack.skill or "Unarmed Combat" for attack in block.attacks} if brief else set()
    skills = [
        f"{skill}{'' if brief else f' {_rank(rank)}'} {die(_skill_bonus(block, skill))}"
        for skill, rank in block.skills.items()
        if skill not in fought_with
    ]
    if skills:
        yield Field("Skills", ", ".join(skills))
    for name in block.talents:
        rule = block.talent_rules.get(name, TalentRule("A talent of your own."))
        yield Field(name, rule.text, extra=int(rule.minor))
    if block.gear and not brief:
        yield Field("Gear", ", ".join(_item_text(item, block.role) for item in block.gear))
    if block.advances:
        ledger = ", ".join(f"{advance.what} ({advance.xp})" for advance in block.advances)
        yield Field(f"{block.xp} XP", ledger + (f"; {block.xp_unspent} unspent" if block.xp_unspent else ""))
    elif block.xp or block.xp_unspent:
        yield Field("XP", joined("; ", (block.xp, block.xp_unspent and f"{block.xp_unspent} unspent")))
    yield from off_rules(block.off_rules)


def off_rules(faults: list[str]) -> list[Field]:
    return [Field("Off the rules", " ".join(faults))] if faults else []


def stats(
    block: StatBlock, tag: str, *story: tuple[str, str], name: str = "", brief: bool = False, special: str = ""
) -> Stats:
    """`brief` leaves out what a fight on one screen can do without."""
    derived = {"Defense": f"{block.defense}", "Initiative": f"{block.initiative:+}"}
    meters = [Meter("HP", block.hp, min(block.count, MOST_METERS))] if block.hp else []
    meters += [Meter("Luck", block.luck)] if block.luck else []
    if block.role == "minion":
        derived["HP"] = "out at one hit"
    person = block if isinstance(block, Person) else None
    later = [("Since then", each) for each in person.history] if person else []
    return Stats(
        name=name or block.name,
        role=block.role,
        tag=tag,
        count=block.count,
        attributes={each.title(): f"{block.attributes[each]}" for each in ATTRIBUTES},
        derived=derived,
        meters=meters,
        lines=[*_lines(block, brief), *([Field("Special", special, extra=int(bool(block.luck)))] if special else [])],
        story=[Field(label, text) for label, text in (*story, *later) if text],
        aliases=[person.short_name] if person and person.short_name and person.short_name in person.name else [],
        throws=[
            *(Throw(each.name, each.bonus, each.explodes, each.damage) for each in block.attacks),
            *(Throw(skill, *_skill_bonus(block, skill)) for skill in block.skills),
        ],
        pronouns=person.pronouns or "" if person else "",
        sheet=block.role == "hero",
    )


def person_tag(person: Person) -> str:
    role = person.role if person.role in ("henchman", "villain") or not person.occupation else ""
    particulars = joined(", ", (person.pronouns, person.age))
    return joined(", ", (person.occupation, role)) + (f" ({particulars})" if particulars else "")


def henchman_stats(person: Henchman) -> Stats:
    manner = joined(" ", (person.look, person.mannerism, person.standing))
    story = ("Play", manner), ("Wants", person.want), ("Past", person.past), ("Trick", person.trick)
    return stats(person, person_tag(person), ("Serves", person.serves), *story)


def villain_stats(villain: Villain) -> Stats:
    block = stats(villain, person_tag(villain))
    block.aliases.append(villain.epithet)
    return block


def minions_stats(squad: Minions, brief: bool = False) -> Stats:
    story = ("Look", squad.look), ("Tactics", squad.tactic), ("Way past", squad.weakness)
    name = english.capitalize(squad.plural)
    return stats(squad, english.counted(squad.count, "minion"), *story, name=name, brief=brief)


def beast_stats(block: Beast, brief: bool = False) -> Stats:
    name = english.capitalize(block.name)
    if block.count > 1:
        name = f"{block.count} {block.plural or english.plural(block.name)}"
    tag = f"as {block.base}" if block.base and fold(block.base) != fold(block.name) else ""
    shown = stats(block, tag, ("Note", block.note), name=name, brief=brief, special=block.special)
    shown.aliases = [block.name]
    return shown


def xp_text(block: StatBlock) -> str:
    unspent = f" ({block.xp_unspent} unspent)" if block.xp_unspent else ""
    return f"{block.xp + block.xp_unspent} XP{unspent}"
