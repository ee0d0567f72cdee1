"""Drawing on tonight's adventure: the rows that it can fill, its words, and its people's stat blocks."""

import copy
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from raggen.content.rows import Row
from raggen.content.tonight_words import draws_on
from raggen.document.model import Part
from raggen.generators.base import PartContext
from raggen.generators.request import Request

R = TypeVar("R", bound=Row)


def usable(table: type[R], request: Request) -> list[R]:
    """The rows that ask for nothing that the document lacks. With no document, those that ask for nothing."""
    known = request.tonight.words()
    return [row for row in request.content.table(table).values() if draws_on(row) <= known]


def about_tonight(rows: Iterable[R]) -> list[R]:
    return [row for row in rows if draws_on(row)]


def learn(context: PartContext) -> None:
    """Lets the text mention tonight's people, and quote its facts."""
    tonight, rng = context.request.tonight, context.rng
    cast = dict(tonight.cast)
    for choices in tonight.facts:
        context.facts |= rng.choice(choices)
    if tonight.henchmen:
        henchman = rng.choice(tonight.henchmen)
        cast["henchman"] = henchman.referent
        context.facts |= henchman.facts
    for name, referent in cast.items():
        context.cast[name] = f"tonight-{name}"  # apart from this document's own parts
        context.outsiders[f"tonight-{name}"] = referent


def block(saved: Part, shape: type[Struct], but: Iterable[str] = ()) -> Part:
    """A copy, without the keys that its new page would not print."""
    keys = set(shape.__struct_fields__).difference(but)
    return {key: copy.deepcopy(value) for key, value in saved.items() if key in keys}
