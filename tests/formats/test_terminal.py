import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from raggen.formats import Settings, terminal
from raggen.formats import page as model
from raggen.formats.page import Field
from raggen.formats.terminal_layout import Layout, Squeeze
from raggen.formats.terminal_lines import text_of, wrapped

from hostile import TEXTS, page, page_saying, stats

CHINESE = "傅满洲"


def shown(source, **settings):
    return b"".join(terminal.write([source], Settings(**settings))).decode()


def body(*blocks, **settings):
    return shown(replace(page(*blocks, title=""), seed=""), **settings).splitlines()


def columns(text):
    return sum(2 if unicodedata.east_asian_width(each) == "W" else 1 for each in text)


@pytest.mark.parametrize("width", [60, 80])
@pytest.mark.parametrize("size", ["screen", "booklet"])
@pytest.mark.parametrize("text", [CHINESE, CHINESE * 30, f"{CHINESE} and " * 20, "x" * 200, "a\tb " * 9])
def test_no_line_is_wider_than_the_terminal(text, size, width):
    lines = shown(replace(page_saying(text), size=size), width=width).splitlines()
    assert max(columns(line.expandtabs()) for line in lines) <= width


def test_wide_characters_line_up():
    table = model.Table(["Who", "HP"], [[CHINESE, "9"], ["Ann", "12"]])
    assert body(table) == ["Who     HP", f"{CHINESE}  9", "Ann     12"]
    assert body(model.Fields([Field(CHINESE, "a"), Field("Ann", "b")])) == [f"{CHINESE}     a", "ANN        b"]
    track = model.Track("Gap", [CHINESE, "Far"], "Shots", ["no", "yes"], 1)
    assert body(track) == [f"GAP        {CHINESE} - [Far]", "SHOTS      no       yes"]
    assert columns(body(stats(CHINESE))[0]) == 80


def test_any_column_of_a_table_wraps_and_loses_nothing():
    lines = body(model.Table(["Scene", "Min"], [["word " * 30, "20"]]), width=60)
    assert max(map(len, lines)) <= 60
    assert " ".join(lines).count("word") == 30
    assert lines[0].index("Min") == lines[1].index("20")


@given(st.lists(st.text("ab 傅\n", max_size=40), max_size=5), st.integers(14, 40), st.integers(0, 4), st.integers(0, 4))
def test_wrapping_keeps_every_letter_and_its_style(texts, width, first, later):
    spans = [(text, str(number)) for number, text in enumerate(texts)]
    lines = wrapped(spans, width, [(" " * first, "")], [(" " * later, "")])

    def letters(line):
        return [(letter, style) for text, style in line for letter in text if not letter.isspace()]

    assert [each for line in lines for each in letters(line)] == letters(spans)
    assert max(columns(text_of(line)) for line in lines) <= width


def test_a_number_stays_with_its_label_and_later_lines_hang():
    assert body(model.Bullets([f"{'x' * 54} DL 9 to pass"]), width=60) == [f"• {'x' * 54}", "  DL 9 to pass"]


@pytest.mark.parametrize("text", [*TEXTS, "[bold]a[/bold] [/] :smile:", "a\x1b[2Jb"])
def test_any_text_stays_text_and_colour_changes_none(text):
    plain, coloured = (shown(page_saying(text), width=400, colour=each) for each in (False, True))
    assert plain.lower().count(text.replace("\x1b", "").lower()) >= shown(page_saying("zq")).lower().count("zq")
    assert "\x1b" not in plain
    assert [line.rstrip() for line in re.sub("\x1b\\[[0-9;]+m", "", coloured).splitlines()] == plain.splitlines()


def test_a_screen_sheds_its_highest_extras_until_it_fits():
    rows = [Field("Row", "needed") for _ in range(21)] + [Field("Row", f"extra {rank}", rank) for rank in (3, 1, 2)]
    text = shown(page(model.Fields(rows), size="screen"))
    assert len(text.splitlines()) == 24
    assert re.findall(r"extra \d", text) == ["extra 1"]


def test_a_piped_page_with_no_table_loads_little_of_rich():
    command = [sys.executable, "-X", "importtime", "-m", "raggen", "henchman"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "rich.cells" in loaded
    assert loaded.isdisjoint({"rich.console", "rich.table", "rich.text"})


def test_a_squeezed_track_keeps_its_captions_beside_their_stops():
    track = model.Track("Gap", ["Caught", "Close", "Far"], "Shots", ["", "any gun", "no shot"], 2)
    (line,) = Layout(
        model.Page(title="", subtitle="", seed="", credit="", blocks=[track], size="screen"), 80, Squeeze.NO_BOXES
    ).lines()
    assert text_of(line) == "GAP      Caught - Close (any gun) - [Far]"
