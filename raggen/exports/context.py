"""Wording one row for export. Its facts and pronouns are settled now; its names and choices are left open."""

from collections.abc import Mapping
from functools import cache
from random import Random

from raggen.content import conditions, names
from raggen.content.prose import alternatives
from raggen.content.rows import NamePool, Region, Text
from raggen.document.cast import cast_of
from raggen.document.model import Part
from raggen.exports.lists import Lists, Rule, identifier, in_proportion
from raggen.formats.page import Field
from raggen.generators.base import Draft, PartContext
from raggen.rules.terms import Pronouns
from raggen.support.errors import ContentError
from raggen.text import mentions
from raggen.text.mentions import Referent, marker

_FAKER_SURNAMES = 60  # of a locale's hundreds


class ExportContext(PartContext):
    """A context whose `say` and `symbol` give a reference to a list wherever there is a choice."""

    def __init__(self, draft: Draft, rng: Random, lists: Lists, table: str) -> None:
        super().__init__(draft, "self", rng, {})
        self.lists, self.table = lists, table
        self.referents: dict[str, Referent] = {}
        self.variables: list[tuple[str, str]] = []

    def introduce(self, role: str, referent: Referent) -> None:
        self.cast[role], self.referents[role] = role, referent

    def thing(self, role: str, part: Part) -> None:
        """Introduces a beast, a gang or a lair, which is mentioned as such a part of a document would be."""
        self.introduce(role, cast_of({role: part})[role])

    def people(self, pronouns: Mapping[str, Pronouns]) -> None:
        """Introduces these roles. Each draws on a share of the names, to keep namesakes apart."""
        mix = self.draft.place.names or self.draft.row(Region, self.draft.place.region).names
        for seat, (role, own) in enumerate(pronouns.items()):
            origin = self.rng.choices(list(mix), list(mix.values()))[0]
            self.person(role, own, origin, slice(seat, None, len(pronouns)))
            self.tags.setdefault("origin", (origin,))

    def person(self, role: str, pronouns: Pronouns, origin: str, share: slice = slice(None)) -> None:
        pool, feminine = self.draft.row(NamePool, origin).under(self.tags), pronouns == "she"
        found = {"given": pool.she if feminine else pool.he, "surname": _surnames(pool, feminine)}
        for part, every in found.items():
            rules = (Rule((name,)) for name in every[share] or every)
            self.variables.append((identifier(f"{role}_{part}"), self.lists.add(f"{part}_of_{origin}", rules)))
        given, surname = (marker(identifier(f"{role}_{part}")) for part in found)
        full = f"{surname} {given}" if pool.surname_first else f"{given} {surname}"
        short = {"surname": surname, "given": given, "both": full}[pool.known_by]
        self.introduce(role, Referent(full, short, pronouns, given))

    def aged(self, youngest: int, oldest: int) -> int:
        age = self.rng.randint(youngest, oldest)
        self.tags |= {"age": age, "born": self.draft.year - age}
        return age

    def say(self, text: Text) -> str:
        return self._choice(f"{self.table}_choice", alternatives(text, self.tags))

    def symbol(self, name: str) -> str:
        """Each condition's lines are a list of their own, which entries for other places can share."""
        groups = [
            group.lines
            for group in self.content.groups(name, self.tags)
            if group.lines and conditions.holds(group.condition, self.tags)
        ]
        pooled = in_proportion([(self._choice(name, lines), len(lines)) for lines in groups])
        return self._either(f"{name}_pool", pooled) if pooled else ""

    def _choice(self, name: str, lines: list[str]) -> str:
        worded = (mentions.template(PartContext.say(self, line)) for line in lines)
        return self._either(name, [mentions.word(each, self.referents) for each in worded])

    def _either(self, name: str, texts: list[str]) -> str:
        return texts[0] if len(texts) == 1 else marker(self.lists.add(name, map(_rule, texts)))

    def rule(self, heading: str, *rows: Field) -> Rule:
        """A result: its heading, and then a line for each field."""
        lines = (f"{row.label}: {row.text}" if row.label else row.text for row in rows if row.text)
        return _rule("\n".join([heading, *lines]))._replace(variables=tuple(self.variables))


def _rule(text: str) -> Rule:
    pieces = mentions.template(text)
    pieces[1::2] = map(identifier, pieces[1::2])  # a modifier such as .uppercase may have reached a variable
    return Rule(tuple(pieces))


def _surnames(pool: NamePool, feminine: bool) -> list[str]:
    every = (*pool.surnames, *(_some_of_faker(pool.faker) if pool.faker else ()))
    forms = dict.fromkeys(each.split("/")[-1 if feminine else 0] for each in every)
    unwanted = {*pool.blocked, *pool.she, *pool.he}
    if found := [name for name in forms if name not in unwanted]:
        return found
    raise ContentError(f"The name pool {pool.id!r} needs `surnames` or `faker`.")


@cache
def _some_of_faker(locale: str) -> list[str]:
    every = names.faker_surnames(locale)
    return sorted(Random(locale).sample(every, min(_FAKER_SURNAMES, len(every))))
