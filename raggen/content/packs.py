"""Content: the built-in pack of grammars and tables, with whatever other packs add to it."""

import os
from collections.abc import Iterable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from raggen.content import conditions
from raggen.content.conditions import ConditionIndex, Tags
from raggen.content.rows import Row
from raggen.content.sources import GRAMMARS, Remark, Source, built_in_sources
from raggen.content.symbols import Entry, Group, add_entries, by_name
from raggen.content.table import Table
from raggen.content.vocabulary import ENTRY_SYMBOLS, TABLES, row_type
from raggen.rules import book
from raggen.support.errors import ContentError, unknown
from raggen.support.spelling import fold

if TYPE_CHECKING:
    from raggen.content.pack_index import Index

E = TypeVar("E", bound=book.TableRow)
R = TypeVar("R", bound=Row)
_ID_TAKEN = 'The row {} stands in for ours of that id. Add "replace": true if you mean it to, or else change its id.'


class Content:
    """Everything that generators draw on. Each table is read on first use.

    What only users' packs need is imported on use, to keep it out of every other start.
    """

    def __init__(
        self, pack_folders: Iterable[str | os.PathLike[str]] = (), *, strict: bool = True, index: "Index | None" = None
    ) -> None:
        self.folders = tuple(str(folder) for folder in pack_folders)
        self.pack_names = [Path(os.path.realpath(folder)).name for folder in self.folders]
        self.faults: list[ContentError] = []  # files and rows passed over, when not strict
        self.incomplete: set[str] = set()  # the tables that those belong to, or GRAMMARS
        self.worded_sums: dict[tuple[str, int], dict[str, str]] = {}  # by currency and year, kept for a batch
        self._strict, self._index = strict, index
        self._remarks: list[Remark] = []
        self._pools: dict[tuple[str, bool], ConditionIndex[str]] = {}
        self._tables: dict[type[book.TableRow], Table[Any]] = {}
        self._grammars: dict[Source, dict[str, list[Entry]]] = {}
        self._packs_sources: dict[str, list[Source]] = {name: [] for name in (*TABLES, GRAMMARS)}
        for folder, name in zip(() if index else self.folders, self.pack_names, strict=False):
            self._add_pack(Path(folder), name)

    def _add_pack(self, folder: Path, name: str) -> None:
        from raggen.content.pack_folders import PackFolder

        pack = PackFolder(folder, name)
        for table, source in pack.sources:
            self._packs_sources[table].append(source)
        for fault in pack.faults:
            self._fault(fault)
        self._remarks += pack.remarks

    def _fault(self, error: ContentError, table: str | None = None) -> None:
        if self._strict:
            raise error
        self.faults.append(error)
        if table:
            self.incomplete.add(table)

    def sources(self, table: str) -> list[Source]:
        return built_in_sources(table) + (self._index.sources(table) if self._index else self._packs_sources[table])

    def table(self, kind: type[E]) -> Table[E]:
        """The rows of the table that holds this class, by id."""
        if kind not in self._tables:
            name = next(name for name, place in TABLES.items() if place == (kind.__module__, kind.__name__))
            table = Table(name, kind, partial(self._fault, table=name))
            for source in self.sources(name):
                try:
                    table.add(source, may_wait=self._strict)
                except ContentError as error:
                    self._fault(error, name)
            self._tables[kind] = table
            for row_id in table.shadowing:
                self._remarks.append(Remark(table.origins[row_id], "id-taken", _ID_TAKEN.format(row_id)))
        return self._tables[kind]

    def origin(self, table: str, row_id: str) -> Source:
        return self.table(row_type(table)).origins[row_id]

    def rows(self, kind: type[R], tags: Tags) -> list[R]:
        return self.fitting(self.table(kind).values(), tags)

    @staticmethod
    def fitting(rows: Iterable[R], tags: Tags) -> list[R]:
        """The rows whose conditions hold."""
        if conditions.is_remote(tags):
            return [row for row in rows if row.fits(tags)]
        return [row for row in rows if not row.when or conditions.holds(row.when, tags)]  # the same, but quicker

    def find(self, kind: type[E], what: str, typed: str) -> E:
        """The row that a user named, in any case or spacing."""
        rows = self.table(kind)
        row = rows.get(typed) or next((rows[each] for each in rows if fold(each) == fold(typed)), None)
        if row is None:
            raise unknown(what, typed, rows)
        return row

    @cached_property
    def symbols(self) -> dict[str, list[Group]]:
        """Every one, which only the lint and its like need."""
        return {name: self._all_groups(name) for name in self._grammar_files}

    @cached_property
    def _grammar_files(self) -> dict[str, list[Source]]:
        """By the symbols that they add to."""
        files: dict[str, list[Source]] = {}
        for source in self.sources(GRAMMARS):
            for name in msgspec.json.decode(source.listing) if source.listing else self.grammar(source):
                files.setdefault(name, []).append(source)
        return files

    def _all_groups(self, symbol: str) -> list[Group]:
        groups: list[Group] = []
        for source in self._grammar_files.get(symbol, ()):
            add_entries(groups, self.grammar(source).get(symbol, []), source)
        return groups

    def grammar(self, source: Source) -> dict[str, list[Entry]]:
        if source not in self._grammars:
            try:
                self._grammars[source] = by_name(self._read_grammar(source), source)
            except ContentError as error:
                self._fault(error, GRAMMARS)
                self._grammars[source] = {}
        return self._grammars[source]

    def _read_grammar(self, source: Source) -> object:
        if not source.is_dice_table:
            return source.read()
        from raggen.content import dice_tables

        return dice_tables.as_grammar(source, self._remarks)

    @property
    def remarks(self) -> list[Remark]:
        if self.folders:
            self._grammar_files  # noqa: B018 (a dice table's remarks are made as it is read)
        return self._remarks

    @property
    def notes(self) -> list[str]:
        """What to tell whoever uses the packs. These hold no absolute path, so a document may keep them."""
        if self._index:
            return self._index.notes
        return [f"{each.source.short_label}: {each.message}" for each in self.remarks if each.rule != "paperwork"]

    def lines(self, symbol: str, tags: Tags) -> list[str]:
        """A symbol's lines, pooled from every group whose condition holds."""
        key = symbol, conditions.is_remote(tags)
        if key not in self._pools:
            self._pools[key] = ConditionIndex((group.condition, group.lines) for group in self.groups(symbol, tags))
        return self._pools[key].matching(tags)

    def groups(self, symbol: str, tags: Tags) -> list[Group]:
        """Those of a symbol's groups that may be used here, if their conditions hold."""
        groups = self._all_groups(symbol)
        if conditions.is_remote(tags) and symbol in ENTRY_SYMBOLS and ENTRY_SYMBOLS[symbol].local:
            return [group for group in groups if group.says_where]
        return groups

    @cached_property
    def book(self) -> "book.Book":
        return book.Book(
            skills=book.Index(self.table(book.Skill).values()),
            talents=book.Index(self.table(book.Talent).values()),
            weapons=book.Index(self.table(book.Weapon).values()),
            gear=book.Index(self.table(book.Gear).values()),
            vehicles=book.Index(self.table(book.Vehicle).values()),
            archetypes=book.Index(self.table(book.Archetype).values()),
            creatures=book.Index(self.table(book.Creature).values()),
            hazards=book.Index(self.table(book.Hazard).values()),
            roles=dict(self.table(book.Role)),
            figures=self.table(book.Figures)["book"],
        )

    def read_everything(self) -> None:
        self.symbols  # noqa: B018 (a cached property, read for its faults)
        for name in TABLES:
            self.table(row_type(name))


@cache
def built_in() -> Content:
    return Content()
