"""Stat blocks laid out as our own pages print them, where a talent or a weapon is the label of its line."""

import re

from raggen.rules.book import Book
from raggen.statblocks.typed.lines import Line

# The figures of an attack as we print them, which tell our own pages from typed ones.
ATTACK_FIGURES = re.compile(r"d6 ?[+-] ?\d+, (?:Melee|Close|Medium|Long|Far)\b", re.I)

_PERSON = re.compile(r"[^,:]*, .*? \((?:he|she|they), \d\d\)")
_TAG = re.compile(r".* \((?:he|she|they), \d\d\)|(?:\d+ )?minions?|as [A-Z][\w ]+")
_OWN_FIELDS = "Look|Play|Past|Hook|Wants|Note"
_STORY = f"{_OWN_FIELDS}|Trick|Tactic|Tactics|Weakness|Secret|Knows|Offers|Since then|Way past|Escape"
# "Tactics: Basic" is a skill, and LOOK OUT LARRY a name.
_STORY_FIELD = re.compile(rf"({_STORY}):(?! ?(?:\+?\d|Basic|Advanced|Master))|({_STORY.upper()}) (?=[A-Z]?[a-z ])")
_LEDGER = re.compile(r"(\d+) XP: |XP: \d+ unspent")
_ATTRIBUTE = re.compile(r"\b(?:resolute|res|r)\W{0,2}\d", re.I)
_FURNITURE = re.compile(
    r"(?:6 counts 5, rolls again|On a 6, roll again and add 5)\..*"
    r"|Seed: \S+|Made with raggen.*|(?:HP|Luck): [☐/ ]+|sep=."
    r"|[^:]* · [^:]*, 19[1-4]\d\b[^:]*"
)


def relabelled(lines: list[Line], book: Book) -> list[Line]:
    """The same lines, under the labels that typed blocks use."""
    joined: list[Line] = []
    for line in lines:
        if joined and joined[-1].heading and not line.cell and _TAG.fullmatch(line.text):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text}, {line.text}")
        elif not _FURNITURE.fullmatch(line.text):
            joined.append(line)
    return [line if line.unknown_column else _relabel(line, book) for line in joined]


def _relabel(line: Line, book: Book) -> Line:
    text = line.text
    label, colon, rest = text.partition(":")
    talent = book.talent(label) if colon else None
    if talent and (
        rest.strip().startswith(talent.effect) or not (talent.name == "Henchman" or _ATTRIBUTE.search(rest))
    ):
        return line._replace(text=f"Talent: {label}")
    if ATTACK_FIGURES.match(rest.strip()):
        return line._replace(text=f"Attack: {label} ({rest.strip()})")
    if story := _STORY_FIELD.match(text):
        label = (story[1] or story[2]).capitalize()
        prefix = "" if re.fullmatch(_OWN_FIELDS, label) else "Note: "
        return line._replace(text=f"{prefix}{label}: {text[story.end() :].strip()}")
    if ledger := _LEDGER.match(text):
        return line._replace(text=f"XP {ledger[1] or 0}")
    return line._replace(heading=True) if _PERSON.match(text) else line
