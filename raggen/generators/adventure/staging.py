"""Staging a plot's beats: which site each gets, and the one scene that a beat and its site make."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from msgspec import json
from msgspec.structs import replace

from raggen.content import rows
from raggen.content.schemes import SceneRow, StoryRow
from raggen.content.sites import Site
from raggen.document.adventure import Scene
from raggen.document.people import Informant
from raggen.document.recipe import Premise
from raggen.generators import onsite
from raggen.generators.base import PartContext
from raggen.generators.parts import journeys, people, stops
from raggen.generators.request import Request
from raggen.support.errors import ContentError

_STAND_IN, _MET_BEFORE, _SECOND_USE = 1, 2, 3  # how much worse each is than a site of the place's own
_NOT_ON_FOOT, _TOO_FEW = 2, 10
_AWKWARD, _IMPOSSIBLE = 2, 8  # a site that the beat suits badly, and one that it contradicts
_HALF_A_DAY = 4  # hours
LEAST_SITES = 2  # scenes of an adventure at real sites


def beats_of(story: StoryRow) -> dict[str, SceneRow]:
    """By the key under which the premise keeps each one's site."""
    beats = {f"{slot}-0": getattr(story, slot) for slot in ("opening", "strike", "break_in", "finale")}
    beats |= {f"lead-{number}": row for number, row in enumerate(story.leads)}
    return beats | {f"route-{number}": row for number, row in enumerate(story.routes)}


def cast_sites(story: StoryRow, played: Sequence[str], premise: Premise, request: Request, rng: Random) -> None:
    """The beats that are `played` get the best of the sites. The rest get one too, for a reroll to find."""
    beats = {key: row for key, row in beats_of(story).items() if row.is_sited}
    choices = {key: _choices(row, premise, request, rng) for key, row in beats.items()}
    first = sorted((key for key in beats if key in played), key=lambda key: len(choices[key]))
    rest = [key for key in beats if key not in first]
    misfits = [{site.id: misfit(beats[key], site) for site in choices[key]} for key in (*first, *rest)]
    cost = partial(_cost, request.played.sites, misfits)
    cast = min(_castings([choices[key] for key in first], cost), key=cost)
    for key in rest:
        cast.append(min(choices[key], key=lambda site: cost([*cast, site])))
    premise.rows |= {f"site-{key}": site.id for key, site in zip((*first, *rest), cast, strict=True)}


def _choices(beat: SceneRow, premise: Premise, request: Request, rng: Random) -> list[Site]:
    content, year = request.content, premise.year or 0
    if beat.aboard and f"stop-{beat.at}" in premise.rows:
        conveyance = content.table(Site)[premise.rows[f"conveyance-{beat.at}"]]
        if conveyance.track or not beat.run:
            return [conveyance]
    place = content.table(rows.Place)[stops.place_id(premise, beat.at)]
    stand_ins = (site for site in content.table(Site).where("place", None) if not site.passage)
    tags = stops.tags_at(premise, beat.at, request)
    groups = content.fitting(journeys.own_sites(place, year, request), tags), content.fitting(stand_ins, tags)
    found = []
    for group, most in zip(groups, (4, 3), strict=True):
        suiting = [site for site in group if set(beat.needs or ()) <= set(site.offers) and (site.track or not beat.run)]
        new = [site for site in suiting if site.id not in request.played.sites]
        met = [site for site in suiting if site.id in request.played.sites]
        rng.shuffle(new)
        # Among equal castings, the earliest wins.
        new.sort(key=lambda site: (misfit(beat, site), set(beat.likes).isdisjoint(site.offers)))
        found += new[:most] + rng.sample(met, min(len(met), max(most - len(new), 0)))
    if not found:
        raise ContentError(f"No site in {place.id} offers {', '.join(beat.needs or ())}. Add one, or ask for less.")
    return found


def _castings(choices: list[list[Site]], cost: Callable[[list[Site]], int]) -> Iterator[list[Site]]:
    """Every casting that is not plainly worse than another, as the first few beats have the fewest choices."""
    if not choices:
        yield []
        return
    for earlier in sorted(_castings(choices[:-1], cost), key=cost)[:30]:
        yield from ([*earlier, site] for site in choices[-1])


def misfit(beat: SceneRow, site: Site) -> int:
    """How badly the site suits a beat whose needs it meets. A beat's chase ends as one on foot does."""
    if site.passage:
        return 0
    cost = _NOT_ON_FOOT * bool(beat.run and site.track and site.track.mode != "foot")
    if site.hours >= _HALF_A_DAY:  # a lead has one day, there and back
        cost += _IMPOSSIBLE if site.hours >= 2 * _HALF_A_DAY else _AWKWARD
    cost += _AWKWARD * (site.space == "cramped")
    return cost + _IMPOSSIBLE * onsite.is_too_close(site, beat.read_aloud, bool(beat.fight))


def _cost(met: frozenset[str], misfits: list[dict[str, int]], sites: list[Site]) -> int:
    """`sites` are for the first few of the beats."""
    unsuited = sum(each[site.id] for each, site in zip(misfits, sites, strict=False))
    stand_ins = sum(not (site.place or site.passage) for site in sites)
    ids = {site.id for site in sites}
    too_few = max(min(LEAST_SITES, len(sites)) - (len(sites) - stand_ins), 0)
    repeats = _MET_BEFORE * len(ids & met) + _SECOND_USE * (len(sites) - len(ids))
    return _TOO_FEW * too_few + _STAND_IN * stand_ins + unsuited + repeats


def site_of(context: PartContext, beat_key: str) -> Site | None:
    site_id = context.draft.premise.rows.get(f"site-{beat_key}")
    if site_id in context.request.played.sites:
        context.draft.notes.append(f"The site {site_id} has been played before, but no new one is left for its scene.")
    return context.draft.row(Site, site_id) if site_id else None


def heading(context: PartContext, site: Site) -> str:
    """The site, and where it is."""
    name, place = context.say("#site#"), context.facts["place"]
    if site.passage:
        return f"{name}, on the way to {place}"
    if site.hours:
        return f"{name} ({_way_to(site.hours)} from {place})"
    if place in name:
        return name
    is_in_town = site.habitat == "city" or bool(context.place and context.place.remote)
    return f"{name}, {place}" if is_in_town else f"{name}, just outside {place}"


def _way_to(hours: int) -> str:
    if hours >= _HALF_A_DAY:
        return "a day" if hours >= 2 * _HALF_A_DAY else "half a day"
    return ("an hour", "two hours", "three hours")[hours - 1]


def introduce_folk(context: PartContext, scene: Scene, site: Site) -> None:
    """A beat calls them "the shepherds", so if it does, the site's view must have shown them."""
    folk, (view, _, action) = context.facts["folk"], scene.read_aloud.partition("\n")
    is_crowded = "crowd" in site.offers
    # In a crowd that the players can see, the beat's own read-aloud is introduction enough.
    is_shown = folk.rpartition(" ")[2].lower() in view.lower() or (is_crowded and folk in action)
    if not is_shown and f"he {folk}" in json.encode(scene).decode():
        about = f"There are {folk} on every side." if is_crowded else f"A few {folk} are about."
        scene.read_aloud = f"{view} {about}\n{action}"


def local(context: PartContext, site: Site) -> Informant:
    """No text can mention a scene's second person, so they are given none that would."""
    row = site.local
    pronouns = row.pronouns or people.usual_pronouns(context, row.occupation)
    origin = row.origin or (None if site.passage else people.usual_origin(context))
    who = people.identity(context, pronouns=pronouns, ages=row.ages, native=row.native, origin=origin)
    manners = [line for line in context.content.lines("person_mannerism", context.tags) if "#" not in line]
    return Informant(
        **who,
        **people.bystander_numbers(context, row.skill),
        occupation=row.occupation,
        mannerism=context.say(manners) if manners else "",
        want=context.say(row.want),
        knows=[context.say(each) for each in row.knows],
    )


def staged(beat: SceneRow, site: Site) -> SceneRow:
    """As a scene that brought its own site would be written, but for its read-aloud."""
    suiting = [thing for thing in site.things if onsite.is_for_a_fight(thing) == bool(beat.fight)]
    # A thing to throw may serve in any scene, but one to haggle over is no use in a fight.
    scene = replace(beat, things=[*beat.things, *(suiting if suiting or beat.fight else site.things[:1])])
    if fight := beat.fight:
        has_own = fight.ground or fight.event
        scene.fight = fight if has_own else replace(fight, ground=site.ground, event=site.event)
    if (run := beat.run) and (track := site.track):
        scene.chase = onsite.course_over(run, track)
    return scene
