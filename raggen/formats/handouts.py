"""What a handout's text holds, by the conventions of its type, and which blocks of a page go into players' hands."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from raggen.formats import plain
from raggen.formats.page import (
    Block,
    Bullets,
    Handout,
    Heading,
    Page,
    Paragraph,
    Picture,
    Stats,
    Table,
    players_version,
)

_PAPERS = ("The Morning Herald", "The Evening Courier", "The Daily Clarion", "The Globe and Post", "The Daily Dispatch")
_OWN_MASTHEAD = re.compile(
    r"(the (?:daily \w+|(?:\w+ ){1,2}(?:gazette|herald|courier|chronicle|bulletin|tribune)))[.:] (.+)", re.IGNORECASE
)


def lines_of(handout: Handout) -> list[str]:
    return [plain.one_line(line) for passage in plain.passages(handout.text) for line in passage]


def ledger_rows(handout: Handout) -> list[list[str]]:
    """Each entry and its amount, which is empty on a line with no bar."""
    split = (line.rpartition("|") for line in lines_of(handout))
    return [[entry.strip(), amount.strip()] if bar else [amount, ""] for entry, bar, amount in split]


def directions(handout: Handout) -> list[str]:
    """A map's landmarks, in words."""
    landmarks = lines_of(handout)
    return landmarks[:-1] + [f"{last} (marked X)" for last in landmarks[-1:]]


def front_page(handout: Handout) -> tuple[str, str]:
    """The newspaper's name, and the headline."""
    heading = plain.one_line(handout.heading)
    if named := _OWN_MASTHEAD.fullmatch(heading):
        return named[1], named[2]
    return _PAPERS[len(heading) % len(_PAPERS)], heading


def body(handout: Handout) -> Block:
    """For a format that draws nothing."""
    if handout.type == "ledger":
        rows = ledger_rows(handout)
        figures = [any(letter.isdigit() for letter in row[-1]) for row in rows if row[-1]]
        are_sums = sum(figures) * 2 > len(figures)
        return Table(["Entry", "Amount" if are_sums else "Note"], rows)
    if handout.type == "map":
        return Bullets(directions(handout), numbered=True)
    return Paragraph(handout.text)


def apart(page: Page) -> tuple[list[Block], list[Block]]:
    """The blocks that the GM keeps, and those that are printed apart to be handed over, with their headings."""
    is_booklet = page.size == "booklet"

    def is_handed(block: Block | None) -> bool:
        return isinstance(block, Handout) or (is_booklet and isinstance(block, Stats) and block.sheet)

    kept: list[Block] = []
    handed: list[Block] = []
    for block, after in zip_longest(page.blocks, page.blocks[1:]):
        goes = is_handed(after if isinstance(block, Heading) else block)
        (handed if goes else kept).append(block)
    plans = [each for each in kept if is_booklet and isinstance(each, Picture) and each.players_svg]
    papers = max((place for place, each in enumerate(handed, 1) if isinstance(each, Handout)), default=0)
    handed[papers:papers] = [
        block for each in plans for block in (Heading("The players' plan"), replace(players_version(each), wide=True))
    ]
    return kept, handed
