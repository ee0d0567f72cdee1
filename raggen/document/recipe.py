"""A document's private state: how it was made, what we last wrote, and what the GM has changed."""

import base64
import zlib
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from raggen.document.model import Document, Part
from raggen.document.paths import Address
from raggen.rules.book import Amount
from raggen.rules.terms import Difficulty
from raggen.support import limits
from raggen.support.errors import FileError
from raggen.text.fingerprints import fingerprint
from raggen.text.mentions import Referent

T = TypeVar("T")
PARTY_KEYS = ("heroes", "party", "luck")  # whom the odds are for
HEAD = ("title", "year", "place", *PARTY_KEYS)  # what can be changed beside the parts
_WORTH_COMPRESSING = 2048  # bytes


class Premise(Struct, kw_only=True, omit_defaults=True):
    """What all the parts of a document share."""

    year: Annotated[int, Meta(ge=1910, le=1949)] | None = None
    place: str | None = None
    habitat: str | None = None
    subject: str = ""  # the id of the row that the document is about
    type: str = ""  # an encounter's
    difficulty: Difficulty | None = None  # the level aimed at
    dice: int = 0  # seeds the search that found the fight, so that it can be found again
    shape: str = ""
    hours: int = 0
    rows: dict[str, str] = {}  # the ids of other rows that were chosen
    picks: dict[str, int] = {}  # places in a row's own lists
    facts: dict[str, str] = {}


class Provenance(Struct, frozen=True, omit_defaults=True):
    """The story row that a part was written from."""

    row: str
    version: str  # a digest of the row
    pick: int = 0  # which of the row's alternatives


class Edit(Struct, omit_defaults=True):
    """A place that the GM has changed. The value is in the document itself, unless they removed it."""

    path: Annotated[Address, Meta(min_length=1)]
    ours: list[str] = []  # where the path is a whole list: digests of the items that are not the GM's


class Growth(Struct, omit_defaults=True):
    """One `advance`, to be made again when its part is rerolled."""

    xp: Amount = 0
    promote: bool = False
    buy: list[str] = []
    save: bool = False  # the XP is kept, to be spent later


class Recipe(Struct, kw_only=True, omit_defaults=True):
    id: str  # the same for every version of one document
    options: dict[str, Any] = {}
    premise: Premise
    edition: int = 0  # of the rules by which the figures were worked out; 0 for a migrated document
    packs: list[str] = []  # their folders' names
    book: dict[str, list[dict[str, Any]]] = {}  # packs' weapons, talents and the like that the document uses
    sources: dict[str, Provenance] = {}
    picked: dict[str, str] = {}  # by part, fingerprints of the lines that it used
    rolls: dict[str, int] = {}
    growth: dict[str, list[Growth]] = {}
    edits: list[Edit] = []  # the oldest first
    locks: list[Annotated[Address, Meta(min_length=1)]] = []
    replaced: list[str] = []  # names that are no longer anyone's
    noted: list[str] = []  # fingerprints of our own `notes`, so that one typed in by the GM is known for theirs
    written: str = ""  # a packed Written


class Written(Struct):
    """The document as we last gave it out, with its mentions still markers. What differs from it is a hand edit."""

    head: dict[str, Any]
    parts: dict[str, Part]
    cast: dict[str, Referent]


def pack(value: object) -> str:
    """Not as plain text, or a search and replace over the file would change both copies, and hide the edit."""
    data = msgspec.json.encode(value)
    return base64.b64encode(zlib.compress(data, level=int(len(data) > _WORTH_COMPRESSING))).decode()


def unpack(packed: object, shape: type[T], key: str) -> T:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(str(packed)), limits.FILE_BYTES)
        return msgspec.json.decode(data, type=shape)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise damaged(key) from None


def damaged(key: str) -> FileError:
    return FileError(f"The recipe's `{key}` is damaged. Restore it from a copy, or delete `recipe`.")


def head_of(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: document[key] for key in HEAD if key in document}


# Raise it whenever the same document would get other figures, so that saved ones are rated again.
EDITION = 2


def with_notes(document: Document, notes: Iterable[str]) -> Document:
    """Sets the document's `notes`, as ours."""
    if unique := list(dict.fromkeys(notes)):
        document["notes"] = unique
        if "recipe" in document:
            document["recipe"] = document.pop("recipe") | {"noted": [fingerprint(each) for each in unique]}
    return document


def month_of(premise: Premise, days_on: int = 0) -> dict[str, int]:
    """As a tag, if the document has a date. A story that runs past December stays in it, as its year does."""
    first = premise.picks.get("date", 0)
    if not date.min.toordinal() <= first <= first + days_on <= date.max.toordinal():
        return {}
    day = date.fromordinal(first + days_on)
    return {"month": day.month if day.year == date.fromordinal(first).year else 12}


def route_of(premise: Premise) -> list[str]:
    return [premise.place or "", *(premise.rows[key] for key in ("stop-2", "stop-3") if key in premise.rows)]
