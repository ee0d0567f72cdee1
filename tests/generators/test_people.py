import re
from random import Random

import pytest

import raggen
from raggen.content import names, world
from raggen.content.fight_rows import ThugsRow
from raggen.content.lint.findings import Guesses
from raggen.content.lint.references import faults_in
from raggen.content.packs import Content, built_in
from raggen.content.posts import Post, closed_post
from raggen.content.rows import NamePool, NpcRow, Place, SquadRow
from raggen.document.cast import weapon_word

from common import table_of

OLD_WORDS = {
    "rifle": "rifle|gun|bullet",
    "pistol": "pistol|revolver|gun|bullet",
    "shotgun": "shotgun|gun",
    "club": "club|cudgel",
    "sword": "sword|blade",
    "knife": "knife|knives|blade",
    "fist": "fist",
}


def only(row):
    """Content in which this row is the whole of its table."""
    content = Content()
    content._tables[type(row)] = table_of(type(row), [row])
    return content


def npc_row(occupation):
    return next(row for row in built_in().table(NpcRow).values() if row.occupation == occupation)


def skippers(count, **options):
    return [raggen.generate("henchman", seed=str(n), job="skipper", **options) for n in range(count)]


@pytest.mark.parametrize(
    ("occupation", "region", "year", "post"),
    [
        ("police inspector", "india", 1912, "police"),
        ("police sergeant", "britain", 1930, None),
        ("cook-sergeant", "britain", 1930, "army"),
        ("Inspector's secretary", "india", 1912, None),
        ("consulting detective", "india", 1912, None),
        ("nun", "france", 1949, "women"),
    ],
)
def test_an_occupation_finds_its_closed_post(occupation, region, year, post):
    found = closed_post(occupation, built_in().table(Post).values(), {"region": (region,), "year": year})
    assert (found and found.id) == post


def test_a_woman_in_a_closed_post_is_rare_and_explained_on_the_page():
    documents = skippers(80, year=1912, place="liverpool")
    women = [each for each in documents if each["parts"]["henchman"]["pronouns"] == "she"]
    assert 4 <= len(women) <= 28
    for document in documents:
        standing = document["parts"]["henchman"].get("standing", "")
        assert bool(standing) == (document in women)
        assert standing in " ".join(raggen.render(document).split())


def test_an_open_post_needs_no_explaining():
    people = [each["parts"]["henchman"] for each in skippers(20, year=1938, place="odessa")]
    assert any(each["pronouns"] == "she" for each in people)
    assert not any(each.get("standing") for each in people)


def test_given_pronouns_are_obeyed():
    people = [each["parts"]["henchman"] for each in skippers(10, year=1912, place="liverpool", pronouns="she")]
    assert all(each["pronouns"] == "she" and each["standing"] for each in people)


@pytest.mark.parametrize(("year", "present"), [(1925, True), (1943, False)])
def test_a_barred_origin_is_not_rolled(year, present):
    people = (raggen.generate("npc", seed=str(n), year=year, place="vienna")["parts"]["npc"] for n in range(100))
    assert any(each["origin"] == "ashkenazi" for each in people) == present


def test_a_fencer_has_a_sword():
    document = raggen.generate("npc", seed="1", packs=only(npc_row("champion fencer")))
    fencer = document["parts"]["npc"]
    assert (fencer["occupation"], fencer["attacks"][0]["name"]) == ("champion fencer", "Rapier")
    assert raggen.check(document)["blocks"][0]["problems"] == []


@pytest.mark.parametrize(("weapon", "fault"), [("rapir", "rapier"), ("Shotgun", "needs Ranged Combat")])
def test_the_lint_refuses_a_weapon_that_is_unknown_or_untrained(weapon, fault):
    row = SquadRow(id="x", name="x", job="blades", look="x", tactic="x", weakness="x", weapon=weapon)
    assert any(fault in message for _, message in faults_in(row, Content(), Guesses()))


def remote_home(row):
    """A remote place is rolled only when it is asked for."""
    places = built_in().table(Place).values()
    fitting = [place for place in places if any(row.fits(world.tags_of(place, year)) for year in range(1910, 1950))]
    return fitting[0].id if all(place.remote for place in fitting) else None


@pytest.mark.parametrize("row", built_in().table(ThugsRow).values(), ids=lambda row: row.id)
@pytest.mark.usefixtures("rough_odds")
def test_a_swapped_weapon_leaves_no_trace(row):
    document = raggen.generate("encounter", seed="1", type="thugs", packs=only(row), place=remote_home(row))
    assert document["parts"]["gang"]["name"] == row.gang
    old = weapon_word(document["parts"]["gang"])
    new = "whip" if old == "sword" else "sword"
    armed = [part_id for part_id in ("gang", "leader") if part_id in document["parts"]]
    changed = raggen.set(document, {f"{part_id}.weapon": new for part_id in armed})
    assert weapon_word(changed["parts"]["gang"]) == new
    page = re.sub(r"heroes\s+with\s+pistols", "", raggen.render(changed))  # what the odds assume
    assert not re.findall(rf"\b(?:{OLD_WORDS[old]})s?\b", page, re.I)


def test_a_name_avoids_the_initial_and_the_rhyme_of_those_beside_it():
    pool = NamePool(id="few", he=["Adib"], she=["Najla"], surnames=["Khayyat", "Zayyat", "Kurd", "Homsi", "Bitar"])
    rolled = {names.roll(pool, "he", Random(seed), (), ["Khayyat"]).surname for seed in range(20)}
    assert rolled == {"Homsi", "Bitar"}


def test_a_relative_takes_the_surname_in_their_own_form():
    pool = NamePool(id="few", he=["Ivan"], she=["Olga"], surnames=["Orlov/Orlova"])
    assert names.of_the_family("Ivan", "Orlova", pool, "he") == ("Ivan Orlov", "Ivan", "Orlov", "Ivan")


def test_a_plots_husband_and_wife_share_a_surname_and_go_by_given_names(rough_odds):
    parts = raggen.generate("adventure", scheme="all-hands-lost", place="liverpool", hours=2, seed=1)["parts"]
    wife, husband = parts["patron"], parts["captive"]
    assert wife["surname"] == husband["surname"] and wife["origin"] == husband["origin"]
    assert (wife["short_name"], husband["short_name"]) == (wife["given_name"], husband["given_name"])
    assert wife["short_name"][0] != husband["short_name"][0]


def test_hubert_is_not_cast_beside_herbert():
    pool = NamePool(id="few", he=["Hubert", "Oscar"], she=["Ada"], surnames=["Vane"])
    assert {names.roll(pool, "he", Random(seed), ["Herbert"]).given_name for seed in range(20)} == {"Oscar"}
