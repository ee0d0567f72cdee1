"""A plot's route as its premise keeps it, and writing a part at one of its stops."""

from random import Random

from raggen.content import world
from raggen.content.conditions import Tags
from raggen.content.prose import Prose
from raggen.content.rows import Place
from raggen.content.schemes import Scheme
from raggen.document.adventure import Stop
from raggen.document.recipe import Premise, month_of, route_of
from raggen.generators.base import Draft, PartContext
from raggen.generators.parts import journeys
from raggen.generators.request import Request
from raggen.support.errors import OptionError


def plan(scheme: Scheme, premise: Premise, request: Request, prose: Prose) -> None:
    start, year = request.content.table(Place)[premise.place or ""], premise.year or 0
    legs = journeys.itinerary(scheme.stops, [start], year, request, prose.picker.rng)
    if legs is None:
        raise OptionError(
            f"{scheme.id} travels, and in {year} nothing joins {start.id} to a place that it can go on to."
        )
    names = [premise.facts["place"]]
    for stop in (2, 3):
        premise.rows.pop(f"stop-{stop}", None)
    for stop, (place, conveyance, days) in enumerate(legs, 2):
        premise.rows |= {f"stop-{stop}": place.id, f"conveyance-{stop}": conveyance.id}
        premise.picks[f"days-{stop}"] = days
        names.append(Prose(request.content, prose.picker, request.world_tags(place, year), {}, {}).phrase(place.name))
    for stop, name in enumerate(names, 1):
        prose.facts[f"place_{stop}"] = premise.facts[f"place_{stop}"] = name


def can_travel(stops: list[str], start: Place, year: int, request: Request) -> bool:
    return journeys.itinerary(stops, [start], year, request, Random(0)) is not None


def mapped(context: PartContext) -> list[Stop]:
    """The route for its map, which needs two or more places, all with coordinates."""
    draft = context.draft
    places = [draft.row(Place, each) for each in route_of(draft.premise)]
    known = [place.coordinates for place in places if place.coordinates]
    if len(known) < max(len(places), 2):
        return []
    found = [Stop(context.phrase(f"#place_{number}#"), *where) for number, where in enumerate(known, 1)]
    if draft.row(Scheme, draft.premise.subject).trek:
        found.append(Stop(context.phrase("#lair#"), *known[-1], invented=True))
    return found


def place_id(premise: Premise, stop: int) -> str:
    route = route_of(premise)
    return route[min(stop, len(route)) - 1]


def remote_stop(draft: Draft) -> int | None:
    """The last of the later stops that is a remote place."""
    places = draft.request.content.table(Place)
    later = enumerate(route_of(draft.premise)[1:], 2)
    return max((stop for stop, each in later if each in places and places[each].remote), default=None)


def label(context: PartContext, stop: int) -> str:
    """Its name in a list of stops."""
    place = context.content.table(Place).get(place_id(context.draft.premise, stop))
    return context.phrase(f"#place_{stop}#") + " (invented)" * bool(place and place.invented)


def days_to(premise: Premise, stop: int) -> int:
    return sum(premise.picks.get(f"days-{each}", 0) for each in range(2, min(stop, len(route_of(premise))) + 1))


def tags_at(premise: Premise, stop: int, request: Request) -> Tags:
    """With the month in which the heroes get there."""
    place = request.content.table(Place)[place_id(premise, stop)]
    return {**request.world_tags(place, premise.year or 0), **month_of(premise, days_to(premise, stop))}


def go_to(context: PartContext, stop: int) -> None:
    """From here on the context's conditions, facts and names are that stop's."""
    draft = context.draft
    if (there := place_id(draft.premise, stop)) == draft.premise.place:
        return
    context.place = place = draft.row(Place, there)
    context.tags |= tags_at(draft.premise, stop, context.request)
    context.facts |= world.facts_of(place, draft.year, context)


def go_to_the_end(context: PartContext) -> None:
    go_to(context, len(route_of(context.draft.premise)))
