"""Tables typed as lists: "1-3 A crane", "4. A goat", or Markdown's bullets."""

import re

from raggen.content.dice_tables.entries import ROLL, SPAN, Entry, Listing, NotATableError, tidy

_BULLET = re.compile(r"\s*[-*+•–]\s+(?=\S)")
_NUMBERED = re.compile(
    rf"""\s*(?:\*\*|__|[(\[\#])?
    (?P<roll>{ROLL})
    (?P<gap>
        (?:[.:)\]]|\*\*|__)+(?![0-9])  # "1.", "**1-3:**"
      | [,;|=–—](?![0-9])
      | (?=\s|$)
    )
    (?:\s*[-–—:|=](?=\s))?\s*
    (?P<text>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_UNFINISHED = re.compile(r"(?:,|\s(?:an?|and|at|by|for|from|of|or|the|to|with))$")
_RULE_OR_FENCE = re.compile(r"\s*(?:([-*_=])\s*(?:\1\s*){2,}|```.*)")


def from_lines(lines: list[str]) -> Listing:
    listing, start = Listing(), _end_of_front_matter(lines)
    listing.headings += lines[:start]
    body = ["" if _RULE_OR_FENCE.fullmatch(line) else line for line in lines[start:]]
    starts = _entry_starts(body)
    follows_entry = False
    for place, line in enumerate(body):
        number = start + place + 1
        if place in starts:
            listing.entries.append(Entry(number, *starts[place]))
            follows_entry = True
        elif not line.strip():
            follows_entry = False
        elif listing.entries and _continues(listing.entries[-1], line, follows_entry):
            last = listing.entries[-1]
            listing.entries[-1] = last._replace(text=tidy(f"{last.text} {line}"))
        else:
            listing.pass_over(number, line)
            follows_entry = False
    return listing


def is_item(line: str) -> bool:
    """Whether a line has a number, as a list's item does."""
    return bool(_NUMBERED.match(line))


def _end_of_front_matter(lines: list[str]) -> int:
    marks = [place for place, line in enumerate(lines) if line.strip() == "---"]
    is_front_matter = len(marks) > 1 and marks[0] == 0 and re.match(r"[A-Za-z_-]+:", lines[1])
    return marks[1] + 1 if is_front_matter else 0


def _entry_starts(lines: list[str]) -> dict[int, tuple[str, str]]:
    """The roll and text of each line that opens an entry, by its place."""
    numbered = {place: found for place, line in enumerate(lines) if (found := _NUMBERED.match(line))}
    if _opens_with_title(list(numbered.values())):
        del numbered[min(numbered)]
    bullets = _outermost_bullets(lines)
    if len(bullets) > len(numbered) and len(numbered) < 2:
        numbered = {place: found for place, text in bullets.items() if (found := _NUMBERED.match(text))}
        if len(numbered) < len(bullets):  # so "- 3 bandits" is an entry's text
            return {place: ("", tidy(text)) for place, text in bullets.items()}
    if not numbered:
        raise NotATableError('it has no numbered lines. A dice table\'s lines start like "1-3" or "4.".')
    return {place: (found["roll"], tidy(found["text"])) for place, found in numbered.items()}


def _outermost_bullets(lines: list[str]) -> dict[int, str]:
    bullets = {place: found for place, line in enumerate(lines) if (found := _BULLET.match(line))}
    margin = min((_indent(lines[place]) for place in bullets), default=0)
    return {
        place: lines[place][found.end() :] for place, found in bullets.items() if _indent(lines[place]) < margin + 2
    }


def _opens_with_title(numbered: list[re.Match[str]]) -> bool:
    """Whether the first is a title such as "20 things in a pocket", above a list that starts at 1."""
    if len(numbered) < 3 or not numbered[0]["roll"].isdigit() or numbered[0]["gap"]:
        return False
    rest = [
        int(number) for each in numbered[1:] for span in SPAN.findall(each["roll"]) for number in span[:2] if number
    ]
    first = int(numbered[0]["roll"])
    return rest[0] == 1 and first > 1 and (first in (len(numbered) - 1, max(rest)) or first > max(rest) + 1)


def _continues(entry: Entry, line: str, follows_entry: bool) -> bool:
    """Whether a line is the rest of an entry that was wrapped."""
    if _indent(line) > 1 or not entry.text:
        return True
    return follows_entry and (line.lstrip()[0].islower() or bool(_UNFINISHED.search(entry.text)))


def _indent(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())
