"""The tables that are exported, and what one result of each says."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from raggen.content import rows
from raggen.content.chase_rows import ChaseRow
from raggen.content.conditions import Tags
from raggen.content.fight_rows import CritterRow
from raggen.content.picker import Picker
from raggen.content.schemes import Scheme
from raggen.content.trap_rows import TrapRow
from raggen.document import chase_words, fight_words
from raggen.document.rolls import Mechanism
from raggen.exports.context import ExportContext
from raggen.exports.lists import Lists, Rule, Table, in_proportion
from raggen.formats.page import Field
from raggen.generators import chase, onsite, premises
from raggen.generators.base import Draft, premise_picker
from raggen.generators.parts import (
    chases,
    creatures,
    gimmicks,
    happenings,
    people,
    plot_choice,
    rolls,
    setting,
    stops,
    traps,
)
from raggen.generators.parts.bestiary import Bestiary
from raggen.generators.request import Request
from raggen.rules import wording
from raggen.rules.book import Archetype
from raggen.rules.terms import YEARS, Pronouns
from raggen.text import english
from raggen.views.reader import RAG_CREDIT
from raggen.views.rolls import roll_text
from raggen.views.schemes import setting_fields
from raggen.views.screen import habitat_label
from raggen.views.traps import mechanism_fields

R = TypeVar("R", bound=rows.Row)
_GENDERS: tuple[Pronouns, ...] = ("she", "he")
_RECENT_YEARS, _FEWEST_NEWS = 4, 6


def gather(request: Request, seed: str) -> Lists:
    """Everything that can happen in one year and region. The seed picks whichever the request leaves open."""
    stage = premises.first_staging([premises.ANYWHERE], "export", request, premise_picker(seed))
    region = request.content.find(rows.Region, "region", stage.place.region)
    request = request.but(year=stage.year, region=region.id)
    lists = Lists(f"{region.name}, {stage.year}", seed, RAG_CREDIT)
    for table, results in _TABLES.items():
        if weighted := list(results(_Stager(request, lists, table.name))):
            lists.rules[table.name] = tuple(in_proportion(weighted))
            lists.tables.append(table)
    return lists


class _Stager:
    """Sets each row in one of the region's places that suits it."""

    def __init__(self, request: Request, lists: Lists, table: str) -> None:
        self.request, self.lists, self.table = request, lists, table
        self.rng = Random(f"{lists.seed}/{table}")

    def each(self, table: type[R], fits: Callable[[R, Tags], bool] | None = None) -> Iterator[tuple[R, ExportContext]]:
        return self.these(list(self.request.content.table(table).values()), fits)

    def these(
        self, some: Sequence[R], fits: Callable[[R, Tags], bool] | None = None
    ) -> Iterator[tuple[R, ExportContext]]:
        picker = Picker(self.rng)
        for found in sorted(premises.stagings(some, self.request, picker, fits), key=lambda each: each.row.id):
            draft = Draft(self.request, premises.premise_of(found, self.request, picker))
            context = ExportContext(draft, self.rng, self.lists, self.table)
            yield onsite.staged(context, found.row), context

    def in_year(self, year: int) -> "_Stager":
        return _Stager(self.request.but(year=year), self.lists, self.table)


Results = Iterator[tuple[Rule, float]]


def _headed(context: ExportContext, title: str) -> str:
    habitat = context.draft.premise.habitat
    ground = f"{habitat_label(habitat)}, " if habitat else ""
    if site := onsite.name_of(context):
        ground = f"{english.capitalize(site.name)}, "
    return f"{title} ({ground}{context.facts['place']}, {context.facts['year']})"


def _said(context: ExportContext, **texts: rows.Text) -> list[Field]:
    return [Field(english.capitalize(label.replace("_", " ")), context.say(text)) for label, text in texts.items()]


def _manner(context: ExportContext, *symbols: str) -> Field:
    return Field("Play", " ".join(filter(None, map(context.symbol, symbols))))


def _as(name: str, base: str) -> str:
    """With the book's entry whose numbers it uses, unless the name says so."""
    return name if name.lower().removesuffix("s").endswith(base.lower()) else f"{name} (as {base})"


def _check(context: ExportContext, roll: rows.RollRow) -> str:
    return roll_text(rolls.authored(context, roll))


def _names(pronouns: Pronouns) -> Callable[[_Stager], Results]:
    def results(stager: _Stager) -> Results:
        region = stager.request.content.table(rows.Region)[stager.request.options.region or ""]
        for origin, weight in region.names.items():
            for _, context in stager.these([premises.ANYWHERE]):
                context.person("self", pronouns, origin)
                yield context.rule(context.say("#self.name#")), weight

    return results


def _schemes(stager: _Stager) -> Iterator[tuple[Scheme, ExportContext]]:
    """Each in a town that suits its every detail, where the region has one."""
    can_go_on, is_at_home = (partial(fits, stager.request) for fits in (plot_choice.can_go_on, plot_choice.is_at_home))
    at_home = {row.id: context for row, context in stager.each(Scheme, is_at_home)}
    for row, anywhere in stager.each(Scheme, can_go_on):
        context = at_home.get(row.id, anywhere)
        stops.plan(row, context.draft.premise, stager.request, context)
        gimmicks.choose(row, row.archetype, context.draft.premise, context, frozenset())
        yield row, context


def _villains(stager: _Stager) -> Results:
    for row, context in _schemes(stager):
        archetype, boss, plan = context.draft.row(Archetype, row.archetype), row.villain, row.plan
        context.tags["archetype"] = (archetype.id,)
        context.aged(boss.min_age, boss.min_age + 18)
        for name, text in row.words.items():
            context.facts[name] = context.phrase(text)
        aides = {f"henchman-{number}": each for number, each in enumerate(row.henchmen, 1)}
        cast = {"villain": archetype.pronouns or people.he_or_she(context)}
        cast |= {role: each.pronouns or people.usual_pronouns(context, each.occupation) for role, each in aides.items()}
        context.people(cast)
        context.introduce("self", context.referents["villain"])
        gang, lair = context.phrase(row.minions.name), english.capitalize(context.phrase(row.lair.name))
        context.thing("minions", {"name": gang, "role": "minion"})
        context.thing("lair", {"name": lair})
        if pet := row.creature:
            context.thing("creature", {"name": pet.name, "role": "creature"})
        title = f'{context.say("#villain.name#")}, "{context.say(boss.epithet)}", {archetype.name}'
        look = context.say(boss.look) if boss.look else context.symbol("villain_look")
        fields = [
            Field("Play", f"{look} {context.symbol('villain_voice')}".strip()),
            *_said(context, says=boss.quote, past=boss.past, wants=plan.want, scheme=plan.method),
            *_said(context, prize=plan.prize, crime=plan.crime, leads=plan.traces, stop_it=plan.weakness),
            Field("Flaw", f"{context.say(boss.flaw)} {_check(context, boss.exploit)}"),
            *(Field(f"Day {step.day}", context.say(step.text)) for step in plan.timetable),
        ]
        for role, aide in aides.items():
            context.introduce("self", context.referents[role])
            fields.append(Field(f"{context.say('#self.name#')}, {aide.occupation}", context.say(aide.want)))
        fields += [Field(gang, context.say(row.minions.look)), Field("Lair", f"{lair}. {context.say(row.lair.look)}")]
        yield context.rule(_headed(context, title), *fields), row.weight


def _person(context: ExportContext, pronouns: Pronouns, occupation: str, youngest: int) -> str:
    context.people({"self": pronouns})
    return _headed(context, f"{context.say('#self.name#')}, {occupation}, {pronouns}, {context.aged(youngest, 60)}")


def _henchmen(stager: _Stager) -> Results:
    for pronouns in _GENDERS:
        for job, context in stager.these(people.jobs(stager.request, "henchman")):
            context.tags["job"] = (job.id,)
            title = _person(context, pronouns, job.name, 24)
            story = {"Wants": "henchman_want", "Past": "henchman_past", "Trick": "henchman_trick"}
            fields = (Field(label, context.symbol(name)) for label, name in story.items())
            yield context.rule(title, _manner(context, "person_look", "person_mannerism"), *fields), job.weight


def _npcs(stager: _Stager) -> Results:
    for row, context in stager.each(rows.NpcRow):
        title = _person(context, people.usual_pronouns(context, row.occupation), row.occupation, row.min_age)
        fields = [
            Field(row.type.title(), f"skilled in {row.skill}."),
            _manner(context, "person_look", "person_dress", "person_mannerism"),
            *_said(context, wants=row.want, knows=row.knows),
            Field("Will do" if row.type == "rival" else "Offers", context.say(row.offers)),
            *_said(context, secret=row.secret),
        ]
        yield context.rule(title, *fields), row.weight


def _critters(stager: _Stager) -> Results:
    bestiary = Bestiary(stager.request)
    for row, context in stager.each(CritterRow, lambda row, tags: bool(bestiary.suiting(row, tags))):
        beast = context.picker.row(bestiary.suiting(row, context.tags))
        fewest, most = creatures.entry(beast.base, context.content).pack or (1, min(beast.most, row.most, 3))
        count = context.rng.randint(fewest, most)
        part = {"name": beast.name, "plural": beast.plural, "role": "creature", "count": count}
        context.thing("beast", part)
        context.people({"local": people.he_or_she(context)})
        foes = _as(context.say("#beast.some#"), beast.base)
        if row.leader:
            context.people({"leader": people.usual_pronouns(context, row.leader.occupation)})
            foes += context.say(f", with #leader.name#, {row.leader.occupation} (a henchman)")
        fields = [
            *_said(context, read_aloud=row.read_aloud, why=row.why),
            Field("Foes", f"{foes}, at {row.starts[0].title()} range."),
            *_said(context, tactics=row.tactics, use=row.terrain),
            *_happenings(context, row),
            Field("No fight", _check(context, row.no_fight)),
            *_said(context, after=row.after),
        ]
        yield context.rule(_headed(context, context.say(row.title)), *fields), row.weight


def _happenings(context: ExportContext, row: CritterRow) -> Iterator[Field]:
    events, goal = happenings.of(row, context.say)
    for event in events:
        yield Field(f"Round {event.round}" if event.round else "Ground", wording.event_text(event))
    if goal:
        yield Field("Goal", fight_words.goal_text(goal))
    if row.turn:
        yield Field("Later", context.say(row.turn))


def _chases(stager: _Stager) -> Results:
    for row, context in stager.each(ChaseRow, lambda row, tags: chase.rideable(row, tags, stager.request)):
        course = chase.course_of(row)
        mounts = chase.mounts_for(context, course)
        context.people({"rival": people.he_or_she(context)})
        ours, theirs = (_as(each.name, each.base) if each else "on foot" for each in (mounts.ours, mounts.theirs))
        aid = chases.help_of(course, context.say, context.book)
        other = "Pursuer" if course.heroes_as == "quarry" else "Quarry"
        fields = [
            *_said(context, read_aloud=row.read_aloud, why=row.why),
            Field("Heroes", f"{ours}."),
            Field(other, f"{context.say('#rival.name#')}, {context.say(course.rival)}; {theirs}."),
            *(
                Field(f"Round {number}", chase_words.obstacle_text(each))
                for number, each in enumerate(chases.obstacles_of(course, context.say, context.book), 1)
            ),
            *([Field("Others", chase_words.help_text(aid, course.mode))] if aid else []),
            *(_said(context, others=course.passengers) if course.passengers else []),
            *(_said(context, hold_fire=course.hold_fire) if course.hold_fire else []),
            *_said(context, won=course.won, lost=course.lost, time_up=course.time_up),
        ]
        yield context.rule(_headed(context, context.say(row.title)), *fields), row.weight


def _traps(stager: _Stager) -> Results:
    for row, context in stager.each(TrapRow):
        mechanism = traps.mechanism(context, row.mechanism, "fair", Mechanism)
        fields = [
            *_said(context, read_aloud=row.read_aloud, why=row.why),
            *mechanism_fields(mechanism).rows,
            *_said(context, after=row.after),
        ]
        yield context.rule(_headed(context, context.say(row.title)), *fields), row.weight


def _news(stager: _Stager) -> Results:
    """One year has too few events for a table, so the years before it are added, each event under its own date."""
    (now,) = stager.request.options.years()
    told: set[str] = set()
    recent, coming = range(now, now - _RECENT_YEARS - 1, -1), range(now + 1, now + _RECENT_YEARS + 1)
    for year in (*recent, *coming):
        if year not in YEARS or (year > now and len(told) >= _FEWEST_NEWS):
            continue
        title = "News" if year == now else "Earlier news" if year < now else "News still to come"
        for row, context in stager.in_year(year).each(rows.Event):
            if row.id not in told:
                told.add(row.id)
                rule = context.rule(_headed(context, title), *_said(context, event=row.text, hook=row.hook))
                yield rule, row.weight * (2 if year == now else 1)


def _local_colour(stager: _Stager) -> Results:
    for place, context in stager.each(rows.Place, lambda place, tags: tags["place"] == (place.id,)):
        fields = setting_fields(replace(setting.setting(context), news=""))
        yield context.rule(context.say("#place#, #year#"), *fields.rows), place.weight


_TABLES: dict[Table, Callable[[_Stager], Results]] = {
    Table("woman_name", "Women's names", 20): _names("she"),
    Table("man_name", "Men's names", 20): _names("he"),
    Table("villain", "Villains and schemes", 1): _villains,
    Table("henchman", "Henchmen", 2): _henchmen,
    Table("npc", "NPCs", 1): _npcs,
    Table("critter", "Critter situations", 1): _critters,
    Table("chase", "Chases", 1): _chases,
    Table("trap", "Traps", 1): _traps,
    Table("news", "Events", 1): _news,
    Table("local_colour", "Local colour", 4): _local_colour,
}
