"""How a view reads its document."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from raggen.document.model import Document, numbered, read_part
from raggen.formats.page import Block, Page
from raggen.text.fingerprints import fingerprint
from raggen.views import tracing

T = TypeVar("T")
RAG_CREDIT = (
    "Made with raggen, an unofficial tool for Resolute, Adventurer & Genius, "
    "© 2011 Andrew Modro and Jason Cabral. Licence: CC BY-NC-SA 3.0."
)


class Reader:
    def __init__(self, document: Document, traced: bool = False, drawn: bool = True) -> None:
        self.document, self.parts = document, document["parts"]
        self.read: dict[str, Struct] = {}  # each part that the page has drawn on
        self.drawn = drawn  # whether plans and maps are wanted, which are much of the work of a page
        self._traced = traced

    def part(self, part_id: str, part_type: type[T]) -> T:
        part = read_part(self.parts, part_id, part_type)
        if isinstance(part, Struct):
            self.read[part_id] = part
        return tracing.traced(part, self.parts[part_id], (part_id,)) if self._traced else part

    def optional(self, part_id: str, part_type: type[T]) -> T | None:
        return self.part(part_id, part_type) if part_id in self.parts else None

    def numbered(self, stem: str, part_type: type[T]) -> dict[str, T]:
        return {part_id: self.part(part_id, part_type) for part_id in numbered(self.parts, stem)}

    def page(self, what: str, blocks: Iterable[Block], footnote: str = "", credit: str = RAG_CREDIT) -> Page:
        document = self.document
        place = f"{document['place']} (invented)" if document.get("remote") == "invented" else document["place"]
        where = ", ".join(str(each) for each in (place, document["year"]) if each)
        recipe, title = document.get("recipe", {}), document["title"]
        return Page(
            title=tracing.traced(title, title, ("title",)) if self._traced else title,
            subtitle=" · ".join(filter(None, (what, where))),
            blocks=list(blocks),
            seed=document["seed"] + (" (rerolled)" if recipe.get("rolls") and document["seed"] else ""),
            identity=str(recipe.get("id") or fingerprint(f"{document['kind']}/{document['seed']}/{title}/{where}")),
            credit=credit,
            footnote=footnote,
        )


def about(part_ids: str, *blocks: Block) -> list[Block]:
    """The blocks, marked as showing these parts, so that `show FILE PART` finds them."""
    for block in blocks:
        block.parts = (*block.parts, *part_ids.split())
    return list(blocks)
