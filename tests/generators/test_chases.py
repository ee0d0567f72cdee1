"""Finished chases: their odds, their page, and changes to them."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import raggen
from raggen.api import generating
from raggen.content.chase_rows import ChaseRow
from raggen.content.lint.chases import course_faults
from raggen.content.packs import built_in
from raggen.content.rows import Place
from raggen.document.chases import Course
from raggen.document.model import as_json, converted, objects_in
from raggen.generators import catalogue
from raggen.rules import blocks, chase_odds
from raggen.rules.blocks import Item, StatBlock
from raggen.rules.book import Attributes
from raggen.rules.party import Party, default_party
from raggen.statblocks import contests
from raggen.support.errors import FileError

FROZEN = Path(__file__).parents[1] / "frozen/format-1"
ENDINGS = ("escape", "caught", "undecided")


def endings(odds):
    return tuple(odds[key] for key in ENDINGS)


def played(document, heroes, book):
    course, rival = (
        converted(document["parts"][key], kind, key) for key, kind in (("chase", Course), ("rival", StatBlock))
    )
    return chase_odds.estimate(contests.trial_of(course, rival, Party(heroes, True, book)), 0.03)


def hero(name, gear, book):
    skills = {"Ranged Combat": 4, "Vehicle (Wheeled)": 2}
    return StatBlock(
        name=name, **blocks.person_numbers("hero", Attributes(3, 6, 1), skills, ["Precise Shot"], gear, book)
    )


@pytest.fixture(scope="module")
def hundred():
    return [raggen.generate("chase", seed=f"velvet-zeppelin-{number}") for number in range(100)]


@pytest.fixture
def only(tables):
    """Makes one built-in row the only one, with changes to its course."""

    def keep(row_id, **changes):
        row = built_in().table(ChaseRow)[row_id]
        tables(ChaseRow, [replace(row, course=replace(row.course, **changes))])

    return keep


def test_chases_differ_even_in_their_bare_odds(hundred):
    odds = [each["parts"]["chase"]["odds"] for each in hundred]
    assert len({endings(each) for each in odds}) >= 60
    assert len({endings(each["bare"]) for each in odds}) >= 25
    assert all(sum(endings(each)) == pytest.approx(1) and each["trials"] >= 150 for each in odds)


def test_the_screen_holds_every_simulated_line(hundred):
    for document in hundred:
        chase, page = document["parts"]["chase"], raggen.render(document)
        assert len(page.splitlines()) <= 24
        texts = (
            chase["rule"],
            chase["guns"],
            chase["help"]["action"],
            *(each["action"] for each in chase["obstacles"]),
        )
        for text in (*texts, f"Luck spent {chase['odds']['luck_spent']}", "Award"):
            assert text in " ".join(page.split())


def test_the_screen_shows_no_bonus_that_is_already_in_the_roll(hundred):
    rides = [(each, each["parts"]["chase"]["quarry"].get("ride")) for each in hundred]
    faster = [raggen.render(document) for document, ride in rides if ride and ride["speed"]]
    assert faster and not any("speed +" in page or "Maneuver" in page for page in faster)


def test_the_track_offers_no_shot_where_nobody_fires(only):
    only("served-with-a-writ")
    page = raggen.render(raggen.generate("chase", seed=1), format="markdown")
    assert "no shot" in page and "any gun" not in page


@pytest.mark.parametrize(
    ("row_id", "rule", "fires"),
    [("the-last-orchid", "Hush. A child is in the way.", True), ("served-with-a-writ", "Nobody shoots.", False)],
)
def test_the_track_follows_the_rivals_gun_whatever_the_rule_is_made_to_say(only, row_id, rule, fires):
    only(row_id, hold_fire="A child is in the way.")
    document = raggen.set(raggen.generate("chase", seed=1), f"chase.guns={rule}")
    assert ("any gun" in raggen.render(document, format="markdown")) == fires


def test_sharpshooters_seldom_end_a_chase_in_round_one(book):
    heroes = [hero(name, [Item("Heavy Rifle")], book) for name in ("Ada", "Bo")]
    made = [raggen.generate("chase", seed=seed, mode="foot", party=as_json(heroes)) for seed in range(12)]
    shares = [played(each, heroes, book) for each in made]
    assert max(each.by_gunfire for each in shares) > 0.25
    assert max(each.by_first_shots for each in shares) <= 0.25


def test_holding_fire_stops_only_the_heroes(only, book):
    only("the-last-orchid", hold_fire="A child is in the way.")
    document, heroes = raggen.generate("chase", seed=1), default_party(4, book)
    course, rival = (
        converted(document["parts"]["chase"], Course, ""),
        converted(document["parts"]["rival"], StatBlock, ""),
    )
    pursuit = contests.danger_of(course, rival, Party(heroes, False, book))
    assert not any(pursuit.ours.shots) and any(pursuit.theirs.shots)
    assert "Heroes hold fire. A child is in the way." in raggen.render(document)
    free = raggen.set(document, "chase.hold_fire=")
    assert free["parts"]["chase"]["odds"]["caught"] > document["parts"]["chase"]["odds"]["caught"]


@pytest.mark.parametrize(("row_id", "ride"), [("hit-and-run", "Betsy"), ("a-rest-cure", "baker's van")])
def test_the_partys_own_car_is_used_unless_the_story_names_one(row_id, ride, only, book):
    only(row_id)
    party = [hero("Ada", [Item("Betsy", base="Sedan", granted=True)], book)]
    assert raggen.generate("chase", seed=1, party=as_json(party))["parts"]["chase"]["pursuer"]["ride"]["name"] == ride


@pytest.mark.parametrize(
    ("change", "helps"),
    [
        ("chase.obstacles.0.gain=6", True),
        ("chase.obstacles.0.loss=6", False),
        ("chase.obstacles.0.ride_damage=99", False),
        ("chase.obstacles.0.cost=99", False),
        ("chase.help.bonus=6", True),
        ("chase.help.lasts=yes", True),
        ("chase.quarry.ride.pace=crawling", True),
        ("chase.quarry.ride.base=Racing Car", False),
        ("luck=0", False),
    ],
)
def test_a_typed_value_moves_the_odds(change, helps, only):
    only("a-rest-cure")
    settings = (
        "chase.obstacles.0.skill=Vehicle (Wheeled)",
        "chase.obstacles.0.dl=11",
        "chase.help.dl=7",
        "chase.start=long",
    )
    before = raggen.set(raggen.generate("chase", seed=1), *settings)
    old, new = (each["parts"]["chase"]["odds"] for each in (before, raggen.set(before, change)))
    gain = (new["caught"] - new["escape"]) - (old["caught"] - old["escape"])
    assert gain > 0.05 if helps else gain < -0.05


def test_a_stake_words_itself_and_the_award_follows_the_level(only):
    only("the-last-orchid")
    document = raggen.set(raggen.generate("chase", seed=1), "chase.obstacles.0.cost=3", "chase.quarry.bonus=30")
    chase = document["parts"]["chase"]
    assert "3 damage" in chase["obstacles"][0]["failure"] and "-2 and 3 damage" in " ".join(
        raggen.render(document).split()
    )
    assert (chase["difficulty"], chase["award"]) == ("deadly", {"xp": 1, "luck": 2})
    with pytest.raises(FileError, match="Only a vehicle"):
        raggen.set(document, "chase.obstacles.0.ride_damage=5")


def test_odds_plays_a_saved_chase_with_the_options_given(only):
    only("the-last-orchid")
    document = raggen.generate("chase", seed=1)
    printed = document["parts"]["chase"]["odds"]

    def rated(**options):
        return raggen.odds(document, **options)[0]["odds"]

    assert endings(rated()) == pytest.approx(endings(printed), abs=0.04) and rated()["bare"] == printed["bare"]
    assert rated(luck=0)["luck_spent"] == 0 < printed["luck_spent"]
    assert rated(start="close")["caught"] > rated(start="far")["caught"] + 0.2
    assert rated(heroes=1)["caught"] < rated()["caught"] - 0.05


@pytest.mark.parametrize("name", ["chase", "adventure"])
def test_an_old_chase_is_played_with_its_prose_help_left_out(name):
    path = FROZEN / f"{name}.json"
    document = raggen.load(path)
    chase = next(each for each in objects_in(document["parts"]) if "obstacles" in each)
    assert chase["odds"]["trials"] and chase["odds"]["caught"] != chase["odds"]["bare"]["caught"]
    assert f"{chase['passengers']} Not in the odds." in " ".join(raggen.render(document).split())
    assert any(each["odds"].get("bare") for each in raggen.odds(json.loads(path.read_text(encoding="utf-8")), heroes=2))


@pytest.mark.parametrize("text", ["A bend: -2 to the roll.", "Jump it (DL 9).", "The wire does 3 damage."])
def test_the_lint_finds_a_rule_left_in_our_own_prose(text):
    row = built_in().table(ChaseRow)["hit-and-run"]
    course = replace(row.course, obstacles=[replace(each, text=text) for each in row.course.obstacles])
    assert {rule for rule, _ in course_faults(course, row, built_in=True)} == {"uncounted"}
    assert not list(course_faults(course, row, built_in=False))


@pytest.mark.parametrize("kind", ["chase", "trap"])
def test_every_habitat_of_every_town_has_one(kind):
    entry = catalogue.named(kind)
    for town in (place for place in built_in().table(Place).values() if not place.remote):
        for habitat in town.habitats:
            request = generating.request_of(entry, {"place": town.id, "habitat": habitat}, (), [])
            assert entry.load().premise(request, "1").habitat == habitat


@pytest.mark.parametrize(("bonus", "is_printed"), [(1, False), (12, True)])
def test_the_rivals_shot_is_called_for_only_if_it_can_hit(bonus, is_printed):
    chases = (raggen.generate("chase", seed=seed, mode="foot") for seed in range(40))
    chase = next(
        each
        for each in chases
        if not each["parts"]["chase"].get("hold_fire") and each["parts"]["rival"]["attacks"][0]["range"] != "melee"
    )
    attack = "rival.attacks." + chase["parts"]["rival"]["attacks"][0]["name"]
    edited = raggen.set(chase, {f"{attack}.bonus": bonus, f"{attack}.explodes": False})
    assert ("then the rival" in edited["parts"]["chase"]["guns"]) == is_printed
