from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import raggen
from raggen.content.packs import built_in
from raggen.statblocks import checking, sources

CLEAN = """Ada Okafor
Resolute 3, Adventurer 5, Genius 2
Skills: Ranged Combat (Basic +2), Vehicle (Aircraft) (Advanced +4)
Talent: Precise Shot
HP 11, LP 5, Defense 8, Initiative 3
Gear: heavy pistol, knife, silk scarf

Zoë Lefèvre
Resolute 2, Adventurer 2, Genius 6
Skills: Knowledge (Archaeology) (Basic +2), Knowledge (Linguistics) (Basic +2), Awareness (Basic +2)
Talent: Danger Sense
"""
TYPINGS = {
    "shouted": CLEAN.upper(),
    "titled": f"Saturday's lot\n=====\n\n{CLEAN}",
    "titled with no gap": f"Saturday's lot\n{CLEAN}",
    "no gaps": CLEAN.replace("\n\n", "\n"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "spaced out": CLEAN.replace(" ", " \u00a0").replace(",", " ,"),
    "pasted from a PDF": CLEAN.replace("Linguistics", "Linguis-\ntics")
    .replace("Ranged Combat", "Ranged\nCombat")
    .replace("Defense 8", "Defense\n8"),
    "markdown": """# Party
## Ada Okafor
* **Resolute:** 3
* **Adventurer:** 5
* **Genius:** 2
* **Skills:**
  * ranged combat +2
  * Pilot (Aircraft) +4
* **Talent:** _Precise Shot_
* **Equipment:** a Heavy Pistol; knife; silk scarf

**Zoë Lefèvre**
| Resolute | Adventurer | Genius |
|---|---|---|
| 2 | 2 | 6 |

Talents - danger sense
Skills - Archaeology, Linguistics and Awareness
""",
    "one line each": """Ada Okafor: R3 A5 G2; Skills: Ranged Combat 2, Aircraft 4; Talent: Precise Shot; \
Gear: heavy pistol, knife, silk scarf
Zoë Lefèvre: G6/R2/A2 | Talent: Danger Sense | Skills: Archaeology, Linguistics, Awareness""",
    "in another order": """Ada Okafor
Gear: heavy pistol, knife, silk scarf
Talent: Precise Shot
Init=+3 | Defence=8 | Fate points=5 | Hit Points=11/11
Genius=2 | Resolute=3 | Adventurer=5
Skills: Basic Ranged Combat / Vehicle (Aircraft, Advanced)
Zoë Lefèvre
Talent: Danger Sense
R/A/G 2/2/6
Skills: Knowledge: Archaeology, Knowledge - Linguistics, Awareness""",
    "a spreadsheet": """Name,Resolute,Adventurer,Genius,Skills,Talent,Gear
Ada Okafor,3,5,2,"Ranged Combat, Vehicle (Aircraft) +4",Precise Shot,"heavy pistol, knife, silk scarf"
Zoë Lefèvre,2,2,6,"Archaeology, Linguistics, Awareness",Danger Sense,""",
}


@pytest.fixture
def file(tmp_path):
    def file(text, encoding="utf-8"):
        (tmp_path / "typed.txt").write_bytes(text.encode(encoding))
        return tmp_path / "typed.txt"

    return file


def meaning(path):
    notes = []
    party = checking.party(path, built_in(), notes)
    attacks = [[(attack.base or attack.name, attack.bonus) for attack in each.attacks] for each in party]
    return (
        [(each.name.lower(), each.attributes, each.skills, each.talents, len(each.gear)) for each in party],
        attacks,
        notes,
    )


def problems(path, **options):
    return [
        (each["line"], each["message"])
        for block in raggen.check(path, **options)["blocks"]
        for each in block["problems"]
    ]


def test_the_clean_file_means_what_it_says(file):
    (ada, zoe), attacks, notes = meaning(file(CLEAN))
    assert ada[2:] == ({"Ranged Combat": 2, "Vehicle (Aircraft)": 4}, ["Precise Shot"], 3)
    assert (zoe[0], zoe[1].scores(), attacks[0], notes) == (
        "zoë lefèvre",
        (2, 2, 6),
        [("Heavy Pistol", 7), ("Knife", 3)],
        [],
    )


@pytest.mark.parametrize("typing", TYPINGS)
def test_any_typing_means_the_same(file, typing):
    assert meaning(file(TYPINGS[typing])) == meaning(file(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_means_the_same(file, encoding):
    assert meaning(file(CLEAN.replace("\n", "\r\n"), encoding)) == meaning(file(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("Defense 8", "Defense 7", 5, "Defense is 7; it should be 8"),
        ("Defense 8", "Defnse 8", 5, "Did you mean Defense?"),
        ("Defense 8", "Defense eight", 5, "needs a whole number"),
        ("Awareness", "Awarness", 10, "Did you mean Awareness?"),
        ("Danger Sense", "Danjer Sense", 11, "Did you mean Danger Sense?"),
        ("Talent: Danger", "Talnet: Danger", 11, "Did you mean Talents?"),
        ("heavy pistol", "hevy pistol", 6, "Did you mean Heavy Pistol?"),
        ("heavy pistol", "ray gun", 6, "name its kind"),
        ("(Advanced +4)", "(Advanced +2)", 3, "gives two ranks"),
        (", Genius 6", "", 9, "Missing: Genius"),
        ("Genius 6", "Genius 7", 9, "With 12 XP stated"),
        ("Ada Okafor", "Ada Okafor (henchmn)", 1, "Did you mean henchm"),
        ("Talent: Danger Sense", "Talent: Danger Sense\nShe hates boats.", 12, "Passed over"),
    ],
)
def test_a_fault_is_named_with_its_line(file, old, new, line, message):
    assert any(at == line and message in text for at, text in problems(file(CLEAN.replace(old, new)))), problems(
        file(CLEAN.replace(old, new))
    )


def test_roles_counts_and_creatures_come_from_the_heading(file):
    path = file(
        "Major Crane (Warlord)\nR3 A4 G3\nSkills: Tactics, Awareness, Ranged Combat\nTalent: Precise Shot\n\n"
        "6 dock hands (minions)\nR2 A1 G0\n\n"
        "TIGER\nResolute 6, Adventurer 3, Genius 3\nHP 12, Defense 12, Initiative 4\nSkill: Stealth\n"
        "Attacks: Bite (Resolute, Damage 2), Claw (Resolute,\nDamage 1), "
        "Shake (Resolute, Damage 3, only after a Bite)\n\n"
        "Lug\nR3 A2 G1\nSkills: Unarmed Combat +4\n"
    )
    report = raggen.check(path, role="henchman")
    assert [(each["role"], each["problems"]) for each in report["blocks"]] == [
        (role, []) for role in ("villain", "minion", "creature", "henchman")
    ]
    assert {each["name"]: each["count"] for each in raggen.odds(path, role="henchman")[0]["foes"]}["dock hands"] == 6


@pytest.mark.parametrize("text", ["", "\n\n", "Eggs, milk, and a general's hat.", "[]", '{"name": "Nobody"}'])
def test_a_file_with_no_stat_block_is_an_error(file, text):
    with pytest.raises(raggen.FileError, match="holds no stat block"):
        raggen.check(file(text))


def test_odds_refuse_to_guess(file):
    with pytest.raises(raggen.FileError, match=r"typed.txt:10: .*Did you mean Awareness"):
        raggen.generate("critter", party=file(CLEAN.replace("Awareness", "Awarness")))


PIECES = [
    *CLEAN.replace("\n", " \n ").split(" "),
    "(",
    ")",
    "|",
    "**",
    "x3",
    "-1",
    "999999",
    "Attack:",
    "Tiger",
    "(minions)",
    "d6+2",
    "-\n",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40))
def test_nonsense_gets_a_report_or_a_clear_error(file, pieces):
    try:
        report = raggen.check(file(" ".join(pieces)))
    except raggen.FileError as error:
        assert "typed.txt" in str(error)
    else:
        assert report["blocks"]


@pytest.mark.parametrize("format", ["terminal", "markdown"])
@pytest.mark.parametrize(("kind", "options"), [("hero", {}), ("hero", {"xp": 25}), ("henchman", {}), ("minions", {})])
def test_a_block_copied_from_our_own_page_means_the_same(tmp_path, format, kind, options):
    def numbers(source):
        (block,) = checking.combatants(sources.read(source, "hero", built_in()), built_in(), [])
        attacks = sorted((each.bonus, each.damage, each.range) for each in block.attacks)
        return block.name.lower(), block.role, block.count, block.skills, block.talents, block.xp, attacks

    for document in raggen.generate_many(kind, 12, seed=1, **options):
        (tmp_path / "page.txt").write_text(raggen.render(document, format), encoding="utf-8")
        assert numbers(tmp_path / "page.txt") == numbers(document)
        assert raggen.check(tmp_path / "page.txt")["legal"]


def test_a_calibre_is_no_count_and_colour_codes_are_no_text(tmp_path):
    (tmp_path / "ada.txt").write_text("Ada\nR3 A5 G2\n\x1b[1mGear:\x1b[0m .45 automatic (Heavy Pistol)")
    ((item,),) = (block.gear for block in checking.party(tmp_path / "ada.txt", built_in(), []))
    assert (item.name, item.count, item.base) == (".45 automatic", 1, "Heavy Pistol")


def test_a_file_that_mixes_games_is_refused_whole(run):
    pages = (raggen.render(raggen.generate(kind, seed=1)) for kind in ("yarrr character", "hero"))
    Path("both.txt").write_text("\n".join(pages), encoding="utf-8")
    assert "mixes games" in run("check", "both.txt", status=2).output


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// my hero\n{}"])
def test_json_is_read_inside_a_fence_or_after_a_comment(tmp_path, wrapping):
    hero = raggen.generate("hero", seed=1)
    (tmp_path / "bare.txt").write_text(raggen.render(hero, "json"), encoding="utf-8")
    (tmp_path / "wrapped.txt").write_text(wrapping.format(raggen.render(hero, "json")), encoding="utf-8")
    bare, wrapped = (raggen.generate("trap", seed=1, party=tmp_path / name) for name in ("bare.txt", "wrapped.txt"))
    assert wrapped["parts"] == bare["parts"] and wrapped["party"]
