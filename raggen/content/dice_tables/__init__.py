"""GMs' tables, as numbered text, Markdown or CSV. Each file is a weighted list of plain text under one symbol."""

import re
import unicodedata
from math import gcd

from raggen.content import conditions
from raggen.content.dice_tables import grids, lists
from raggen.content.dice_tables.entries import Listing, NotATableError, TableError
from raggen.content.dice_tables.weights import weigh
from raggen.content.sources import Remark, Source
from raggen.content.vocabulary import ENTRY_SYMBOLS, TABLES
from raggen.support.errors import ContentError
from raggen.support.spelling import fold
from raggen.text.grammar import as_plain_rule

_NONCHARACTER = re.compile("[\ufdd0-\ufdef]")  # these mark mentions and shielded text
_UNSEEN = re.compile("\x1b\\[[0-9;]*[mK]|[\ufeff\u200b\u2060]")  # a terminal's colours, and a web page's spacers
_MOST_REMARKS = 5


def as_grammar(source: Source, remarks: list[Remark]) -> dict[str, list[str]]:
    """The table as a grammar of one symbol, or of none if the file is no table. Adds to `remarks`."""
    symbol, key = _symbol_and_key(source.file.stem)
    is_row_table = source.file.stem.lower() in TABLES
    about_rows = f"Rows of {source.file.stem.lower()} are JSON. See: raggen pack fields {source.file.stem.lower()}"
    try:
        listing = _listing(source)
        weights = weigh(listing, source.file.stem)
    except NotATableError as error:
        why = f"{error} {about_rows}" if is_row_table else error
        remarks.append(Remark(source, "not-loaded", f"Not loaded: {why}"))
        return {}
    except TableError as error:
        raise ContentError(f"{source.label}:{error.line}: {error}") from None
    faults = list(dict.fromkeys(listing.remarks))
    said = faults[:_MOST_REMARKS]
    if len(faults) > _MOST_REMARKS:
        said.append(f"It has {len(faults) - _MOST_REMARKS:,} more such faults.")
    if is_row_table:
        said.append(f"This is the symbol #{symbol}#, which no generator uses. {about_rows}")
    remarks += [Remark(source, "dice-table", message) for message in said]
    unit = gcd(*weights)
    lines: list[str] = []
    for entry, weight in zip(listing.entries, weights, strict=True):
        lines += [as_plain_rule(entry.text)] * (weight // unit)
    return {key: lines}


def _listing(source: Source) -> Listing:
    text = source.text().replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = _UNSEEN.sub("", text)
    if found := _NONCHARACTER.search(text):
        raise TableError(text.count("\n", 0, found.start()) + 1, "a code here is no Unicode character. Retype it.")
    if source.file.suffix.lower() in (".csv", ".tsv"):
        return grids.from_csv(text)
    lines = text.split("\n")
    return grids.from_markdown(lines) if grids.has_markdown_table(lines) else lists.from_lines(lines)


def _symbol_and_key(stem: str) -> tuple[str, str]:
    """A file's name is a grammar's key, so it too may start with `replace` or end in a condition."""
    name, condition, replaces = conditions.split_key(unicodedata.normalize("NFC", stem).strip() or "table")
    symbol = re.sub(r"[^\w-]+", "_", name.lower()).strip("_") or "table"
    symbol = next((ours for ours in ENTRY_SYMBOLS if fold(ours) == fold(symbol)), symbol)
    return symbol, ("replace " if replaces else "") + symbol + (f" if {condition}" if condition else "")
