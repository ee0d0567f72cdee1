"""Wording text with Tracery: conditioned, repeat-free, on a private RNG, and loud when content is broken."""

from collections.abc import Mapping
from functools import partial
from random import Random

import tracery

from raggen.content import conditions
from raggen.content.conditions import Tags
from raggen.content.packs import Content
from raggen.content.picker import Picker
from raggen.content.rows import Text
from raggen.support import limits
from raggen.support.errors import ContentError
from raggen.text import mentions
from raggen.text.grammar import MODIFIERS, ROLL, finished, parse_rule, shielded, unshielded

_AT_SITE = " at #site#"


def every_alternative(text: Text) -> list[str]:
    """Whatever its conditions."""
    if isinstance(text, dict):
        return [line for each in text.values() for line in every_alternative(each)]
    return [text] if isinstance(text, str) else text


def alternatives(text: Text, tags: Tags) -> list[str]:
    """The rules that a table's text offers under these tags."""
    if not isinstance(text, dict):
        return [text] if isinstance(text, str) else text
    groups = [lines for key, lines in text.items() if key != "else" and conditions.holds(key, tags)]
    if not groups and "else" not in text:
        raise ContentError(f'None of the conditions {list(text)} holds, and there is no "else".')
    return [line for lines in groups or [text["else"]] for line in alternatives(lines, tags)]


def _roll_dice(rng: Random, text: str) -> str:
    from raggen.content import inline_dice

    return inline_dice.rolled(text, rng)


class Prose(tracery.Grammar):
    """One part's writer. `facts` are plain text; `cast` maps the names that rules use to referents' ids."""

    def __init__(
        self, content: Content, picker: Picker, tags: Tags, facts: Mapping[str, str], cast: Mapping[str, str]
    ) -> None:
        super().__init__({})
        self.content, self.picker = content, picker
        self.tags, self.facts, self.cast = dict(tags), dict(facts), dict(cast)
        self.at_site = _AT_SITE  # with the preposition that the site takes
        self._pushed: dict[str, list[list[str]]] = {}
        self._expansions = self._characters = 0

    def say(self, text: Text) -> str:
        """Whole sentences: a fact or mention that opens one gets its capital."""
        return self._expand(text, whole_sentence=True)

    def phrase(self, text: Text) -> str:
        return self._expand(text, whole_sentence=False)

    def symbol(self, name: str) -> str:
        return self.say(self.picker.line(self._lines(name)))

    def _expand(self, text: Text, whole_sentence: bool) -> str:
        rule = text if isinstance(text, str) else self.picker.line(alternatives(text, self.tags))
        if "#" not in rule and "[" not in rule and "\\" not in rule:
            return unshielded(rule)
        rule = rule.replace(_AT_SITE, self.at_site)
        self._expansions = self._characters = 0
        try:
            worded = self._filled(rule) or self._flattened(rule)
        except ContentError:
            raise
        except RecursionError:
            raise ContentError(f"Actions nest without end in {rule[:80]!r}.") from None
        except Exception as error:  # Tracery raises a bare Exception at a malformed tag
            raise ContentError(f"Cannot expand {rule[:80]!r}: {error}.") from None
        if "((." in worded:
            raise ContentError(f"Unknown modifier in {rule[:80]!r}. Choose from: {', '.join([*MODIFIERS, ROLL])}.")
        return finished(worded, whole_sentence)

    def _flattened(self, rule: str) -> str:
        self.modifiers = self.modifiers or {**MODIFIERS, ROLL: partial(_roll_dice, self.picker.rng)}
        return self.flatten(rule)

    def _filled(self, rule: str) -> str | None:
        """Most rules hold only facts and mentions. Those are filled in from a cached parse, which is far quicker."""
        parsed, pieces = parse_rule(rule), []
        if "[" in rule or parsed.errors:
            return None
        for piece in parsed.pieces:
            if isinstance(piece, str):
                pieces.append(piece)
                continue
            text = None if self._pushed.get(piece.symbol) else self._known(piece.symbol)
            for name, _, arguments in (modifier.partition("(") for modifier in piece.modifiers):
                if text is None or name not in MODIFIERS:
                    return None
                text = MODIFIERS[name](text, *filter(None, arguments.rstrip(")").split(",")))
            if text is None:
                return None
            pieces.append(text)
        return "".join(pieces)

    def _known(self, key: str) -> str | None:
        if key in self.cast:
            return mentions.marker(self.cast[key])
        return shielded(self.facts[key]) if key in self.facts else None

    def _lines(self, symbol: str) -> list[str]:
        if lines := self.content.lines(symbol, self.tags):
            return lines
        if symbol in self.content.symbols:
            raise ContentError(f"The symbol {symbol!r} has no line for this year and place. Add one.")
        raise ContentError(f"There is no symbol {symbol!r}. Run: raggen pack check DIR")

    def select_rule(self, key: str | None, node: tracery.Node, errors: list[str]) -> str:
        if key is None:  # a tag of actions alone
            return ""
        if self._pushed.get(key):
            rule = self.picker.rng.choice(self._pushed[key][-1])
        else:
            rule = self._known(key) or self.picker.line(self._lines(key))
        self._expansions += 1
        self._characters += len(rule)
        if node.depth > limits.GRAMMAR_DEPTH:
            raise ContentError(f"The symbol {key!r} nests past the limit of {limits.GRAMMAR_DEPTH} levels.")
        if self._expansions > limits.GRAMMAR_EXPANSIONS or self._characters > limits.EXPANDED_CHARACTERS:
            raise ContentError(
                f"The symbol {key!r} expands past the limit of {limits.GRAMMAR_EXPANSIONS:,} symbols"
                f" or {limits.EXPANDED_CHARACTERS:,} characters in one text."
            )
        return rule

    def push_rules(self, key: str, raw_rules: list[str], source_action: object = None) -> None:
        self._pushed.setdefault(key, []).append(raw_rules)

    def pop_rules(self, key: str) -> None:
        if self._pushed.get(key):
            self._pushed[key].pop()
