"""A scheme's villain."""

from collections.abc import Sequence

from raggen.content.rows import Possession
from raggen.content.schemes import Scheme
from raggen.document.model import Part, as_json, converted
from raggen.document.people import Getaway, Villain
from raggen.generators.base import PartContext
from raggen.generators.parts import devices, gimmicks, people, returning, rolls
from raggen.rules import advancement, blocks, legality
from raggen.rules.blocks import Item, Numbers
from raggen.rules.book import BASIC, Archetype, Attributes, Build
from raggen.support.errors import ContentError

CUSTOM = "custom"
_CUSTOM_SPREADS = ((5, 2, 3), (4, 2, 4), (6, 2, 2), (3, 5, 2), (2, 4, 4), (3, 3, 4), (4, 4, 2), (2, 6, 2), (3, 2, 5))
_POSSESSIONS = 3


def villain(context: PartContext, scheme: Scheme) -> Villain:
    row, options, say = scheme.villain, context.options, context.say
    archetype_id = options.archetype or scheme.archetype
    archetype = None if archetype_id == CUSTOM else context.draft.row(Archetype, archetype_id)
    context.tags["archetype"] = (archetype_id,)
    pronouns = options.pronouns
    if not (pronouns or options.name):
        pronouns = (archetype.pronouns if archetype else None) or people.he_or_she(context)
    rolled = Villain(
        **people.identity(context, options.name, pronouns, (row.min_age, row.min_age + 18)),
        **_villain_numbers(context, scheme, archetype),
        epithet=say(row.epithet),
        quote=say(row.quote),
        past=say(row.past),
        flaw=say(row.flaw),
        escape=say(row.escape),
        archetype=archetype.name if archetype else "Custom",
        occupation=archetype.name if archetype else "mastermind",
        look=say(row.look) if row.look else context.symbol("villain_look"),
        mannerism=context.symbol("villain_voice"),
        dress="" if row.look else context.symbol("person_dress"),  # a scheme's own look has its own clothes
        concern=context.symbol("villain_concern"),
        want=say(scheme.plan.want),
        knows=[say(scheme.plan.weakness)],
        gimmick=gimmicks.signature(context),
        exploit=rolls.authored(context, row.exploit),
        getaway=Getaway(context.phrase(row.getaway.name), row.getaway.base) if row.getaway else None,
    )
    if archetype and not legality.is_as_printed(rolled, archetype, context.book):
        rolled.archetype, rolled.occupation = "Custom", "mastermind"
    wishes = [talent for build in archetype.builds for talent in build.talents] if archetype else []
    return advancement.spend(rolled, options.xp or 0, _believable(wishes, scheme, context), context.rng, context.book)


def returned(context: PartContext, scheme: Scheme, own: Part) -> Part:
    """The GM's own villain, in this plot."""
    rolled = villain(context, scheme)
    part = returning.merged(rolled, {"occupation": "mastermind", **own})
    if "want" in own:
        part["aim"] = rolled.want
    if returning.fit(scheme, own, context.book) == "unable":
        shown = scheme.villain.skill or scheme.villain.talent
        context.draft.notes.append(f"This plot shows its villain using {shown}, which {part['name']} lacks.")
    if xp := context.options.xp:
        grown = advancement.spend(converted(part, Villain, "the villain"), xp, (), context.rng, context.book)
        return part | dict(as_json(grown))
    return part


def _believable(talents: Sequence[str], scheme: Scheme, context: PartContext) -> list[str]:
    """Without uncanny powers, where the scheme is mundane."""
    known = (context.book.talent(name) for name in talents)
    return [t.name for t in known if t and (scheme.paranormal or not t.is_uncanny)]


def _villain_numbers(context: PartContext, scheme: Scheme, archetype: Archetype | None) -> Numbers:
    needed, rng = scheme.villain.talent, context.rng
    builds = archetype.builds if archetype else [_custom_build(context, needed)]
    build = rng.choice([each for each in builds if needed in each.talents] or builds)
    talent = (
        needed if needed in build.talents else rng.choice(_believable(build.talents, scheme, context) or build.talents)
    )
    fields_known = (context.book.skill_name(f"Knowledge ({field})") for field in scheme.villain.knowledge)
    knowledge = [
        name for name in dict.fromkeys((*fields_known, "Knowledge (History)")) if name and name not in build.skills
    ]
    skills = build.skills | dict.fromkeys(knowledge[: build.knowledge], BASIC)
    if (shown := scheme.villain.skill) and shown not in skills:
        # The book prints some archetypes without their talent's skill. One that departs from the book must have it.
        _work_in(skills, [shown, *filter(None, [context.book.talents[talent or ""].boosts])])
    kit = context.picker.in_turn(context.content.rows(Possession, context.tags))[:_POSSESSIONS]
    # Where the book offers a choice, an officer or a shipowner has a sword sooner than a hatchet.
    gear = people.weapon(context, [each for each in build.weapons if each != "Axe"] or build.weapons)
    gear += [
        Item(context.say(item.name), people.priced(context.book, context.draft.year, item.price, item.price))
        for item in kit
    ]
    numbers = blocks.person_numbers("villain", build.attributes, skills, [talent or ""], gear, context.book)
    gimmick = gimmicks.of(context)
    devices.equip(context, numbers, gimmick.device if gimmick else scheme.villain.device)
    return numbers


def _work_in(skills: dict[str, int], needed: list[str]) -> None:
    """Each takes the place of the last other skill, and of one for fighting only if it must."""
    for skill in needed:
        if skill not in skills:
            others = [name for name in skills if name not in needed]
            spare = [name for name in others if not name.endswith("Combat")]
            skills[skill] = skills.pop((spare or others)[-1])


def _custom_build(context: PartContext, needed: str | None) -> Build:
    attributes = Attributes(*context.rng.choice(_CUSTOM_SPREADS))
    shoots = attributes.adventurer >= attributes.resolute
    combat, weapons = ("Ranged Combat", ["Heavy Pistol", "Light Pistol"]) if shoots else ("Melee Combat", ["Sword"])
    talent = context.book.talent(needed or context.rng.choice(("Lucky Devil", "Body of Steel", "Rousing Leadership")))
    if talent is None:
        raise ContentError(f"Unknown talent {needed!r}. Run: raggen pack check DIR")
    second = talent.boosts if talent.boosts not in (None, combat) else context.rng.choice(("Interaction", "Awareness"))
    return Build(attributes, [talent.name], weapons, {combat: BASIC, str(second): BASIC}, knowledge=1)
