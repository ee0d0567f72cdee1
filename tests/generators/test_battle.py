"""Battles with vehicles, as a GM gets and changes them."""

import json
from pathlib import Path

import pytest

import raggen
from raggen.content.battle_rows import BattleRow
from raggen.content.packs import built_in

from common import page_text

ROWS = built_in().table(BattleRow)
PARTY = """
Ada Quill
Resolute 2, Adventurer 6, Genius 2
Skills: Vehicle (Wheeled), Ranged Combat, Stealth
Gear: Light Pistol, Heavy Truck

Bo Marsh
Resolute 5, Adventurer 3, Genius 2
Skills: Athletics, Ranged Combat, Melee Combat
Gear: Light Rifle
"""


@pytest.fixture
def battle(tables):
    def battle(row_id, **options):
        tables(BattleRow, [ROWS[row_id]])
        return raggen.generate("encounter", **{"type": "battle", "seed": "1", "difficulty": "fair"} | options)

    return battle


def lost(document):
    return document["parts"]["fight"]["odds"]["hp_lost"]


@pytest.mark.parametrize("row_id", ROWS)
def test_every_row_is_fair_on_one_screen(battle, row_id):
    document = battle(row_id)
    page = raggen.render(document)
    assert len(page.splitlines()) <= 24
    assert all(label in page for label in ("HEROES", "FOES", "RULES", "\nUSE  ", "ODDS     FAIR"))


def test_the_page_says_who_drives_and_who_fires(battle):
    text = page_text(battle("the-late-witness"))
    assert "Motor hearse: Defense 10 (pilot drives, +7), Armor 0, HP 25 [__]." in text
    assert "Rifle (Long, damage 6): charmer d6+6*. Light Pistol (Medium, damage 4): brawler d6+3, doctor d6+2." in text
    assert "of hero or craft HP" in text


def test_issued_weapons_go_to_different_heroes(battle):
    text = page_text(battle("notice-to-quit"))
    assert "Dynamite (set at Melee, damage 25): doctor d6+6 (has 3), charmer d6+3 (has 2)." in text
    assert "crews cannot be hit" in text


def test_every_hero_on_foot_has_an_attack(battle):
    document = battle("the-company-car")
    assert len({each["who"] for each in document["parts"]["fight"]["seating"]["on_foot"]}) == 4
    assert "Light Pistol (Medium, damage 4): " in page_text(document) and "Maneuver" not in page_text(document)


def test_the_heroes_take_as_many_craft_as_they_need(battle):
    document = battle("the-sky-hook", heroes=5)
    assert "3 escort planes" in page_text(document)
    assert "4 escort planes" in page_text(raggen.set(document, "heroes=8"))


def test_the_partys_own_vehicle_is_used_unless_the_row_fixes_theirs(battle, tmp_path):
    (party := tmp_path / "party.txt").write_text(PARTY)
    assert "Heavy Truck: Defense 11 (Ada Quill drives, +8), Armor 5" in page_text(battle("the-only-pump", party=party))
    assert "Heavy Truck" not in page_text(battle("the-late-witness", party=party))
    assert "Heavy Truck" not in page_text(battle("paid-in-full", party=party))


def test_a_new_base_brings_its_figures_and_its_name(battle):
    before = battle("the-only-pump")
    after = raggen.set(before, "fight.foes.crew.vehicle.hp=33", "fight.foes.crew.vehicle.base=Tank")
    text = page_text(after)
    assert "Armor 12, HP 33" in text
    assert "tank" in after["parts"]["battle"]["read_aloud"]
    assert "desert car" not in text.lower()
    assert "YOUR NOTES" not in text
    assert lost(after) > lost(before) + 0.2


def test_an_edited_figure_is_rated_and_worded(battle):
    before = battle("the-only-pump")
    after = raggen.set(before, "fight.vehicles.0.maneuver=3")
    assert "Ranch truck: Defense 13" in page_text(after)
    assert lost(after) < lost(before) / 2


def test_a_renamed_gun_brings_its_figures(battle):
    after = raggen.set(battle("the-only-pump"), "fight.foes.crew.vehicle.guns.0.name=Field Gun")
    assert "Far, damage 20" in page_text(after)


def test_more_crew_fill_more_craft(battle):
    after = raggen.set(battle("the-only-pump"), "crew.count=7")
    assert "four desert cars bounce" in after["parts"]["battle"]["read_aloud"]


@pytest.mark.parametrize("change", ["fight.vehicles=[]", "fight.foes.crew.vehicle=null"])
def test_either_side_can_be_put_on_foot(battle, change):
    assert " gap; " not in page_text(raggen.set(battle("the-only-pump"), change))


def test_reroll_finds_another_story_unless_the_fight_is_locked():
    document = raggen.generate("encounter", type="battle", seed="1", place="new-orleans", habitat="river", year=1930)
    assert raggen.reroll(document, "battle")["title"] != document["title"]
    kept = raggen.reroll(raggen.lock(document, "fight"), "battle")
    assert kept["title"] == document["title"]
    assert kept["parts"]["fight"]["vehicles"] == document["parts"]["fight"]["vehicles"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"when": "year=1912.."}, "A Tank needs year=1916"),
        ({"issued": [{"name": "bottle", "base": "Molotov Cocktail"}]}, "A Molotov Cocktail needs year=1939"),
        ({"issued": [{"name": "stick", "base": "Dynamight"}]}, "Dynamight"),
        ({"issued": []}, "Heroes on foot need"),
        ({"goal": None, "terrain": None}, "besides shooting"),
        ({"ours": {"name": "cart", "base": "Horse", "seats": 2}}, "Horse"),
    ],
)
def test_the_lint_checks_machines_and_weapons(run, pack, change, complaint):
    rows = json.loads((Path(__file__).parents[2] / "tables/stories/battles/armour.json").read_text())
    row = next(each for each in rows if each["id"] == "notice-to-quit") | {"id": "mine"} | change
    status = int("needs year" not in complaint)  # a date is only a warning in a pack
    assert complaint in run("pack", "check", pack({"tables/battles.json": [row]}), status=status).output
