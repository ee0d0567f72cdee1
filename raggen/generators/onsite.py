"""An encounter at a real site. Its row says what happens, and the site gives the view, the ground and the local."""

import re
from typing import TypeVar

from msgspec.structs import asdict, replace

from raggen.content.chase_rows import ChaseRow, CourseRow, RunRow
from raggen.content.conditions import Tags
from raggen.content.fight_rows import SkirmishRow
from raggen.content.picker import Picker
from raggen.content.prose import Prose, alternatives
from raggen.content.rows import Row, Text, needs_of
from raggen.content.sites import SITE_FACTS, Site, TrackRow
from raggen.document.encounters import SiteName
from raggen.document.recipe import Premise
from raggen.generators.base import PartContext
from raggen.generators.request import Request

R = TypeVar("R", bound=Row)
_FOR_A_FIGHT = re.compile(r"\b(?:damage|cover|foes?|shots?|loses? a turn)\b")
_A_ROLL = re.compile(r"\bDL \d|\bopposed\b|\(Defense \d|\bno roll\b")
_A_MODIFIER = re.compile(r"(?<!\w)[+-]\d")
_A_HARM = re.compile(r"\b(?:damage|(?:loses?|lost) a turn|a lost turn)\b")
_OPEN_AIR = (
    r"\b(?:sky|sun|clouds?|fog|rain\w*|snow\w*|(?:the|of) ground|from below|pit|trench|shells?|(?:hand)?carts?|wagons?"
    r"|lorr(?:y|ies)|riders|engines|aeroplane|aviation|petrol|parachute|kite|aerial|tents?|camp|hut|hampers|cage"
    r"|street|building|tower|hoist|birds)\b"
)
_FIRST_SENTENCE = re.compile(r".*?(?<!\bSt)[.!?](?= [A-Z])")


def sites_at(tags: Tags, request: Request) -> list[Site]:
    place = tags.get("place")
    return request.content.table(Site).where("place", place[0]) if isinstance(place, tuple) else []


def choices(row: Row, tags: Tags, request: Request) -> list[Site]:
    """The place's own sites at which the row could happen, in the habitat of the tags."""
    here = sites_at(tags, request)
    suiting = [site for site in here if (site.habitat,) == tags.get("habitat") and site.suits(row)]
    if isinstance(row, ChaseRow):
        suiting = [site for site in suiting if site.track and allows_mode(site.track.mode, request)]
    read_aloud, is_a_fight = getattr(row, "read_aloud", ""), isinstance(row, SkirmishRow)
    return [site for site in request.content.fitting(suiting, tags) if not is_too_close(site, read_aloud, is_a_fight)]


def is_too_close(site: Site, read_aloud: Text, is_a_fight: bool) -> bool:
    """Whether the scene needs more room, or more sky, than the site has."""
    if site.space == "open":
        return False
    return (is_a_fight and site.space == "cramped") or bool(re.search(_OPEN_AIR, str(read_aloud)))


def allows_mode(mode: str, request: Request) -> bool:
    if request.options.mode:
        return mode == request.options.mode
    return mode != "mounted" or request.options.difficulty != "deadly"  # mounts are too evenly matched for that


def has_room(row: Row, tags: Tags, request: Request) -> bool:
    return needs_of(row) is None or bool(choices(row, tags, request))


def choose(row: Row, premise: Premise, tags: Tags, request: Request, picker: Picker) -> None:
    """For a row that has just become the premise's subject."""
    premise.rows.pop("site", None)
    if needs_of(row) is not None:
        premise.rows["site"] = picker.row(choices(row, tags, request)).id


def site_of(context: PartContext) -> Site | None:
    site_id = context.draft.premise.rows.get("site")
    return context.draft.row(Site, site_id) if site_id else None


def name_of(context: PartContext) -> SiteName | None:
    """A stand-in is nowhere in particular, so it has no name to save."""
    site = site_of(context)
    return SiteName(site.id, context.phrase(site.name)) if site and site.place else None


def learn(prose: Prose, site: Site) -> None:
    """Lets the text name the site, and the things in it."""
    for fact in SITE_FACTS:
        prose.facts[fact] = prose.phrase(getattr(site, "name" if fact == "site" else fact))
    prose.at_site = f" {site.preposition} #site#"


def is_for_a_fight(thing: Text) -> bool:
    return bool(_FOR_A_FIGHT.search(str(thing)))


def has_its_numbers(thing: Text) -> bool:
    """Whether a GM can run it as written: it names a roll, or else gives a modifier and harms nobody."""
    text = str(thing)
    return bool(_A_ROLL.search(text) or (_A_MODIFIER.search(text) and not _A_HARM.search(text)))


def course_over(run: RunRow, track: TrackRow) -> CourseRow:
    return CourseRow(**asdict(run), **{key: value for key, value in asdict(track).items() if key != "way"})


def staged(context: PartContext, row: R) -> R:
    """The row as it would have been written for its site. One that has no site comes back as it is."""
    site = site_of(context)
    if site is None:
        return row
    learn(context, site)
    view = context.say(site.see)
    first = _FIRST_SENTENCE.match(view)  # a screen has no room for the second
    context.facts |= {"trade": site.local.occupation, "view": first[0] if first else view}
    lines = alternatives(asdict(row)["read_aloud"], context.tags)
    # How both sides come by their rides must be on the screen, and takes the view's lines.
    is_ridden = isinstance(row, ChaseRow) and site.track is not None and site.track.mode != "foot"
    changes: dict[str, object] = {"read_aloud": [line if is_ridden else f"#view# {line}" for line in lines]}
    if isinstance(row, SkirmishRow):
        if not (row.leader or row.goal):  # either takes the lines that a site's longer text would need
            changes["terrain"] = next(filter(has_its_numbers, filter(is_for_a_fight, site.things)), row.terrain)
        if not (row.ground or row.event):
            changes |= {"ground": site.ground, "event": site.event}
    if isinstance(row, ChaseRow) and row.run and site.track:
        changes |= {"course": course_over(row.run, site.track), "run": None, "needs": None}
    return replace(row, **changes)
