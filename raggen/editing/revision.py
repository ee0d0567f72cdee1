"""A document opened for change: its parts with their mentions as markers, and the record of what is the GM's."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from raggen.content.packs import Content
from raggen.document import paths
from raggen.document.cast import cast_of, worded
from raggen.document.model import Document, Part
from raggen.document.paths import MISSING, Address, Spot
from raggen.document.recipe import HEAD, Edit, Recipe
from raggen.generators.base import Draft, Kind, PartContext
from raggen.generators.drafting import part_rng
from raggen.rules.book import Book
from raggen.text.fingerprints import fingerprint
from raggen.text.mentions import Referent
from raggen.views.pages import KEPT, in_words


@dataclass(eq=False, repr=False)
class Revision:
    """Whatever changes a document works on one of these."""

    document: Document  # as it was given, for the keys that no change touches
    kind: Kind
    draft: Draft
    recipe: Recipe
    head: dict[str, Any]  # the title and the rest of what can be changed beside the parts
    cast: dict[str, Referent] = field(default_factory=dict)  # as last worded
    rolled: set[str] = field(default_factory=set)  # parts whose blocks we have just made, and so answer for
    unknown: list[Address] = field(default_factory=list)  # where we cannot tell our figures from the GM's

    @property
    def parts(self) -> dict[str, Part]:
        return self.draft.parts

    @property
    def content(self) -> Content:
        return self.draft.request.content

    @property
    def book(self) -> Book:
        return self.content.book

    def _root(self, path: Address) -> dict[str, Any]:
        return self.head if path[0] in HEAD else self.parts

    def get(self, path: Address) -> Any:
        return paths.get(self._root(path), path)

    def put(self, path: Address, value: object) -> bool:
        return paths.put(self._root(path), path, value)

    def note(self, message: str) -> None:
        self.draft.notes.append(message)

    def context(self, part_id: str, seed: str | None) -> PartContext:
        """With dice that this part has not had before."""
        roll = self.recipe.rolls[part_id] = self.recipe.rolls.get(part_id, 0) + 1
        own = self.document["seed"] or self.recipe.id
        # One seed for a whole party must not give each of them the same dice.
        rng = part_rng(f"{seed}/{own}" if seed else own, part_id, roll)
        return PartContext(self.draft, part_id, rng, self.kind.cast)

    def is_edited(self, path: Address) -> bool:
        return any(edit.path == path for edit in self.recipe.edits)

    def edits_within(self, path: Address) -> list[Edit]:
        return [edit for edit in self.recipe.edits if paths.is_within(edit.path, path)]

    def is_theirs(self, path: Address) -> bool:
        """Whether it is, or is inside, something that the GM has edited or locked."""
        held = (*(edit.path for edit in self.recipe.edits), *self.recipe.locks)
        return any(paths.is_within(path, each) for each in held)

    def record(self, path: Address, before: object = MISSING) -> None:
        """Marks a place as the GM's. Of a list, it remembers which items were ours."""
        earlier = next((edit for edit in self.recipe.edits if edit.path == path), None)
        ours = earlier.ours if earlier else []
        if isinstance(before, list) and not earlier:
            items = paths.children(before, path[-1]).items()
            ours = [digest(item) for step, item in items if not self.edits_within((*path, step))]
        self.forget(path)
        self.recipe.edits.append(Edit(path, ours))

    def forget(self, path: Address) -> None:
        """Gives a place, and all inside it, back to the generator."""
        self.recipe.edits = [edit for edit in self.recipe.edits if not paths.is_within(edit.path, path)]

    def follow(self, spot: Spot, key: str, value: object, default: object = MISSING) -> None:
        """Sets a value that follows from others, unless the GM has set it. One at its default is left out."""
        if self.recipe.edits and self.is_edited((*spot.path, key)):
            if key in spot.value:
                return
            self.forget((*spot.path, key))
        if value == default:
            spot.value.pop(key, None)
        else:
            spot.value[key] = value

    def keep_as_note(self, path: Address, value: object, origin: str = "") -> None:
        """Saves an edit that has lost its place, to be printed under "Your notes"."""
        part = self.parts.get(str(path[0])) or next(iter(self.parts.values()))
        label = ", ".join(filter(None, (origin, paths.dotted(path[1:] or path))))
        self.add_note(part, f"{label}: {in_words(self.worded(value))}")
        self.note(f'Your {paths.dotted(path)} has no place now. It is under "Your notes".')

    @staticmethod
    def notes_of(part: Part) -> list[Any]:
        kept = part.get(KEPT, [])
        return list(kept) if isinstance(kept, list) else [kept]

    def add_note(self, part: Part, text: str) -> None:
        part[KEPT] = [*self.notes_of(part), text]

    def worded(self, value: Any) -> Any:
        return worded(value, self.cast | cast_of(self.parts))

    def missing_packs(self) -> list[str]:
        return [name for name in self.recipe.packs if name not in self.content.pack_names]


def digest(value: object) -> str:
    return fingerprint(msgspec.json.encode(value).decode())
