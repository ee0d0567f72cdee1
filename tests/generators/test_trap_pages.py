"""Traps and social encounters as they are made, shown and changed."""

import json
import random
from pathlib import Path

import msgspec
import pytest

import raggen
from raggen.content.lint import lint
from raggen.content.packs import Content, built_in
from raggen.content.trap_rows import TrapRow
from raggen.document.adventure import Deathtrap
from raggen.document.rolls import Mechanism
from raggen.rules.condition import Condition
from raggen.rules.party import Party, default_party
from raggen.statblocks.traps import danger_of
from raggen.support.errors import OptionError

from common import page_text

BANDS = {"easy": (0.96, 1), "fair": (0.86, 0.95), "hard": (0.66, 0.85), "deadly": (0, 0.65)}


@pytest.fixture(scope="module")
def hundred():
    return [raggen.generate("trap", seed=seed) for seed in range(100)]


@pytest.fixture
def party(book):
    return Party(default_party(4, book), False, book)


@pytest.fixture
def flood(tables):
    """Three ticks, with 3 damage at the second and third, and three ways at even chances."""
    tables(TrapRow, [built_in().table(TrapRow)["roaring-gallery"]])
    dls = {"trap.ways.0.dl": 11, "trap.ways.1.dl": 9, "trap.ways.2.dl": 12}
    return raggen.set(raggen.generate("trap", seed=1), dls)


def test_traps_differ_in_odds_clock_and_harm(hundred):
    traps = [each["parts"]["trap"] for each in hundred]
    assert len({trap["chance"] for trap in traps}) >= 12
    assert {len(trap["clock"]) for trap in traps} == {2, 3, 4, 5}
    assert len({trap["harm"] for trap in traps}) >= 12


def test_a_trap_fits_the_screen_with_its_odds_and_award(hundred):
    for document in hundred:
        page, trap = page_text(document), document["parts"]["trap"]
        lines = raggen.render(document).splitlines()
        assert len(lines) <= 24 and any(line.startswith("GENIUS  ") for line in lines)  # and is not run together
        assert (
            trap["harm"] in page
            and trap["rule"] in page
            and "%, HP lost " in page.replace("+,", ",")
            and "Award " in page
        )


def test_a_social_encounter_has_an_award():
    assert "Award 1 XP, 2 luck." in page_text(raggen.generate("encounter", type="social", difficulty="deadly", seed=1))


@pytest.mark.parametrize("level", BANDS)
def test_the_level_asked_for_is_reached(level):
    for document in raggen.generate_many("trap", 15, seed=level, difficulty=level):
        trap = document["parts"]["trap"]
        assert trap["difficulty"] == level and BANDS[level][0] <= trap["chance"] <= BANDS[level][1]


def test_no_trap_fells_a_fresh_party_even_on_the_worst_dice(hundred, party):
    for document in hundred:
        condition = Condition.fresh(party.heroes)
        assert not danger_of(msgspec.convert(document["parts"]["trap"], Mechanism), party).play(lambda: 0, condition)
        assert sum(hp > 0 for hp in condition.hp) >= 3


def test_a_deathtrap_is_rated_from_half_hp_and_never_takes_the_last(adventure, party):
    hopeless = {f"deathtrap.ways.{place}.dl": 99 for place in range(3)} | {"deathtrap.damage": 50}
    saved = raggen.set(adventure, hopeless)["parts"]["deathtrap"]
    assert saved["hp_lost"] == round((4 + 4 + 5 + 4) / 44, 2) and "award" not in saved
    condition = Condition.fresh(party.heroes)
    danger_of(msgspec.convert(saved, Deathtrap), party).play(random.Random(1).random, condition)
    assert condition.hp == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("edits", "chance", "hp", "words"),
    [
        ({"trap.title": "Mine"}, 7 / 8, 12 / 4 + 12 / 8, "Drowning: 3 damage each after rounds 2 and 3."),
        ({"trap.harm_from": 3}, 7 / 8, 12 / 8, "3 damage each after round 3."),
        ({"trap.harm_from": 0}, 7 / 8, 24 / 8, "Each hero takes 6 damage."),
        ({"trap.damage": 1}, 7 / 8, 4 / 4 + 4 / 8, "1 damage each"),
        ({"trap.hazard": "Burning House"}, 7 / 8, 20 / 4 + 20 / 8, "Heat: 5 damage each"),
        ({"trap.hazard": "Strong Poison"}, 7 / 8, 12 / 4 + (6 + 10 / 6) / 8, "2 a round until Resolute DL 11"),
        ({"trap.hazard": "Falling"}, 7 / 8, 12 / 8, "Each hero takes 3 damage."),
        ({"trap.ways.0.cost": 4}, 7 / 8, 12 / 4 + 16 / 8, "4 damage."),
        ({"trap.ways.0.rounds": 3}, 3 / 4, 24 / 4, "Takes 3 rounds. Athletics"),
        ({"trap.clock": ["Wet.", "Wetter."]}, 3 / 4, 12 / 4, "after round 2."),
        ({"trap.clock": list("abcd"), "trap.second_try": 1}, 11 / 12, 3 + 12 / 8 + 12 / 12, "once more, at +1 DL"),
    ],
)
def test_any_typed_value_can_be_set_and_rates_the_trap_again(flood, edits, chance, hp, words):
    changed = raggen.set(flood, edits)
    trap = changed["parts"]["trap"]
    assert (trap["chance"], trap["hp_lost"]) == pytest.approx((chance, hp / 44), abs=0.0051)
    assert words in page_text(changed)


def test_the_award_follows_the_level_but_for_what_the_gm_set(flood):
    changed = raggen.set(raggen.set(flood, "trap.award.xp=3"), {"trap.ways.0.dl": 30, "trap.ways.1.dl": 30})
    assert "Award 3 XP, 2 luck." in page_text(changed)


def test_the_hp_lost_cannot_be_set(flood):
    with pytest.raises(OptionError, match="worked out"):
        raggen.set(flood, "trap.hp_lost=0.5")


def test_an_old_poison_trap_keeps_its_words_and_its_one_save():
    saved = json.loads((Path(__file__).parents[1] / "frozen/format-1/trap.json").read_text(encoding="utf-8"))
    harm = "Poison: 4 damage each, or 2 with Resolute DL 7."
    saved["parts"]["trap"] |= {"hazard": "Mild Poison", "damage": 4, "harm": harm}
    trap = json.loads(raggen.render(saved, "json"))["parts"]["trap"]
    assert (trap["harm"], trap["rule"]) == (harm, "One a round, each once; a pass frees all.")
    assert (trap["chance"], trap["first_damage"], trap["save_dl"], trap["hp_lost"]) == (0.92, 2, 7, 0.02)


SLOW = {"rounds": 2}


@pytest.mark.parametrize(
    ("mechanism", "ways", "severity", "words"),
    [
        ({"harm_from": 4}, {}, "error", "only 3 ticks"),
        ({"hazard": "falling", "feet": 20}, {}, "error", "A fall harms once"),
        ({}, dict.fromkeys(("resolute", "adventurer", "genius"), SLOW), "error", "only one try"),
        ({"hazard": "burning-house"}, {"genius": {"cost": 1}}, "warning", "11 damage"),
        ({}, {"genius": {"failure": "It slips: +2 to the next try."}}, "warning", "'+2' reads as a rule"),
        ({"too_late": "Each takes 1 damage."}, {}, "warning", "'1 damage' reads as a rule"),
    ],
)
def test_the_lint_finds_a_row_that_cannot_be_played_as_written(pack, mechanism, ways, severity, words):
    row = msgspec.to_builtins(built_in().table(TrapRow)["roaring-gallery"]) | {"id": "mine"}
    row["mechanism"] |= mechanism
    for attribute, way in ways.items():
        row["mechanism"]["ways"][attribute] |= way
    (finding,) = lint(Content([pack({"tables/snares.json": [row]})], strict=False))
    assert finding.severity == severity and words in finding.message
