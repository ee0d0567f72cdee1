from typing import get_args
from xml.etree import ElementTree

import pytest

from raggen.document.adventure import Handout as SavedHandout
from raggen.formats import Settings, handouts, markdown, terminal
from raggen.formats.page import Handout
from raggen.rules.terms import HandoutType
from raggen.views import handouts as view
from raggen.views.maps.torn_maps import sketch_for, torn_map

import hostile

LEDGER = Handout("ledger", "Repairs", "Rope | 3\nThis | that | 12 tons\nNo bar")
TRAIL = Handout("map", "The way", "The ship\nA split rock\nThe white house")


def shown(format, handout):
    return b"".join(format.write([hostile.page(handout)], Settings())).decode()


def test_a_ledger_is_split_at_its_last_bar():
    assert handouts.ledger_rows(LEDGER) == [["Rope", "3"], ["This | that", "12 tons"], ["No bar", ""]]
    assert "| This \\| that | 12 tons |" in shown(markdown, LEDGER)
    amounts = [line for line in shown(terminal, LEDGER).splitlines() if "...." in line]
    assert [line[-12:] for line in amounts] == ["........ 3 │", ".. 12 tons │"]


def test_a_map_in_words_ends_at_the_cross():
    for format in (markdown, terminal):
        assert "3. The white house (marked X)" in shown(format, TRAIL)


@pytest.mark.parametrize("type", get_args(HandoutType))
def test_the_terminals_frame_holds_any_text(type):
    lines = shown(terminal, Handout(type, "W" * 99, f"{'word ' * 40}| {'9' * 99}\n|\n\nend")).splitlines()
    assert {len(line) for line in lines if line.startswith(("  │", "  ┌", "  └"))} == {80}


def test_a_newspaper_may_name_itself():
    assert handouts.front_page(Handout("clipping", "The Neither Gazette: Court News", "")) == (
        "The Neither Gazette",
        "Court News",
    )
    assert handouts.front_page(Handout("clipping", "THE BELL: SAVED", ""))[1] == "THE BELL: SAVED"


@pytest.mark.parametrize("text", [*hostile.TEXTS, '</text><image href="x"/>'])
def test_a_torn_map_has_every_word_as_text_or_is_not_drawn(text):
    if svg := torn_map("Title", ["Start", text, "End"]):
        drawing = ElementTree.fromstring(svg)
        assert {each.tag.rpartition("}")[2] for each in drawing} == {"path", "text"}
        assert " ".join(drawing.itertext()) == f"Title Start {text} End N"
    else:
        assert len(text) > 40


@pytest.mark.parametrize(("text", "is_drawn"), [("A\nB\nC", True), ("A", False), ("A\n" * 9, False)])
def test_a_map_is_drawn_where_it_has_a_trail(text, is_drawn):
    assert bool(view.handout(SavedHandout("map", "Title", text, ""), 1930).svg) == is_drawn


def test_a_landmark_is_sketched_by_its_first_telling_word():
    assert [sketch_for(each) for each in ("Three buoys", "A pole by the river", "Nowhere")] == ["buoy", "flag", "post"]


@pytest.mark.parametrize(
    ("last", "head"), [(("4 tons", "2 tons", "Nil"), "Amount"), (("Lot 2", "Dud", "Live"), "Note")]
)
def test_a_ledger_is_headed_by_what_most_of_its_rows_hold(last, head):
    text = "\n".join(f"Entry | {each}" for each in last)
    assert handouts.body(Handout("ledger", "Book", text)).headers == ["Entry", head]
