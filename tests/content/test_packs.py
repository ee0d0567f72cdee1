import json
from importlib.resources import files
from pathlib import Path

import pytest

import raggen
from raggen.content.lint import lint
from raggen.content.packs import Content


def findings(folder):
    return lint(Content([folder], strict=False))


def built_in_row(path):
    data = json.loads(next(Path(str(files("raggen.tables"))).glob(f"*/{path}")).read_text(encoding="utf-8"))
    return data[0] if isinstance(data, list) else data


def test_our_own_content_is_clean():
    """No missing, unused or endless symbol, no line that can never appear, no dated or gendered word astray."""
    assert [str(finding) for finding in lint(Content(strict=False))] == []


@pytest.mark.parametrize(
    ("grammar", "severity", "rule"),
    [
        ({"person_look": ["#nothing#"]}, "error", "missing"),
        ({"person_look": ["#a#"], "a": ["#b#"], "b": ["#a#"]}, "error", "endless"),
        ({"person_look if colour=red": ["x"]}, "error", "condition"),
        ({"person_look if region=egpyt": ["x"]}, "error", "condition"),
        ({"person_look if habitat=sea": ["x"]}, "error", "condition"),
        ({"person_look if year=1960..": ["x"]}, "error", "never"),
        ({"person_look": ["#a#"], "a if year=1920": ["x"]}, "error", "gap"),
        ({"person_look": ["#a#"], "a if month=6": ["x"]}, "error", "gap"),
        ({"person_look": ["#self"]}, "error", "syntax"),
        ({"person_look": ["#self.shout#"]}, "error", "modifier"),
        ({"person_look": 5}, "error", "unreadable"),
        ({"lonely": ["x"]}, "warning", "unused"),
        ({"person_look": ["Twirls his hat."]}, "warning", "gendered"),
        ({"person_look": ["#self.they# runs."]}, "warning", "agreement"),
        ({"person_look": ["#self.they(runs)# and hides the hat."]}, "warning", "agreement"),
        ({"person_look if year=1930..": ["Drives jeeps."]}, "warning", "dated"),
        ({"person_look": ["x" * 200]}, "warning", "too-long"),
    ],
)
def test_the_lint_catches_broken_grammars(pack, grammar, severity, rule):
    found = findings(pack({"grammars/mine.json": grammar}))
    assert {(each.severity, each.rule) for each in found} == {(severity, rule)}
    assert all("mine.json" in each.file for each in found)


def test_the_lint_catches_broken_tables(pack):
    scheme = built_in_row("schemes/singing-bridge.json") | {"id": "mine"}
    del scheme["story"]["leads"][0]["clues"]["where"]
    scheme["lair"]["zones"][0]["exits"] = [9]
    scheme["words"] |= {"bird": "#bird#"}
    beasts = [{"id": "x", "name": "x", "base": "Tigger", "habitats": ["ice"]}, {"id": "y", "name": "y"}]
    messages = " ".join(
        map(
            str, findings(pack({"tables/schemes.json": scheme, "tables/beasts.json": beasts, "tables/beests.json": []}))
        )
    )
    for expected in (
        "lacks `where`",
        "exits must join",
        "bird",
        "Did you mean Tiger?",
        "row y: Missing fields: base, habitats.",
        "Did you mean beasts?",
    ):
        assert expected in messages


def test_the_example_pack_works_and_its_documents_outlive_it(run):
    run("pack", "new", "mine")
    assert run("pack", "check", "mine").stdout == "0 errors, 0 warnings.\n"
    assert len(run("pack", "try", "mine", "origin", "-n", "3").stdout.splitlines()) == 3
    run("critter", "--pack", "mine", "--creature", "moor hound", "-o", "hound.json")
    assert "MOOR HOUND" in run("show", "hound.json").stdout
    assert "--pack" in run("reroll", "hound.json", "creature").stderr
    Path("hound.json").write_text(
        Path("hound.json").read_text(encoding="utf-8").replace('"hp": 9', '"hp": 8'), encoding="utf-8"
    )
    run("check", "hound.json")
    assert "Moor Hound has 9" in run("check", "hound.json", "--pack", "mine", status=1).stdout
    assert "already exists" in run("pack", "new", "mine", status=2).stderr


def test_a_creature_alone_is_enough_for_an_encounter(pack):
    folder = pack(
        {
            "tables/creatures.json": built_in_row("creatures.json")
            | {"id": "gator", "name": "Mega Gator", "aliases": [], "hp": 20}
        }
    )
    assert raggen.generate("critter", packs=folder, creature="mega gator", seed=1)["parts"]["creature"]["hp"] == 20


def test_lines_are_added_unless_they_replace(pack):
    def looks(key, year):
        folder = pack({"grammars/g.json": {key: ["Mine."]}})
        return {
            each["parts"]["npc"]["look"] for each in raggen.generate_many("npc", 8, seed=1, year=year, packs=folder)
        }

    assert len(looks("person_look", 1920)) > 1
    assert looks("replace person_look", 1920) == looks("replace person_look if year=1920", 1920) == {"Mine."}
    assert "Mine." not in looks("replace person_look if year=1920", 1921)


def test_a_pack_adds_a_region_names_an_archetype_a_vehicle_and_a_scheme(pack):
    place = built_in_row("places/amazon.json") | {"id": "poseidonis", "region": "atlantis", "name": "Poseidonis"}
    place.pop("names", None)
    build = {
        "attributes": {"resolute": 5, "adventurer": 3, "genius": 2},
        "skills": {"Melee Combat": 6},
        "talents": ["Massive Attack"],
        "weapons": ["Sword"],
    }
    folder = pack(
        {
            "tables/regions.json": [{"id": "atlantis", "name": "Atlantis", "names": {"atlantean": 1}}],
            "tables/places.json": [place],
            "tables/names.json": [{"id": "atlantean", "he": ["Azaes"], "she": ["Cleito"], "surnames": ["Orichal"]}],
            "tables/archetypes.json": [{"id": "duellist", "name": "Duellist", "builds": [build]}],
            "tables/vehicles.json": [
                {
                    "id": "mole",
                    "name": "Mole",
                    "mode": "road",
                    "armor": 9,
                    "hp": 50,
                    "maneuver": -2,
                    "shift": 1,
                    "price": 9e4,
                }
            ],
            "tables/schemes/mine.json": built_in_row("schemes/singing-bridge.json") | {"id": "mine"},
        }
    )
    document = raggen.generate(
        "adventure", packs=folder, region="atlantis", archetype="duellist", scheme="mine", seed=1
    )
    villain = document["parts"]["villain"]
    assert (document["place"], villain["surname"], villain["skills"]) == ("Poseidonis", "Orichal", {"Melee Combat": 6})
    assert "Poseidonis" in raggen.render(document)
    hero = {"name": "H", "attributes": build["attributes"], "gear": ["Mole"]}
    assert (raggen.check(hero)["legal"], raggen.check(hero, packs=folder)["legal"]) == (True, False)
    chases = raggen.generate_many("chase", 30, mode="road", year=1925, packs=folder, seed=1)
    assert any(", mole: " in raggen.render(each) for each in chases)


def test_standard_tracery_loads_unchanged(run, pack):
    grammar = {
        "origin": "#[hero:#name#][#setPet#]story#",
        "name": ["Ann"],
        "place": ["home"],
        "setPet": ["[pet:owl]"],
        "story": ["#hero# took #pet.a# #place#.\n#pet.s.capitalize#!"],
    }
    folder = pack({"grammars/tracery.json": "\ufeff" + json.dumps(grammar, indent=1).replace("\n", "\r\n")})
    run("pack", "check", folder)
    assert run("pack", "try", folder, "origin", "-n", "1").stdout == "Ann took an owl home.\nOwls!\n"


def test_a_pack_reads_nothing_outside_its_folder(run, pack, tmp_path):
    folder = pack({"grammars/g.json": {}})
    (tmp_path / "outside.json").write_text('{"person_look": ["Outside."]}')
    (Path(folder) / "grammars/link.json").symlink_to(tmp_path / "outside.json")
    assert "links outside" in run("npc", "--pack", folder, status=2).stderr


@pytest.mark.parametrize(
    ("path", "data", "message"),
    [
        ("grammars/g.json", '{"a": ["x"], "a": ["y"]}', "stands twice"),
        ("grammars/g.json", '{"a": ["x"],}', "g.json:1: not valid JSON"),
        ("grammars/g.json", "", "must hold one JSON"),
        ("tables/creatures.toml", "id = 1", "packs hold JSON"),
        ("tables/figures.json", "[]", "cannot change"),
        ("tables/beasts.json", [{"id": "t", "name": "t", "base": "Tiger", "habitats": ["ice"]}] * 2, '"replace": true'),
        ("tables/names.json", [{"id": "n", "he": ["A"], "she": ["B"], "faker": "os.path"}], "Faker has no surnames"),
        ("notes.txt", "hello", "no grammars or tables"),
    ],
)
def test_a_broken_pack_is_refused_with_its_cause(run, pack, path, data, message):
    assert message in run("npc", "--pack", pack({path: data}), status=2).stderr
