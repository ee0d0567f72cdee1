"""Lines of styled text for the terminal, measured, wrapped and tabulated by rich. No text is read as its markup."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

# What rich's Text.wrap uses. That method needs a Console, whose import would slow every command down.
from rich._wrap import divide_line
from rich.cells import cell_len

from raggen.formats import printable
from raggen.formats.plain import one_line

Span = tuple[str, str]  # text and style
Line = list[Span]

_NO_BREAK = "\u00a0"
_NARROWEST = 10  # columns of text, however wide its margin is
_GUTTER = 2
_LABELLED_NUMBER = re.compile(r"\b(DL|Resolute|Adventurer|Genius|Defense|Initiative|HP|damage) (?=[+\d])")
_ODD_SPACE = re.compile(rf"[^\S \n{_NO_BREAK}]")
_WIDE_GAP = re.compile("   +")


def text_of(line: Iterable[Span]) -> str:
    return "".join([text for text, _ in line])


def width_of(line: Iterable[Span]) -> int:
    return cell_len(text_of(line))


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def unbroken(text: str) -> str:
    """Text that wrapping keeps on one line."""
    return text.replace(" ", _NO_BREAK)


def wrapped(spans: Iterable[Span], width: int, first: Sequence[Span] = (), later: Sequence[Span] = ()) -> list[Line]:
    """`first` and `later` are the margins of the first line and of the others."""
    lines: list[Line] = []
    later_room = max(width - width_of(later), _NARROWEST)
    for paragraph in _paragraphs(spans):
        margin = later if lines else first
        text, start = text_of(paragraph), 0
        for end in _line_ends(text, max(width - width_of(margin), _NARROWEST), later_room):
            lines.append([*margin, *_cut(paragraph, start, start + len(text[start:end].rstrip()))])
            margin, start = later, end
    return lines


def _paragraphs(spans: Iterable[Span]) -> list[Line]:
    """Split at line breaks, with no space at the start, and no gap of more than two."""
    paragraphs: list[Line] = [[]]
    for text, style in spans:
        for number, piece in enumerate(printable(_ODD_SPACE.sub(" ", text)).split("\n")):
            if number:
                paragraphs.append([])
            before = paragraphs[-1][-1][0] if paragraphs[-1] else ""
            if not before:
                piece = piece.lstrip(" ")
            elif before.endswith(" ") and piece.startswith(" "):  # one gap, not the sum of two
                paragraphs[-1][-1] = (before.rstrip(" "), paragraphs[-1][-1][1])
            if piece:
                paragraphs[-1].append((_WIDE_GAP.sub("  ", piece), style))
    return paragraphs


def _line_ends(text: str, first_room: int, later_room: int) -> list[int]:
    if cell_len(text) <= first_room:
        return [len(text)]
    # rich breaks at any kind of space, so those that must hold are hidden from it.
    words = _LABELLED_NUMBER.sub(r"\1_", text).replace(_NO_BREAK, "_").rstrip()
    breaks = divide_line(words, first_room)
    if breaks and later_room != first_room:  # rich knows no hanging indent
        second = breaks[0]
        breaks = [second, *(second + each for each in divide_line(words[second:], later_room))]
    return [*breaks, len(text)]


def _cut(line: Line, start: int, end: int) -> Line:
    pieces, offset = [], 0
    for text, style in line:
        if offset < end and (piece := text[max(start - offset, 0) : end - offset]):
            pieces.append((piece.replace(_NO_BREAK, " "), style))
        offset += len(text)
    return pieces


def tabulated(headers: list[str], rows: list[list[str]], width: int) -> list[Line]:
    cells = [[one_line(cell) for cell in row] for row in (headers, *rows)]
    widths = [max(map(cell_len, column)) for column in zip_longest(*cells, fillvalue="")]
    if sum(widths) + _GUTTER * len(widths) > width:
        return _folded(headers, rows, width)
    lines = ["".join(padded(cell, room + _GUTTER) for cell, room in zip(row, widths, strict=False)) for row in cells]
    return [[(line.rstrip(), "" if number else "bold")] for number, line in enumerate(lines)]


def _folded(headers: list[str], rows: list[list[str]], width: int) -> list[Line]:
    # Imported here, as it is slow to import, and few tables are too wide.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, padding=(0, _GUTTER, 0, 0), pad_edge=False, header_style="bold")
    for header in headers:
        table.add_column(Text(one_line(header)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    console = Console(file=io.StringIO(), width=width, height=1, legacy_windows=False, force_jupyter=False)
    drawn = console.render_lines(table, pad=False)
    return [[(segment.text, str(segment.style or "")) for segment in line] for line in drawn]
