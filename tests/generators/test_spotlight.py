import pytest

import raggen
from raggen.content.hero_rows import INVENTION, MomentRow, TieRow
from raggen.content.packs import built_in
from raggen.content.rows import Concept
from raggen.rules import vehicles
from raggen.rules.terms import ATTRIBUTES

from common import finale_id, page_text

MOMENTS = list(built_in().table(MomentRow).values())
CREW = {
    "Mae Harker": "Vehicle (Aircraft)",
    "Tom Bray": "Vehicle (Watercraft)",
    "Sam Okafor": "Vehicle (Wheeled)",
    "Ida Wren": "Knowledge (Botany)",
}
BLOCK = "{}\nResolute 2, Adventurer 4, Genius 4\nSkills: {} Advanced, Ranged Combat\nTalents: {}\nGear: pistol\n"


def strengths_in(rows):
    return {strength for row in rows for strength in row.strengths}


def moments_of(document):
    return {each["hero"]: each for each in document["parts"]["spotlight"]["moments"]}


@pytest.fixture(scope="module")
def crew(tmp_path_factory):
    """All but the scholar have an uncanny talent, which must not keep them from the controls."""
    path = tmp_path_factory.mktemp("crew") / "crew.txt"
    talents = ["Danger Sense", "Misdirection", "Danger Sense", "Daredevil"]
    path.write_text("\n".join(BLOCK.format(*hero, talent) for hero, talent in zip(CREW.items(), talents, strict=True)))
    return path


@pytest.fixture(scope="module")
def with_pregens():
    return raggen.generate("adventure", seed="moments", scheme="stolen-jury", hours=2, pregens=True)


def test_every_skill_talent_and_vehicle_of_the_book_has_a_moment(book):
    wanted = {*book.skill_names(), *(talent.name for talent in book.talents)}
    wanted |= {vehicle.mode for vehicle in book.vehicles}
    wanted |= {skill for concept in built_in().table(Concept).values() for skill in concept.skills}
    assert strengths_in(MOMENTS) >= wanted - {"Vehicle"} | {INVENTION}


def test_every_attribute_and_vehicle_skill_has_a_moment_that_fits_anywhere():
    anywhere = strengths_in(row for row in MOMENTS if not row.when and not row.forms)
    assert anywhere >= {*map(str.title, ATTRIBUTES), "Knowledge", *vehicles.SKILLS.values()}


@pytest.mark.parametrize("scheme", ["water-star", "pirate-cloud", "moon-prison", "all-hands-lost"])
@pytest.mark.usefixtures("rough_odds")
def test_the_pilot_flies_the_sailor_sails_and_the_driver_drives(crew, scheme):
    document = raggen.generate("adventure", seed=scheme, scheme=scheme, hours=2, party=crew)
    moments, page = moments_of(document), page_text(document)
    assert {name: each["roll"]["skill"] for name, each in moments.items()} == CREW
    for name, each in moments.items():
        assert name in each["text"] and each["scene"] in document["parts"]
        assert f"{name} has a moment for {CREW[name]} in scene" in page


def test_the_hook_names_a_hero(with_pregens):
    hook = with_pregens["parts"]["spotlight"]["hook"]
    assert hook["hero"] in [hero["name"] for hero in with_pregens["party"]]
    assert hook["hero"] in page_text(with_pregens).split(" HOOK ")[1].split(" THE SCENES ")[0]


def test_every_tie_names_its_hero_and_keeps_the_secrets():
    for row in built_in().table(TieRow).values():
        assert "#hero#" in row.text
        assert not any(secret in row.text for secret in ("#villain", "#lair", "#minions")), row.id


def test_a_new_party_gets_moments_of_its_own(adventure, with_pregens, crew):
    for document in (adventure, with_pregens):
        changed = raggen.set(document, f"party={crew}")
        assert {name: each["strength"] for name, each in moments_of(changed).items()} == CREW
        assert changed["parts"]["spotlight"]["hook"]["hero"] in CREW
        assert not any(hero["name"] in page_text(changed) for hero in document.get("party", ()))


def test_pregens_are_legal_distinct_and_printed(with_pregens):
    party = with_pregens["party"]
    names, sheets = [hero["name"] for hero in party], page_text(with_pregens).split(" THE HEROES ")[-1]
    assert len(set(names)) == 4 and list(moments_of(with_pregens)) == names
    assert raggen.check(party)["legal"]
    assert all(name.upper() in sheets for name in names) and sheets.count(" TONIGHT ") == 4


def test_the_odds_are_those_of_the_pregens(with_pregens):
    printed = with_pregens["parts"][finale_id(with_pregens)]["fight"]["odds"]["hp_lost"]
    theirs = raggen.odds(with_pregens, party=with_pregens["party"])[-1]["odds"]["hp_lost"]
    defaults = raggen.odds(with_pregens, heroes=4)[-1]["odds"]["hp_lost"]
    assert printed == theirs != defaults
