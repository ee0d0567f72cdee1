"""A new serial: its arc, the plan of its chapters, and the first of them."""

from contextlib import suppress
from datetime import date
from random import Random

from msgspec import structs

from raggen.campaign import chapters, route
from raggen.campaign.route import Wish
from raggen.campaign.serial import Serial, first_day
from raggen.content import world
from raggen.content.fight_rows import EventRow
from raggen.content.picker import Picker
from raggen.content.prose import Prose, alternatives
from raggen.content.schemes import Scheme
from raggen.content.serial_rows import Arc, StepRow
from raggen.document.campaign import Design, Plan
from raggen.document.model import FORMAT, Document, Part, as_json
from raggen.document.recipe import PARTY_KEYS, Premise, Recipe, head_of, pack
from raggen.editing import finishing, opening
from raggen.editing.revision import Revision
from raggen.generators import campaign, catalogue, premises, themes
from raggen.generators.adventure.kind import KIND as ADVENTURE
from raggen.generators.base import Draft, PartContext, premise_picker
from raggen.generators.brought import Brought
from raggen.generators.drafting import part_rng
from raggen.generators.parts import plot_choice
from raggen.generators.premises import Staging
from raggen.generators.request import Request
from raggen.rules.effects import Event
from raggen.support.errors import OptionError
from raggen.text.fingerprints import fingerprint

_CAST = {"nemesis": "villain", "villain": "front", "lair": "lair", "fallen": "fallen"}
_FOR_ONE_CHAPTER = ("villain", "pregens", "prize", "scheme", "archetype", "year", "era", *PARTY_KEYS)


def started(
    request: Request, seed: str, length: int, arc_id: str | None, played: Document | None
) -> tuple[Serial, Document]:
    """With its first chapter."""
    rng = Random(f"{seed}/serial")
    arc = _arc(request, arc_id, rng)
    earlier = opening.opened(played, request.content) if played else None
    first, day = _as_played(earlier) if earlier else _first_stage(request, arc, length, f"{seed}/1")
    opener = _for_the_first(request, arc, first)
    nemesis = {} if arc.hidden else earlier.parts["villain"] if earlier else _villain_of(opener, f"{seed}/1")
    stages = _stages(
        request.but(villain=pack(Brought(villain=nemesis))), arc, first, route.dates(day, length, rng), rng
    )
    prose = Prose(request.content, Picker(rng), first.tags, {}, _CAST)
    prose.facts |= premises.premise_of(first, request, prose.picker).facts
    for name, text in arc.words.items():
        prose.facts[name] = prose.phrase(text)
    parts: dict[str, Part] = {"design": as_json(_design(arc, prose)), "villain": {}}
    for number, (step, (stage, opens)) in enumerate(zip(_steps(arc, length, rng), stages, strict=True), 1):
        parts[f"chapter-{number}"] = as_json(_plan(arc, step, stage, opens, prose, request))
    serial = Serial(_revision(request, seed, parts, first), [])
    if arc.hidden:
        parts["villain"] = _hidden_chief(request, seed, stages[-1][0])
    chapter = played or chapters.first(serial, opener, first)
    serial.add(chapter, [])
    return serial, chapter


def _arc(request: Request, typed: str | None, rng: Random) -> Arc:
    options, arcs = request.options, request.content.table(Arc).values()
    if typed:
        return request.content.find(Arc, "arc", typed)
    # A GM who brings a villain wants to meet them, and one who names a place wants to stay near it.
    suiting = [arc for arc in arcs if not (arc.hidden and request.brought)]
    suiting = [arc for arc in suiting if not (arc.eastward and (options.place or options.region))]
    closable = [arc for arc in suiting if _closing(arc, request)]
    return Picker(rng).row(closable or suiting or list(arcs))


def _closing(arc: Arc, request: Request) -> Scheme | None:
    """The arc's own last plot, unless the options rule it out."""
    scheme, options = request.content.table(Scheme).get(arc.closing.scheme or ""), request.options
    if scheme is None or options.paranormal not in (None, scheme.paranormal):
        return None
    return None if themes.ruling_out(scheme, options.avoid or ()) else scheme


def _for_the_first(request: Request, arc: Arc, stage: Staging[Scheme]) -> Request:
    bound = request.but(scheme=stage.row.id, year=stage.year, era=None, place=request.options.place or stage.place.id)
    if request.options.place and not request.destinations:  # it may have named a country
        bound = bound.but(place=stage.place.id)
    return bound.but(villain=None) if arc.hidden else bound


def _villain_of(request: Request, seed: str) -> Part:
    """As the first chapter will have them, so that the later plots can be chosen to suit."""
    draft = Draft(request, ADVENTURE.premise(request, seed))
    rolled: Part = as_json(ADVENTURE.roll(PartContext(draft, "villain", part_rng(seed, "villain", 0), ADVENTURE.cast)))
    return rolled


def _first_stage(request: Request, arc: Arc, length: int, seed: str) -> tuple[Staging[Scheme], date]:
    """Early in the year, and not in the last one if there is a choice, so that the dates have room to advance."""
    picker, asked = premise_picker(seed), request.but(villain=None) if arc.hidden else request
    stage = plot_choice.chosen(asked, seed, picker, "adventure")
    if asked.options.place or asked.options.region:
        stage = _with_room(stage, asked, length, seed, picker)
    if stage.year == route.LAST_DAY.year and len(request.options.years()) > 1:
        stage = plot_choice.for_a_serial(asked.but(year=stage.year - 2, era=None), 3, picker, fresh=True) or stage
    months = stage.row.months or list(range(1, 12))
    months = [each for each in months if world.suits(stage.place, stage.year, each)] or months
    month = min(months) if stage.year == route.LAST_DAY.year else picker.rng.choice(months)
    return stage, date(stage.year, month, picker.rng.randint(1, 21))


def _with_room(stage: Staging[Scheme], asked: Request, length: int, seed: str, picker: Picker) -> Staging[Scheme]:
    years = route.roomy_years(asked, stage.place, length)
    for year in () if stage.year in years else picker.rng.sample(years, len(years)):
        with suppress(OptionError):  # the plot or the theme that was asked for is not of that year
            return plot_choice.chosen(asked.but(year=year, era=None), seed, picker, "adventure")
    return stage


def _as_played(chapter: Revision) -> tuple[Staging[Scheme], date]:
    """Its plot may have left the tables, and only the plot's id and summary are needed."""
    draft = chapter.draft
    if chapter.document["kind"] != "adventure":
        raise OptionError(f"--from needs an adventure, and this is a {chapter.document['kind']}.")
    schemes = chapter.content.table(Scheme)
    scheme = schemes.get(draft.premise.subject) or structs.replace(
        next(iter(schemes.values())), id=draft.premise.subject, summary=""
    )
    return Staging(scheme, draft.place, draft.year, None, draft.tags), first_day(chapter)


def _stages(
    request: Request, arc: Arc, first: Staging[Scheme], days: list[date], rng: Random
) -> list[tuple[Staging[Scheme], date]]:
    stages, closing = [first], _closing(arc, request)
    for number, day in enumerate(days[1:], 1):
        eastward = 360 * number / (len(days) - 1) if arc.eastward else None
        wishes = route.wishes(request, [stage.place for stage in stages], eastward, rng)
        if closing and number == len(days) - 1:
            wishes = [*(wish._replace(scheme=closing.id, theme=None) for wish in wishes), *wishes]
        plots_so_far = sorted({*request.played.plots, *(stage.row.id for stage in stages)})
        stages.append(route.staged(request.but(unlike={"plots": plots_so_far}), day, wishes, rng))
    return list(zip(stages, days, strict=True))


def _steps(arc: Arc, length: int, rng: Random) -> list[StepRow | None]:
    """The arc's first and last, with some of those between in their order. The closing chapter has none."""
    between = sorted(rng.sample(range(1, len(arc.steps) - 1), length - 3))
    return [arc.steps[0], *(arc.steps[number] for number in between), arc.steps[-1], None]


def _design(arc: Arc, prose: Prose) -> Design:
    say, ends = prose.say, arc.epilogue

    def event(row: EventRow) -> Event:
        return Event(row.round, say(row.text), row.effects)

    return Design(
        arc=arc.id,
        title=say(arc.title),
        text=say(arc.design),
        known=say(arc.known),
        uses={key: [say(line) for line in alternatives(text, prose.tags)] for key, text in arc.uses.items()},
        heir=say(arc.heir),
        master=say(arc.master),
        ahead=event(arc.closing.ahead),
        behind=event(arc.closing.behind),
        epilogues={"victory": say(ends.victory), "partial": say(ends.partial), "defeat": say(ends.defeat)},
        hidden=arc.hidden,
    )


def _plan(arc: Arc, step: StepRow | None, stage: Staging[Scheme], day: date, first: Prose, request: Request) -> Plan:
    facts = premises.premise_of(stage, request, first.picker).facts
    prose = Prose(request.content, first.picker, stage.tags, first.facts | facts, _CAST)
    told = step or arc.closing
    plan = Plan(
        scheme=stage.row.id,
        likely=stage.row.summary,
        place=stage.place.id,
        place_name=facts["place"],
        coordinates=stage.place.coordinates,
        date=day,
        why=prose.say(told.why),
        trail=prose.say(told.trail),
    )
    if step:
        plan.prize, plan.where = prose.phrase(step.prize), prose.say(step.where)
        plan.won, plan.lost = prose.say(step.won), prose.say(step.lost)
    return plan


def _revision(request: Request, seed: str, parts: dict[str, Part], first: Staging[Scheme]) -> Revision:
    shell = Document(
        format=FORMAT,
        system="rag",
        kind="campaign",
        seed=seed,
        year=first.year,
        region=None,
        place=None,
        title="",
        parts={},
    )
    lasting = {key: value for key, value in request.given.items() if key not in _FOR_ONE_CHAPTER}
    premise = Premise(year=first.year)
    recipe = Recipe(
        id=fingerprint(f"campaign/{seed}/{parts['design']['title']}/{first.row.id}"),
        options={"chapters": lasting},
        premise=premise,
        packs=request.content.pack_names,
    )
    return Revision(shell, campaign.KIND, Draft(Request(request.content), premise, parts), recipe, head_of(shell))


def _hidden_chief(request: Request, seed: str, last: Staging[Scheme]) -> Part:
    """The villain of the last chapter's plot, or the GM's own."""
    wish = Wish(place=last.place.id, scheme=last.row.id)
    asked = route.narrowed(request, wish, date(last.year, 1, 1)).but(pregens=None)
    return finishing.generated(catalogue.named("villain").load(), asked, f"{seed}/chief")["parts"]["villain"]
