import json
import random
import shutil
from itertools import pairwise

import pytest

import raggen
from raggen.campaign import folder as filing
from raggen.content.packs import built_in
from raggen.content.rows import Place
from raggen.content.serial_rows import Arc
from raggen.document.model import objects_in
from raggen.generators.parts.journeys import miles_between

from common import page_text, scenes_of, validator

ARCS = list(built_in().table(Arc))
OPEN_ARC = next(arc.id for arc in built_in().table(Arc).values() if not arc.hidden and not arc.eastward)
HIDDEN_ARC = next(arc.id for arc in built_in().table(Arc).values() if arc.hidden)
PARTY = "Mae Harker\nResolute 2, Adventurer 5, Genius 3\nSkills: Vehicle (Aircraft), Ranged Combat, Stealth\n"
PARTY += "Gear: revolver\n\n"
PARTY += "Tom Bray\nResolute 5, Adventurer 3, Genius 2\nSkills: Athletics, Unarmed Combat, Awareness\n"
NEWCOMER = "Ida Wren\nResolute 2, Adventurer 3, Genius 5\nSkills: Awareness, Ranged Combat, Stealth\nGear: pistol\n"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    home = tmp_path_factory.mktemp("started")
    (home / "party.txt").write_text(PARTY)
    raggen.new_campaign(
        home / "s",
        chapters=3,
        arc=OPEN_ARC,
        seed="s",
        year=1930,
        hours=2,
        scheme="stolen-jury",
        party=home / "party.txt",
    )
    return home / "s"


@pytest.fixture
def serial(started, tmp_path):
    return shutil.copytree(started, tmp_path / "serial")


def chapter(serial, number):
    return raggen.load(serial / f"chapter-{number}.json")


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names_in(document):
    return {each["name"] for each in objects_in(document["parts"]) if "attributes" in each}


def finale_of(document):
    return list(scenes_of(document).values())[-1]["fight"]


@pytest.mark.parametrize("arc", ARCS)
@pytest.mark.usefixtures("rough_odds")
def test_a_serial_played_at_random_remembers(arc, tmp_path):
    rng, folder, gone = random.Random(arc), tmp_path / "s", set()
    _, latest = raggen.new_campaign(folder, chapters=5, arc=arc, seed=arc, hours=2, pregens=True, heroes=3)
    for number in range(1, 6):
        before = files_in(folder)
        people = raggen.campaign_status(folder)["people"]
        fates = {key: rng.choice(["escaped", "escaped", "captured", "dead", "turned"]) for key in people}
        gone |= {people[key] for key, fate in fates.items() if fate in ("dead", "captured")}
        bible = raggen.record_chapter(folder, rng.choice(["victory", "partial", "defeat"]), fates=fates, spend=True)
        if number < 5:
            latest = raggen.next_chapter(folder)
            assert names_in(latest).isdisjoint(gone) and latest["parts"]["plot"]["recap"]
            assert raggen.check(latest, latest["party"])["legal"]
        assert all(files_in(folder)[path] == data for path, data in before.items() if path.name != "campaign.json")
    _, *chapters = book = raggen.load_campaign(folder)
    days = [each["recipe"]["premise"]["picks"]["date"] for each in chapters]
    assert days == sorted(set(days)) and len({each["region"] for each in chapters}) >= 3
    assert len({each["parts"]["plot"]["scheme"] for each in chapters}) == 5
    assert "EPILOGUE" in raggen.render(bible) and raggen.campaign_status(folder)["step"] == "done"
    validator().validate(json.loads(json.dumps(book)))
    assert not any("chapter's villain" in page_text(each) or "last villain" in page_text(each) for each in chapters)


def test_survivors_return_marked_and_stronger_and_the_turned_help(serial):
    first = chapter(serial, 1)["parts"]
    raggen.record_chapter(serial, "victory", fates={"henchman-1": "turned"}, note="Mae kept #the# [hat].")
    second = raggen.next_chapter(serial)
    villain, parts = second["parts"]["villain"], second["parts"]
    for key in ("name", "pronouns", "look", "past"):
        assert villain[key] == first["villain"][key]
    assert villain["gimmick"]["id"] == first["villain"]["gimmick"]["id"]
    assert villain["history"] and villain["xp"] + villain.get("xp_unspent", 0) == 2
    assert first["henchman-2"]["name"] in (parts["henchman-1"]["name"], parts["henchman-2"]["name"])
    assert [parts[f"returning-{n}"]["name"] for n in (1, 2)] == [first["henchman-1"]["name"], first["patron"]["name"]]
    assert any(first["henchman-1"]["short_name"] in event["text"] for event in finale_of(second)["events"])
    assert "Mae kept #the# [hat]." in parts["plot"]["recap"]
    assert parts["plot"]["chapter"]["resolution"].endswith(first["plot"]["chapter"]["next_time"])


@pytest.mark.parametrize("has_heir", [True, False])
def test_a_fallen_nemesis_has_an_heir_or_a_master(serial, has_heir):
    first = chapter(serial, 1)["parts"]
    fates = {"villain": "dead", "henchman-1": "dead", "henchman-2": "escaped" if has_heir else "captured"}
    raggen.record_chapter(serial, "victory", fates=fates)
    villain = raggen.next_chapter(serial)["parts"]["villain"]
    assert villain["role"] == "villain" and villain["name"] != first["villain"]["name"]
    assert (villain["name"] == first["henchman-2"]["name"]) == has_heir
    assert raggen.load(serial / "campaign.json")["parts"]["villain"]["name"] == villain["name"]


def test_a_hidden_chief_is_met_only_at_the_end(tmp_path):
    bible, first = raggen.new_campaign(tmp_path / "s", chapters=3, arc=HIDDEN_ARC, seed="h", hours=2)
    chief, led_by = bible["parts"]["villain"]["name"], [first["parts"]["villain"]["name"]]
    for _ in range(2):
        raggen.record_chapter(tmp_path / "s", "partial")
        latest = raggen.next_chapter(tmp_path / "s")
        led_by.append(latest["parts"]["villain"]["name"])
    assert led_by == [led_by[0], led_by[0], chief] and led_by[0] != chief
    assert chief not in chapter(tmp_path / "s", 2)["parts"]["plot"]["recap"]
    assert led_by[0] in names_in(latest)


def test_the_last_finale_depends_on_the_record(serial, tmp_path):
    finales = []
    for ending in ("victory", "defeat"):
        folder = shutil.copytree(serial, tmp_path / ending)
        for _ in range(2):
            raggen.record_chapter(folder, ending)
            last = raggen.next_chapter(folder)
        finales.append(finale_of(last))
        assert raggen.odds(last)[-1]["odds"]["hp_lost"] == pytest.approx(finales[-1]["odds"]["hp_lost"], abs=0.05)
    assert finales[0]["odds"]["hp_lost"] < finales[1]["odds"]["hp_lost"]
    recaps = [chapter(tmp_path / ending, 2)["parts"]["plot"]["recap"] for ending in ("victory", "defeat")]
    assert "You hold" in recaps[0] and "The enemy holds" in recaps[1]


@pytest.mark.parametrize("file", ["chapter-1.json", "campaign.json"])
def test_a_renamed_villain_carries_forward(serial, file):
    old = chapter(serial, 1)["parts"]["villain"]["name"]
    raggen.record_chapter(serial, "defeat")
    changes = {"villain.name": "Ilse Rache", "villain.look": "One white glove."}
    raggen.save(raggen.set(raggen.load(serial / file), changes), serial / file)
    second = raggen.next_chapter(serial)
    assert (second["parts"]["villain"]["name"], second["parts"]["villain"]["look"]) == tuple(changes.values())
    assert old not in page_text(second)
    assert raggen.load_campaign(serial)[0]["parts"]["villain"]["name"] == "Ilse Rache"


def test_heroes_gain_xp_and_can_die_join_and_miss_a_night(serial, tmp_path):
    (tmp_path / "new.txt").write_text(NEWCOMER)
    raggen.record_chapter(serial, "victory", xp=5, buy="Mae=Stealth", join=tmp_path / "new.txt")
    second = raggen.next_chapter(serial, without="Tom")
    mae, ida = second["party"]
    assert (mae["skills"]["Stealth"], mae["xp"], ida["name"]) == (4, 5, "Ida Wren")
    raggen.record_chapter(serial, "partial", fates="Ida=dead")
    heroes = {each["name"]: each["xp_unspent"] for each in raggen.campaign_status(serial)["heroes"]}
    assert heroes == {"Mae Harker": 2, "Tom Bray": 5}
    assert "Ida Wren of your own company fell" in raggen.next_chapter(serial)["parts"]["plot"]["recap"]


def test_undo_takes_back_one_step_and_deletes_nothing(serial):
    before = raggen.campaign_status(serial)
    raggen.record_chapter(serial, "victory", fates="Tom=dead")
    second = raggen.next_chapter(serial)
    for copy in ("chapter-2.json", "chapter-2-2.json"):
        raggen.undo_campaign(serial)
        assert raggen.load(serial / "set-aside" / copy)["parts"] == second["parts"]
        assert raggen.next_chapter(serial)["parts"] == second["parts"]
    raggen.undo_campaign(serial)
    raggen.undo_campaign(serial)
    assert raggen.campaign_status(serial) == before
    with pytest.raises(raggen.OptionError, match="nothing to undo"):
        raggen.undo_campaign(serial)


@pytest.mark.parametrize("stop_at", [1, 2])
def test_an_interrupted_command_leaves_the_folder_whole(serial, tmp_path, monkeypatch, stop_at):
    raggen.record_chapter(serial, "victory")
    write, written = filing.write, []

    def interrupted(path, document):
        written.append(path)
        if len(written) % 2 == stop_at % 2:
            written.clear()
            raise KeyboardInterrupt
        write(path, document)

    monkeypatch.setattr(filing, "write", interrupted)
    with pytest.raises(KeyboardInterrupt):
        raggen.next_chapter(serial)
    with pytest.raises(KeyboardInterrupt):
        raggen.new_campaign(tmp_path / "another", chapters=3, hours=2)
    assert raggen.campaign_status(serial)["chapter"] == stop_at
    assert [path.name for path in tmp_path.iterdir()] == ["serial"]


def test_an_adventure_already_played_can_be_chapter_1(adventure, tmp_path):
    _, first = raggen.new_campaign(tmp_path / "s", chapters=3, seed=1, from_=adventure, hours=2)
    assert first == adventure == chapter(tmp_path / "s", 1)
    raggen.record_chapter(tmp_path / "s", "victory")
    second = raggen.next_chapter(tmp_path / "s")
    assert second["parts"]["villain"]["name"] == adventure["parts"]["villain"]["name"]
    assert second["year"] >= adventure["year"]


@pytest.mark.parametrize("options", [{"year": 1949}, {"region": "india"}, {"place": "cairo", "theme": "tomb"}])
@pytest.mark.usefixtures("rough_odds")
def test_the_longest_serial_has_a_plan(options, tmp_path):
    bible, first = raggen.new_campaign(tmp_path / "s", chapters=12, seed=2, hours=2, **options)
    plans = [bible["parts"][f"chapter-{number}"] for number in range(1, 13)]
    days = [each["date"] for each in plans]
    assert days == sorted(set(days)) and days[-1] < "1950"
    assert len({each["scheme"] for each in plans}) == 12
    assert options.get("theme") in (None, *first["parts"]["plot"]["themes"])
    regions = [built_in().table(Place)[each["place"]].region for each in plans]
    assert len(set(regions)) >= 10 if "year" in options else regions.count(first["region"]) >= 10


@pytest.mark.usefixtures("rough_odds")
def test_a_serial_that_runs_out_of_plots_at_home_goes_somewhere_near(tmp_path):
    bible, _ = raggen.new_campaign(tmp_path / "s", chapters=12, seed=2, hours=2, place="cairo", year=1915)
    places = built_in().table(Place)
    miles = [miles_between(places["cairo"], places[bible["parts"][f"chapter-{n}"]["place"]]) for n in range(1, 13)]
    first_abroad = next(each for each in miles if each > 600)
    assert first_abroad < 1500


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["record"], "Say how it ended"),
        (["record", "--ending", "victory", "--fate", "vilain=dead"], "Did you mean villain"),
        (["record", "--ending", "victory", "--fate", "villain"], "WHO=WHAT"),
        (["record", "--ending", "victory", "--fate", "villain=absent"], "escaped"),
        (["record", "--ending", "victory", "--choice", "7"], "takes a number"),
        (["record", "--ending", "victory", "--fate", "Mae=dead", "--fate", "Tom=left"], "leaves 0 heroes"),
        (["next"], "no record yet"),
        (["new"], "already holds"),
    ],
)
def test_a_bad_command_changes_nothing(serial, run, arguments, message):
    before = files_in(serial)
    assert message in run("campaign", arguments[0], serial, *arguments[1:], status=2).stderr
    assert files_in(serial) == before


def test_the_book_has_every_chapter_and_never_replaces_one(serial, run):
    run("campaign", "record", serial, "--ending", "victory", "--fate", "henchman-1=dead")
    run("campaign", "next", serial)
    book = run("show", serial).stdout
    assert book == run("campaign", "show", serial).stdout
    assert all(chapter(serial, number)["title"].upper() in book for number in (1, 2))
    run("show", serial, "-o", serial / "chapter-1.json", "--force", status=2)


def test_at_a_terminal_record_asks_for_what_is_missing(serial, monkeypatch):
    from raggen.cli import questions

    status, asked = raggen.campaign_status(serial), []

    def prompt(question, default=None, **_):
        asked.append(question)
        return "dead" if "(henchman-1)" in question else default

    monkeypatch.setattr(questions.click, "prompt", prompt)
    given = {"ending": "defeat", "fates": ("villain=captured",), "choice": None, "prize": None, "xp": 3, "note": None}
    record = raggen.record_chapter(serial, **questions.about_the_night(status, given))["parts"]["record-1"]
    assert (record["fates"]["villain"], record["fates"]["henchman-1"], record["prize"]) == (
        "captured",
        "dead",
        "villain",
    )
    assert not any("(villain)" in each or "XP" in each for each in asked)


def test_a_race_round_the_world_goes_east(tmp_path):
    bible, _ = raggen.new_campaign(tmp_path / "s", chapters=12, arc="round-the-world", seed="q12", year=1940, hours=2)
    longitudes = [bible["parts"][f"chapter-{number}"]["coordinates"][1] for number in range(1, 13)]
    assert 300 < sum((end - start) % 360 for start, end in pairwise(longitudes)) < 450
