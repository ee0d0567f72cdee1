"""What a row may name of the adventure that `--in` gives. docs/writing-answers.md lists these words."""

import re

import msgspec

from raggen.content.rows import Row

TONIGHT_CAST = ("villain", "alias", "henchman", "minions", "creature", "lair", "patron", "captive")
TONIGHT_FACTS = (
    *("sign", "gimmick", "counter", "flaw", "crime", "trace", "escape", "villain_look", "minions_look", "arms"),
    *("step", "step_day", "way_in", "creature_note", "henchman_post", "henchman_look", "henchman_want"),
    *("patron_post", "captive_post", "question", "true_answer", "false_answer"),
)
_TONIGHT_WORDS = re.compile(rf"#({'|'.join((*TONIGHT_CAST, *TONIGHT_FACTS))})[#.]".encode())


def draws_on(row: Row) -> set[str]:
    """What a document must have for this row to be used with it."""
    return {word.decode() for word in _TONIGHT_WORDS.findall(msgspec.json.encode(row))}
