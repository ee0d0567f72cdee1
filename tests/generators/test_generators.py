import json
import random
import re
from collections import Counter
from itertools import combinations
from typing import get_args

import jsonschema
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import raggen
from raggen.api.schema import schema
from raggen.content.lint.wording import Calendar
from raggen.content.packs import built_in
from raggen.content.rows import NamePool, Place, Term
from raggen.content.schemes import Scheme
from raggen.document.model import objects_in
from raggen.document.paths import texts_in
from raggen.generators import catalogue
from raggen.rules import sampling
from raggen.rules.fight import odds
from raggen.rules.terms import DIFFICULTIES, Mode, Side

from common import KIND_NAMES

KINDS = [name for name in KIND_NAMES if " " not in name]
TOWNS = [place for place in built_in().table(Place).values() if not place.remote]
REGIONS = list(dict.fromkeys(place.region for place in TOWNS))
ARCHETYPES = ["mystic-crimeboss", "warlord", "mad-scientist", "femme-fatale", "custom"]
CALENDAR = Calendar(built_in().table(Term).values())
LEAK = re.compile(r"[#{}\[\]\ufdd0-\ufdef]|\(\(|\b(?:a (?!eu|one|ewe|once)[aeio]\w{3,}|the the|an? the)\b| [,.](?!\d)")
DISAGREEMENT = re.compile(r"\b(?:they (?:is|was|has|does|wants|knows)|s?he (?:are|have|do|want|know))\b", re.I)


def blocks_of(document):
    return [each for each in objects_in(document["parts"]) if "role" in each]


def fights_of(document):
    return [each for each in objects_in(document["parts"]) if "foes" in each]


def relative_in(document):
    """The captive, where the plot makes them the patron's kin. Nobody else may share a surname."""
    parts = document["parts"]
    is_kin = "captive" in parts and built_in().table(Scheme)[parts["plot"]["scheme"]].story.captive.kin
    return parts["captive"] if is_kin else None


@pytest.mark.parametrize("region", REGIONS)
@pytest.mark.usefixtures("rough_odds")
def test_a_sweep_finds_nothing_illegal_dated_leaked_or_disagreeing(region):
    rng = random.Random(region)
    for decade, kind in ((decade, kind) for decade in range(1910, 1950, 10) for kind in KINDS):
        year = decade + rng.randrange(10)
        own = {"pronouns": rng.choice(["he", "she", "they"])} if "pronouns" in catalogue.named(kind).options else {}
        document = raggen.generate(kind, seed=f"{region}{year}", year=year, region=region, **own)
        assert (document["year"], document["region"]) == (year, region)
        assert all(each["problems"] == [] for each in raggen.check(document)["blocks"])
        for path, text in texts_in(document["parts"]):
            assert not LEAK.search(text) and not DISAGREEMENT.search(text), (kind, year, path, text)
            for term in CALENDAR.terms_in(text):
                assert term.first <= year <= term.last, (kind, year, text)
        people = [each for each in objects_in(document["parts"]) if "given_name" in each]
        unrelated = [each for each in people if each is not relative_in(document)]
        assert len({each["given_name"] for each in people}) == len(people)
        assert len({each["surname"] for each in unrelated}) == len(unrelated)
        assert all(each["age"] >= 19 and 1850 <= year - each["age"] <= 1930 for each in people)
        lines = raggen.render(document).splitlines()
        assert max(map(len, lines)) <= 80
        assert len(lines) <= 24 or kind not in ("encounter", "critter", "chase", "trap")


@pytest.mark.parametrize("name", [name for name in KIND_NAMES if "conflict" not in name])
def test_a_seed_replays_alone_and_from_a_batch_and_fits_the_schema(name):
    state, validator = random.getstate(), jsonschema.Draft202012Validator(schema())
    for document in raggen.generate_many(name, 5 if name == "encounter" else 2, seed="batch"):
        assert raggen.render(raggen.generate(name, seed=document["seed"]), "json") == raggen.render(document, "json")
        assert json.loads(raggen.render(document, "json")) == document
        validator.validate(document)
        assert not validator.is_valid(document | {"parts": {key: {} for key in document["parts"]}})
    assert random.getstate() == state


def test_workers_give_the_same_batch_in_the_same_order():
    assert list(raggen.generate_many("critter", 12, seed="w", workers=2)) == list(
        raggen.generate_many("critter", 12, seed="w")
    )


@pytest.mark.parametrize("kind", ["critter", "chase", "trap"])
@pytest.mark.usefixtures("rough_odds")
def test_a_batch_does_not_repeat(kind):
    assert len({each["recipe"]["premise"]["subject"] for each in raggen.generate_many(kind, 30, seed="b")}) == 30


@pytest.mark.parametrize("kind", ["critter", "chase", "trap"])
@pytest.mark.usefixtures("rough_odds")
def test_separate_encounters_seldom_share_their_read_aloud(kind):
    texts = [raggen.generate(kind, seed=seed)["parts"][kind]["read_aloud"].lower().split() for seed in range(100)]
    runs = [set(zip(*(words[start:] for start in range(5)), strict=False)) for words in texts]
    alike = [len(a & b) > 0.3 * min(len(a), len(b)) for a, b in combinations(runs, 2)]
    assert sum(alike) / len(alike) <= 0.02


@pytest.mark.usefixtures("rough_odds")
def test_one_region_and_habitat_still_varies():
    batch = [raggen.generate("critter", seed=seed, region="amazon", habitat="jungle") for seed in range(30)]
    assert len({each["title"] for each in batch}) >= 10


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_difficulty_is_reached_and_holds_when_measured_again(difficulty, monkeypatch):
    documents = [raggen.generate("critter", seed=seed, difficulty=difficulty) for seed in range(40)]
    fights = [each["parts"]["fight"] for each in documents]
    assert sum(each["odds"]["difficulty"] == difficulty for each in fights) >= 38
    assert sum(each["foes"][0]["count"] == 1 for each in fights) <= 20
    assert max(each["odds"]["rounds"] for each in fights) <= 8
    # With other dice: the search chose each fight partly for how it fell on ours.
    monkeypatch.setattr(sampling, "SEED", 7)
    monkeypatch.setattr(odds, "estimate", odds.estimate.__wrapped__)
    again = [raggen.odds(document)[0]["odds"] for document in documents[:12]]
    assert again != [fight["odds"] for fight in fights[:12]]
    for measured, fight in zip(again, fights, strict=False):
        assert measured["hp_lost"] == pytest.approx(fight["odds"]["hp_lost"], abs=0.05)
    assert sum(each["difficulty"] == difficulty for each in again) >= 11


def test_a_difficulty_out_of_reach_is_labelled_truly_and_noted():
    document = raggen.generate("critter", seed=1, creature="horse", difficulty="deadly", heroes=12)
    assert document["parts"]["fight"]["odds"]["difficulty"] != "deadly"
    assert "cannot be made deadly" in document["notes"][0]


def test_foes_who_cannot_hit_are_refused():
    tanks = [{"name": "T", "attributes": {"resolute": 6, "adventurer": 2, "genius": 2}}] * 3
    with pytest.raises(raggen.OptionError, match="could not hit"):
        raggen.generate("critter", creature="wolf", party=tanks)


@pytest.mark.parametrize("region", [None, "andes"])
def test_every_creature_can_be_met_anywhere(book, region):
    for creature in book.creatures:
        beast = raggen.generate("critter", seed=1, creature=creature.name, region=region)["parts"]["creature"]
        assert beast["base"] == creature.name
        assert creature.name != "Wolf" or 5 <= beast["count"] <= 10


def test_a_tiger_in_the_andes_gets_a_reason():
    assert raggen.generate("critter", creature="tiger", region="andes")["recipe"]["premise"]["subject"].startswith(
        "stray"
    )


@given(st.integers(), st.sampled_from(get_args(Mode)), st.sampled_from(get_args(Side)), st.integers(1910, 1949))
def test_a_chase_obeys_its_options(book, seed, mode, side, year):
    chase = raggen.generate("chase", seed=seed, mode=mode, heroes_as=side, year=year)["parts"]["chase"]
    assert (chase["mode"], chase["heroes_as"], len(chase["obstacles"])) == (mode, side, chase["rounds"])
    assert sum(chase["odds"][key] for key in ("escape", "caught", "undecided")) == pytest.approx(1)
    for runner in (chase["quarry"], chase["pursuer"]):
        vehicle = book.vehicles.get(runner.get("ride", {}).get("base"))
        assert vehicle is None or vehicle.since <= year


def test_nine_chases_in_ten_are_a_contest():
    every = [raggen.generate("chase", seed=seed)["parts"]["chase"]["odds"] for seed in range(100)]
    endings = [max(odds["escape"], odds["caught"], odds["undecided"]) for odds in every]
    assert sum(share <= 0.85 for share in endings) >= 90


@given(st.integers(), st.integers(1, 8))
def test_a_traps_ways_can_be_rolled(seed, heroes):
    ways = raggen.generate("trap", seed=seed, heroes=heroes)["parts"]["trap"]["ways"]
    assert [way["attribute"] for way in ways] == ["resolute", "adventurer", "genius"]
    assert all(0.16 <= way["chance"] < 1 for way in ways)


@given(st.integers(), st.sampled_from(ARCHETYPES), st.integers(0, 60), st.integers(0, 70))
@pytest.mark.usefixtures("rough_odds")
def test_a_villain_spends_xp_and_budget_to_the_point(seed, archetype, xp, budget):
    document = raggen.generate("villain", seed=seed, archetype=archetype, xp=xp, budget=budget)
    villain = document["parts"]["villain"]
    assert villain["xp"] + villain.get("xp_unspent", 0) == xp and villain.get("xp_unspent", 0) < 2
    cost = sum({"henchman": 6, "minion": 3}.get(each["role"], 0) * each.get("count", 1) for each in blocks_of(document))
    assert villain["budget"] == {"points": budget, "spent": cost, "left": budget % 3}
    for foe in (foe for fight in fights_of(document) for foe in fight["foes"]):
        assert foe["count"] <= document["parts"][foe["part"]].get("count", 1)


def test_both_warlords_turn_up():
    villains = [
        raggen.generate("villain", seed=seed, archetype="warlord", minions=0)["parts"]["villain"] for seed in range(16)
    ]
    assert {each["defense"] for each in villains} == {7, 8}


@given(st.integers(), st.sampled_from(["henchman", "minions"]))
def test_followers_are_armed_so_that_they_can_hit(seed, kind):
    attack = raggen.generate(kind, seed=seed)["parts"][kind]["attacks"][0]
    assert attack["explodes"] and attack["bonus"] >= 4


@given(st.integers())
def test_four_heroes_make_a_party(seed):
    heroes = list(raggen.generate_many("hero", 4, seed=seed))
    assert len({each["recipe"]["premise"]["rows"]["ground"] for each in heroes}) == 4
    assert len({each["year"] for each in heroes}) == 1
    assert all(each["parts"]["hero"]["cash"] >= 0 for each in heroes)
    assert "your party" in raggen.generate("encounter", type="thugs", party=heroes)["parts"]["fight"]["assumes"]


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30))
def test_a_users_name_stays_text(name):
    assume(name.strip())
    document = raggen.generate("hero", seed=1, name=name, pronouns="they")
    assert document["title"] == document["parts"]["hero"]["name"] == name


def test_the_world_is_as_wide_as_promised():
    from raggen.content.rows import Concept, Event

    content = built_in()
    assert sum(towns >= 6 for towns in Counter(place.region for place in TOWNS).values()) >= 18
    assert len(content.table(NamePool)) >= 24 and len(content.table(Concept)) >= 20 and len(content.table(Term)) >= 300
    for year in range(1910, 1950):
        assert sum(f"year={year}" in event.when for event in content.table(Event).values()) >= 3


def test_a_patrol_is_no_army():
    villain = raggen.generate("villain", seed="11380")
    patrol = villain["parts"]["fights"]["patrol"]
    assert patrol["odds"]["difficulty"] == "easy" and patrol["foes"][-1]["count"] <= 12
