"""A document: plain JSON data, with everything that only rerolls need under `recipe`."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, NotRequired, TypedDict, TypeVar, cast

import msgspec
from msgspec import Meta

from raggen.support import limits
from raggen.support.errors import FileError

FORMAT = 2
_SCALARS = frozenset({str, int, float, bool, type(None)})
Part = dict[str, Any]
T = TypeVar("T")


class Document(TypedDict):
    format: int
    system: str
    kind: str
    seed: str
    year: Annotated[int, Meta(ge=1910, le=1949)] | None
    region: str | None
    place: str | None
    title: str
    parts: dict[str, Part]
    remote: NotRequired[Literal["empty", "invented"]]  # if its place has no town
    heroes: NotRequired[Annotated[int, Meta(ge=1, le=limits.HEROES)]]  # the size of the default party
    party: NotRequired[Annotated[list[Part], Meta(min_length=1, max_length=limits.HEROES)]]  # or the GM's own
    luck: NotRequired[Annotated[int, Meta(ge=0, le=limits.LUCK)]]  # the most that each hero spends in one fight
    notes: NotRequired[list[str]]
    recipe: NotRequired[dict[str, Any]]


def is_document(value: object) -> bool:
    return isinstance(value, dict) and ("parts" in value or ("format" in value and "kind" in value))


def validated(value: object) -> Document:
    """In the current format, with any keys that the GM added."""
    if not isinstance(value, dict) or not is_document(value):
        raise FileError("This is not a raggen document. Save one with, for example: raggen villain -o villain.json")
    version = value.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise FileError(f"The document is in format {version}, newer than this raggen's {FORMAT}. Upgrade raggen.")
    if type(version) is not int or version < 1:
        raise FileError(f'The document\'s "format" is {version!r}; it should be {FORMAT}.')
    converted(value, Document, "the document")
    document = cast(Document, value)
    if version == 1:
        from raggen.document import migration

        return migration.from_format_1(document)
    return document


def converted(value: object, shape: type[T], what: str) -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise FileError(f"Cannot use {what}: {error}. Mend that key.") from None


def read_part(parts: dict[str, Part], part_id: str, shape: type[T]) -> T:
    if part_id not in parts:
        raise FileError(f"The document lacks its part {part_id!r}. Restore it from a copy.")
    return converted(parts[part_id], shape, f"the part {part_id!r}")


def numbered(parts: dict[str, Part], stem: str) -> list[str]:
    """The ids `stem-1`, `stem-2` and on, in the document's order."""
    return [part_id for part_id in parts if part_id.startswith(f"{stem}-") and part_id[len(stem) + 1 :].isdecimal()]


def objects_in(value: Any) -> Iterator[Part]:
    """Every JSON object at any depth, outermost first."""
    if isinstance(value, dict):
        yield value
        value = value.values()
    elif not isinstance(value, list):
        return
    for child in value:
        if type(child) not in _SCALARS:  # most are, and this spares each a generator
            yield from objects_in(child)


def map_texts(value: Any, change: Callable[[str], str], holding: str = "") -> Any:
    """A copy with every string changed, or only those `holding` some text."""
    kind = type(value)  # isinstance costs twice as much, and every document made passes through here
    if kind is dict:
        copy = dict(value)
        for key, child in value.items():
            if type(child) is str:
                if holding in child:
                    copy[key] = change(child)
            elif type(child) not in _SCALARS:
                copy[key] = map_texts(child, change, holding)
        return copy
    if kind is list or kind is tuple:
        return [map_texts(child, change, holding) for child in value]
    return change(value) if kind is str and holding in value else value


def as_json(value: object) -> Any:
    """Lists where Python had tuples, so that a document equals itself once saved and loaded."""
    return msgspec.json.decode(msgspec.json.encode(value))
