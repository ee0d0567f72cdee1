"""Encounters land only where they can be, and every place still has some."""

import pytest
from msgspec import to_builtins

import raggen
from raggen.api import homebrew
from raggen.content import world
from raggen.content.chase_rows import ChaseRow
from raggen.content.fight_rows import CritterRow, ThugsRow
from raggen.content.lint.fights import terrain_faults
from raggen.content.packs import built_in
from raggen.content.rows import NpcRow, Place, SocialRow, needs_of
from raggen.content.trap_rows import TrapRow

PLACES = built_in().table(Place)


def misplaced(pack, table, row):
    return [each.message for each in homebrew.check(pack({f"tables/{table}.json": [row]})) if each.rule == "misplaced"]


def witness(knows, when=""):
    row = to_builtins(built_in().table(NpcRow)["gravedigger"])
    return row | {"id": "mine", "knows": knows, "when": when}


@pytest.mark.parametrize(
    ("knows", "when", "needs"),
    [
        ("Two aeroplanes landed.", "year=1920..", "setting=airfield"),
        ("The landlord lied.", "place=moscow year=1935", "setting!=state-run"),
        ("Two aeroplanes landed.", "setting=airfield", None),
        ("The landlord lied.", "place=moscow year=1925", None),
        ({"setting=road": "A lorry came.", "else": "A cart came."}, "", None),
        ({"setting=road": "A cart came.", "else": "A lorry came."}, "", "setting=road"),
    ],
)
def test_the_lint_names_what_a_word_needs(pack, knows, when, needs):
    found = misplaced(pack, "npcs", witness(knows, when))
    assert [needs in message for message in found] == ([True] if needs else [])


def test_a_chase_whose_aircraft_are_left_open_needs_an_airfield(pack):
    row = to_builtins(built_in().table(ChaseRow)["the-prize-flight"]) | {"id": "mine", "when": "setting=city"}
    assert any("A chase by aeroplane needs setting=airfield" in each for each in misplaced(pack, "pursuits", row))


@pytest.mark.parametrize(
    ("year", "expected"), [(1912, {"pawnbroker", "mine-owner"}), (1919, set()), (1925, {"pawnbroker"}), (1935, set())]
)
def test_moscow_has_private_owners_only_in_their_years(year, expected):
    there = {row.id for row in built_in().rows(NpcRow, world.tags_of(PLACES["moscow"], year))}
    assert there & {"pawnbroker", "mine-owner"} == expected


@pytest.mark.parametrize("table", [ThugsRow, CritterRow, ChaseRow, TrapRow, SocialRow])
def test_every_habitat_of_a_state_run_town_keeps_an_encounter(table):
    stages = [(place, world.tags_of(place, year)) for place in PLACES.values() for year in (1920, 1935, 1949)]
    stages = [(place, tags) for place, tags in stages if "state-run" in tags["setting"]]
    assert stages
    for place, tags in stages:
        served = {habitat for row in built_in().rows(table, tags) if needs_of(row) is None for habitat in row.habitats}
        assert served >= set(place.habitats), (place.id, tags["year"])


def test_scenery_is_asked_of_an_encounter(pack):
    row = to_builtins(built_in().table(TrapRow)["loose-scaffold"]) | {"id": "mine", "why": "A circus is in town."}
    assert any("'circus' needs region!=arctic" in each for each in misplaced(pack, "snares", row))


def test_a_witness_may_speak_of_scenery_that_is_elsewhere(pack):
    assert not misplaced(pack, "npcs", witness("A circus is in town."))


@pytest.mark.parametrize(
    ("terrain", "faults"),
    [
        ("A net, thrown, holds one foe.", 1),
        ("A net, thrown (Athletics DL 7), holds one foe.", 0),
        ("The hook, swung, does 4. The cart is +2 cover (DL 7).", 2),
    ],
)
def test_a_thing_to_use_needs_its_numbers(terrain, faults):
    assert len(list(terrain_faults(terrain))) == faults


def test_a_story_that_ignores_the_war_goes_to_the_front_only_if_it_must(tables):
    tables(TrapRow, [built_in().table(TrapRow)["loose-scaffold"]])
    places = {raggen.generate("trap", seed=seed, year=1943)["place"] for seed in range(25)}
    assert not places & {"Paris", "Berlin", "Prague", "London", "Rome", "Athens", "Shanghai", "Peking", "Singapore"}
    assert raggen.generate("trap", seed=1, year=1943, place="paris")["place"] == "Paris"
