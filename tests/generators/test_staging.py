"""A beat is staged at a site that it does not contradict, and the scene says where that is."""

from random import Random

import pytest
from msgspec.structs import replace

from raggen.api import generating
from raggen.content import world
from raggen.content.fight_rows import ThugsRow
from raggen.content.packs import built_in
from raggen.content.rows import Place
from raggen.content.schemes import Scheme
from raggen.content.sites import Site
from raggen.document.adventure import Scene
from raggen.document.recipe import Premise
from raggen.generators import catalogue, onsite
from raggen.generators.adventure import staging
from raggen.generators.base import Draft, PartContext
from raggen.generators.parts import journeys

SITES = built_in().table(Site)
STORY = built_in().table(Scheme)["true-heir"].story
REQUEST = generating.request_of(catalogue.named("adventure"), {}, (), [])


def context_at(place, site_id):
    context = PartContext(Draft(REQUEST, Premise(year=1930, place=place)), "scene-1", Random(0), {})
    context.facts |= world.facts_of(context.place, 1930, context)
    onsite.learn(context, SITES[site_id])
    return context


def site_for(place, **beat):
    """Where an opening with these fields is staged."""
    story = replace(STORY, opening=replace(STORY.opening, **beat))
    found = set()
    for seed in range(6):
        premise = Premise(year=1930, place=place)
        staging.cast_sites(story, ["opening-0"], premise, REQUEST, Random(seed))
        found.add(premise.rows["site-opening-0"])
    return found


@pytest.mark.parametrize(
    ("place", "site", "expected"),
    [
        ("srinagar", "srinagar-zaina-kadal", "The Fourth Bridge, Srinagar"),
        ("vienna", "vienna-heathens-gate", "The Heathens' Gate at Carnuntum (an hour from Vienna)"),
        ("paris", "any-ruin", "An old ruin in the forest of Fontainebleau (half a day from Paris)"),
        ("danzig", "danzig-weichselmunde", "The old fort of Weichselmünde, just outside Danzig"),
        ("nome", "nome-front-street", "Front Street in Nome"),
    ],
)
def test_a_heading_says_how_far_the_site_is_from_town(place, site, expected):
    assert staging.heading(context_at(place, site), SITES[site]) == expected


def test_a_beat_of_the_open_air_is_not_staged_indoors():
    assert site_for("paris", needs=["solitude"], read_aloud="A clerk waits.") == {"paris-montsouris", "paris-arenes"}
    assert site_for("paris", needs=["solitude"], read_aloud="It falls from the sky.") == {"paris-arenes"}


def test_a_fight_is_not_staged_in_a_sewer_or_a_day_from_town():
    assert STORY.opening.fight
    assert site_for("london", needs=["solitude"]) == {"london-wapping-stairs"}
    assert site_for("quito", needs=["solitude"]) == {"quito-panecillo"}


@pytest.mark.parametrize(
    ("view", "situation", "added"),
    [
        ("Terraces climb.", "One of the shepherds saw it.", " A few shepherds are about."),
        ("Terraces climb.", "Nobody saw it.", ""),
        ("Shepherds doze.", "One of the shepherds saw it.", ""),
    ],
)
def test_folk_are_shown_before_a_beat_speaks_of_them(view, situation, added):
    scene = Scene(
        title="",
        read_aloud=f"{view}\nA net drops.",
        situation=situation,
        turn="",
        slot="opening",
        type="social",
        minutes=30,
        leads_to=[],
        things=[],
        rolls=[],
        clues=[],
    )
    staging.introduce_folk(context_at("srinagar", "srinagar-pari-mahal"), scene, SITES["srinagar-pari-mahal"])
    assert scene.read_aloud == f"{view}{added}\nA net drops."


def test_a_brawl_is_not_staged_in_a_sewer():
    brawl = next(row for row in built_in().table(ThugsRow).values() if row.needs == ["solitude"])
    tags = {**world.tags_of(built_in().table(Place)["london"], 1930), "habitat": ("city",)}
    assert [site.id for site in onsite.choices(brawl, tags, REQUEST)] == ["london-wapping-stairs"]


def test_no_train_crosses_the_border_between_india_and_pakistan():
    places = built_in().table(Place)
    legs = (journeys.legs_between(places["delhi"], places["peshawar"], year, REQUEST) for year in (1946, 1948))
    assert [[leg.conveyance.id for leg in each] for each in legs] == [["indian-mail"], []]
