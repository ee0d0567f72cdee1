import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import raggen
from raggen.api.catalogue import ANSWER, ASKS
from raggen.content import world
from raggen.content.answer_rows import BarRow, RumourRow, ShopRow
from raggen.content.packs import built_in
from raggen.content.rows import Place
from raggen.content.tonight_words import draws_on
from raggen.document.paths import texts_in

from common import page_text, validator

pytestmark = pytest.mark.usefixtures("rough_odds")

OLD_ADVENTURE = Path(__file__).parents[1] / "frozen/format-1/adventure.json"
PLACES = built_in().table(Place)
LEAK = re.compile(r"[#{}\[\]\ufdd0-\ufdef]|\b(?:the the|an? the)\b| [,.](?!\d)|(?<!\.)\.\.(?!\.)", re.IGNORECASE)


@pytest.fixture(scope="module")
def tonight():
    return raggen.generate("adventure", scheme="pirate-cloud", seed="ask", hours=2, place="madras", year=1927)


def main_parts(what, count, **options):
    return [each["parts"][what] for each in raggen.ask_many(what, count, seed="many", **options)]


@pytest.mark.parametrize("what", ASKS)
def test_every_place_has_a_short_clean_answer(what):
    for number, place in enumerate(PLACES):
        answer = raggen.ask(what, place=place, era=f"{191 + number % 4}0s", seed=place)
        assert not any(LEAK.search(text) for _, text in texts_in(answer["parts"])), answer["parts"]
        assert len(raggen.render(answer).splitlines()) <= 16


@pytest.mark.parametrize("what", ASKS)
def test_an_answer_is_a_document_like_any_other(what, tonight):
    for answer in raggen.ask_many(what, 2, in_=tonight, seed="d"):
        assert raggen.ask(what, in_=tonight, seed=answer["seed"]) == answer
        assert (answer["place"], answer["year"]) == ("Madras", 1927)
    validator().validate(answer)
    assert list(raggen.reroll(answer, all=True)["parts"]) == list(answer["parts"])
    assert raggen.reroll(answer, what)["parts"] != answer["parts"]
    assert raggen.set(answer, "place=bombay")["place"] == "Bombay"
    assert "YOUR NOTES" not in page_text(answer)
    assert "Madras, 1927" in raggen.render(answer, "markdown")


@pytest.mark.parametrize("what", [each for each in ASKS if each != "name"])
@pytest.mark.parametrize("place", ["lhasa", "moscow"])
def test_twenty_in_one_town_do_not_repeat(what, place):
    key = {"bar": "now", "shop": "now", "rumour": "says", "prisoner": "says", "oracle": "twist"}.get(what, "secret")
    assert len({part[key] for part in main_parts(what, 20, place=place, year=1936)}) == 20


def house_types(table, place, year):
    return {row.type for row in built_in().rows(table, world.tags_of(PLACES[place], year))}


def test_houses_belong_to_their_place_and_year():
    dry = [year for year in range(1910, 1950) if "speakeasy" in house_types(BarRow, "chicago", year)]
    assert dry == list(range(1920, 1934))
    assert "speakeasy" not in house_types(BarRow, "london", 1925)
    assert "chang house" in house_types(BarRow, "lhasa", 1936)
    soviet = house_types(ShopRow, "moscow", 1936)
    assert "state shop" in soviet and soviet.isdisjoint(house_types(ShopRow, "moscow", 1912))


def test_every_town_has_several_bars_and_shops_in_every_year():
    for place in (each for each in PLACES.values() if not each.remote):
        for year in range(1910, 1950, 3):
            assert min(len(house_types(table, place.id, year)) for table in (BarRow, ShopRow)) >= 2, (place.id, year)


@pytest.mark.parametrize(("place", "money"), [("london", "shilling"), ("moscow", "roubles"), ("lhasa", "silver sang")])
def test_prices_are_in_local_money(place, money):
    assert all(money in part["wares"][0]["price"] for part in main_parts("bar", 5, place=place, year=1912))


def test_a_remote_place_with_nothing_written_for_it_is_refused(tables):
    tables(BarRow, [row for row in built_in().table(BarRow).values() if "mars" not in row.when])
    with pytest.raises(raggen.OptionError, match=r"No bar fits --place mars\. A remote place has only"):
        raggen.ask("bar", place="mars")


@pytest.mark.parametrize("what", ["rumour", "headline", "complication", "loot", "oracle"])
@pytest.mark.parametrize("old", [False, True])
def test_with_an_adventure_the_answers_draw_on_it(what, old, tonight):
    document = raggen.load(OLD_ADVENTURE) if old else tonight
    kind = ANSWER.load()
    table = built_in().table(next(each for each in kind.variants() if each.name == what).subject_table)
    for answer in raggen.ask_many(what, 20, in_=document, seed="t"):
        assert draws_on(table[answer["recipe"]["premise"]["subject"]])
        assert not any(LEAK.search(text) for _, text in texts_in(answer["parts"])), answer["parts"]


@pytest.mark.parametrize("solution", ["bow", "middle", "stern"])
def test_a_rumour_of_the_mystery_is_marked_by_its_solution(solution, tonight, tables):
    tables(RumourRow, [row for row in built_in().table(RumourRow).values() if "question" in draws_on(row)])
    rumours = main_parts("rumour", 12, in_=raggen.set(tonight, {"plot.solution": solution}))
    assert {each["true"] for each in rumours} == {True, False}
    assert all(each["true"] == (f"the {solution} hold" in each["says"]) for each in rumours)


def test_the_gms_edits_are_used_and_stay_text(tonight):
    edited = json.loads(json.dumps(tonight))
    edited["parts"]["villain"]["name"] = "Ilse Rache"
    edited["parts"]["villain"]["gimmick"]["sign"] = "a #7 [black] feather"
    del edited["parts"]["captive"]
    text = json.dumps(main_parts("complication", 30, in_=edited))
    assert "Rache" in text and "a #7 [black] feather" in text
    assert not any(tonight["parts"][key]["short_name"] in text for key in ("villain", "captive"))


def test_a_prisoner_is_a_minion_who_cannot_solve_the_mystery(tonight):
    parts = tonight["parts"]
    in_use = {word for part in parts.values() if "given_name" in part for word in part["name"].split()}
    for prisoner in main_parts("prisoner", 20, in_=tonight):
        assert prisoner["gang"].lower() == parts["minions"]["name"].lower()
        assert prisoner["does_not_know"] == parts["plot"]["mystery"]["question"] and len(prisoner["knows"]) == 3
        assert not any(answer in " ".join(prisoner["knows"]) for answer in parts["plot"]["mystery"]["answers"].values())
        assert in_use.isdisjoint(prisoner["name"].split())


def test_a_henchman_who_is_a_suspect_is_never_named(tonight):
    suspect = tonight["parts"]["henchman-1"]
    changed = raggen.set(tonight, {"plot.mystery.answers.bow": suspect["name"]})
    assert suspect["short_name"] not in json.dumps(main_parts("prisoner", 30, in_=changed))


@pytest.mark.parametrize("what", [each for each in ASKS if each != "name"])
def test_players_see_nothing_that_is_for_the_gm(what, tonight):
    for answer in raggen.ask_many(what, 4, in_=tonight, seed="p"):
        part = answer["parts"][what]
        secrets = [part[key] for key in ("secret", "twist", "who", "price") if key in part] + part.get("knows", [])
        assert secrets and all(" ".join(each.split()) in page_text(answer).replace("\xa0", " ") for each in secrets)
        for format in ("terminal", "json"):
            shown = page_text(answer, format=format, players=True)
            assert not any(each[:40] in shown for each in secrets)
            assert not re.search(r'\b(?:TRUE|FALSE)\b|"(?:True|False)"', shown)


def test_the_oracle_follows_the_likelihood():
    yeses = [sum(part["yes"] for part in main_parts("oracle", 120, likelihood=each)) for each in ("sure", "remote")]
    assert yeses[0] > 85 and yeses[1] < 35
    oracle = raggen.ask("oracle", "Is #villain# [in]?", seed=1)["parts"]["oracle"]
    assert oracle["question"] == "Is #villain# [in]?" and oracle["answer"].startswith("Yes" if oracle["yes"] else "No")


def test_a_pack_adds_answers_and_is_linted(run):
    Path("pack/tables").mkdir(parents=True)
    row = {"id": "mine", "weight": 1000, "says": "#villain# keeps bees.", "if_false": "Wasps."}
    Path("pack/tables/rumours.json").write_text(json.dumps([row]))
    assert "Bascom keeps bees" in run("ask", "rumor", "--pack", "pack", "--in", OLD_ADVENTURE, "--seed", 1).stdout
    assert "keeps bees" not in run("ask", "rumor", "--pack", "pack", "--seed", 1).stdout
    Path("pack/tables/confessions.json").write_text(json.dumps([{"id": "leak", "text": "It is #true_answer#."}]))
    assert "no symbol #true_answer#" in run("pack", "check", "pack", status=1).output


def test_the_command_gives_what_the_function_does(run):
    printed = run("ask", "Pub", "--place", "lhasa", "--seed", "x", "-f", "json").stdout
    assert json.loads(printed) == raggen.ask("bar", place="lhasa", seed="x")
    assert "Is it locked?" in run("ask", "oracle", "Is", "it", "locked?", "--players").stdout
    assert len(json.loads(run("ask", "loot", "-n", 3, "-f", "json").stdout)) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rumuor", "Did you mean rumour?"),
        ("bar london", "Only the oracle takes a question"),
        ("bar --likelihood likely", "is for oracle, not bar"),
        ("loot --pronouns she", "is for name and prisoner"),
        ("oracle --likelihood purple", "Choose from"),
        ("name --in missing.json", "Cannot read missing.json"),
    ],
)
def test_a_wrong_question_names_the_cause(run, arguments, message):
    assert message in run("ask", *arguments.split(), status=2).stderr


def test_an_answer_reads_only_its_own_tables():
    code = "import raggen, raggen.content.packs as p; raggen.ask('rumour'); print(p.built_in()._tables.keys())"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "RumourRow" in loaded and not re.search("Scheme|Site|BarRow|Event|ThugsRow", loaded)
