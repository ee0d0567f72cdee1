"""The wording that joins an adventure's scenes."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import structs

import raggen
from raggen.content.packs import built_in
from raggen.content.picker import Picker
from raggen.content.prose import Prose
from raggen.content.rows import Arm, NamePool
from raggen.content.schemes import Scheme
from raggen.content.sites import Site
from raggen.document.fights import Fight, Variant
from raggen.document.model import converted
from raggen.generators import onsite
from raggen.generators.adventure import scenes, staging
from raggen.generators.parts import creatures
from raggen.rules import companions
from raggen.views.adventure import chances, run_sheet

from common import finale_id, page_text, scenes_of

pytestmark = pytest.mark.usefixtures("rough_odds")


def page_of(**options):
    return page_text(raggen.generate("adventure", seed=1, **options))


def test_each_journey_is_told_in_the_scenes_before_it():
    adventure = raggen.generate("adventure", scheme="quenching-bell", hours=5, seed=1)
    voyage, trek = adventure["parts"]["plot"]["journeys"]
    page = page_text(adventure)
    leg = f"the heroes set out from {trek['start']} for {trek['end']}, by {trek['by']} ({trek['days']} days)."
    assert page.count(leg) == 1 and f"Before scene 6 or 7, {leg}" in page
    assert f"the heroes set out from {voyage['start']} for {voyage['end']}" in page


def test_an_adventure_that_stays_at_home_has_no_journey():
    assert "the heroes set out from" not in page_of(scheme="tin-cricket", hours=2)


def test_the_cut_is_worded_for_the_kind_of_scene():
    assert "Sum up scene" in page_of(scheme="tin-cricket", hours=2)
    adventure = raggen.generate("adventure", scheme="goodnight-song", hours=5, seed=1)
    strike = next(key for key, scene in scenes_of(adventure).items() if scene["slot"] == "strike")
    assert f"Leave out {strike.replace('-', ' ')}." in page_text(adventure)


def test_the_twist_follows_the_hints_that_it_explains():
    adventure = raggen.generate("adventure", scheme="pirate-cloud", hours=2, seed=1)
    twist = adventure["parts"]["plot"]["twist"]
    finale = page_text(adventure).split("How to win")[1]
    assert finale.index(twist["plant"]) < finale.index(twist["hint"]) < finale.index(twist["reveal"])


def test_the_gang_is_named_before_the_timetable_and_the_villain_is_not_called_by_archetype():
    adventure = raggen.generate("adventure", scheme="crowd-scene", hours=2, seed=1)
    page = page_text(adventure)
    assert f"Minions: {adventure['parts']['minions']['name']}." in page.split("If nobody acts")[0]
    assert "Warlord" not in page.split("STAT BLOCKS")[0]


def test_a_failed_step_says_who_is_hurt():
    adventure = raggen.generate("adventure", scheme="water-star", hours=2, seed=1)
    step = f"{finale_id(adventure)}.win.0"
    page = page_text(raggen.set(adventure, f"{step}.failure=It slips.", f"{step}.cost=3", f"{step}.retry=1"))
    assert "Fail: It slips. The hero takes 3 damage. The next try gets +1." in page


def test_the_rule_for_quitting_fits_a_place_with_nowhere_to_run():
    adventure = raggen.generate("adventure", scheme="water-star", hours=2, seed=1)
    morale = adventure["parts"][finale_id(adventure)]["fight"]["morale"]
    assert "survive the first two killing blows, and then flees." in morale and " quit once " in morale


def test_a_fights_odds_and_other_sizes_are_told_in_sentences():
    adventure = raggen.generate("adventure", scheme="pirate-cloud", hours=2, seed=1)
    fight, page = adventure["parts"]["scene-1"]["fight"], page_text(adventure)
    easier = fight["scale"][0]
    assert f"costs the party {fight['odds']['hp_lost']:.0%} of its HP" in page
    assert f"It is {easier['difficulty']} {easier['change']} foes ({easier['hp_lost']:.0%} of HP)." in page
    assert page.count("Leaving the clock aside") == 1


def test_each_assault_names_its_round():
    adventure = raggen.generate("adventure", scheme="bread-army", hours=2, seed=1)
    ticks, page = len(adventure["parts"][finale_id(adventure)]["clock"]), page_text(adventure)
    assert f"ASSAULT 1 (Round {ticks - 2}.)" in page and f"ASSAULT 3 (Round {ticks}.)" in page


def test_the_run_sheet_cuts_a_long_text_at_the_end_of_a_sentence():
    adventure = raggen.generate("adventure", scheme="circus-train", hours=2, seed=1)
    changed = raggen.set(adventure, f"plot.twist.reveal={'The clown was a spy all along. ' * 20}")
    twist = run_sheet.sheet(changed).across[0].entries[-1].text
    assert twist.endswith("all along.") and len(twist) <= 400
    assert "where" not in adventure["parts"][finale_id(adventure)]  # a running fight is in no one place


def test_one_foe_is_singular():
    adventure = raggen.generate("adventure", scheme="pirate-cloud", hours=2, seed=1)
    fight = converted(adventure["parts"]["scene-1"]["fight"], Fight, "a fight")
    fight.scale = [Variant("with 1", "trivial", 0.02)]
    assert chances.scale_text(fight) == "It is trivial with 1 foe (2% of HP)."


def test_an_edge_may_stand_in_for_either_route():
    assert "they may skip these and go to scene" in page_of(scheme="water-star", hours=5)


def test_a_site_that_is_used_twice_has_its_local_once(monkeypatch):
    def same_site(context, beat_key):
        return context.draft.row(Site, context.draft.premise.rows["site-lead-0"])

    monkeypatch.setattr(staging, "site_of", same_site)
    played = scenes_of(raggen.generate("adventure", scheme="tin-cricket", hours=5, seed=1)).values()
    assert sum("site" in each for each in played) > 2 and sum("local" in each for each in played) == 1


def test_a_villains_device_is_not_called_an_invention():
    assert "Pet hawk (special weapon: " in page_of(scheme="tigers-truce", hours=2)


def test_the_stat_block_gives_the_build_as_a_template():
    assert "on the book's Warlord template" in page_of(scheme="crowd-scene", hours=2)


def test_a_villain_who_departs_from_a_build_is_not_called_by_it():
    villain = raggen.generate("adventure", scheme="green-lamp", hours=2, seed=1)["parts"]["villain"]
    assert (villain["archetype"], villain["occupation"]) == ("Custom", "mastermind")


@pytest.mark.parametrize(("most", "sizes"), [(20, {5, 6, 7, 8, 9, 10}), (5, {5}), (3, {1, 2, 3})])
def test_a_pack_is_no_larger_than_the_story_allows(book, most, sizes):
    wolf = book.creatures.get("Wolf")
    setups = list(creatures.setups("creature", companions.beast(wolf, book), wolf, most, ["close"], False, Random(1)))
    assert {size for each in setups for size in each.sizes} == sizes
    assert {each.bounds for each in setups} == {(min(sizes), max(sizes))}


def test_a_tip_and_a_countered_strike_are_whole_sentences():
    adventure = raggen.generate("adventure", scheme="tin-cricket", hours=5, seed=1)
    scene, page = next(each for each in scenes_of(adventure).values() if "local" in each), page_text(adventure)
    assert re.search(f"earns the heroes a favour. The {scene['local']['occupation']} [a-z]", page)
    assert re.search(r"no effect if the heroes learnt the counter in scene \d\. [A-Z]", page)
    assert "Otherwise:" not in page


@pytest.mark.parametrize(("year", "has_family_name"), [(1934, False), (1935, True)])
def test_turks_take_family_names_after_the_law_of_1934(year, has_family_name):
    (by_law,) = built_in().table(NamePool)["turkish"].family_names.values()
    rolled = (raggen.generate("npc", place="istanbul", year=year, seed=seed)["parts"]["npc"] for seed in range(8))
    turks = [each for each in rolled if each["origin"] == "turkish"]
    assert {each["surname"] in by_law and each["short_name"] == each["surname"] for each in turks} == {has_family_name}


@pytest.mark.parametrize(
    ("region", "pistols"),
    [
        ("central-europe", {"service-revolver", "mauser-pistol"}),
        ("britain", {"service-revolver", "webley-revolver"}),
        ("us-east", {"service-revolver", "colt-automatic"}),
    ],
)
def test_a_make_of_gun_keeps_to_its_regions(region, pistols):
    heavy = built_in().table(Arm).where("base", "Heavy Pistol")
    assert {each.id for each in built_in().fitting(heavy, {"year": 1936, "region": (region,)})} == pistols


def test_a_villain_takes_a_sword_before_an_axe():
    villains = (raggen.generate("villain", scheme="false-colours", seed=seed)["parts"]["villain"] for seed in range(6))
    arms = {each["gear"][0]["base"] for each in villains}
    assert "Sword" in arms and "Axe" not in arms


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Change Alley", "Meet in Change Alley."),
        ("the Padang", "Meet on the Padang."),
        ("Fort George", "Meet at Fort George."),
    ],
)
def test_a_site_takes_its_own_preposition(name, line):
    prose = Prose(built_in(), Picker(Random(1), set()), {"year": 1930}, {}, {})
    onsite.learn(prose, next(each for each in built_in().table(Site).values() if each.name == name))
    assert prose.say("Meet at #site#.") == line


def test_a_fight_gets_no_thing_of_the_sites_that_is_for_talk():
    beat = built_in().table(Scheme)["circus-train"].story.opening
    site = structs.replace(next(iter(built_in().table(Site).values())), things=["Every price can be haggled down."])
    assert staging.staged(beat, site).things == beat.things


def test_no_two_plotters_come_from_one_minority():
    for seed in range(12):
        parts = raggen.generate("villain", place="marseille", henchmen=4, seed=seed)["parts"].values()
        origins = [each["origin"] for each in parts if each.get("role") in ("villain", "henchman")]
        minorities = [each for each in origins if each != "french"]
        assert len(origins) == 5 and len(minorities) == len(set(minorities))


def test_a_sentence_may_end_in_a_short_word():
    assert run_sheet._first_sentence("To have Dr. Gray sign it. Then to leave.") == "To have Dr. Gray sign it."


@pytest.mark.parametrize(
    ("start", "end", "is_joined"), [("manaus", "lima", False), ("danzig", "trieste", False), ("colon", "lima", True)]
)
def test_a_tramp_steamer_does_not_cross_a_continent(start, end, is_joined):
    steamer = next(each for each in built_in().table(Site).values() if each.name == "the tramp steamer")
    assert any({start, end} <= set(network) for network in steamer.passage.between) == is_joined


def test_a_second_journey_before_one_scene_follows_on():
    adventure = raggen.generate("adventure", scheme="quenching-bell", hours=3, seed=1)
    trek, page = adventure["parts"]["plot"]["journeys"][1], page_text(adventure)
    assert f"From {trek['start']} they go on to {trek['end']}, by {trek['by']} ({trek['days']} days)." in page


@pytest.mark.parametrize(
    ("tip", "subject"), [("Knows where the clerk lodges.", "Ames"), ("Knows a way.", "The bank clerk")]
)
def test_a_local_goes_by_name_where_another_has_the_same_trade(tip, subject):
    local = SimpleNamespace(occupation="bank clerk", short_name="Ames")
    assert scenes._with_subject(tip, local, "A thief is running.") == f"{subject} k{tip[1:]}"


@pytest.mark.parametrize(("region", "surname_first"), [("japan", True), ("us-west", False)])
def test_japanese_names_turn_round_in_america(region, surname_first):
    assert built_in().table(NamePool)["japanese"].under({"region": (region,)}).surname_first is surname_first


@pytest.mark.parametrize(("quits", "is_told"), [("half-down", True), ("never", False)])
def test_a_mindless_creature_does_not_take_fright(quits, is_told):
    adventure = raggen.generate("adventure", scheme="unpaid-army", hours=5, seed=1)
    for scene in scenes_of(adventure).values():
        for foe in scene.get("fight", {}).get("foes", ()):
            foe["quits"] = quits
    assert ("feels no fear" in page_text(adventure)) == is_told


def test_the_time_allows_for_a_second_lead_and_for_skipping_the_way_there():
    document = raggen.generate("adventure", seed=1, scheme="water-star", hours=3)
    scenes = [part for key, part in document["parts"].items() if key.startswith("scene-")]
    leads, ways = ([each["minutes"] for each in scenes if each["slot"] == slot] for slot in ("lead", "route"))
    found = re.search(
        r"second lead adds (\d+)(?: to (\d+))?\. Skipping scenes . and . saves (\d+)", page_text(document)
    )
    assert (int(found[1]), int(found[2] or found[1]), int(found[3])) == (min(leads), max(leads), min(ways))
