"""What every kind works with: a draft of the parts, and a context in which to write one of them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct, structs

from raggen.content.conditions import Tags
from raggen.content.packs import Content
from raggen.content.picker import Picker
from raggen.content.prose import Prose
from raggen.content.rows import Place, Row, Text
from raggen.document.model import Document, Part, read_part
from raggen.document.paths import Address
from raggen.document.people import Henchman
from raggen.document.recipe import Premise, Provenance, damaged, month_of
from raggen.generators.request import Request, request_for
from raggen.rules.book import TableRow
from raggen.rules.terms import Difficulty, Pronouns
from raggen.support.errors import ContentError
from raggen.text import mentions
from raggen.text.mentions import Referent

T = TypeVar("T")
E = TypeVar("E", bound=TableRow)


class RowChanged(ContentError):
    """A row that a saved document was made from has changed or gone."""


@dataclass(eq=False, repr=False)
class Draft:
    """A document as it is being rolled."""

    request: Request
    premise: Premise
    parts: dict[str, Part] = field(default_factory=dict)  # with their mentions still markers
    sources: dict[str, Provenance] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)

    def row(self, table: type[E], row_id: str | None) -> E:
        rows = self.request.content.table(table)
        try:
            return rows[row_id or ""]
        except KeyError:
            raise RowChanged(f"{row_id!r} is no longer in the tables") from None

    @property
    def year(self) -> int:
        if self.premise.year is None:
            raise damaged("year")
        return self.premise.year

    @property
    def difficulty(self) -> Difficulty:
        return self.premise.difficulty or "fair"

    @property
    def place(self) -> Place:
        return self.row(Place, self.premise.place)

    @cached_property
    def tags(self) -> Tags:
        """Where a saved document's place has gone, the year alone."""
        place = self.request.content.table(Place).get(self.premise.place or "")
        if place is None:
            return {"year": self.premise.year} if self.premise.year else {}
        habitat = {"habitat": (self.premise.habitat,)} if self.premise.habitat else {}
        return {**self.request.world_tags(place, self.year), **habitat, **month_of(self.premise)}

    def read(self, part_id: str, part_type: type[T]) -> T:
        return read_part(self.parts, part_id, part_type)


class Kept(NamedTuple):
    """What a reroll must not change."""

    row: bool = False  # the story row, and the choice within it
    keys: frozenset[str] = frozenset()  # those of the part's own keys under which the GM has edited something
    name: str | None = None
    pronouns: Pronouns | None = None


class PartContext(Prose):
    """Where one part is written, with its own RNG."""

    def __init__(self, draft: Draft, part_id: str, rng: Random, cast: Mapping[str, str]) -> None:
        picker = Picker(rng, draft.used)
        super().__init__(draft.request.content, picker, draft.tags, draft.premise.facts, {**cast, "self": part_id})
        self.draft, self.part_id, self.rng, self.request = draft, part_id, rng, draft.request
        self.options, self.book = draft.request.options, draft.request.book
        self.kept = Kept()
        self.outsiders: dict[str, Referent] = {}  # people of another document, whose mentions are worded at once
        self.named: set[str] = set()  # the words of the names in this part, which is not yet in the draft
        self.place = self.content.table(Place).get(draft.premise.place or "") if draft.premise.place else None

    def _expand(self, text: Text, whole_sentence: bool) -> str:
        expanded = super()._expand(text, whole_sentence)
        return mentions.partly_worded(expanded, self.outsiders) if self.outsiders else expanded

    @property
    def rerolling(self) -> bool:
        return self.part_id in self.draft.parts

    @property
    def wants_another_row(self) -> bool:
        return self.rerolling and not self.kept.row

    def story_row(self, table: type[E], row_id: str | None) -> E:
        """The row that this part is written from. Two versions of one row are never mixed in a document."""
        row, before = self.draft.row(table, row_id), self.draft.sources.get(self.part_id)
        version = self.request.version_of(row)
        if before is None or before.row != row.id:
            self.draft.sources[self.part_id] = Provenance(row.id, version)
        elif before.version != version:
            raise RowChanged(f"{row.id!r} may have changed since this document was made")
        return row

    def record_pick(self, pick: int) -> None:
        """Which of its story row's alternatives the part uses."""
        self.draft.sources[self.part_id] = structs.replace(self.draft.sources[self.part_id], pick=pick)


class Kind(ABC):
    name: ClassVar[str]
    system: ClassVar[str] = "rag"
    part_types: ClassVar[Mapping[str, Any]]  # each part's class, by id; "scene-N" stands for scene-1 and on
    optional: ClassVar[tuple[str, ...]] = ()  # the parts that a document may lack
    cast: ClassVar[Mapping[str, str]] = {}  # the part that each mention in its content means
    reroll_with: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # parts that must be rolled again when one is
    of_the_site: ClassVar[tuple[str, ...]] = ()  # an encounter's parts that draw on its site, the main one first
    subject_table: ClassVar[type[Row] | None] = None  # where the premise's subject is a row of the world
    rated: ClassVar[bool] = False  # whether it has odds, and so belongs to a party
    rolls: ClassVar[bool] = True  # whether its parts can be rerolled
    slow: ClassVar[bool] = False  # whether a batch is worth spreading over the cores

    def resolve_options(self, given: Mapping[str, Any], content: Content, notes: list[str]) -> Request:
        """The request as a recipe keeps it: with what a file held, rather than its path."""
        return request_for(content, given, notes)

    @abstractmethod
    def premise(self, request: Request, seed: str) -> Premise: ...

    def variants(self) -> "list[Kind]":
        """The kinds that build its documents: itself, unless it hands the work on."""
        return [self]

    def variant(self, draft: Draft) -> "Kind":
        return self

    def outline(self, draft: Draft) -> Iterable[str]:
        """The parts' ids, in the order in which they are rolled."""
        return self.part_types

    def all_part_types(self) -> dict[str, Any]:
        """With those that a promotion can add."""
        promoted = {"henchman": Henchman, "henchman-N": Henchman} if self.system == "rag" else {}
        return {**promoted, **self.part_types}

    def type_of(self, part_id: str) -> Any:
        """None for a part of the GM's own invention."""
        types = self.all_part_types()
        return types.get(part_id) or types.get(re.sub(r"-[0-9]+$", "-N", part_id))

    def roll(self, context: PartContext) -> Struct | Part:
        raise NotImplementedError(f"A {self.name} is built by its variants.")

    def prepare(self, draft: Draft, seed: str) -> None:
        """Settles what needs the premise, and is needed by the parts."""
        return

    def brought(self, draft: Draft) -> Collection[str]:
        """The parts whose stat blocks came from the GM, so that we do not answer for them."""
        return ()

    def new_name(self, context: PartContext, part: Part) -> Part | None:
        """The part's name keys, rolled anew, where the kind has names of its own."""
        return None

    def can_move(self, draft: Draft, tags: Tags) -> bool:
        """Whether what has been rolled could be in a place that its story row allows."""
        return "habitat" not in tags or tags["habitat"] == (draft.premise.habitat,)

    def derived(self, draft: Draft) -> Iterable[tuple[Address, object]]:
        """Values of its own that follow from others, each with its path."""
        return ()

    def audit(self, document: Document) -> list[str]:
        """Faults beyond those of its stat blocks."""
        return []

    def repeats(self, premise: Premise) -> Iterable[tuple[str, int]]:
        """What a batch should not repeat, each with the number of documents for which to avoid it."""
        return ()

    def title(self, draft: Draft) -> str:
        """The main part's own title, or else its name."""
        return str(draft.parts.get(self.name, {}).get("title") or mentions.mention(self.name, "name"))


def premise_picker(seed: str) -> Picker:
    return Picker(Random(f"{seed}/premise"))
