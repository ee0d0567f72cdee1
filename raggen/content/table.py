"""One table's rows, from however many files. A file that is known to be sound is read when one of its rows is used."""

from collections.abc import Callable, Iterator, Mapping, ValuesView
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from raggen.content.outlines import OUTLINES, outline_of
from raggen.content.sources import Source
from raggen.rules.book import TableRow
from raggen.support.errors import ContentError

E = TypeVar("E", bound=TableRow)


class Table(Mapping[str, E]):
    """By id, in the order of the files."""

    def __init__(self, name: str, kind: type[E], on_fault: Callable[[ContentError], None]) -> None:
        self.origins: dict[str, Source] = {}
        self.shadowing: list[str] = []  # packs' rows that stand in for ours without saying so
        self.name, self._kind, self._on_fault = name, kind, on_fault
        self._rows: dict[str, Any] = {}  # outlines stand in for those not yet read
        self._is_whole = True
        self._ids_by: dict[str, dict[object, list[str]]] = {}
        self._found: dict[tuple[str, object], list[E]] = {}

    def add(self, source: Source, may_wait: bool) -> None:
        outlines = []
        if may_wait and (source.listing or self.name in OUTLINES):
            outlines = source.typed_rows(outline_of(self.name), source.listing)
            self._is_whole = False
        for row in outlines or self._read(source):
            # We may take an id after a pack has, and the pack must go on working.
            shadows = row.id in self._rows and self.origins[row.id].built_in and not (source.built_in or row.replace)
            if shadows:
                self.shadowing.append(row.id)
            if shadows or (row.id in self._rows) == row.replace:
                self._rows[row.id], self.origins[row.id] = row, source
            elif row.replace:
                self._on_fault(ContentError(f"{source.label}: row {row.id}: there is no such row to replace."))
            else:
                advice = 'Change it, or add "replace": true'
                self._on_fault(ContentError(f"{source.label}: row {row.id}: the id is taken. {advice}."))

    def _read(self, source: Source) -> Iterator[E]:
        for number, raw in enumerate(source.typed_rows(self._kind) or source.raw_rows(), 1):
            try:
                yield raw if isinstance(raw, self._kind) else msgspec.convert(raw, self._kind, str_keys=True)
            except msgspec.ValidationError:
                from raggen.content.fields import faults_of_row

                label = raw.get("id", number) if isinstance(raw, dict) else number
                self._on_fault(ContentError(f"{source.label}: row {label}: {faults_of_row(raw, self.name)}"))

    def __getitem__(self, row_id: str) -> E:
        if isinstance(row := self._rows[row_id], self._kind):
            return row
        source = self.origins[row_id]
        self._rows.update({row.id: row for row in self._read(source) if self.origins.get(row.id) is source})
        if not isinstance(row := self._rows[row_id], self._kind):
            raise ContentError(f"{self.origins[row_id].label} has changed while in use. Try again.")
        return row

    def __contains__(self, row_id: object) -> bool:
        return row_id in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def values(self) -> ValuesView[E]:
        if not self._is_whole:
            self._rows, self._is_whole = {row_id: self[row_id] for row_id in self._rows}, True
        return self._rows.values()

    def where(self, key: str, value: object) -> list[E]:
        """The rows with this value for a key, which in a table of long rows is a key of their outline.

        The list is shared between callers, who must not change it.
        """
        if key not in self._ids_by:
            by_value: dict[object, list[str]] = {}
            for row_id, row in (self.outlines if self.name in OUTLINES else self).items():
                by_value.setdefault(getattr(row, key), []).append(row_id)
            self._ids_by[key] = by_value
        if (key, value) not in self._found:
            self._found[key, value] = [self[row_id] for row_id in self._ids_by[key].get(value, ())]
        return self._found[key, value]

    @cached_property
    def outlines(self) -> dict[str, Any]:
        outline = outline_of(self.name)
        return {
            row_id: row if isinstance(row, outline) else msgspec.convert(row, outline, from_attributes=True)
            for row_id, row in self._rows.items()
        }
