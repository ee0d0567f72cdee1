"""People's names, from the pools in tables/names and from Faker's surnames."""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from importlib import import_module
from random import Random
from typing import NamedTuple, TypedDict

from raggen.content.rows import NamePool
from raggen.support.errors import ContentError

_PARTICLES = frozenset({"von", "van", "de", "di", "du", "da", "del"})
_TITLES = {"Baron", "Baroness", "Captain", "Colonel", "Count", "Countess", "Doctor", "Dr", "Lady", "Lord", "Madame"}
_TITLES |= {"Major", "Professor", "Sir"}
_TRIES = 60
_RHYME = 4  # letters
_ALIKE = 2  # names that open with this many of the same letters blur when spoken, so others are tried first
_LATIN_SURNAME = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]{2,11}")


class NameKeys(TypedDict):
    name: str
    given_name: str
    surname: str
    short_name: str


class Name(NamedTuple):
    name: str
    given_name: str
    surname: str
    short_name: str

    def as_keys(self) -> NameKeys:
        return NameKeys(name=self.name, given_name=self.given_name, surname=self.surname, short_name=self.short_name)


@cache
def faker_surnames(locale: str) -> tuple[str, ...]:
    """Read from the provider, as our own RNG must do the choosing. Importing Faker is slow, so it waits till now."""
    try:
        if re.fullmatch(r"[a-z]{2}_[A-Z]{2}", locale):
            surnames = import_module(f"faker.providers.person.{locale}").Provider.last_names
            if usable := tuple(sorted({name for name in surnames if _LATIN_SURNAME.fullmatch(name)})):
                return usable
    except ImportError:
        pass
    raise ContentError(f"Faker has no surnames in Latin script for {locale!r}. Try a locale such as fr_FR.")


def roll(
    pool: NamePool, pronouns: str, rng: Random, taken: Collection[str], beside: Collection[str] = ()
) -> Name | None:
    """None if the pool seems to have no name left that shares no word with `taken`. `beside` is what the others
    on the page are called."""
    surnames = [*pool.surnames, *faker_surnames(pool.faker)] if pool.faker else pool.surnames
    if not surnames:
        raise ContentError(f"The name pool {pool.id!r} needs `surnames` or `faker`.")
    feminine = pronouns == "she" or (pronouns == "they" and rng.random() < 0.5)
    outlines = {outline for word in taken for outline in _outlines(word)}
    for tried in range(_TRIES):
        given, forms = rng.choice(pool.she if feminine else pool.he), rng.choice(surnames).split("/")
        surname = forms[-1] if feminine else forms[0]
        words = {word for each in (given, *forms) for word in name_words(each)}
        full = f"{surname} {given}" if pool.surname_first else f"{given} {surname}"
        called = {"surname": surname, "given": given, "both": full}[pool.known_by]
        if tried < _TRIES // 2 and any(not outlines.isdisjoint(_outlines(word)) for word in words):
            continue
        if tried < _TRIES // 3 and any(_looks_like(called, other) for other in beside):
            continue
        if surname not in pool.blocked and given not in name_words(surname) and words.isdisjoint(taken):
            return Name(full, given, surname, called)
    return None


@lru_cache(maxsize=4096)
def _outlines(word: str) -> tuple[str, str]:
    """What Ada shares with Adib, and Hubert with Herbert."""
    return word[:_ALIKE], f"{word[:1]}-{word[-3:]}"


def _looks_like(name: str, other: str) -> bool:
    return name[:1] == other[:1] or name[-_RHYME:] == other[-_RHYME:]


def of_the_family(given: str, surname: str, pool: NamePool, pronouns: str) -> Name:
    """With a relative's surname, in the form that suits, and so known by the given name."""
    forms = next((each.split("/") for each in pool.surnames if surname in each.split("/")), [surname])
    surname = forms[-1] if pronouns == "she" else forms[0]
    return Name(f"{given} {surname}", given, surname, given)


def name_words(name: str) -> list[str]:
    """Without particles such as 'bin' or 'de', which people may share."""
    return [word for word in name.split() if not word.islower()]


def as_typed(name: str) -> Name:
    words = name.split() or [name]
    given = next((word for word in words if not word.endswith(".") and word not in _TITLES), words[0])
    surname = " ".join(words[-2:]) if words[-2:-1] and words[-2] in _PARTICLES else words[-1]
    return Name(name, given, surname, surname if words[0].lower() != "the" else name)
