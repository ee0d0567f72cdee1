"""The month in which a plot opens, chosen to suit what its year, places and journeys take for granted."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from raggen.content import world
from raggen.content.rows import Place
from raggen.content.schemes import Scheme
from raggen.content.sites import Site
from raggen.document.recipe import Premise, route_of
from raggen.generators.parts import stops
from raggen.generators.request import Request


def any_day(scheme: Scheme, premise: Premise, request: Request, rng: Random) -> date:
    """Early enough in the year for the story to end in it, unless only December will do."""
    day = rng.randint(1, 21)
    days = [date(premise.year or 0, month, day) for month in scheme.months or range(1, 13)]
    clashes = {each: (sum(_clashes(each, premise, request)), each.month == 12 and not scheme.months) for each in days}
    return rng.choice([each for each in days if clashes[each] == min(clashes.values())])


def _clashes(first: date, premise: Premise, request: Request) -> Iterator[int]:
    """A journey out of season counts double, as a scene may be played on it."""
    for stop, place_id in enumerate(route_of(premise), 1):
        place, day = request.content.table(Place)[place_id], first + timedelta(stops.days_to(premise, stop))
        month = day.month if day.year == first.year else 12
        yield not world.suits(place, first.year, month)
        if stop > 1:
            conveyance = request.content.table(Site)[premise.rows[f"conveyance-{stop}"]]
            yield 2 * (not conveyance.fits({**request.world_tags(place, first.year), "month": first.month}))
