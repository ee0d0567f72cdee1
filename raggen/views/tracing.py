"""Which value of the document each span of a page came from, so that a front end can edit any of it in place.

A traced value is an ordinary text or number that leaves marks round itself when it is formatted into a longer text.
The marks are read off, and removed, once the page is whole.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct, structs

from raggen.document import paths
from raggen.document.paths import Address
from raggen.document.plans import FloorPlan

T = TypeVar("T")
_START, _MIDDLE, _END = "\ufde0", "\ufde1", "\ufde2"  # noncharacters, which no document holds
_MARK = re.compile(f"{_START}([^{_MIDDLE}]*){_MIDDLE}|{_END}")


class Span(NamedTuple):
    start: int
    end: int
    path: str


class Spanned(str):
    """A text on a traced page."""

    spans: list[Span]


class SpannedNumber(int):
    """A number that stands alone on a traced page, such as the size of a meter."""

    spans: list[Span]


class _Traced:
    path: str

    def __format__(self, spec: str) -> str:
        plain = str.__str__(self) if isinstance(self, str) else cast(int, self) + 0
        return f"{_START}{self.path}{_MIDDLE}{plain:{spec}}{_END}"


class _TracedText(_Traced, str):
    pass


class _TracedNumber(_Traced, int):
    pass


def printed_length(text: str) -> int:
    """The same whether or not the page is traced."""
    return len(_MARK.sub("", text))


def traced(value: T, saved: object, path: Address) -> T:
    """A copy whose texts and whole numbers know their paths. `saved` is the same value as JSON."""
    copied: Any = value
    steps = paths.children(saved, path[-1])
    if type(value) in (str, int):
        copied = _TracedText(value) if isinstance(value, str) else _TracedNumber(cast(int, value))
        copied.path = paths.dotted(path)
    elif isinstance(value, Struct) and not isinstance(value, FloorPlan):  # which is drawn, and cannot be edited
        names = zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True)
        stated = {name: traced(getattr(value, name), steps[key], (*path, key)) for name, key in names if key in steps}
        copied = structs.replace(value, **stated)
    elif isinstance(value, dict):
        copied = {key: traced(child, steps.get(key), (*path, key)) for key, child in value.items()}
    elif isinstance(value, list | tuple) and len(steps) == len(value):
        copied = type(value)(
            traced(child, steps[step], (*path, step)) for step, child in zip(steps, value, strict=True)
        )
    return cast(T, copied)


def joined(separator: str, pieces: Iterable[object]) -> str:
    """The pieces that are not empty. Unlike `str.join`, it keeps their paths."""
    return separator.join(format(piece) for piece in pieces if piece)


def standing_for(value: object, words: str) -> str:
    """Words that are shown in a value's place, and that `set` would take for it: "Basic" for a rank of 2."""
    if not isinstance(value, _Traced):
        return words
    shown = _TracedText(words)
    shown.path = value.path
    return shown


def resolved(value: T) -> T:
    """A page, or a piece of one, in which every text that came from the document is Spanned."""
    copied: Any = value
    if isinstance(value, str):
        copied = _spanned(format(value))
    elif isinstance(value, _TracedNumber):
        copied = SpannedNumber(value)
        copied.spans = [Span(0, len(str(value + 0)), value.path)]
    elif isinstance(value, Struct):
        copied = structs.replace(value, **{key: resolved(getattr(value, key)) for key in value.__struct_fields__})
    elif isinstance(value, dict):
        copied = {resolved(key): resolved(child) for key, child in value.items()}
    elif isinstance(value, list | tuple):
        copied = type(value)(map(resolved, value))
    return cast(T, copied)


def _spanned(marked: str) -> str:
    text, spans, opened, position = "", [], [], 0
    for mark in _MARK.finditer(marked):
        text, position = text + marked[position : mark.start()], mark.end()
        if mark[0] != _END:
            opened.append((len(text), mark[1]))
        elif opened:
            start, path = opened.pop()
            spans.append(Span(start, len(text), path))
    if not spans:
        return marked
    whole = Spanned(text + marked[position:])
    whole.spans = spans
    return whole
