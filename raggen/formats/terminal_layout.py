"""How each block looks on the terminal. Styles are bold, dim and the terminal's own colours, to suit light and dark."""

from collections.abc import Iterator
from enum import IntEnum

from rich.cells import cell_len

from raggen.formats import handouts, printable
from raggen.formats import page as model
from raggen.formats.page import Block, Field, Page
from raggen.formats.plain import one_line
from raggen.formats.terminal_lines import Line, Span, padded, tabulated, text_of, unbroken, width_of, wrapped

_SCREEN_LABEL, _USUAL_LABEL, _WIDEST_LABEL = 9, 11, 12  # columns
_SHORTEST_BOX, _LONGEST_BOX = 3, 20
_BADGES = {"trivial": "green", "easy": "green", "fair": "blue", "hard": "magenta"}
_GAP: Span = ("  ", "")
_INDENT: Line = [_GAP]


class Squeeze(IntEnum):
    """Ever tighter settings of a page that must fit one screen."""

    NONE = 0
    NO_BOXES = 1
    NO_COLUMN = 2
    RUN_ON = 3


class Layout:
    def __init__(self, page: Page, width: int, squeeze: Squeeze = Squeeze.NONE) -> None:
        self.page, self.width, self.screen, self.squeeze = page, width, page.size == "screen", squeeze

    def lines(self) -> list[Line]:
        lines, previous = self._header(), None
        for block in self.page.blocks:
            if drawn := self._block(block):
                if lines and not self.screen and not _belongs_with(block, previous):
                    lines.append([])
                lines += drawn
                previous = block
        if footer := self._footer():
            if not self.screen:
                lines.append([])
            lines += footer
        return lines

    def _header(self) -> list[Line]:
        page = self.page
        if not page.title:
            return self._text(page.subtitle, "dim") if page.subtitle else []
        title = [(page.title.upper(), "bold red")]
        badge = [(" · ", ""), (page.badge.upper(), f"bold {_BADGES.get(page.badge, 'red')}")] if page.badge else []
        lines = self._apart(title, [(page.subtitle, ""), *badge])
        if self.screen:
            place = page.subtitle.rpartition(" · ")[2]
            return lines if len(lines) == 1 else self._apart(title, [(place, ""), *badge])
        if len(lines) > 1:
            lines = [*wrapped(title, self.width), *self._text(page.subtitle)]
        return [*lines, self._rule("═", "red")]

    def _footer(self) -> list[Line]:
        seed = f"Seed: {self.page.seed}" if self.page.seed else ""
        if not (seed or self.page.footnote):
            return []
        return self._apart([(self.page.footnote, "dim")], [(seed, "dim")])

    def _rule(self, mark: str, style: str) -> Line:
        return [(mark * self.width, style)]

    def _apart(self, left: Line, right: Line) -> list[Line]:
        """On one line, at its two ends, if they fit."""
        left, right = ([(printable(text), style) for text, style in side] for side in (left, right))
        both = [*left, *right]
        gap = self.width - width_of(both)
        if gap < 1 or "\n" in text_of(both) or "\t" in text_of(both):
            return wrapped([*left, _GAP, *right], self.width)
        return [[*left, (" " * gap, ""), *right]] if text_of(left) else [right]

    def _text(self, text: str, style: str = "", margin: Span = ("", "")) -> list[Line]:
        return wrapped([(text, style)], self.width, [margin], [margin])

    def _block(self, block: Block) -> list[Line]:
        match block:
            case model.Heading(level=1):
                title = self._apart([(block.text.upper(), "bold red")], [(block.note, "dim")])
                return [*title, self._rule("─", "dim")]
            case model.Heading():
                return wrapped([(block.text, "bold underline"), _GAP, (block.note, "dim")], self.width)
            case model.Paragraph(style="quote"):
                return self._text(block.text, "italic", _GAP)
            case model.Paragraph():
                return self._text(block.text, "dim" if block.style == "note" else "")
            case model.ReadAloud():
                return self._text(block.text, "italic", ("│ ", "cyan"))
            case model.Handout():
                return self._handout(block)
            case model.Fields():
                return self._fields(block.rows)
            case model.Bullets():
                return self._bullets(block)
            case model.Table():
                return tabulated(block.headers, block.rows, self.width)
            case model.Stats():
                return self._brief_stats(block) if self.screen else self._stats(block)
            case model.Track():
                return self._track(block)
            case model.Roster():
                return [line for each in block.lines for line in self._stat_line(each)]
            case model.Picture(public=True):  # the players have no text that it repeats
                return self._text(block.alt) + self._text("To see it, add -o plan.pdf.", "dim")
            case model.Graph() | model.Picture() | model.RunSheet():
                return []

    def _handout(self, handout: model.Handout) -> list[Line]:
        room = self.width - 6
        match handouts.body(handout):
            case model.Table(rows=rows):
                body = [line for entry, amount in rows for line in _with_leader(entry, amount, room)]
            case other:
                body = Layout(self.page, room)._block(other)
        lines = [*wrapped([(handout.heading, "bold")], room), [("─" * room, "dim")], *body]
        if handout.type == "ticket":
            lines = [[(" " * ((room - width_of(line)) // 2), ""), *line] for line in lines]
        framed = [[("  │ ", "dim"), *line, (" " * (room - width_of(line)), ""), (" │", "dim")] for line in lines]
        label = f" {handout.type} "
        return [[(f"  ┌{label:─^{room + 2}}┐", "dim")], *framed, [(f"  └{'─' * (room + 2)}┘", "dim")]]

    def _stat_line(self, line: model.StatLine) -> list[Line]:
        spans = [(line.name, "bold cyan"), _GAP, (line.text, ""), _GAP, *self._meters(line.meters)]
        return wrapped(spans, self.width, later=_INDENT)

    def _bullets(self, bullets: model.Bullets) -> list[Line]:
        lines: list[Line] = []
        for number, item in enumerate(bullets.items, 1):
            mark = f"{number}. " if bullets.numbered else "• "
            lines += wrapped([(item, "")], self.width, [(mark, "bold")], [(padded("", len(mark)), "")])
        return lines

    def _fields(self, rows: list[Field], indent: str = "") -> list[Line]:
        if self.squeeze == Squeeze.RUN_ON and rows:
            spans = (span for row in rows for span in ((f"{row.label.upper()} ", "bold"), (f"{row.text}  ", "")))
            return wrapped(spans, self.width)
        column = self._label_column(rows)
        hang = _INDENT if self.squeeze >= Squeeze.NO_COLUMN else [(indent + padded("", column), "")]
        lines: list[Line] = []
        for row in rows:
            label = padded(f"{one_line(row.label).upper()} ", column) if row.label else "+ ".rjust(column)
            margin, text = [(indent + label, "bold")], [(row.text, "")]
            if width_of(margin) > self.width // 2:  # too long for a margin, so it wraps with its text
                margin, text = [(indent, "")], [*margin, *text]
            lines += wrapped(text, self.width, margin, hang)
        return lines

    def _label_column(self, rows: list[Field]) -> int:
        if self.screen:
            return _SCREEN_LABEL
        return _WIDEST_LABEL if any(cell_len(row.label) >= _USUAL_LABEL for row in rows) else _USUAL_LABEL

    def _numbers(self, stats: model.Stats) -> Iterator[Span]:
        for label, value in stats.derived.items():
            yield unbroken(f"{label} {value}") + "  ", ""
        yield from self._meters(stats.meters)

    def _meters(self, meters: list[model.Meter]) -> Iterator[Span]:
        for meter in meters:
            yield unbroken(f"{meter.label} {meter.size}") + " ", ""
            if not self.squeeze:
                yield " ".join(_box(meter) for _ in range(meter.copies)), "dim"
            yield _GAP

    def _stats(self, stats: model.Stats) -> list[Line]:
        title, attributes = _title(stats), _attributes(stats)
        lines = self._apart(title, attributes)
        if len(lines) > 1:
            lines = wrapped(title, self.width, later=_INDENT) + wrapped(attributes, self.width, _INDENT, _INDENT)
        if stats.derived or stats.meters:
            lines += wrapped(self._numbers(stats), self.width, _INDENT, _INDENT)
        for line in stats.lines:
            lines += wrapped([(f"{line.label}: ", "bold"), (line.text, "")], self.width, _INDENT, [_GAP, _GAP])
        return lines + self._fields(stats.story, indent="  ")

    def _brief_stats(self, stats: model.Stats) -> list[Line]:
        title, attributes, rest = _title(stats), _attributes(stats), list(self._numbers(stats))
        for line in (*stats.lines, *stats.story):
            if not (line.extra and self.squeeze):
                rest += [(f"{line.label}: ", "bold"), (f"{line.text.rstrip('.')}.  ", "")]
        head = self._apart(title, attributes)
        if self.squeeze or len(head) > 1:
            return wrapped([*title, _GAP, *attributes, _GAP, *rest], self.width, later=_INDENT)
        return head + wrapped(rest, self.width, _INDENT, _INDENT)

    def _track(self, track: model.Track) -> list[Line]:
        stops, captions = list(map(one_line, track.stops)), list(map(one_line, track.captions))
        stops = [f"[{stop}]" if place == track.start else stop for place, stop in enumerate(stops)]
        labels = [one_line(label).upper() for label in (track.label, track.caption_label)]
        column = max(_SCREEN_LABEL if self.screen else _USUAL_LABEL, *(cell_len(label) + 1 for label in labels))
        upper, lower = ([(padded(label, column), "bold")] for label in labels)
        for place, (stop, caption) in enumerate(zip(stops, captions, strict=True)):
            upper.append((stop, "bold cyan" if place == track.start else ""))
            lower.append((caption, ""))
            if place < len(stops) - 1:
                dashes = "-" * (max(cell_len(caption) - cell_len(stop), 0) + 1)
                upper.append((f" {dashes} ", "dim"))
                lower.append((padded("", width_of(upper) - width_of(lower)), ""))
        if max(width_of(upper), width_of(lower)) > self.width:  # so it runs down the page instead
            return tabulated(labels, [list(pair) for pair in zip(stops, captions, strict=True)], self.width)
        return [self._track_on_one_line(track, stops, upper[0])] if self.squeeze else [upper, lower]

    def _track_on_one_line(self, track: model.Track, stops: list[str], label: Span) -> Line:
        """With each caption beside its stop, if there is room. The last goes without saying."""
        last = next((each for each in reversed(track.captions) if each), "")
        bare, captioned = [label], [label]
        for place, (stop, caption) in enumerate(zip(stops, track.captions, strict=True)):
            spans = [(" - ", "dim")] * bool(place) + [(stop, "bold cyan" if place == track.start else "")]
            bare += spans
            captioned += spans if caption in ("", last) else [*spans, (f" ({one_line(caption)})", "")]
        return captioned if width_of(captioned) <= self.width else bare


def _belongs_with(block: Block, previous: Block | None) -> bool:
    """Whether it follows with no blank line between."""
    match previous:
        case model.Heading():
            return True
        case model.Track() | model.Bullets():
            return isinstance(block, model.Bullets | model.Fields)
        case model.Fields():
            return isinstance(block, model.Bullets)
        case model.Roster():
            return True
    return False


def _with_leader(entry: str, amount: str, room: int) -> list[Line]:
    """Dots lead from the entry to its amount, at the right margin."""
    *lines, last = wrapped([(entry, "")], room) or [[]]
    gap = room - width_of(last) - cell_len(amount)
    if amount and gap >= 3:
        return [*lines, [*last, (f" {'.' * (gap - 2)} ", "dim"), (amount, "")]]
    below = wrapped([(amount, "")], room) if amount else []
    return [*lines, last, *([(" " * (room - width_of(line)), ""), *line] for line in below)]


def _title(stats: model.Stats) -> Line:
    return [(stats.name.upper(), "bold cyan"), (f", {stats.tag}" if stats.tag else "", "")]


def _attributes(stats: model.Stats) -> Line:
    return [("  ".join(f"{label} {value}" for label, value in stats.attributes.items()), "")]


def _box(meter: model.Meter) -> str:
    """Somewhere to write HP, or spots to cross off."""
    length = min(meter.size, _LONGEST_BOX)
    if meter.label != "HP":
        return "o" * length
    length = _SHORTEST_BOX if meter.copies > 2 else max(length, _SHORTEST_BOX)
    return f"[{'_' * length}]"
