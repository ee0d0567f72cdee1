import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import raggen
from raggen import ContentError
from raggen.content import dice_tables, inline_dice
from raggen.content.packs import Content
from raggen.content.sources import Source
from raggen.text.grammar import unshielded

WEATHER = {"Dry wind.": 3, "Warm rain, then fog.": 2, "Hail.": 1}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """A file's weights and remarks."""
    folder = tmp_path_factory.mktemp("tables")

    def read(name, text, encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        remarks = []
        grammar = dice_tables.as_grammar(Source(str(folder / name), name, False), remarks)
        lines = [unshielded(line) for lines in grammar.values() for line in lines]
        return Counter(lines), " ".join(remark.message for remark in remarks)

    return read


def rolls(run, folder, symbol, *more):
    return json.loads(run("pack", "try", folder, symbol, "--seed", "1", "-f", "json", *more).stdout)


@pytest.mark.parametrize(
    ("suffix", "layout"),
    [
        ("txt", "d6 Weather\n1-3 {0}\n4-5 {1}\n6 {2}\n"),
        ("txt", "1 - 3: {0}\n\n4 to 5) {1}\n\n6. {2}"),
        ("txt", "1,2,3\t{0}\n4 or 5\t{1}\n6\t{2}"),
        ("txt", "(1–3) {0}\n[4—5] {1}\n6 - {2}"),
        ("txt", "20 kinds of weather\n=====\n1-3 {0}\n4-5 {1}\n6 {2}"),
        ("txt", "3 skies\n1-3 {0}\n4-5 Warm rain,\n    then fog.\n6 {2}"),
        ("txt", "6 {2}\n4-5 {1}\n1-3 {0}"),
        ("txt", "Roll 1d12\n1-6 {0}\n7-10 {1}\n11+ {2}"),
        ("txt", "d66\n11-36 {0}\n41-56 {1}\n61-66 {2}"),
        ("txt", "11-36 {0}\n41-56 {1}\n61-66 {2}"),
        ("md", "---\ntags:\n- a\n- b\n---\n# Weather\n\n- **1-3** {0}\n- **4-5:** {1}\n- 6. {2}\n"),
        ("md", "# Weather\n\n| d6 | Weather |\n|:-:|---|\n| 1-3 | {0} |\n| 4-5 | {1} |\n| **6** | {2} |\n"),
        ("md", "Weather | Roll\n--- | ---\n{0} | 1-3\n{1} | 4-5\n{2} | 6\n"),
        ("md", "| d6 | Sky | d6 | Sky |\n|-|-|-|-|\n| 1-3 | {0} | 6 | {2} |\n| 4-5 | {1} | | |\n"),
        ("csv", 'd6,Weather\n1-3,{0}\n4-5,"{1}"\n6.0,{2}\n,\n'),
        ("csv", "1-3,{0}\n4-5,{1}\n6,{2}\n"),
        ("csv", "sep=;\nWeather;;\n;;\nRoll;Result;\n1-3;{0};\n4-5;{1};\n6;{2};\n"),
        ("csv", ',Weather,Roll\n0,{0},1-3\n1,"{1}",4-5\n2,{2},6\n'),
        ("csv", 'From,To,Result\n1,3,{0}\n4,5,"{1}"\n6,6,{2}\n'),
        ("csv", 'Result,Weight\n{0},30\n"{1}",20\n{2},10\n'),
        ("tsv", "d6\tWeather\n1-3\t{0}\n4-5\t{1}\n6\t{2}\n"),
    ],
)
def test_every_layout_gives_the_same_weights(read, suffix, layout):
    text = layout.format(*WEATHER)
    assert read(f"weather.{suffix}", text) == (WEATHER, "")
    for encoding in ("utf-8-sig", "utf-16", "windows-1252"):
        assert read(f"weather.{suffix}", text.replace("\n", "\r\n"), encoding) == (WEATHER, "")


@pytest.mark.parametrize(
    ("name", "text", "weights"),
    [
        ("t.txt", "01–05 a\n06–95 b\n96-00 c", {"a": 1, "b": 18, "c": 1}),
        ("t.txt", "d%\n01-99 a\n00 b", {"a": 99, "b": 1}),
        ("t.txt", "d100\n00-09 a\n10-99 b", {"a": 1, "b": 9}),
        ("t.txt", "\x1b[1m1\x1b[0m a\n2 \x1b[31mb\x1b[m\x1b[K\n\u200b3 c", {"a": 1, "b": 1, "c": 1}),
        ("t.csv", "d2,Who\n\x1b[1m1\x1b[0m,a\n2,b", {"a": 1, "b": 1}),
        ("t.txt", "1 A map of\nPeru\n2 b", {"A map of Peru": 1, "b": 1}),
        ("t.txt", "1-9 a\n0 b", {"a": 9, "b": 1}),
        ("t.txt", "2d6 Moods\n2 a\n3-6 b\n7 c\n8-12 d", {"a": 1, "b": 14, "c": 6, "d": 15}),
        ("moods_2d6.txt", "2 a\n3-12 b", {"a": 1, "b": 35}),
        ("t.txt", "3d6\n3 a\n4-18 b", {"a": 1, "b": 215}),
        ("t.txt", "d4+d6\n2 a\n3-10 b", {"a": 1, "b": 23}),
        ("t.txt", "d6+2\n3 a\n4-8 b", {"a": 1, "b": 5}),
        ("t.txt", "d66\n11 a\n12-21 b\n22-66 c", {"a": 1, "b": 6, "c": 29}),
        ("t.txt", "1 2d6 bandits\n2 - 1d4 wolves\n3 12 goats", {"2d6 bandits": 1, "1d4 wolves": 1, "12 goats": 1}),
        ("t.md", "1. a\n1. b\n1. c", {"a": 1, "b": 1, "c": 1}),
        ("t.md", "# Foes\n- 3 bandits\n- a goat\n  - angry", {"3 bandits": 1, "a goat - angry": 1}),
        ("t.md", "| Foe |\n|---|\n| a \\| b |\n| c |", {"a | b": 1, "c": 1}),
        ("t.csv", "d2,Who,Wants\n1,Ann,gold\n2,Bo,rest", {"Who: Ann; Wants: gold": 1, "Who: Bo; Wants: rest": 1}),
        ("t.csv", 'd2,Who\n1,"Ann\nand Bo"\n2,7', {"Ann and Bo": 1, "7": 1}),
    ],
)
def test_dice_give_their_true_weights(read, name, text, weights):
    assert read(name, text) == (weights, "")


@pytest.mark.parametrize(
    ("text", "weights", "remark"),
    [
        ("d8\n1-2 a\n5-7 b", {"a": 2, "b": 3}, "no entry for 3-4, 8 on d8"),
        ("2 a\n3-12 b", {"a": 1, "b": 35}, "read as 2d6"),
        ("d6\n1-6 a\n7 b", {"a": 1}, "Line 3 never comes up"),
        ("1 a\n2 b\nA goat.", {"a": 1, "b": 1}, "Line 3 is no entry"),
        ("Sky\n1 a\n2 b\nSea\n1 c\n2 d", {}, "start again at line 5"),
        ("1 a\n2 b\n\n| d2 | Sea |\n|-|-|\n| 1-2 | c |", {}, "both a numbered list and a table"),
        ("| Sky |\n|-|\n| a |\n\n| Sea |\n|-|\n| b |", {}, "second table starts at line 5"),
        ("| Foe | HP |\n|-|-|\n| Rat | 3 |\n| Bat | 3 |", {}, "no column is headed with its dice"),
        ("| d2 | Sky | GM's notes |\n|-|-|-|\n| 1 | a | x |\n| 2 | b | |", {"a": 1, "b": 1}, 'notes" is left out'),
        ("| d2 | Sky |\n|-|-|\n| 1 | a | x |\n| 2 | b |", {"a x": 1, "b": 1}, "Line 3 has a cell with no heading"),
        ("Ideas for later.", {}, "no numbered lines"),
        ("1925-27 The dig\n1930\n", {}, "start at 1925"),
    ],
)
def test_what_is_doubtful_is_named(read, text, weights, remark):
    found, said = read("t.txt", text)
    assert found == weights
    assert remark in said


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.txt", "1-3 a\n3-6 b", "t.txt:2: 3-6 overlaps 1-3 on line 1: both have 3"),
        ("t.txt", "1 a\n6-2 b", "t.txt:2: the range 6-2 runs backwards"),
        ("t.txt", "1 a\n2\n3 c", "t.txt:2: the roll 2 has no result"),
        ("t.txt", "99d99\n1 a\n2 b", "past the limit"),
        ("t.txt", "1 a\n2-999999 b", "past the limit"),
        ("t.txt", "1 a\n2 \ufdd0", "t.txt:2: a code here"),
        ("t.csv", "d6,Sky\n03-Jan,a\n05-Apr,b\n6,c", "t.csv:2: '03-Jan' is no roll"),
    ],
)
def test_a_broken_table_is_refused_with_its_line(read, name, text, message):
    with pytest.raises(ContentError, match=re.escape(message)):
        read(name, text)


@given(
    st.sampled_from(["t.txt", "t.md", "t.csv"]),
    st.lists(st.sampled_from([*'\n\n\n |,-0126"a', "d6", "---", "1-3 a\n", "weight", "- ", "|-|\n"]), max_size=30),
)
def test_any_file_is_loaded_or_named(read, name, pieces):
    try:
        weights, said = read(name, "".join(pieces))
    except ContentError as error:
        assert name in str(error)
    else:
        assert weights or "Not loaded" in said


def test_try_rolls_on_the_table_alone_and_dice_have_no_memory(run, pack):
    folder = pack({"grammars/Local Street.txt": "1-99 a\n00 b"})
    assert rolls(run, folder, "local_street") == ["a"] * 5
    assert run("pack", "check", folder).stdout == "0 errors, 0 warnings.\n"
    folder = pack({"tables/Sea Moods.md": "2d6\n2-6 low\n7 mid\n8-12 high"})
    assert 70 < rolls(run, folder, "Sea Moods.md", "-n", "600").count("mid") < 130


def test_a_table_reaches_documents_and_its_text_stays_text(run, pack):
    text = r"Room #9, [shut]: #year# a\b 2d6"
    folder = pack(
        {
            "tables/replace person_look if year=1920.txt": f"1-6 {text}",
            "tables/signs.txt": f"1-6 {text}",
            "grammars/g.json": {"origin": "[kept:#signs#]#kept#"},
        }
    )
    assert raggen.generate("npc", packs=folder, year=1920, seed=1)["parts"]["npc"]["look"] == text
    assert raggen.generate("npc", packs=folder, year=1921, seed=1)["parts"]["npc"]["look"] != text
    assert set(rolls(run, folder, "signs") + rolls(run, folder, "origin")) == {text}


def test_inline_dice_are_rolled_only_on_request(run, pack):
    grammar = {"origin": "#foes.roll#"}
    folder = pack({"tables/foes.txt": "1-6 [[1d2]] men, d2 x 1,000 francs", "grammars/g.json": grammar})
    assert set(rolls(run, folder, "foes")) == {"[[1d2]] men, d2 x 1,000 francs"}
    every = {f"{men} men, {sum},000 francs" for men in (1, 2) for sum in (1, 2)}
    assert set(rolls(run, folder, "foes", "--roll", "-n", "40")) == every
    assert set(rolls(run, folder, "origin", "-n", "40")) == every
    assert rolls(run, folder, "origin") == rolls(run, folder, "origin")


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("2d6", range(2, 13)),
        ("D4+1", range(2, 6)),
        ("1d4-1", range(4)),
        ("1d2 + 1d4", range(2, 7)),
        ("1d3×10", (10, 20, 30)),
        ("d66", [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]),
        ("Albatros D5, 3rd, 2s 6d, and6", ["Albatros D5, 3rd, 2s 6d, and6"]),
    ],
)
def test_inline_dice(text, results):
    rng = Random(1)
    assert {inline_dice.rolled(text, rng) for _ in range(600)} == set(map(str, results))


def test_rows_in_a_spreadsheet_are_not_taken_for_a_dice_table(pack):
    content = Content([pack({"tables/creatures.csv": "id,name,hp\nrat,Rat,1\nbat,Bat,2"})])
    assert "creatures" not in content.symbols
    assert "Rows of creatures are JSON" in content.notes[0]


def test_try_says_why_a_file_is_no_table(run, pack):
    folder = pack({"tables/ideas.txt": "Some day."})
    assert "no numbered lines" in run("pack", "try", folder, "ideas", status=2).stderr
    Path(folder, "tables/ideas.txt").write_text("d6\n1-5 Some day.")
    assert "no entry for 6" in run("pack", "try", folder, "ideas").stderr
