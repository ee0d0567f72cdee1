"""Rolling a person: who they are, what they carry, and the commonest builds."""

from collections.abc import Iterable
from typing import TypedDict

from msgspec import structs

from raggen.content import conditions, names, posts
from raggen.content.conditions import Tags
from raggen.content.packs import Content
from raggen.content.rows import Arm, Job, NamePool, Place, Region
from raggen.content.sites import BystanderRow
from raggen.document.model import Part, objects_in
from raggen.document.people import Henchman, Informant, Minions
from raggen.document.recipe import route_of
from raggen.generators.base import Draft, PartContext
from raggen.generators.request import Request
from raggen.rules import blocks
from raggen.rules.blocks import Item, Numbers
from raggen.rules.book import BASIC, Attributes, Book
from raggen.rules.terms import ATTRIBUTES, Pronouns, RoleName
from raggen.support import values
from raggen.support.errors import ContentError
from raggen.text import english

EARLIEST_BIRTH = 1850
_PRONOUN_WEIGHTS: dict[Pronouns, int] = {"he": 48, "she": 48, "they": 4}
_LOCAL_NAMES = ("place", "quarter", "landmark", "wilds")  # facts whose words a person must not share
_EXCEPTIONS = 0.4  # the share of those rolled into a closed post who keep it
_CHIEF_SHARE = 0.3  # of the largest people's
_WOMEN_IN_OPEN_POSTS = 0.52  # over half, to make up for the closed ones


class Identity(names.NameKeys):
    pronouns: Pronouns
    origin: str
    age: int


class Worker(Identity):
    occupation: str
    standing: str


class Appearance(TypedDict):
    look: str
    mannerism: str


def identity(
    context: PartContext,
    name: str | None = None,
    pronouns: Pronouns | None = None,
    ages: tuple[int, int] = (21, 58),
    native: bool = False,
    origin: str | None = None,
) -> Identity:
    """From here on the context's conditions can test the age and origin."""
    age = context.rng.randint(ages[0], max(ages[0], min(ages[1], context.draft.year - EARLIEST_BIRTH)))
    name, pronouns = context.kept.name or name, context.kept.pronouns or pronouns
    if name:
        origin, rolled = "custom", names.as_typed(name)
        pronouns = pronouns or pronouns_of(rolled.given_name, context.content)
    else:
        pronouns = pronouns or context.rng.choices(list(_PRONOUN_WEIGHTS), list(_PRONOUN_WEIGHTS.values()))[0]
        origin, rolled = new_name(context, pronouns, _native_pool(context) if native else origin)
    context.tags |= {"age": age, "born": context.draft.year - age, "origin": (origin,)}
    return Identity(**rolled.as_keys(), pronouns=pronouns, origin=origin, age=age)


def _native_pool(context: PartContext) -> str | None:
    """Of this place's own people; or, for one who is met before the plot gets there, of the last stop that has any.
    A town lists none, so its commonest names serve."""
    places = context.content.table(Place)
    route = (places.get(each) for each in reversed(route_of(context.draft.premise)))
    natives = next((place.natives for place in (context.place, *route) if place and place.natives), None)
    if natives:
        return context.rng.choices(list(natives), list(natives.values()))[0]
    mix = _local_mix(context.draft, context.place)
    return max(mix, key=lambda pool: mix[pool], default=None)


def worker(
    context: PartContext,
    occupation: str,
    name: str | None = None,
    pronouns: Pronouns | None = None,
    ages: tuple[int, int] = (21, 58),
    *,
    minor: bool = False,
    exceptions: float = _EXCEPTIONS,
    native: bool = False,
    origin: str | None = None,
) -> Worker:
    """Someone who could hold this post here and now, or else a sentence on how they came to. A minor figure is
    never "they". A name or pronouns that were given always stand."""
    post, rng = None if native else _closed_post(context, occupation), context.rng
    if not (name or pronouns or context.kept.name or context.kept.pronouns):
        if not minor and rng.random() * 100 < _PRONOUN_WEIGHTS["they"]:
            pronouns = "they"
        elif post is None:
            pronouns = "she" if rng.random() < _WOMEN_IN_OPEN_POSTS else "he"
        else:
            pronouns = he_or_she(context) if post.exception and rng.random() < exceptions else post.held_by
    who, standing = identity(context, name, pronouns, ages, native, origin), ""
    if post and post.exception and who["pronouns"] not in (post.held_by, "they"):
        standing = context.say(post.exception)
    return Worker(**who, occupation=occupation, standing=standing)


def _closed_post(context: PartContext, occupation: str) -> posts.Post | None:
    return posts.closed_post(occupation, context.content.table(posts.Post).values(), context.tags)


def usual_pronouns(context: PartContext, occupation: str) -> Pronouns:
    """For a line that has no room to explain an exception."""
    post = _closed_post(context, occupation)
    return post.held_by if post else he_or_she(context)


def he_or_she(context: PartContext) -> Pronouns:
    """For a minor figure, where a singular "they" would be taken for the heroes or the foes."""
    return "he" if context.rng.random() < 0.5 else "she"


def new_name(context: PartContext, pronouns: str, origin: str | None = None) -> tuple[str, names.Name]:
    """Everyone draws on the same local mix, so that origin says nothing of who is a villain."""
    draft, pools = context.draft, context.content.table(NamePool)
    mix = _local_mix(draft, context.place)
    if context.part_id != "hero":  # a hero may well be living outside the law
        mix = {
            pool: share for pool, share in mix.items() if not _barred(draft.row(NamePool, pool), context.tags)
        } or mix
    if context.part_id.startswith(("villain", "henchman-")):
        mix = {pool: share for pool, share in mix.items() if draft.row(NamePool, pool).may_plot(draft.tags)} or mix
        mix = _without_plotters_minorities(mix, context)
    taken, beside = _names_in_use(context)
    first = origin if origin in pools else context.rng.choices(list(mix), list(mix.values()))[0]
    for pool_id in (first, *mix, *pools):
        if name := names.roll(draft.row(NamePool, pool_id).under(context.tags), pronouns, context.rng, taken, beside):
            context.named.update(names.name_words(name.as_keys()["name"]))
            return str(pool_id), name
    raise ContentError("The name pools have run out of unused names. Add some.")


def _without_plotters_minorities(mix: dict[str, float], context: PartContext) -> dict[str, float]:
    """A gang whose leaders all came from one minority would read as a slur on it."""
    others = (part for key, part in context.draft.parts.items() if key != context.part_id)
    used = {part.get("origin") for part in others if part.get("role") in ("villain", "henchman")}
    return {pool: share for pool, share in mix.items() if pool not in used or share == max(mix.values())}


def _names_in_use(context: PartContext) -> tuple[set[str], list[str]]:
    """The words that a new name must not have, and what the others on the page are called."""
    people = [each for each in objects_in(context.draft.parts) if "given_name" in each]
    beside = [str(person.get("short_name", "")) for person in people]
    taken = {word for person in people for word in names.name_words(str(person.get("name")))}
    taken.update(context.named)
    taken.update(names.name_words(" ".join([context.facts.get(key, "") for key in _LOCAL_NAMES])))
    taken.update(word for name in context.request.names_in_use for word in names.name_words(name))
    return taken, beside


def usual_origin(context: PartContext) -> str:
    """One of the place's chief peoples, for work that a visitor would not have."""
    mix = _local_mix(context.draft, context.place)
    chief = {pool: share for pool, share in mix.items() if share >= _CHIEF_SHARE * max(mix.values())}
    return context.rng.choices(list(chief), list(chief.values()))[0]


def _barred(pool: NamePool, tags: Tags) -> bool:
    return bool(pool.barred) and conditions.holds_any(pool.barred, tags)


def _local_mix(draft: Draft, place: Place | None) -> dict[str, float]:
    """Where a saved document's place has gone, the origins of the people who are already in it."""
    content = draft.request.content
    if place:
        return place.names or draft.row(Region, place.region).names
    pools = {key: pool for key, pool in content.table(NamePool).items() if not pool.invented}
    present = [str(each.get("origin")) for each in objects_in(draft.parts) if str(each.get("origin")) in pools]
    return dict.fromkeys(present or pools, 1.0)


def pronouns_of(given_name: str, content: Content) -> Pronouns:
    pools = content.table(NamePool).values()
    he, she = any(given_name in pool.he for pool in pools), any(given_name in pool.she for pool in pools)
    return "they" if he == she else "he" if he else "she"


def priced(book: Book, year: int, low: float, high: float) -> float:
    """At the year's prices, from the cheaper part of the book's range."""
    price = book.price(low + (high - low) / 6, year)
    return round(price * 4) / 4 if price > 2 else max(round(price * 20), 1) / 20


def weapon(context: PartContext, choices: Iterable[str], blunt: bool = False) -> list[Item]:
    """One of these weapons that exists in the year, under a name of the period. Unarmed gives nothing.

    An arm's id gives that very arm.
    """
    table = context.content.table(Arm)
    known = [(context.book.weapons.get(table[name].base if name in table else name), name) for name in choices]
    existing = [(each, table.get(name)) for each, name in known if each and each.since <= context.draft.year]
    if not existing:
        raise ContentError(f"None of the weapons {', '.join(choices)} exists in {context.draft.year}.")
    chosen, asked_for = context.rng.choice(existing)
    if chosen.price is None:
        return []
    arms = (arm for arm in table.where("base", chosen.name) if arm.common and arm.blunt == blunt)
    fitting = [asked_for] if asked_for else context.content.fitting(arms, context.tags)
    price = priced(context.book, context.draft.year, *chosen.price)
    if not fitting:
        return [Item(chosen.name, price)]
    arm = context.rng.choice(fitting)
    return [Item(english.capitalize(arm.name), price, chosen.name, blunt=arm.blunt)]


def working_numbers(context: PartContext, job: Job, role: RoleName, carries: str | None = None) -> Numbers:
    context.tags["job"] = (job.id,)
    attributes = Attributes(*context.rng.choice(job.spreads))
    gear = weapon(context, [carries]) if carries else weapon(context, job.weapons, job.blunt)
    return blocks.person_numbers(role, attributes, dict(job.skills), [], gear, context.book)


def bystander_numbers(context: PartContext, skill: str, carries: str | None = None) -> Numbers:
    attributes = Attributes(1, 1, 1)
    strongest = context.book.attribute_of(skill)
    if strongest and context.rng.random() < 0.5:
        weakest = context.rng.choice([each for each in ATTRIBUTES if each != strongest])
        attributes = Attributes(*(1 + (each == strongest) - (each == weakest) for each in ATTRIBUTES))
    gear = weapon(context, [carries]) if carries else []
    return blocks.person_numbers("bystander", attributes, {skill: BASIC}, [], gear, context.book)


def appearance(context: PartContext) -> Appearance:
    return {"look": context.symbol("person_look"), "mannerism": context.symbol("person_mannerism")}


def bystander(context: PartContext, row: BystanderRow) -> Informant:
    """A minor figure whom the text calls by the context's own part."""
    # A patron may well be a visitor. The plot's porters, clerks and witnesses belong to the town.
    origin = row.origin or (None if context.part_id == "patron" else usual_origin(context))
    kin = context.draft.parts.get(row.kin, {}) if row.kin else {}
    origin = kin.get("origin", origin)
    who = worker(
        context, row.occupation, pronouns=row.pronouns, ages=row.ages, minor=True, native=row.native, origin=origin
    )
    _take_family_name(context, who, kin)
    numbers = bystander_numbers(context, row.skill, row.weapon)
    context.tags["plot"] = ("yes",)
    knows = [context.say(each) for each in row.knows]
    looks = appearance(context)
    if row.look:
        looks["look"] = context.say(row.look)
    return Informant(**who, **numbers, **looks, want=context.say(row.want), knows=knows)


def _take_family_name(context: PartContext, who: Worker, kin: Part) -> None:
    """Only among peoples who go by a family name that comes last. A name that the GM gave has no pool."""
    pool = context.content.table(NamePool).get(who["origin"])
    pool = pool.under(context.tags) if pool else None
    if pool and pool.id == kin.get("origin") and pool.known_by == "surname" and not pool.surname_first:
        # They will go by the given name, so that is the one to keep unlike the others.
        own = names.roll(structs.replace(pool, known_by="given"), who["pronouns"], context.rng, *_names_in_use(context))
        given = own.given_name if own else who["given_name"]
        shared = names.of_the_family(given, str(kin.get("surname")), pool, who["pronouns"])
        who["name"], who["given_name"], who["surname"], who["short_name"] = shared


def jobs(request: Request, role: str) -> list[Job]:
    """The role's jobs, or the one that --job names."""
    table = request.content.table(Job)
    found = table.where("role", role)
    if request.options.job:
        return [table[values.choice("job", request.options.job, [job.id for job in found])]]
    return found[:]


def henchman(context: PartContext, job: Job, name: str | None = None, pronouns: Pronouns | None = None) -> Henchman:
    return Henchman(
        **worker(context, job.name, name, pronouns, ages=(24, 55)),
        **working_numbers(context, job, "henchman"),
        **appearance(context),
        past=line_if_any(context, "henchman_past"),
        trick=line_if_any(context, "henchman_trick"),
        want=context.symbol("henchman_want"),
        job=job.id,
    )


def any_henchman(context: PartContext) -> Henchman:
    """One whom no story describes."""
    if context.kept.row and (
        job := context.content.table(Job).get(str(context.draft.parts[context.part_id].get("job")))
    ):
        return henchman(context, job)
    every = [job for job in context.content.rows(Job, context.tags) if job.role == "henchman"]
    return henchman(context, context.picker.row(every))


def minions(context: PartContext, job_id: str, name: str, count: int, carries: str | None = None) -> Minions:
    numbers = working_numbers(context, context.draft.row(Job, job_id), "minion", carries)
    return Minions(**numbers, name=name, count=count, job=job_id)


def line_if_any(context: PartContext, symbol: str) -> str:
    """A pack's own job or region may come without lines for it."""
    lines = context.content.lines(symbol, context.tags)
    return context.say(context.picker.line(lines)) if lines else ""
