"""Finding a year, a place and a habitat in which a row can happen.

The row is chosen first and its stage second, so that a row tied to one region is as likely as any other.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from raggen.content import conditions, world
from raggen.content.conditions import Tags
from raggen.content.gazetteer import Whereabouts
from raggen.content.picker import Picker
from raggen.content.prose import Prose
from raggen.content.rows import Place, PortableRow, Row, needs_of
from raggen.document.recipe import Premise
from raggen.generators.base import PartContext
from raggen.generators.request import Request
from raggen.support.errors import OptionError

R = TypeVar("R", bound=Row)
ANYWHERE = PortableRow(id="")


class Staging(NamedTuple, Generic[R]):
    row: R
    place: Place
    year: int
    habitat: str | None
    tags: Tags


def stagings(
    rows: Sequence[R],
    request: Request,
    picker: Picker,
    fits: Callable[[R, Tags], bool] | None = None,
    places: list[Whereabouts] | None = None,
) -> Iterator[Staging[R]]:
    """One staging for each row that has any, in a random order. `places` stand in for those that the options allow."""
    places = request.whereabouts if places is None else places
    passed_over = []
    # One year at each place nearly always finds a stage. The full search is for the rows that it misses.
    for row in picker.in_turn(rows):
        if staging := _stage(row, places, request, picker, fits, years_per_place=1):
            yield staging
        else:
            passed_over.append(row)
    if len(request.options.years()) > 1:
        for row in passed_over:
            if staging := _stage(row, places, request, picker, fits, years_per_place=40):
                yield staging


def first_staging(rows: Sequence[R], what: str, request: Request, picker: Picker) -> Staging[R]:
    for staging in stagings(rows, request, picker):
        return staging
    raise nothing_fits(what, request)


def nothing_fits(what: str, request: Request) -> OptionError:
    why = " A remote place has only what was written for it." * bool(request.destinations)
    return OptionError(f"No {what} fits {request.described()}.{why} Leave one of these options out.")


def _stage(
    row: R,
    places: list[Whereabouts],
    request: Request,
    picker: Picker,
    fits: Callable[[R, Tags], bool] | None,
    years_per_place: int,
) -> Staging[R] | None:
    rng, wanted = picker.rng, request.options.habitat
    row_years: Collection[int] = request.options.years()
    clauses = conditions.parse(row.when)
    for clause in clauses:
        if clause.tag == "year":
            row_years = {year for year in row_years if clause.holds({"year": year})}
    own_habitats = getattr(row, "habitats", None)
    if not row_years or (own_habitats and wanted and wanted not in own_habitats):
        return None
    places, at_the_front = places[:], None
    shuns_war = own_habitats and not any(clause.tag == "war" for clause in clauses)
    while places:
        place, place_years = places.pop(rng.randrange(len(places)))
        years = place_years if place_years == row_years else [year for year in place_years if year in row_years]
        habitats: list[str | None] = [None]
        if own_habitats:
            habitats = [each for each in own_habitats if each in place.habitats and wanted in (None, each)]
            rng.shuffle(habitats)
        for year in _some(years, years_per_place, rng) if habitats and years else ():
            here = request.world_tags(place, year)
            for habitat in habitats if conditions.holds(place.when, here) else ():
                tags = {**here, "habitat": (habitat,)} if habitat else here
                if row.fits(tags) and _has_room(row, tags, request) and (fits is None or fits(row, tags)):
                    staging = Staging(row, place, year, habitat, tags)
                    if not (shuns_war and here["war"] == ("front",)):
                        return staging
                    at_the_front = at_the_front or staging  # a story that ignores the war goes there only if it must
    return at_the_front


def _some(years: Sequence[int], most: int, rng: Random) -> list[int]:
    return [rng.choice(years)] if most == 1 else rng.sample(years, min(most, len(years)))


def _has_room(row: Row, tags: Tags, request: Request) -> bool:
    if needs_of(row) is None:
        return True
    from raggen.generators import onsite  # a person or an answer needs no site, and does not wait for their code

    return onsite.has_room(row, tags, request)


def premise_of(staging: Staging[R], request: Request, picker: Picker) -> Premise:
    prose = Prose(request.content, picker, staging.tags, {}, {})
    premise = Premise(
        year=staging.year,
        place=staging.place.id,
        habitat=staging.habitat,
        subject=staging.row.id,
        facts=world.facts_of(staging.place, staging.year, prose),
    )
    if staging.place.id == request.tonight.place:
        premise.facts["place"] = request.tonight.name_in(staging.year) or premise.facts["place"]
    if needs_of(staging.row) is not None:
        from raggen.generators import onsite

        onsite.choose(staging.row, premise, staging.tags, request, picker)
    return premise


def simple_premise(rows: Sequence[R], what: str, request: Request, picker: Picker) -> Premise:
    return premise_of(first_staging(rows, what, request, picker), request, picker)


def subject(context: PartContext, table: type[R], choices: Iterable[R]) -> R:
    """The premise's row; or, on a reroll, another of `choices` that can happen in the same place."""
    from raggen.generators import onsite

    premise = context.draft.premise
    if context.wants_another_row:
        here = (row for row in choices if premise.habitat in getattr(row, "habitats", (None,)))
        here = (row for row in here if _has_room(row, context.tags, context.request))
        if others := [row for row in context.content.fitting(here, context.tags) if row.id != premise.subject]:
            row = context.picker.row(others)
            premise.subject = row.id
            onsite.choose(row, premise, context.tags, context.request, context.picker)
    return told(context, table)


def told(context: PartContext, table: type[R]) -> R:
    """The premise's row, at its site if it has one."""
    from raggen.generators import onsite

    return onsite.staged(context, context.story_row(table, context.draft.premise.subject))
