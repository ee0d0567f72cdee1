"""Finding the stat blocks in what a user brings: JSON, JSON Lines, typed text or a spreadsheet."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from raggen.content.packs import Content
from raggen.document import model as document
from raggen.document.model import Document, Part
from raggen.document.recipe import Recipe
from raggen.rules.legality import Problem
from raggen.statblocks import games
from raggen.support import jsontext, limits
from raggen.support.errors import FileError, OptionError
from raggen.support.files import STANDARD_INPUT, InMemory, read_text

# A path; or documents and stat blocks already in memory.
Source = str | os.PathLike[str] | InMemory | Mapping[str, Any] | Sequence[Mapping[str, Any]]

Opener = Callable[[object], Document]

_LOOKS_LIKE_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|$))')
_WRAPPED_JSON = re.compile(
    r'\s*((?://|```)[^\n]{0,200})\n\s*(?:\[\s*)?\{\s*"'
)  # after a comment, or in a Markdown fence


class FoundBlock(NamedTuple):
    system: str
    block: Part
    line: int
    problems: Sequence[tuple[int, Problem]] = ()  # what could not be read, by line
    lines: Mapping[str, int] = {}  # where each of the block's keys stood
    pack_rows: dict[str, list[dict[str, Any]]] = {}  # those that travel with its document


class FileContents(NamedTuple):
    label: str
    values: list[Any]  # the top-level JSON values, with arrays unpacked
    blocks: list[FoundBlock]
    is_array: bool = False


def label_of(path: str | os.PathLike[str] | InMemory) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def read(
    source: Source | FileContents, role: str, content: Content, opened: Opener = document.validated
) -> FileContents:
    """`role` is for the blocks that name none. Each saved document passes through `opened`."""
    if isinstance(source, FileContents):
        return source
    if not isinstance(source, str | os.PathLike | InMemory):
        try:
            return _from_json(json.dumps(source), "the given data", role, opened)
        except (TypeError, ValueError, RecursionError) as error:
            raise FileError(f"Give a path, a document or stat blocks as plain JSON data: {error}.") from None
    text, label = read_text(source), label_of(source)
    if _LOOKS_LIKE_JSON.match(text):
        return _from_json(text, label, role, opened)
    if wrapped := _WRAPPED_JSON.match(text):  # its line is emptied, so that a fault's line number stays true
        bare = text[: wrapped.start(1)] + text[wrapped.end(1) :].rstrip().removesuffix("```")
        return _from_json(bare, label, role, opened)
    if len(text) > limits.TYPED_CHARACTERS:
        raise FileError(f"{label} is over the limit of {limits.TYPED_CHARACTERS:,} characters of typed text. Split it.")
    try:
        found = [
            FoundBlock(name, *each)
            for name in games.MODULES
            for each in games.get(name).read_typed(text, role, content)
        ]
    except games.UnreadableLineError as error:
        raise FileError(f"{label}:{error.line}: {error}") from None
    if other := next((each for each in found if each.system != found[0].system), None):
        raise FileError(
            f"{label} mixes games: line {found[0].line} reads as {found[0].system.upper()}, and line {other.line} as "
            f"{other.system.upper()}. Give each game a file of its own."
        )
    return FileContents(label, [], found)


def no_blocks(reading: FileContents) -> FileError:
    return FileError(
        f"{reading.label} holds no stat block. Give JSON from raggen, or type a name "
        "and a line such as: Resolute 3, Adventurer 5, Genius 2"
    )


def _from_json(text: str, label: str, role: str, opened: Opener) -> FileContents:
    reading, lines = FileContents(label, [], [], text.lstrip().startswith("[")), text.split("\n")
    for line, value in jsontext.values(text, label):
        for each in value if isinstance(value, list) else [value]:
            try:
                each = opened(each) if document.is_document(each) else each
            except (FileError, OptionError) as error:
                raise FileError(f"{label}:{line}: {error}") from None
            reading.values.append(each)
            pack_rows = _pack_rows_of(each)
            for system, block in _blocks_in(each["parts"] if document.is_document(each) else each, role):
                line = _line_of(block, lines, line)
                reading.blocks.append(FoundBlock(system, block, line, pack_rows=pack_rows))
    return reading


def _pack_rows_of(value: Any) -> dict[str, list[dict[str, Any]]]:
    if not (document.is_document(value) and "recipe" in value):
        return {}
    return document.converted(value["recipe"], Recipe, "the document's recipe").book


def _blocks_in(value: Any, role: str) -> Iterator[tuple[str, Part]]:
    for candidate in document.objects_in(value):
        if system := next((name for name in games.MODULES if games.get(name).is_block(candidate)), None):
            yield system, candidate if candidate.get("role") else {**candidate, "role": role}


def _line_of(block: Part, lines: list[str], start: int) -> int:
    """Where the block's name stands, looking a short way on from the last one."""
    wanted = f'"name": {json.dumps(block.get("name"), ensure_ascii=False)}'
    nearby = range(start, min(start + 2000, len(lines) + 1)) if len(lines[start - 1]) < 200 else ()
    return next((number for number in nearby if wanted in lines[number - 1]), start)
