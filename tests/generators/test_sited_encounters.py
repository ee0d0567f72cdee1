"""Encounters at real sites: what they take from the site, and what a reroll or a move does to that."""

import json

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import raggen
from raggen.api import homebrew
from raggen.content import conditions
from raggen.content.chase_rows import ChaseRow
from raggen.content.fight_rows import ThugsRow
from raggen.content.packs import built_in
from raggen.content.rows import SocialRow
from raggen.content.sites import Site
from raggen.content.trap_rows import TrapRow

from common import validator

TABLES = {"thugs": ThugsRow, "chase": ChaseRow, "trap": TrapRow, "social": SocialRow}
SITES = built_in().table(Site)
SITED = [
    (kind, row) for kind, table in TABLES.items() for row in built_in().table(table).values() if row.needs is not None
]
ONE_OF_EACH = [
    ("thugs", "the-wrong-parcel"),
    ("chase", "the-other-bag"),
    ("trap", "do-not-get-up"),
    ("social", "saw-nothing"),
]


@pytest.fixture
def staged(tables):
    """An encounter from one row, and perhaps at one site."""

    def staged(kind, row_id, site_id=None, **options):
        tables(TABLES[kind], [built_in().table(TABLES[kind])[row_id]])
        if site_id:
            place = options["place"] = SITES[site_id].place
            tables(Site, [site for site in SITES.values() if site.id == site_id or site.place != place])
        if kind == "chase":  # only its own command takes a mode
            return raggen.generate("chase", seed=row_id, **options)
        return raggen.generate("encounter", type=kind, seed=row_id, **options)

    return staged


def site_of(document, kind):
    return SITES[document["parts"][kind]["site"]["id"]]


@pytest.mark.parametrize(("kind", "row"), SITED, ids=[row.id for _, row in SITED])
@pytest.mark.usefixtures("rough_odds")
def test_each_row_gets_a_site_that_suits_it_and_fits_the_screen(staged, kind, row):
    document = staged(kind, row.id)
    site, part = site_of(document, kind), document["parts"][kind]
    assert set(row.needs) <= set(site.offers) and part["habitat"] == site.habitat
    assert site.place == document["recipe"]["premise"]["place"]
    assert conditions.holds(site.when, {"year": document["year"]})
    assert part["read_aloud"][:40] in str(site.see) or part["mode"] != "foot"
    lines = raggen.render(document).splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    assert part["site"]["name"][1:20] in " ".join(lines[:2])


def test_a_fight_takes_the_sites_event_thing_and_local(staged):
    parts = staged("thugs", "the-wrong-parcel", "mexico-city-merced", year=1930)["parts"]
    assert [event["text"] for event in parts["fight"]["events"]] == ["A stack of clay pots comes down."]
    assert "chillies" in parts["thugs"]["terrain"] and "a herb seller" in parts["thugs"]["after"]


@pytest.mark.parametrize(
    ("thing", "is_used"),
    [
        ("A chair, swung (Melee Combat DL 7), does 3 damage.", True),
        ("A bale is +4 cover.", True),
        ("A chair, swung, does 3 damage.", False),
        ("A foe who climbs the dune loses a turn.", False),
        ("The dictionaries cover six languages.", False),
    ],
)
def test_a_fight_takes_a_sites_thing_only_with_its_numbers(tables, thing, is_used):
    row, site = built_in().table(ThugsRow)["the-wrong-parcel"], SITES["mexico-city-merced"]
    tables(ThugsRow, [row])
    tables(Site, [replace(site, things=[thing, thing])])
    document = raggen.generate("encounter", type="thugs", seed=1, place=site.place, year=1930)
    assert document["parts"]["thugs"]["terrain"] == (thing if is_used else row.terrain)


@pytest.mark.parametrize(
    ("who", "to", "ending"),
    [
        ("all", "shots", "All get -1 to shots (not in the stats)."),
        ("foes", "defense", "Foes get -1 to Defense (not in the stats)."),
        ("heroes", "shots", "Heroes get -1 to shots."),
    ],
)
def test_the_ground_says_when_a_printed_total_leaves_it_out(staged, who, to, ending):
    document = staged("thugs", "the-wrong-parcel", "mexico-city-merced", year=1930)
    effect = {"effect": "modifier", "who": who, "to": to, "amount": -1}
    document["parts"]["fight"]["events"] = [{"round": 0, "text": "Smoke drifts.", "effects": [effect]}]
    assert f"Smoke drifts. {ending}" in " ".join(raggen.render(document).split())


def test_a_chase_takes_the_sites_track_and_obeys_a_mode(staged):
    document = staged("chase", "the-other-bag", mode="water")
    chase, track = document["parts"]["chase"], site_of(document, "chase").track
    assert (chase["mode"], chase["way"]) == ("water", track.way)
    assert {each["action"] for each in chase["obstacles"]} <= {each.text for each in track.obstacles}


@pytest.mark.parametrize("row_id", ["one-shot-missed", "mistaken-for-spies", "the-last-signature"])
@pytest.mark.parametrize("mode", ["water", "mounted", "road"])
def test_a_ridden_chase_keeps_the_line_that_says_where_the_rides_come_from(staged, row_id, mode):
    document = staged("chase", row_id, mode=mode)
    page = raggen.render(document)
    assert document["parts"]["chase"]["way"] in " ".join(page.split()) and len(page.splitlines()) <= 24


def test_a_parley_is_with_the_sites_local_who_is_named_to_suit(staged):
    local = staged("social", "saw-nothing", "duluth-missabe-docks")["parts"]["local"]
    assert (local["occupation"], local["origin"]) == ("Finnish ore puncher", "finnish")
    assert local["knows"] == SITES["duluth-missabe-docks"].local.knows


@pytest.mark.usefixtures("rough_odds")
def test_a_third_of_encounters_in_towns_are_at_sites():
    premises = [raggen.generate("encounter", seed=seed, habitat="city")["recipe"]["premise"] for seed in range(90)]
    assert sum("site" in each.get("rows", {}) for each in premises) >= 30


@pytest.mark.parametrize("kind", TABLES)
def test_rerolls_pass_between_sites_and_other_scenery(kind):
    document, seen = raggen.generate("encounter", type=kind, seed=1, place="cairo", habitat="city", year=1930), set()
    for _ in range(14):
        document = raggen.reroll(json.loads(raggen.render(document, "json")), kind)
        premise, site = document["recipe"]["premise"], document["parts"][kind].get("site")
        row = built_in().table(TABLES[kind])[premise["subject"]]
        assert bool(site) == (row.needs is not None) and (site or {}).get("id") == premise.get("rows", {}).get("site")
        if site and kind == "social":
            assert document["parts"]["local"]["occupation"] == SITES[site["id"]].local.occupation
        seen.add(site and SITES[site["id"]].place)
    assert seen == {"cairo", None}


@pytest.mark.parametrize(("kind", "row_id"), ONE_OF_EACH)
@pytest.mark.usefixtures("rough_odds")
def test_a_move_leaves_nothing_of_the_old_site_and_keeps_edits(staged, kind, row_id):
    before = staged(kind, row_id, "liverpool-landing-stage", year=1930)
    moved = raggen.set(raggen.set(before, f"{kind}.why=My own reason."), "place=harbin")
    validator().validate(moved)
    assert site_of(moved, kind).place == "harbin" and moved["parts"][kind]["why"] == "My own reason."
    assert not any(word in json.dumps(moved["parts"]) for word in ("Mersey", "ferry", "berthing", "trunk", "Pier Head"))
    for part_id in {"gang", "rival"} & set(before["parts"]):
        assert moved["parts"][part_id]["name"] == before["parts"][part_id]["name"]
    if kind == "chase":
        assert (
            moved["parts"]["chase"]["mode"] == "mounted"
            and "droshky" in moved["parts"]["chase"]["quarry"]["ride"]["name"]
        )


def test_a_place_with_no_such_site_gets_a_stand_in(staged):
    moved = raggen.set(staged("thugs", "cut-to-order", place="rome", year=1930), "place=detroit")
    assert moved["parts"]["thugs"]["site"] is None and moved["recipe"]["premise"]["rows"]["site"] == "any-ruin"


def test_a_document_whose_site_has_gone_keeps_its_text(staged, tables):
    document = staged("chase", "the-other-bag", "liverpool-landing-stage")
    tables(Site, [site for site in SITES.values() if site.place != "liverpool"])
    rerolled = raggen.reroll(document, "rival")
    assert rerolled["parts"]["chase"]["read_aloud"] == document["parts"]["chase"]["read_aloud"]
    assert "no longer in the tables" in rerolled["notes"][0]


@pytest.mark.parametrize(
    ("table", "row_type", "row_id", "changes", "message"),
    [
        ("pursuits", ChaseRow, "the-other-bag", {"needs": None}, "needs and a run"),
        ("parleys", SocialRow, "saw-nothing", {"needs": None}, "give occupation"),
        ("snares", TrapRow, "do-not-get-up", {"needs": ["crowd", "solitude"]}, "no site"),
        ("brawls", ThugsRow, "roof-off-for-the-rent", {"why": "They are behind #hide#."}, "hide"),
    ],
)
def test_a_packs_mistakes_are_named(pack, table, row_type, row_id, changes, message):
    row = to_builtins(replace(built_in().table(row_type)[row_id], id="mine")) | changes
    assert any(message in each.message for each in homebrew.check(pack({f"tables/{table}.json": [row]})))


def test_no_boat_that_is_borrowed_at_a_site_has_the_armour_of_a_tug():
    rides = [ride for site in SITES.values() if site.track for ride in (site.track.our_ride, site.track.their_ride)]
    assert [ride.name for ride in rides if ride and ride.base == "Tugboat"] == []
