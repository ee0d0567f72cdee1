"""Linting tables: every text in every row, and every name that points at another row."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from raggen.content import conditions, posts, rows
from raggen.content.battle_rows import BattleRow, CraftRow, WeaponRow
from raggen.content.chase_rows import ChaseRow, CourseRow, MountRow, RideRow
from raggen.content.fight_rows import SkirmishRow
from raggen.content.lint import trappings
from raggen.content.lint.chases import course_faults
from raggen.content.lint.fights import terrain_faults
from raggen.content.lint.findings import Findings, Guesses, Spot
from raggen.content.lint.grammar import GrammarLint
from raggen.content.lint.references import ARMED, faults_in
from raggen.content.packs import Content
from raggen.content.rows import Row, Text
from raggen.content.schemes import SceneRow, Scheme, StoryRow
from raggen.content.serial_rows import Arc
from raggen.content.sites import SITE_FACTS, Site
from raggen.content.vocabulary import TABLES, WORLD_FACTS, WORLD_TAGS, Scope, out_of_world, row_type

_INTRODUCED = ("creature", "patron", "captive", "contact", "leader")  # mentionable inside the piece that has them
# A site's name and view take their share of these fields' room.
_BESIDE_A_SITE = {"title": 20, "read_aloud": 140}
_BESIDE_A_TRACK = {"title": 20, "read_aloud": 105, "why": 70}
_NEVER = "This can never appear: no year and place fit its conditions."


class TableLint:
    def __init__(self, content: Content, findings: Findings, grammar: GrammarLint) -> None:
        self._content, self._findings, self._grammar = content, findings, grammar
        self._fields: dict[type[Struct], list[tuple[str, Any]]] = {}
        self._guesses = Guesses()

    def run(self) -> None:
        for table in TABLES:
            for row in self._content.table(row_type(table)).values():
                spot = Spot(self._content.origin(table, row.id), row.id)
                if self._content.folders and spot.source.built_in:
                    continue
                if isinstance(row, Row):
                    self._check_row(spot, row)
                else:
                    self._check_references(spot, row)

    def _check_references(self, spot: Spot, piece: Struct) -> None:
        for rule, message in faults_in(piece, self._content, self._guesses):
            self._findings.add(spot, rule, message)

    def _check_row(self, spot: Spot, row: Row) -> None:
        words = row.words if isinstance(row, Scheme | Arc) else {}
        facts = (*WORLD_FACTS, *row.facts, *(row.own_facts() if isinstance(row, Scheme) else ()), *words)
        if rows.needs_of(row) is not None:
            facts += (*SITE_FACTS, "trade")
            self._check_has_a_site(spot, row)
        scope = Scope(row.mentions, WORLD_TAGS + row.tags, facts) if row.in_world else out_of_world(*row.mentions)
        worlds = self._grammar.where(spot, row.when, scope._replace(tags=_row_tags(row)))
        if worlds is None:
            return
        if row.in_world and not (row.is_portable() or conditions.says_where(row.when)):
            worlds &= self._grammar.worlds.settled
        if isinstance(row, Site) and row.passage:
            for condition in row.passage.bases:
                self._grammar.where(spot, condition, scope)
        if isinstance(row, rows.Place):
            for feature in row.setting:
                name, condition, _ = conditions.split_key(feature or "?")
                self._grammar.where(spot, f"setting={name} {condition}", scope)
            worlds &= self._grammar.where(spot, f"place={row.id}", scope) or 0
        elif habitats := getattr(row, "habitats", ()):
            worlds &= self._grammar.worlds.where(f"near={'|'.join(habitats)}", WORLD_TAGS)
        if isinstance(row, Site) and row.place in self._content.table(rows.Place):
            worlds &= self._grammar.where(spot, f"place={row.place}", scope) or 0
        if not worlds:
            self._findings.add(spot, "never", _NEVER)
        for condition in row.home if isinstance(row, Scheme) else ():
            home = self._grammar.where(spot, condition, scope._replace(tags=WORLD_TAGS))
            if home is not None and not home & worlds:
                self._findings.add(spot, "never", f"home {condition}: {_NEVER}")
        for stop in row.stops if isinstance(row, Scheme) else ():
            self._grammar.where(spot, stop, scope._replace(tags=WORLD_TAGS))
        for place, text in enumerate(words.values(), len(facts) - len(words)):  # each may use only those before it
            earlier = facts[:place]
            here = Spot(spot.source, f"{spot.symbol}.words")
            self._check_text(here, text, row, scope._replace(facts=earlier), worlds)
        if isinstance(row, rows.NamePool):
            for each in (row.villains, row.surname_first, *row.barred, *row.family_names):
                if isinstance(each, str):
                    self._grammar.where(spot, each, scope)
        for condition in row.open if isinstance(row, posts.Post) else ():
            self._grammar.where(spot, condition, scope)
        if isinstance(row, ChaseRow):
            for message in trappings.misplaced_chase(row, worlds, self._grammar.worlds):
                self._findings.add(spot, "misplaced", message)
        self._walk(spot, row, row, scope, worlds)

    def _check_has_a_site(self, spot: Spot, row: Row) -> None:
        own = (site for site in self._content.table(Site).values() if site.place)
        if not any(site.habitat in getattr(row, "habitats", ()) and site.suits(row) for site in own):
            self._findings.add(spot, "never", "This can never appear: no site in its habitats has all that it needs.")

    def _walk(self, spot: Spot, piece: Struct, row: Row, scope: Scope, worlds: int) -> None:
        self._check_references(spot, piece)
        if isinstance(piece, CourseRow):
            for rule, message in course_faults(piece, row, spot.source.built_in):
                self._findings.add(spot, rule, message)
        for condition in piece.not_in if isinstance(piece, rows.War | rows.Place) else ():
            self._grammar.where(spot, condition, scope._replace(tags=("year", "month")))
        if isinstance(piece, SkirmishRow | BattleRow) and piece.terrain and spot.source.built_in:
            for message in terrain_faults(piece.terrain):
                self._findings.add(spot, "uncounted", message)
        if isinstance(piece, rows.War):
            worlds &= self._grammar.where(spot, piece.when, scope._replace(tags=("year",))) or 0
        if isinstance(piece, MountRow | RideRow | rows.Arm | CraftRow | WeaponRow):
            self._check_invented(spot, piece.base, worlds)
        if isinstance(piece, (*ARMED, BattleRow)) and piece.weapon:
            arm = self._content.table(rows.Arm).get(piece.weapon)
            self._check_invented(spot, arm.base if arm else piece.weapon, worlds)
        introduced = (name for name in _INTRODUCED if getattr(piece, name, None))
        scope = scope._replace(mentions=(*scope.mentions, *introduced))
        if isinstance(piece, StoryRow):
            scope = scope._replace(mentions=(*scope.mentions, *(f"person-{n + 1}" for n in range(len(piece.people)))))
        if isinstance(piece, SceneRow) and piece.is_sited:
            scope = scope._replace(facts=(*scope.facts, *SITE_FACTS))
        for name, annotation in self._fields_of(type(piece)):
            value, here = getattr(piece, name), Spot(spot.source, f"{spot.symbol}.{name}")
            children = _children(value, annotation)
            for child in children:
                if isinstance(child, Struct):
                    self._walk(here, child, row, scope, worlds)
                else:
                    self._check_text(here, child, row, scope._replace(room=_room(row, name)), worlds)
            if (
                row.in_world
                and not children
                and name in ("name", "occupation", "gang", "crew")
                and isinstance(value, str)
            ):
                self._grammar.check_dates(here, value, worlds)
                self._check_trappings(here, value, row, worlds)

    def _check_trappings(self, spot: Spot, text: str, row: Row, worlds: int) -> None:
        if isinstance(row, trappings.ON_THE_SPOT):
            for message in trappings.misplaced_words(text, row, worlds, self._grammar.worlds):
                self._findings.add(spot, "misplaced", message)

    def _fields_of(self, kind: type[Struct]) -> list[tuple[str, Any]]:
        if kind not in self._fields:
            self._fields[kind] = [(field.name, field.type) for field in fields(kind)]
        return self._fields[kind]

    def _check_invented(self, spot: Spot, base: str, worlds: int) -> None:
        book = self._content.book
        machine = book.vehicles.get(base) or book.weapons.get(base)
        if machine and worlds & ~self._grammar.worlds.where(f"year={machine.since}..", WORLD_TAGS):
            self._findings.add(spot, "dated", f"A {machine.name} needs year={machine.since}..")

    def _check_text(self, spot: Spot, text: Text, row: Row, scope: Scope, worlds: int) -> None:
        if not isinstance(text, dict):
            for rule in [text] if isinstance(text, str) else text:
                self._grammar.check_rule(spot, rule, scope, worlds)
                self._check_trappings(spot, rule, row, worlds)
            return
        rest = worlds
        for condition, lines in text.items():
            fitting = None if condition == "else" else self._grammar.where(spot, condition, scope)
            if fitting is None:
                continue
            if worlds and not fitting & worlds:
                self._findings.add(spot, "never", f"{condition}: {_NEVER}")
            if all(clause.tag in WORLD_TAGS and clause.tag != "month" for clause in conditions.parse(condition)):
                rest &= ~fitting
            self._check_text(spot, lines, row, scope, worlds & fitting)
        if "else" in text:
            if worlds and not rest:
                self._findings.add(spot, "never", f"else: {_NEVER}")
            self._check_text(spot, text["else"], row, scope, rest)
        elif rest:
            self._findings.add(spot, "gap", f'No text for {self._grammar.worlds.describe(rest)}. Add an "else".')


def _room(row: Row, field: str) -> int:
    room = row.room.get(field, 0)
    if rows.needs_of(row) is None:
        return room
    return _BESIDE_A_TRACK.get(field, room) if isinstance(row, ChaseRow) else _BESIDE_A_SITE.get(field, room)


def _row_tags(row: Row) -> tuple[str, ...]:
    """A row is chosen before the person that it describes, so it cannot test their age."""
    own = tuple(tag for tag in row.tags if tag in ("habitat", "job", "role", "archetype"))
    return WORLD_TAGS + own if row.in_world else ()


def _children(value: Any, annotation: Any) -> list[Any]:
    """The texts and structures that a field holds."""
    if value is None:
        return []
    if isinstance(value, Struct) or annotation in (Text, Text | None):
        return [value]
    items: Iterable[Any] = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    )
    holds_text = Text in getattr(getattr(annotation, "__origin__", None), "__args__", ()) or Text in getattr(
        annotation, "__args__", ()
    )
    return [item for item in items if holds_text or isinstance(item, Struct)]
