"""Mentions: how one part's text refers to a person, group or place that another part owns.

Prose leaves a marker for each mention, such as `villain|they:runs`. The markers are worded last, and
kept in the recipe, so that they can be worded again for a new name, pronouns, count or weapon.
"""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from raggen.text import english

# Unicode noncharacters, which no real text holds.
OPEN, CLOSE = "\ufdd0", "\ufdd1"
_MARKER = re.compile(f"{OPEN}([^{CLOSE}]*){CLOSE}")

_PRONOUN_FORMS = ("they", "them", "their", "theirs", "themself", "person")
_PRONOUNS = {
    "he": ("he", "him", "his", "his", "himself", "man"),
    "she": ("she", "her", "her", "hers", "herself", "woman"),
    "they": ("they", "them", "their", "theirs", "themselves", "person"),
    "it": ("it", "it", "its", "its", "itself", "creature"),
}
FORMS = (*_PRONOUN_FORMS, "v", "name", "given", "some", "one", "many", "weapon")

# Literal text at the even places, mentions at the odd ones.
Template = list[str]


class Referent(Struct, omit_defaults=True):
    """All that other parts may know of someone."""

    name: str
    short: str
    pronouns: Literal["he", "she", "they", "it"]
    given: str = ""
    plural: str = ""
    count: int = 1
    weapon: str = ""


def marker(referent_id: str) -> str:
    return f"{OPEN}{referent_id}{CLOSE}"


def mention(part_id: str, *forms: str) -> str:
    return marker("|".join((part_id, *forms)))


def with_form(text: str, form: str) -> str:
    """Adds a form to the marker that opens `text`."""
    return text.replace(CLOSE, f"|{form}{CLOSE}", 1)


def template(text: str) -> Template:
    return _MARKER.split(text)


def word(pieces: Template, cast: dict[str, Referent]) -> str:
    return "".join(_mention(piece, cast) if place % 2 else piece for place, piece in enumerate(pieces))


def worded(text: str, cast: dict[str, Referent]) -> str:
    return _MARKER.sub(lambda found: _mention(found[1], cast), text) if OPEN in text else text


def partly_worded(text: str, cast: dict[str, Referent]) -> str:
    """With the mentions of anyone else left as markers."""
    return _MARKER.sub(lambda found: _mention(found[1], cast) if found[1].partition("|")[0] in cast else found[0], text)


def redirected(text: str, new_ids: Mapping[str, str], cast: dict[str, Referent] | None = None) -> str:
    """With some mentions pointing at other ids. Given a cast, all the others are put in words."""

    def moved(found: re.Match[str]) -> str:
        old, bar, forms = found[1].partition("|")
        if old in new_ids:
            return marker(new_ids[old] + bar + forms)
        return found[0] if cast is None else _mention(found[1], cast)

    return _MARKER.sub(moved, text)


def _mention(piece: str, cast: dict[str, Referent]) -> str:
    referent_id, *forms = piece.split("|")
    referent = cast[referent_id]
    text = referent.short
    for form in forms:
        name, _, verb = form.partition(":")
        text = _form(referent, name, verb) if name in FORMS else english.MODIFIERS[name](text)
    return text


def _form(referent: Referent, form: str, verb: str) -> str:
    agreed = english.plural_verb(verb) if referent.pronouns == "they" else verb
    if form in _PRONOUN_FORMS:
        pronoun = _PRONOUNS[referent.pronouns][_PRONOUN_FORMS.index(form)]
        return f"{pronoun} {agreed}" if verb else pronoun
    if form == "some":
        many = f"{english.number(referent.count)} {referent.plural}"
        return many if referent.count > 1 else english.with_article(referent.name)
    return {"v": agreed, "given": referent.given, "many": referent.plural, "weapon": referent.weapon or "weapon"}.get(
        form
    ) or referent.name
