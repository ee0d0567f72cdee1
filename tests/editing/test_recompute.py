"""What follows from a change, whether it is made by `set` or by hand."""

import copy
import json

import pytest

import raggen
from raggen.document import paths
from raggen.views.rolls import percent

from common import finale_id, page_text


def by_set(document, path, value):
    return raggen.set(document, {path: value})


def by_hand(document, path, value):
    document = copy.deepcopy(document)
    assert paths.put(document["parts"], tuple(int(s) if s.isdecimal() else s for s in path.split(".")), value)
    return opened(document)


def opened(document):
    return json.loads(raggen.render(document, "json"))


either_way = pytest.mark.parametrize("change", [by_set, by_hand])


@pytest.fixture(scope="module")
def gunhand():
    return raggen.set(raggen.generate("henchman", seed=1, job="gunhand", year=1930), "henchman.weapon=Light Pistol")


def rout_of_21(fight):
    return "16 are down" if fight["foes"][-1].get("wave") else "eleven are down"


@either_way
def test_a_foe_count_moves_the_odds_the_morale_and_the_total(adventure, change):
    finale = finale_id(adventure)
    before = adventure["parts"][finale]["fight"]
    changed = change(adventure, f"{finale}.fight.foes.minions.count", 21)
    fight = changed["parts"][finale]["fight"]
    assert fight["odds"]["hp_lost"] > before["odds"]["hp_lost"] + 0.1 and rout_of_21(fight) in fight["morale"]
    assert fight["odds"]["hp_lost"] == pytest.approx(raggen.odds(changed)[-1]["odds"]["hp_lost"], abs=0.04)
    assert (
        changed["parts"]["minions"]["count"] - adventure["parts"]["minions"]["count"]
        == 21 - before["foes"][-1]["count"]
    )
    page = page_text(changed)
    assert f"win the fight {percent(fight['odds']['win'])} of the time" in page
    assert f"costs the party {fight['odds']['hp_lost']:.0%} of its HP" in page


@either_way
@pytest.mark.parametrize(
    "paths_in_turn", [("creature.count", "fight.foes.creature.count"), ("fight.foes.creature.count", "creature.count")]
)
def test_a_critters_two_counts_are_one(change, paths_in_turn):
    document = raggen.generate("critter", seed="critter", creature="crocodile")
    for path, count, word in zip(paths_in_turn, (7, 5), ("seven", "five"), strict=True):
        document = change(document, path, count)
        parts = document["parts"]
        assert parts["creature"]["count"] == parts["fight"]["foes"][0]["count"] == count
        assert word in parts["critter"]["read_aloud"].lower()


@either_way
def test_an_attribute_moves_the_derived_numbers_and_the_page_says_it_is_off_the_rules(gunhand, change):
    changed = change(change(gunhand, "henchman.attributes.resolute", 5), "henchman.attributes.adventurer", 4)
    block = changed["parts"]["henchman"]
    assert (block["defense"], block["hp"], block["initiative"], block["attacks"][0]["bonus"]) == (10, 11, 2, 8)
    assert "Off the rules: The attributes total 10 points" in page_text(changed)
    mended = change(change(changed, "henchman.attributes.resolute", 1), "henchman.attributes.adventurer", 4)
    assert "Off the rules" not in page_text(mended)


@either_way
def test_a_number_that_the_gm_set_stands_until_it_is_given_back(gunhand, change):
    changed = change(change(gunhand, "henchman.defense", 12), "henchman.attacks.Light Pistol.damage", 9)
    changed = change(changed, "henchman.attributes.adventurer", 2)
    block = changed["parts"]["henchman"]
    assert (block["defense"], block["attacks"][0]["damage"], block["attacks"][0]["bonus"]) == (12, 9, 6)
    assert raggen.odds(changed, heroes=1)[0]["odds"]["win"] < raggen.odds(gunhand, heroes=1)[0]["odds"]["win"] - 0.1
    assert raggen.set(changed, "henchman.defense=auto")["parts"]["henchman"]["defense"] == 4


@pytest.mark.parametrize(
    "swap",
    [
        lambda block: block["gear"][0].update(name="Tommy gun"),
        lambda block: block["gear"][0].update(base="Submachine Gun"),
        lambda block: block["attacks"][0].update(name="Tommy gun"),
        lambda block: block.update(gear=[{"name": "tommy gun"}]),
        lambda block: block.update(gear=["tommy gun", "rope"]),
    ],
)
def test_a_gun_swapped_by_hand_in_any_way_changes_the_attack(gunhand, swap):
    document = copy.deepcopy(gunhand)
    swap(document["parts"]["henchman"])
    [attack] = opened(document)["parts"]["henchman"]["attacks"]
    assert (attack["damage"], attack.get("base", attack["name"])) == (5, "Submachine Gun")
    assert "Pistol" not in page_text(document) and raggen.check(document)["legal"]


def test_a_creature_follows_its_base():
    changed = raggen.set(raggen.generate("critter", seed=1, creature="crocodile"), "creature.base=bear")
    block = changed["parts"]["creature"]
    assert [each["name"] for each in block["attacks"]] == ["Bite", "Maul"] and "off_rules" not in block


@either_way
def test_a_dl_moves_a_traps_chances_and_a_rivals_skill_a_chases(change):
    trap = raggen.generate("trap", seed=1)
    harder = change(trap, "trap.ways.0.dl", 30)["parts"]["trap"]
    assert harder["ways"][0]["chance"] == 0 and harder["chance"] < trap["parts"]["trap"]["chance"]
    chase = raggen.generate("chase", seed=1, mode="road", heroes_as="pursuer")
    faster = change(chase, "rival.skills.Vehicle (Wheeled)", 8)["parts"]["chase"]
    assert faster["quarry"]["bonus"] > chase["parts"]["chase"]["quarry"]["bonus"]
    assert faster["odds"]["escape"] > chase["parts"]["chase"]["odds"]["escape"]


@either_way
def test_minutes_move_the_length(adventure, change):
    minutes = adventure["parts"]["scene-1"]["minutes"]
    assert "An adventure in 5 hours" in page_text(change(adventure, "scene-1.minutes", minutes + 60))


@either_way
def test_a_name_and_pronouns_are_followed(adventure, change):
    old = adventure["parts"]["villain"]["surname"]
    changed = change(change(adventure, "villain.name", "Robin Quill"), "villain.pronouns", "they")
    assert changed["parts"]["plot"]["truth"].startswith("Robin Quill") and old not in json.dumps(changed["parts"])
    assert changed["parts"]["villain"]["exploit"]["success"].startswith("They spend a turn")


def test_a_search_and_replace_of_a_name_freezes_no_text(adventure):
    finale = finale_id(adventure)
    replaced = json.loads(json.dumps(adventure).replace(adventure["parts"]["villain"]["surname"], "Rache"))
    changed = raggen.reroll(
        raggen.set(replaced, f"{finale}.fight.foes.minions.count=21"), "villain.name", keep_edits=False
    )
    fight = changed["parts"][finale]["fight"]
    assert "Rache" not in page_text(changed) and rout_of_21(fight) in fight["morale"]


def test_odds_that_were_typed_over_are_measured_again():
    document = raggen.generate("critter", seed=1)
    measured = document["parts"]["fight"]["odds"]
    changed = by_hand(document, "fight.odds.win", 0.123)
    assert changed["parts"]["fight"]["odds"] == measured and "odds.win: 0.123" in page_text(changed)


def test_the_party_can_be_changed(adventure):
    small = raggen.set(adventure, "heroes=2")
    assert small["parts"]["plot"]["odds"]["win_finale"] < adventure["parts"]["plot"]["odds"]["win_finale"]
    own = raggen.set(small, {"party": list(raggen.generate_many("hero", 3, seed=1))})
    assert "your party" in page_text(own) and "heroes" not in own


def test_without_its_recipe_a_document_shows_true_odds(adventure):
    del adventure["recipe"]
    fight = adventure["parts"][finale_id(adventure)]["fight"]
    fight["foes"][-1]["count"] = 30
    assert "OVERWHELMING" in page_text(adventure)
    with pytest.raises(raggen.FileError, match="no `recipe`"):
        raggen.set(adventure, "title=Mine")


def test_a_packs_weapon_and_talent_travel_with_the_document(pack):
    folder = pack(
        {
            "tables/weapons.json": [
                {"id": "ray", "name": "Ray Gun", "skill": "Ranged Combat", "damage": 8, "range": "long"}
            ],
            "tables/talents.json": [{"id": "jinx", "name": "Jinx", "group": "odd", "effect": "Breaks clocks."}],
        }
    )
    hero = raggen.set(raggen.generate("hero", seed=1), "hero.gear=Ray Gun", "hero.talents=Jinx", packs=folder)
    without = raggen.set(hero, "hero.age=40")
    assert without["parts"]["hero"]["attacks"][0]["damage"] == 8
    assert "Jinx: Breaks clocks." in page_text(without) and "Off the rules" not in page_text(without)


def test_a_pirates_resolve_follows():
    pirate = raggen.set(
        raggen.generate("yarrr character", seed=1), "character.attributes.savvy=d12", "character.attributes.parlay=12"
    )
    assert pirate["parts"]["character"]["resolve"] == 12 and "Off the rules" in page_text(pirate)


def test_a_line_typed_among_our_notes_is_kept_as_the_gms_own():
    document = raggen.generate("critter", seed=1, creature="horse", difficulty="deadly", heroes=12)
    document["notes"].append("Ask Sam about the stables.")
    changed = raggen.reroll(raggen.set(document, "local.name=Ann Lee"), "local.name")
    assert page_text(changed).count("Ask Sam about the stables.") == 1 and "cannot be made" not in page_text(changed)


def test_luck_is_saved_and_can_be_changed():
    lucky = raggen.generate("encounter", type="thugs", seed=1, difficulty="deadly")
    luckless = raggen.set(lucky, "luck=0")
    before, after = (each["parts"]["fight"]["odds"] for each in (lucky, luckless))
    assert before["luck_spent"] > 1 and after["luck_spent"] == 0 and after["hero_drops"] > before["hero_drops"] + 0.2
    assert raggen.odds(luckless)[0]["odds"] == raggen.odds(lucky, luck=0)[0]["odds"] != raggen.odds(lucky)[0]["odds"]
    assert "no luck" in page_text(luckless)


def test_an_effect_that_is_changed_is_reworded_and_counted():
    document = raggen.generate("encounter", type="thugs", seed=1, difficulty="fair")
    fumes = {"effect": "harm", "who": "heroes", "damage": 1, "every_round": True}
    document["parts"]["fight"]["events"] = [{"round": 0, "text": "Fumes.", "effects": [fumes]}]
    mild, strong = (raggen.set(document, f"fight.events.0.effects.0.damage={damage}") for damage in (1, 3))
    assert "Fumes. Each hero takes 3 damage a round." in page_text(strong)
    assert strong["parts"]["fight"]["odds"]["hp_lost"] > mild["parts"]["fight"]["odds"]["hp_lost"] + 0.2
    with pytest.raises(raggen.RaggenError, match="Acrobatics"):
        raggen.set(mild, "fight.events.0.effects.0.skill=Acrobatix")
