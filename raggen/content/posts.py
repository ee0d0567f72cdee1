"""Posts that the period kept for one sex, and when each was opened to the other."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar, Literal

from raggen.content.conditions import Tags, holds
from raggen.content.rows import Lines, PortableRow, Text


class Post(PortableRow, kw_only=True):
    words: Lines  # any of which, in an occupation, names the post
    held_by: Literal["he", "she"]
    open: list[str] = []  # conditions, any of which opens it to everyone
    exception: Text | None = None  # how someone else came to hold it; without this, nobody else is rolled

    mentions: ClassVar[tuple[str, ...]] = ("self",)
    room: ClassVar[dict[str, int]] = {"exception": 68}


def closed_post(occupation: str, posts: Iterable[Post], tags: Tags) -> Post | None:
    """The longest match decides: a police sergeant is no soldier. An inspector's secretary is no inspector."""
    named = ((_longest_in(occupation, tuple(post.words)), post) for post in posts)
    matches = [(length, post) for length, post in named if length and post.fits(tags)]
    if not matches:
        return None
    _, post = max(matches, key=lambda match: match[0])
    return None if any(holds(condition, tags) for condition in post.open) else post


@lru_cache(maxsize=8192)
def _longest_in(occupation: str, words: tuple[str, ...]) -> int:
    likely = (word for word in words if word.lower() in occupation.lower())
    found = (word for word in likely if re.search(rf"\b{re.escape(word)}\b(?!['\u2019])", occupation, re.I))
    return max(map(len, found), default=0)
