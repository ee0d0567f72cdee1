"""What every page gets, whatever its kind: promoted people, the GM's notes, and a choice of parts or of audience."""

import re
from collections.abc import Callable, Iterator, Sequence

import msgspec
from msgspec import Struct, structs

from raggen.document import paths
from raggen.document.model import Document
from raggen.document.paths import Address
from raggen.document.people import Henchman
from raggen.document.recipe import HEAD
from raggen.formats import page as page_model
from raggen.formats.page import Block, Heading, Page, ReadAloud, fields, labelled
from raggen.support.errors import OptionError
from raggen.views import stats, tracing
from raggen.views.reader import Reader, about

View = Callable[[Reader], Page]
KEPT = "kept"  # the key of a part that holds the GM's notes
_OUR_KEYS = frozenset({*Document.__annotations__, *HEAD, "$schema"})


def page_of(view: View, document: Document, traced: bool = False, drawn: bool = True) -> Page:
    reader = Reader(document, traced, drawn)
    page = view(reader)
    more = [*_promoted(reader), *_notes(reader, document)]
    if more:
        page.blocks += more
        page.size = "sheet" if page.size == "screen" else page.size  # or it would shed lines to make room
    return tracing.resolved(page) if traced else page


def _promoted(reader: Reader) -> Iterator[Block]:
    for part_id in reader.parts:
        if part_id not in reader.read and re.fullmatch(r"henchman(-[0-9]+)?", part_id):
            yield from about(part_id, stats.henchman_stats(reader.part(part_id, Henchman)))


def _notes(reader: Reader, document: Document) -> list[Block]:
    blocks: list[Block] = []
    if general := [f"{key}: {in_words(value)}" for key, value in document.items() if key not in _OUR_KEYS]:
        blocks.append(fields(*labelled(document["kind"], general)))
    for part_id, part in reader.parts.items():
        notes = [str(leaf) for _, leaf in paths.leaves(part.get(KEPT)) if leaf is not None]
        for path, value in _own_keys(part, reader.read.get(part_id), ()):
            if path != (KEPT,):
                notes.append(f"{paths.dotted(path)}: {in_words(value)}")
        if notes:
            blocks += about(part_id, fields(*labelled(part_id, notes)))
    heading = Heading("Your notes", parts=tuple(part_id for each in blocks for part_id in each.parts))
    return [heading, *blocks] if blocks else []


def _own_keys(saved: object, read: object, path: Address) -> Iterator[tuple[Address, object]]:
    """What the GM has put in the JSON under keys of their own."""
    if isinstance(saved, dict) and (isinstance(read, Struct) or not path):
        ours = (
            dict(zip(read.__struct_encode_fields__, read.__struct_fields__, strict=True))
            if isinstance(read, Struct)
            else {}
        )
        for key, child in saved.items():
            if key not in ours:
                yield (*path, key), child
            elif type(child) in (dict, list):
                yield from _own_keys(child, getattr(read, ours[key]), (*path, key))
    elif isinstance(saved, list) and isinstance(read, list):
        for place, child in enumerate(saved):
            yield from _own_keys(child, read[place], (*path, place))


def in_words(value: object) -> str:
    """Any JSON value, as a line of text."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {in_words(child)}" for key, child in value.items())
    if isinstance(value, list):
        return "; ".join(map(in_words, value))
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def only(page: Page, part_ids: Sequence[str]) -> Page:
    blocks = [block for block in page.blocks if not set(block.parts).isdisjoint(part_ids)]
    return structs.replace(page, blocks=blocks, size="sheet", parts=list(part_ids), cover=None)


def for_players(page: Page, what: str) -> Page:
    """What they may know before play. Of parts asked for by name, also what is read aloud or handed over."""
    if page.parts:
        for place, block in enumerate(page.blocks):
            block.public = block.public or isinstance(block, ReadAloud | page_model.Handout)
            if isinstance(block, page_model.Picture) and block.players_svg and block.parts[0] in page.parts:
                page.blocks[place] = page_model.players_version(block)
    if not any(block.public for block in page.blocks):
        raise OptionError(f"{what} has nothing for the players to see. Leave out --players.")
    return page_model.for_players(page)
