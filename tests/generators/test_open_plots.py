"""Plots that are staged at sites, travel, and leave the players free."""

import copy
from datetime import datetime

import pytest
from msgspec import structs
from msgspec.structs import replace

import raggen
from raggen.content.lint import open_plots
from raggen.content.packs import built_in
from raggen.content.rows import NamePool, Place, Region
from raggen.content.schemes import Scheme
from raggen.content.sites import Site
from raggen.generators.adventure.kind import KIND
from raggen.generators.parts import journeys
from raggen.generators.request import Request

from common import page_text, scenes_of

pytestmark = pytest.mark.usefixtures("rough_odds")

OPEN_PLOTS = [row for row in built_in().table(Scheme).values() if row.story.arrivals]
PLACES, SITES = built_in().table(Place), built_in().table(Site)


@pytest.fixture(scope="module")
def water_star():
    return raggen.generate("adventure", scheme="water-star", place="cairo", year=1933, hours=5, seed=1)


@pytest.mark.parametrize("scheme", OPEN_PLOTS, ids=lambda row: row.id)
def test_an_open_plot_has_all_that_the_manual_promises(scheme):
    adventure = raggen.generate("adventure", scheme=scheme.id, hours=3, seed=1, difficulty="fair")
    plot, scenes = adventure["parts"]["plot"], list(scenes_of(adventure).values())
    sited = [scene for scene in scenes if "site" in scene]
    assert len(sited) >= 2 and all(SITES[scene["site"]["id"]].place in (scene["place"], None) for scene in sited)
    assert {scene["place"] for scene in scenes} <= set(plot["route"]) and len(plot["route"]) == len(scheme.stops) + 1
    assert len(plot["what_ifs"]) >= 4 and plot["solution"] in plot["mystery"]["answers"] and plot["dilemma"]
    assert plot["timetable"][-1]["day"] == 4 + sum(journey["days"] for journey in plot["journeys"])
    assert adventure["parts"]["villain"]["gimmick"]["id"] in scheme.gimmicks
    assert any("cliffhanger" in scene for scene in scenes) and plot["minutes"] == 180
    assert "YOUR NOTES" not in page_text(adventure)


def test_day_1_is_a_true_date(water_star):
    weekday, day = water_star["parts"]["plot"]["date"].split(" ", 1)
    assert datetime.strptime(f"{day} 1933", "%d %B %Y").strftime("%A") == weekday
    assert water_star["parts"]["plot"]["timetable"][0]["weekday"] == weekday


def test_seeds_differ_in_their_solution():
    request = Request(built_in(), {"scheme": "stolen-jury"})
    assert len({KIND.premise(request, str(seed)).rows["solution"] for seed in range(12)}) == 3


def test_the_audit_finds_a_mystery_that_is_not_settled_or_is_given_away(water_star):
    assert KIND.audit(water_star) == []
    wrong = list(set(water_star["parts"]["plot"]["mystery"]["answers"]) - {water_star["parts"]["plot"]["solution"]})
    for ruled_out, fault in ((wrong[:1], "without leaving exactly"), (wrong, "gives the answer away")):
        changed = copy.deepcopy(water_star)
        for clue in (clue for scene in scenes_of(changed).values() for clue in scene["clues"] if "rules_out" in clue):
            clue["rules_out"] = ruled_out
        assert fault in KIND.audit(changed)[0]


def test_the_lint_finds_the_same_in_a_plot():
    scheme = built_in().table(Scheme)["water-star"]
    mystery = scheme.story.mystery
    first = mystery.solutions[0]
    stuck = replace(first, leads=[first.opening] * 3, break_in=first.opening)
    broken = replace(scheme, story=replace(scheme.story, mystery=replace(mystery, solutions=[stuck])))
    assert list(open_plots.faults(scheme)) == [] and "must leave only" in next(open_plots.faults(broken))


def test_journeys_are_true_to_the_map_and_the_year():
    def ways(start, end, year):
        return list(journeys.legs_between(PLACES[start], PLACES[end], year, Request(built_in())))

    assert journeys.miles_between(PLACES["london"], PLACES["new-york"]) == pytest.approx(3460, abs=20)
    assert 5 <= min(leg.days for leg in ways("liverpool", "new-york", 1912)) <= 10  # an ordinary liner
    assert min(leg.days for leg in ways("cairo", "luxor", 1925)) == 1
    assert ways("lhasa", "chicago", 1925) == []


def test_a_region_keeps_the_route_within_it():
    request = Request(built_in(), {"scheme": "water-star", "region": "egypt"})
    assert {PLACES[KIND.premise(request, str(seed)).rows["stop-2"]].region for seed in range(10)} == {"egypt"}


def test_moving_finds_new_sites_and_keeps_the_cast_and_edits():
    chicago = raggen.generate("adventure", scheme="stolen-jury", place="chicago", year=1930, hours=3, seed=1)
    moved = raggen.set(raggen.set(chicago, "scene-2.turn=A brass band."), "place=kansas-city")
    before, after = ([scene for scene in scenes_of(each).values() if "site" in scene] for each in (chicago, moved))
    assert {SITES[scene["site"]["id"]].place for scene in after} == {"kansas-city"}
    page = page_text(moved)
    assert "A brass band." in page and "Chicago" not in page
    assert all(scene["site"]["name"] not in page for scene in before)
    for part_id in ("villain", "henchman-1", "patron", "person-1"):
        assert moved["parts"][part_id]["name"] == chicago["parts"][part_id]["name"]
    assert [each.get("contact", {}).get("name") for each in scenes_of(moved).values()] == [
        each.get("contact", {}).get("name") for each in scenes_of(chicago).values()
    ]


def test_every_part_of_an_open_plot_can_be_rerolled(water_star):
    rerolled = raggen.reroll(water_star, all=True)
    assert rerolled["parts"]["villain"]["name"] != water_star["parts"]["villain"]["name"]
    assert KIND.audit(rerolled) == [] and water_star["parts"]["villain"]["name"] not in page_text(rerolled)
    assert "They bribe the guards?" in page_text(raggen.set(water_star, "plot.what_ifs.0.if=They bribe the guards"))


@pytest.mark.parametrize("seed", range(3))
def test_a_native_of_a_town_has_one_of_its_commonest_names(seed):
    parts = raggen.generate("adventure", scheme="hanging-city", place="cuzco", hours=2, seed=seed)["parts"]
    assert {parts["patron"]["origin"], parts["person-1"]["origin"]} == {"quechua"}


def test_nobody_is_named_for_the_district_at_stake(tables):
    pools = built_in().table(NamePool).values()
    tables(NamePool, [structs.replace(pool, surnames=["Kanda", "Moriyama"], faker=None) for pool in pools])
    henchmen = (raggen.generate("henchman", place="tokyo", seed=seed) for seed in range(30))
    in_kanda = [each for each in henchmen if each["recipe"]["premise"]["facts"]["quarter"] == "Kanda"]
    assert {each["parts"]["henchman"]["surname"] for each in in_kanda} == {"Moriyama"}


def test_the_counter_is_offered_only_where_it_could_have_been_learnt():
    strikes = set()
    for seed in range(12):
        scenes = scenes_of(raggen.generate("adventure", scheme="pirate-cloud", hours=4, seed=seed))
        for key, scene in scenes.items():
            if scene["slot"] == "strike":
                after_a_lead = any(key in each["leads_to"] for each in scenes.values() if each["slot"] == "lead")
                assert (
                    any("learnt the counter in scene 2" in each["text"] for each in scene["fight"]["events"])
                    == after_a_lead
                )
                strikes.add(after_a_lead)
    assert False in strikes


def test_a_contact_from_a_later_stop_has_a_name_from_there(tables):
    plot = built_in().table(Scheme)["quenching-bell"]
    leads = [
        structs.replace(lead, contact=structs.replace(lead.contact, at=2, native=True)) if lead.contact else lead
        for lead in plot.story.leads
    ]
    tables(Scheme, [structs.replace(plot, story=structs.replace(plot.story, leads=leads))])
    adventure = raggen.generate("adventure", place="london", hours=5, seed=1)
    far = built_in().table(Place)[adventure["parts"]["plot"]["route"][1]]
    peoples = far.names or built_in().table(Region)[far.region].names
    origins = {
        each["contact"]["origin"]
        for each in scenes_of(adventure).values()
        if each["slot"] == "lead" and "contact" in each
    }
    assert origins == {max(peoples, key=peoples.get)}


def test_what_a_contact_knows_is_short_enough_to_be_no_list_of_alternatives():
    contacts = [scene.contact for plot in built_in().table(Scheme).values() for scene in plot.story.scenes()]
    assert max(len(each.knows) for each in contacts if each) <= 2
