"""Whether the things to use in a fight come with the numbers that a GM needs for them."""

import re
from collections.abc import Iterator

from raggen.content.prose import every_alternative
from raggen.content.rows import Text

_NEEDS_A_ROLL = re.compile(
    r"\b(?:thrown|flung|lobbed|hurled|swung|shoved?|lured?|driven|pushed|kick(?:ed)?|topples?|tips)\b", re.IGNORECASE
)
_HAS_A_ROLL = re.compile(r"\bDL \d|\bopposed\b|\(Defense \d|\bno roll\b")
_BARE_NUMBER = re.compile(r"\b(?:for|does|takes) \d+(?=[.,]| a round| to | once)")
_SENTENCE = re.compile(r"[^.]+\.")


def terrain_faults(terrain: Text) -> Iterator[str]:
    for sentence in (each for line in every_alternative(terrain) for each in _SENTENCE.findall(line)):
        if (verb := _NEEDS_A_ROLL.search(sentence)) and not _HAS_A_ROLL.search(sentence):
            yield f"{verb[0]!r} calls for a roll. Give a skill and a DL, or say 'no roll': {sentence.strip()[:40]!r}."
        if number := _BARE_NUMBER.search(sentence):
            yield f"{number[0]!r} does not say of what. Write 'damage' after the number."
