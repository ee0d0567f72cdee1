"""From saved characters and a conflict's options to the match: who rolls, and with what."""

from pathlib import PurePath
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from raggen.document import model as document
from raggen.sidegames.yarrr import reader, rules
from raggen.sidegames.yarrr.catalogue import ConflictOptions
from raggen.sidegames.yarrr.rules import Character
from raggen.sidegames.yarrr.terms import DIFFICULTIES, Attribute, ConflictType
from raggen.statblocks.sources import FileContents, FoundBlock
from raggen.support import values
from raggen.support.errors import FileError, OptionError
from raggen.support.spelling import advice, fold
from raggen.text import english


class Entrant(Struct):
    character: Character
    attribute: Attribute
    traits: list[str]  # those of theirs that are in play, for or against them


class Match(Struct, kw_only=True):
    type: ConflictType
    entrants: Annotated[list[Entrant], Meta(min_length=1, max_length=2)]
    difficulty: str | None
    bump: bool
    brand: bool
    permanent: bool

    def __post_init__(self) -> None:
        """A saved match may have been edited."""
        characters = [each.character for each in self.entrants]
        if problem := next((problem for each in characters for problem in rules.problems(each)), None):
            raise ValueError(problem.message.rstrip("."))
        if self.difficulty not in (None, *DIFFICULTIES):
            raise ValueError(f"{self.difficulty!r} is no difficulty")
        alone, swabs = len(characters) == 1, any(each.role == "swab" for each in characters)
        if not alone == bool(self.difficulty) == (self.type == "simple") or (swabs and self.type == "extended"):
            raise ValueError(f"these cannot be the sides of a conflict of the type {self.type}")


class _Candidate(NamedTuple):
    found: FoundBlock
    label: str
    part_id: str

    @property
    def name(self) -> str:
        return str(self.found.block.get("name", "unnamed"))


def match_of(options: ConflictOptions, notes: list[str]) -> Match:
    if len(options.sides or ()) not in (1, 2):
        raise OptionError(
            "A conflict takes one or two files of characters. Make one with: raggen yarrr character -o a.json"
        )
    files = [_candidates(read) for read in options.sides or ()]
    simple = options.type == "simple" or (options.type is None and options.difficulty is not None)
    if simple and (len(files) > 1 or options.foe or options.foe_attribute):
        raise OptionError("A simple conflict has a --difficulty and no foe. Give one character, or leave it out.")
    if not simple and options.difficulty:
        raise OptionError(
            f"--difficulty is for a simple conflict, not for one that is {options.type}. Give one of them."
        )
    characters = [_legal(each) for each in _chosen(files, options, simple, notes)]
    swabs = any(each.role == "swab" for each in characters)
    if swabs and options.type == "extended":
        raise OptionError("Swabs have no Resolve, so one roll settles a conflict with them. Leave out --type.")
    kind: ConflictType = "simple" if simple else options.type or ("contested" if swabs else "extended")
    if options.brand and kind != "extended":
        raise OptionError(f"Only an extended conflict gives Conditions, and this one is {kind}. Leave out --brand.")
    _fill_purses(characters, options)
    first = options.attribute or "swashbuckling"
    used = _used(options.use or [], characters)
    return Match(
        type=kind,
        entrants=[
            Entrant(character, attribute, _in_play(character, attribute, used, bool(options.bare), notes))
            for character, attribute in zip(characters, (first, options.foe_attribute or first), strict=False)
        ],
        difficulty=(options.difficulty or "average") if simple else None,
        bump=options.bump is not False,
        brand=options.brand is not False,
        permanent=bool(options.permanent),
    )


def _candidates(read: FileContents) -> list[_Candidate]:
    documents = filter(document.is_document, read.values)
    part_ids = {id(part): part_id for each in documents for part_id, part in each["parts"].items()}
    ours = (found for found in read.blocks if found.system == "yarrr")
    if candidates := [_Candidate(found, read.label, part_ids.get(id(found.block), "")) for found in ours]:
        return candidates
    raise FileError(f"{read.label} holds no YARRR! character. Make one with: raggen yarrr character -o a.json")


def _chosen(
    files: list[list[_Candidate]], options: ConflictOptions, simple: bool, notes: list[str]
) -> list[_Candidate]:
    """Whoever is named; otherwise the first of each file, or the first two of one."""
    seats = {"who": files[0]} if simple else {"who": files[0], "foe": files[-1]}
    typed = {"who": options.who, "foe": options.foe}
    chosen = {key: _named(key, typed[key], candidates) for key, candidates in seats.items() if typed[key]}
    if len(chosen) == 2 and chosen["who"] is chosen["foe"]:
        raise OptionError(f"--who and --foe both name {chosen['who'].name}. Name two characters.")
    for key, candidates in seats.items():
        if key not in chosen:
            free = [each for each in candidates if all(each is not other for other in chosen.values())]
            if not free:
                raise OptionError("There is nobody to face. Give a second file, or --difficulty for a simple conflict.")
            chosen[key] = free[0]
            if len(candidates) > (len(seats) if len(files) == 1 else 1):
                notes.append(
                    f"Took {free[0].name} from {PurePath(free[0].label).name}. {values.flag(key)} takes another."
                )
    return [chosen[key] for key in seats]


def _named(key: str, typed: object, candidates: list[_Candidate]) -> _Candidate:
    wanted = fold(values.text(key, typed))
    exact = [each for each in candidates if wanted and wanted in (fold(each.name), fold(each.part_id))]
    gangs = [each for each in candidates if wanted == "swabs" and each.found.block.get("role") == "swab"]
    fitting = exact[:1] or gangs or [each for each in candidates if wanted and wanted in fold(each.name)]
    if len(fitting) == 1:
        return fitting[0]
    known = [name for each in fitting or candidates for name in (each.part_id, each.name) if name]
    cause = "fits several characters" if fitting else "fits nobody"
    raise OptionError(f"{values.flag(key)} {str(typed)[:60]!r} {cause} in {candidates[0].label}. {advice('', known)}")


def _legal(candidate: _Candidate) -> Character:
    found = candidate.found
    try:
        character, problems = reader.character(found.block)
    except FileError as error:
        raise FileError(f"{candidate.label}:{found.line}: {error}") from None
    placed = [*found.problems, *((found.lines.get(each.rule, found.line), each) for each in problems)]
    faults = [(line, problem) for line, problem in placed if problem.severity == "error"]
    if faults or character is None:
        raise FileError(f"{candidate.label}:{faults[0][0]}: {candidate.name}: {faults[0][1].message}")
    return character


def _fill_purses(characters: list[Character], options: ConflictOptions) -> None:
    if extra := options.doubloons:
        if characters[0].role == "swab":
            raise OptionError("--doubloons go to the first side, and swabs have none. Put the other side first.")
        characters[0].doubloons += extra
    for character in characters if options.new_session else ():
        character.came_up = []


def _used(typed: list[str], characters: list[Character]) -> set[str]:
    """The traits that --use names, by any part of their names."""
    known = list(dict.fromkeys(name for each in characters for name in each.traits(*rules.TRAITS)))
    used = set()
    for each in typed:
        wanted = fold(values.text("use", each))
        fitting = [name for name in known if wanted == fold(name)] or [name for name in known if wanted in fold(name)]
        if len(fitting) > 1:
            raise OptionError(
                f"--use {each!r} fits {english.listed([repr(name) for name in fitting])}. Type more of its name."
            )
        if not fitting:
            raise OptionError(
                f"--use {each!r} fits no trait. {advice(str(each), known) if known else 'Swabs have none.'}"
            )
        used.add(fitting[0])
    return used


def _in_play(character: Character, attribute: str, used: set[str], bare: bool, notes: list[str]) -> list[str]:
    """Whether a trait applies is the table's call, so an unmarked one waits for --use. Conditions always apply."""
    marked = {} if bare else character.applies
    traits = character.traits(*rules.TRAITS)
    if traits and not (character.applies or bare or used.intersection(traits)):
        notes.append(f"{character.name}'s traits name no attribute, so they sit out. Bring one in with --use.")
    return [name for name in traits if name in used or name in character.branded or marked.get(name) == attribute]
