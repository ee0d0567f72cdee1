"""Linting rules: their syntax, the symbols that they reach, and whether each has a line wherever it is used."""

from itertools import chain

from raggen.content import conditions
from raggen.content.lint import wording
from raggen.content.lint.brackets import Brackets
from raggen.content.lint.findings import Findings, Guesses, Spot
from raggen.content.lint.sizes import Sizes
from raggen.content.lint.worlds import Worlds
from raggen.content.packs import Content
from raggen.content.rows import Term
from raggen.content.sources import GRAMMARS
from raggen.content.symbols import Group
from raggen.content.vocabulary import ENTRY_SYMBOLS, WORLD_FACTS, WORLD_TAGS, Scope
from raggen.support import limits
from raggen.support.errors import ContentError
from raggen.text import english, mentions
from raggen.text.grammar import MODIFIERS, ROLL, Reference, parse_rule, unshielded

SUM_WIDTHS = {"bribe": 22, "reward": 24, "fortune": 33}  # the longest in any built-in place and year
# Typical longest wordings, for judging whether a line fits its room on the page.
_FACT_WIDTHS = {"year": 4, "place": 14, "currency": 8, "country": 16, **SUM_WIDTHS}
_FORM_WIDTHS = {
    "weapon": 9,
    "they": 5,
    "them": 4,
    "their": 5,
    "theirs": 6,
    "themself": 10,
    "v": 0,
    "person": 6,
    "name": 18,
}
_NAME_WIDTH, _PHRASE_WIDTH = 10, 20
_UNUSED = Scope(tags=conditions.NUMBER_TAGS + conditions.WORD_TAGS)  # for symbols that no generator reaches


class GrammarLint:
    def __init__(self, content: Content, findings: Findings) -> None:
        self.worlds = Worlds(content)
        self._findings, self._guesses, self._brackets = findings, Guesses(), Brackets()
        self._symbols = {symbol: list(map(_unweighted, groups)) for symbol, groups in content.symbols.items()}
        self._all_read = GRAMMARS not in content.incomplete  # if not, a symbol or its use may be in the unread file
        self._missing: dict[tuple[str, Scope], str] = {}
        self._calendar = wording.Calendar(content.table(Term).values())
        self._visited: dict[tuple[str, Scope], int] = {}
        self._shown: set[tuple[str, int]] = set()
        self._widths: dict[str, int] = {}
        lines = (line for groups in self._symbols.values() for group in groups for line in group.lines)
        self._pushed = {name for line in lines if "[" in line for name in parse_rule(line).pushes}
        self._sizes = Sizes(content.symbols, self._pushed)

    def run(self) -> None:
        for symbol, scope in ENTRY_SYMBOLS.items():
            if symbol in self._symbols:
                self._visit(symbol, scope, self.worlds.all, 0)
        used = {symbol for symbol, _ in self._visited}
        for symbol in [symbol for symbol in self._symbols if symbol not in used]:
            self._visit(symbol, _UNUSED, self.worlds.all, 0, needs_lines=False)
        used |= self._reached_from("origin")  # standard Tracery's starting point, for `pack try`
        endless = self._endless()
        for symbol, groups in self._symbols.items():
            self._check_symbol(symbol, groups, symbol in used, symbol in endless)
        for spot, message in self._brackets.printing_nothing(self._symbols):
            self._findings.add(spot, "brackets", message)

    def _check_symbol(self, symbol: str, groups: list[Group], used: bool, endless: bool) -> None:
        seen: set[tuple[str, str]] = set()
        for place, group in enumerate(groups):
            spot = _spot(symbol, group)
            if symbol in WORLD_FACTS:
                self._findings.add(spot, "shadowed", f"In generators, #{symbol}# is the document's own fact.")
            if endless:
                self._findings.add(spot, "endless", "Every line leads back into a loop. Add one that ends.")
            elif symbol in self._sizes.runaways:
                self._findings.add(spot, "too-big", "This loop tends to grow past the limit. Add more lines that end.")
            if not used:
                if self._all_read and not group.source.is_dice_table:  # a GM may keep one just to roll on
                    self._findings.add(spot, "unused", "Nothing uses this symbol.")
            elif (symbol, place) not in self._shown:
                self._findings.add(spot, "never", "These lines can never appear: no year and place fit.")
            for line in group.lines:
                if (group.condition, line) in seen and group.source.built_in:
                    self._findings.add(spot, "repeated", f"The line {line[:40]!r} stands twice.")
                seen.add((group.condition, line))

    def where(self, spot: Spot, condition: str, scope: Scope) -> int | None:
        """The worlds in which a condition can hold; None, with a finding, if it is faulty."""
        try:
            return self.worlds.where(condition, scope.tags)
        except ContentError as error:
            self._findings.add(spot, "condition", str(error))
            return None

    def _visit(self, symbol: str, scope: Scope, worlds: int, depth: int, needs_lines: bool = True) -> None:
        before = self._visited.get((symbol, scope))
        if before is not None and not worlds & ~before:
            return
        self._visited[symbol, scope] = worlds | (before or 0)
        groups, covered = self._symbols[symbol], 0
        if depth > limits.GRAMMAR_DEPTH:
            self._findings.add(_spot(symbol, groups[0]), "endless", "Symbols nest past the limit here.")
            return
        for place, group in enumerate(groups):
            fitting = self.where(_spot(symbol, group), group.condition, scope)
            if fitting and scope.local and not depth and not group.says_where:
                fitting &= self.worlds.settled
            if fitting is None or fitting & worlds:
                self._shown.add((symbol, place))
            # Local colour may be left out, but any other symbol needs a line for the rest of the year.
            if fitting is None or (group.lines and (_is_colour(symbol) or not conditions.is_seasonal(group.condition))):
                covered |= worlds if fitting is None else fitting
            if group.source.is_dice_table and scope == _UNUSED:
                continue  # plain text, which belongs to no year and no page
            for line in group.lines:
                self.check_rule(_spot(symbol, group), line, scope, worlds & (fitting or 0), depth)
        if needs_lines and self._all_read and (bare := worlds & ~covered):
            self._findings.add(
                _spot(symbol, groups[-1]),
                "thin" if _is_colour(symbol) else "gap",
                f"No line for {self.worlds.describe(bare)}.",
            )

    def check_rule(self, spot: Spot, rule: str, scope: Scope, worlds: int, depth: int = 0) -> None:
        parsed = parse_rule(rule)
        for error in parsed.errors:
            self._findings.add(spot, "syntax", f"{english.capitalize(error)} in {rule[:60]!r}.")
        pushes = set(parsed.pushes)
        for reference in parsed.references():
            self._check_reference(spot, reference, scope._replace(room=0), worlds, depth, pushes)
        if excess := self._sizes.excess(rule):
            self._findings.add(spot, "too-big", f"{rule[:40]!r} can expand past the limit of {excess}.")
        self._brackets.read(spot, rule)
        literal = unshielded(" | ".join(piece for piece in parsed.pieces if isinstance(piece, str)))
        # A dice table cannot use mentions, so its pronouns matter only where it describes a person.
        for message in wording.gendered_words(literal) if scope.mentions or not spot.source.is_dice_table else ():
            self._findings.add(spot, "gendered", f"{message} In {rule[:60]!r}.")
        for message in wording.disagreements(rule):
            self._findings.add(spot, "agreement", message)
        if "year" in scope.tags:
            self.check_dates(spot, literal, worlds)
        if scope.room and (width := self._width(rule, scope)) > scope.room:
            self._findings.add(spot, "too-long", f"About {width} characters; {scope.room} fit: {rule[:40]!r}.")

    def check_dates(self, spot: Spot, text: str, worlds: int) -> None:
        for term in self._calendar.terms_in(text):
            span = f"{term.first or ''}..{term.last if term.last < 9999 else ''}"
            if span != ".." and (wrong := worlds & ~self.worlds.where(f"year={span}", WORLD_TAGS)):
                year = self.worlds.example(wrong)["year"]
                self._findings.add(spot, "dated", f"{term.id!r} needs year={span}, and can appear in {year}.")

    def _check_reference(
        self, spot: Spot, reference: Reference, scope: Scope, worlds: int, depth: int, pushes: set[str]
    ) -> None:
        symbol = reference.symbol
        for modifier in (each.partition("(")[0] for each in reference.modifiers):
            known = modifier in MODIFIERS or modifier == ROLL
            if not known or (modifier in mentions.FORMS and symbol not in scope.mentions):
                self._findings.add(spot, "modifier", f"#{symbol}# has no modifier .{modifier}.")
        if symbol in scope.mentions or symbol in scope.facts:
            return
        if symbol in self._symbols:
            self._visit(symbol, scope, worlds, depth + 1, needs_lines=symbol not in self._pushed)
        elif self._all_read and symbol not in self._pushed and symbol not in pushes:
            self._findings.add(spot, "missing", self._no_such_symbol(symbol, scope))

    def _no_such_symbol(self, symbol: str, scope: Scope) -> str:
        if (symbol, scope) not in self._missing:
            guess = self._guesses.nearest(symbol, chain(scope.mentions, scope.facts, self._symbols))
            hint = f" Did you mean #{guess}#?" if guess else ""
            self._missing[symbol, scope] = f"There is no symbol #{symbol}# here.{hint}"
        return self._missing[symbol, scope]

    def _width(self, rule: str, scope: Scope) -> int:
        pieces = parse_rule(rule).pieces
        return sum(len(piece) if isinstance(piece, str) else self._width_of(piece, scope) for piece in pieces)

    def _width_of(self, reference: Reference, scope: Scope) -> int:
        symbol = reference.symbol
        if symbol in scope.mentions:
            form, _, verb = (reference.modifiers or [""])[0].rstrip(")").partition("(")
            whole = _PHRASE_WIDTH if symbol in ("beast", "gang", "crew", "craft", "ride") else _NAME_WIDTH
            return _FORM_WIDTHS.get(form, whole) + len(verb)
        if symbol in scope.facts or symbol not in self._symbols:
            return _FACT_WIDTHS.get(symbol, _PHRASE_WIDTH)
        if symbol not in self._widths and len(self._widths) < limits.GRAMMAR_DEPTH * 3:
            self._widths[symbol] = 0  # ends a loop
            lines = (line for group in self._symbols[symbol] for line in group.lines)
            self._widths[symbol] = max((self._width(line, scope) for line in lines), default=0)
        return self._widths.get(symbol, 0)

    def _needs(self, line: str) -> set[str]:
        return {each.symbol for each in parse_rule(line).references() if each.symbol in self._symbols}

    def _reached_from(self, start: str) -> set[str]:
        waiting = [start] if start in self._symbols else []
        reached = set(waiting)
        while waiting:
            lines = (line for group in self._symbols[waiting.pop()] for line in group.lines)
            fresh = set().union(*map(self._needs, lines)) - reached
            reached |= fresh
            waiting += fresh
        return reached

    def _endless(self) -> set[str]:
        needs = {
            symbol: [self._needs(line) - self._pushed for group in groups for line in group.lines]
            for symbol, groups in self._symbols.items()
        }
        endless = {symbol for symbol, lines in needs.items() if lines}
        for _ in range(limits.GRAMMAR_DEPTH):
            endless -= {symbol for symbol in endless if any(endless.isdisjoint(line) for line in needs[symbol])}
        return endless


def _is_colour(symbol: str) -> bool:
    return symbol.startswith("local_")


def _unweighted(group: Group) -> Group:
    return group._replace(lines=list(dict.fromkeys(group.lines))) if group.source.is_dice_table else group


def _spot(symbol: str, group: Group) -> Spot:
    return Spot(group.source, f"{symbol} if {group.condition}" if group.condition else symbol)
