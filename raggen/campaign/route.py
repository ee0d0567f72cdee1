"""Where and when each chapter is, and which plot it has."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from itertools import pairwise, product
from math import inf
from random import Random
from typing import NamedTuple

from raggen.content.picker import Picker
from raggen.content.rows import Place
from raggen.content.schemes import Scheme
from raggen.generators.parts import journeys, plot_choice
from raggen.generators.premises import Staging
from raggen.generators.request import Request
from raggen.support.errors import OptionError

LAST_DAY = date(1949, 12, 20)  # on which a chapter can open
_DAYS_APART = (45, 75)
_PLOTS_A_CHAPTER = 2  # as one nemesis cannot play them all
_MOST_AHEAD = 45  # degrees, on a route round the world
_UNBOUND = dict.fromkeys(("year", "era", "place", "region", "theme", "scheme", "prize", "archetype"))


class Wish(NamedTuple):
    """None leaves the choice open."""

    place: str | None = None
    region: str | None = None
    theme: str | None = None
    scheme: str | None = None


def dates(first: date, chapters: int, rng: Random) -> list[date]:
    """Closer together where 1949 would otherwise run out."""
    gaps = [rng.randint(*_DAYS_APART) for _ in range(chapters - 1)]
    squeeze = min(max((LAST_DAY - first).days, 0) / sum(gaps), 1)
    return [first + timedelta(int(sum(gaps[:number]) * squeeze)) for number in range(chapters)]


def wishes(asked: Request, visited: list[Place], eastward: float | None, rng: Random) -> list[Wish]:
    """For the next chapter, the best first. A region that was asked for binds; a place or a theme is a preference.

    `eastward` is how many degrees a route round the world should have come.
    """
    options, content = asked.options, asked.content
    themes = list(dict.fromkeys((options.theme, None)))
    if options.region or options.place:
        return [Wish(*where, theme) for where in _near_home(asked, visited, rng) for theme in themes]
    towns = [place for place in content.table(Place).values() if not place.remote and place not in visited]
    rng.shuffle(towns)
    if eastward is not None:
        towns.sort(key=lambda town: abs(_degrees_east([*visited, town]) - eastward))
        towns = [town for town in towns if _degrees_east([*visited, town]) < eastward + _MOST_AHEAD] or towns
        return [Wish(place=town.id, theme=theme) for town in towns for theme in themes]
    seen = [place.region for place in visited]
    regions = sorted(dict.fromkeys(town.region for town in towns), key=seen.count)
    wheres = [Wish(region=region) for region in regions if region != seen[-1]]
    return [where._replace(theme=theme) for theme, where in product(themes, [*wheres, Wish()])]


def _near_home(asked: Request, visited: list[Place], rng: Random) -> Iterator[tuple[str | None, str | None]]:
    home, bound = visited[0], asked.options.region
    if asked.options.place and visited.count(home) * journeys.ENOUGH_SITES < _sites_in(home, asked):
        yield home.id, None
    others = [each.place for each in asked.but(**_UNBOUND | {"region": bound or home.region}).whereabouts]
    rng.shuffle(others)
    yield from ((place.id, bound) for place in sorted(others, key=visited.count))
    if not bound:
        towns = [place for place in asked.content.table(Place).values() if not place.remote]
        by_distance = sorted(towns, key=lambda town: journeys.miles_between(home, town) or inf)
        yield from ((town.id, None) for town in by_distance if town.region != home.region)
    yield None, bound


def roomy_years(request: Request, home: Place, chapters: int) -> list[int]:
    """Those in which a serial may open and not run short of plots near home, as it would in a war."""
    schemes = request.content.table(Scheme).outlines.values()

    @cache
    def plots_in(year: int) -> int:
        tags = request.world_tags(home, min(year, LAST_DAY.year))
        return sum(scheme.fits(tags) and scheme.at_home(tags) for scheme in schemes)

    later = chapters * max(_DAYS_APART) // 365
    fewest = {year: min(map(plots_in, range(year, year + later + 1))) for year in request.options.years()}
    enough = min(chapters * _PLOTS_A_CHAPTER, max(fewest.values()))
    return [year for year, plots in fewest.items() if plots >= enough]


def _sites_in(place: Place, asked: Request) -> int:
    return len(journeys.own_sites(place, asked.options.years()[0], asked))


def _degrees_east(route: list[Place]) -> float:
    longitudes = [place.coordinates[1] for place in route if place.coordinates]
    return sum((end - start) % 360 for start, end in pairwise(longitudes))


def narrowed(request: Request, wish: Wish, day: date) -> Request:
    return request.but(**_UNBOUND | wish._asdict() | {"year": day.year})


def staged(request: Request, day: date, wanted: list[Wish], rng: Random) -> Staging[Scheme]:
    """A plot comes twice only where no other fits any wish."""
    for fresh, wish in product((True, False), wanted):
        try:
            found = plot_choice.for_a_serial(narrowed(request, wish, day), day.month, Picker(rng), fresh)
        except OptionError:  # such as a town that was empty in that year
            continue
        if found:
            return found
    raise OptionError(f"No plot fits {request.described()} for a chapter in {day.year}. Leave an option out.")
