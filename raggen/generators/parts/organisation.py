"""The parts that a villain's page and an adventure both build from a scheme: the villain, followers and lair."""

from msgspec import Struct

from raggen.content import schemes
from raggen.content.rows import Job
from raggen.content.schemes import Scheme
from raggen.document.model import Part
from raggen.document.people import Beast, Henchman, Minions, Villain
from raggen.document.schemes import Feature, Lair, Zone
from raggen.generators.base import PartContext
from raggen.generators.parts import creatures, people, plots, returning, stops, villains
from raggen.generators.request import Request
from raggen.support import limits
from raggen.support.errors import OptionError
from raggen.text import english
from raggen.text.fingerprints import fingerprint

_USUAL_HENCHMEN = 2
PART_TYPES = {"villain": Villain, "henchman-N": Henchman, "minions": Minions, "creature": Beast, "lair": Lair}


def roll(context: PartContext) -> Struct | Part:
    scheme, own = plots.scheme_of(context), returning.kept(context)
    if own.get("pronouns") or own.get("name"):
        context.kept = context.kept._replace(name=own.get("name"), pronouns=own.get("pronouns"))
    if context.part_id == "villain":
        return villains.returned(context, scheme, own) if own else villains.villain(context, scheme)
    rolled = _follower_or_lair(context, scheme)
    if own and context.part_id in ("henchman-1", "henchman-2"):
        own.pop("occupation", None)  # the scenes call them by their post in this plot
    return returning.merged(rolled, own) if own else rolled


def _follower_or_lair(context: PartContext, scheme: Scheme) -> Struct:
    if context.part_id == "minions":
        name = context.phrase(scheme.minions.name)
        gang = people.minions(context, scheme.minions.job, name, count=2, carries=scheme.minions.weapon)
        gang.look = context.say(scheme.minions.look)
        return gang
    if context.part_id == "lair":
        return _lair(context, scheme.lair)
    if context.part_id == "creature" and scheme.creature:
        return _pet(context, scheme.creature)
    return _henchman(context, scheme)


def _henchman(context: PartContext, scheme: Scheme) -> Henchman:
    authored = {f"henchman-{number}": row for number, row in enumerate(scheme.henchmen, 1)}
    row = authored.get(context.part_id)
    if row is None:
        context.picker.used.update(fingerprint(each.job) for each in scheme.henchmen)
        return people.any_henchman(context)
    who = people.worker(context, row.occupation, pronouns=row.pronouns, ages=row.ages, minor=True, native=row.native)
    context.tags["plot"] = ("yes",)
    return Henchman(
        **who,
        **people.working_numbers(context, context.draft.row(Job, row.job), "henchman", row.weapon),
        **people.appearance(context),
        job=row.job,
        want=context.say(row.want),
        knows=[context.say(each) for each in row.knows],
    )


def _pet(context: PartContext, row: schemes.PetRow) -> Beast:
    beast = creatures.beast(row.name, row.plural, row.base, context.rng, context.content, context.say(row.note))
    pack = creatures.pack_of(creatures.entry(row.base, context.content), row.most)
    beast.count = pack[0] if pack else min(row.most, 2)
    return beast


def _lair(context: PartContext, row: schemes.LairRow) -> Lair:
    stops.go_to_the_end(context)
    rooms = dict(enumerate(row.zones, 1))
    zones = []
    for number, zone in rooms.items():
        exits = [other for other in rooms if other in zone.exits or number in rooms[other].exits]
        secret = [other for other in exits if other in zone.secret_exits or number in rooms[other].secret_exits]
        features = [Feature(each.symbol, each.name, each.secret) for each in zone.features]
        text = context.say(zone.text)
        zones.append(Zone(zone.name, text, exits, secret, zone.size, zone.level, zone.end, zone.outdoors, features))
    return Lair(english.capitalize(context.phrase(row.name)), context.say(row.look), zones, row.form)


def follower_counts(request: Request) -> tuple[int, int | None]:
    """How many henchmen, and how many minions if that is fixed."""
    options, roles = request.options, request.book.roles
    henchmen, minion_count, budget = options.henchmen, options.minions, options.budget
    if budget is None:
        return _USUAL_HENCHMEN if henchmen is None else henchmen, minion_count
    big, small = roles["henchman"].points, roles["minion"].points
    if (asked := (henchmen or 0) * big + (minion_count or 0) * small) > budget:
        raise OptionError(
            f"Those followers cost {asked} points ({big} a henchman, {small} a minion), over --budget {budget}."
        )
    if henchmen is None:
        share = (budget + 2 * big) // (4 * big) if minion_count is None else (budget - asked) // big
        henchmen = min(share, budget // big, limits.HENCHMEN)
    return henchmen, min((budget - henchmen * big) // small, limits.MINIONS) if minion_count is None else minion_count
