"""The games whose stat blocks raggen can read and check."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol

from raggen.content.packs import Content
from raggen.document.model import Part
from raggen.rules.legality import Problem
from raggen.support.errors import FileError, unknown

# Each game's module, which is a Game. The main game comes last, as it claims any JSON block that the others leave.
MODULES = {
    "yarrr": "raggen.sidegames.yarrr.reader",
    "pdq": "raggen.sidegames.pdq.reader",
    "rag": "raggen.statblocks.rag",
}


class UnreadableLineError(FileError):
    """A fault that spoils the rest of a typed file. The caller knows the file's name."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class TypedBlock(NamedTuple):
    """A block read from typed text, in its JSON shape."""

    block: Part
    line: int  # where it starts
    problems: list[tuple[int, Problem]]  # what could not be read, by line
    lines: dict[str, int]  # where each key of the block stood


class Game(Protocol):
    def is_block(self, value: Part) -> bool: ...

    def problems(self, block: Part, content: Content) -> list[Problem]: ...

    def read_typed(self, text: str, role: str, content: Content) -> Iterator[TypedBlock]: ...


@cache
def get(system: str) -> Game:
    if system not in MODULES:
        raise unknown("system", system, MODULES)
    game: Game = import_module(MODULES[system])
    return game
