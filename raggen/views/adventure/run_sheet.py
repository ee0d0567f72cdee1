"""The one page from which an adventure is run. It only repeats the rest, so it may cut any text short to fit."""

import re
from collections.abc import Iterator
from itertools import compress, product
from math import ceil

from msgspec.structs import replace

from raggen.document.adventure import ANSWER, Scene
from raggen.document.finales import WORDING, shape_of
from raggen.document.model import Document
from raggen.document.people import Person
from raggen.formats import plain
from raggen.formats.page import Entry, Panel, RunSheet
from raggen.text import english
from raggen.views import fights, tracing
from raggen.views.adventure.story import Story, number_of, revelation_label
from raggen.views.maps import lettering
from raggen.views.reader import Reader

# In points: what A4 and letter both leave below the heading.
_WIDTH, _HEIGHT, _GUTTER = 510, 665, 16
_LEADING, _ENTRY_GAP, _PANEL_HEAD, _BOX = 1.17, 0.35, 2.9, 2.3  # in ems
_TYPE_SIZES = (10, 9.5, 9, 8.5, 8, 7.5)
# The most letters in a text, and entries in a panel. The last always fits.
_EVER_SHORTER = ((400, 16), (220, 16), (150, 16), (100, 14), (60, 12), (30, 8), (12, 4))
_MOST_BOXES = 9
_SENTENCE_END = re.compile(r"(?:(?<=[a-z)]{3}[.?!])|(?<= [a-z]{2}[.?!])) (?=[A-Z])")  # not after Dr. or Mrs.


def sheet(document: Document) -> RunSheet:
    story = Story(Reader(document))  # never traced, as a text that has been cut cannot be edited in place
    across = [_short_of_it(story), _scenes(story)]
    panels = [_clues(story), _days(story), _edges(story), _clock(story), _cast(story)]
    for letters, entries in _EVER_SHORTER:
        wide = [_shortened(each, letters, entries) for each in across]
        narrow = [_shortened(each, letters, entries) for each in panels if each.entries]
        for size in _TYPE_SIZES:
            tallest, columns = _balanced(narrow, (_WIDTH - _GUTTER) / 2 / size)
            if (sum(_height(each, _WIDTH / size) for each in wide) + tallest) * size <= _HEIGHT:
                return RunSheet("Run sheet", wide, columns, size)
    return RunSheet("Run sheet", wide, columns, size)


def _balanced(panels: list[Panel], room: float) -> tuple[float, tuple[list[Panel], list[Panel]]]:
    """The two columns that are most alike in height, and the height of the taller."""
    heights = [_height(each, room) for each in panels]

    def tallest(on_left: tuple[bool, ...]) -> float:
        left = sum(compress(heights, on_left))
        return max(left, sum(heights) - left)

    best = min(((True, *rest) for rest in product((True, False), repeat=len(panels) - 1)), key=tallest)
    return tallest(best), (list(compress(panels, best)), list(compress(panels, (not each for each in best))))


def _height(panel: Panel, room: float) -> float:
    """In ems, and generously."""
    height = _PANEL_HEAD
    for entry in panel.entries:
        length = lettering.width_of(entry.lead, "bold") + lettering.width_of(entry.text, "plain")
        length += _BOX * len(entry.boxes) + 3.5 * bool(entry.see) + 0.5
        height += ceil(length / (room - 1.4)) * _LEADING + _ENTRY_GAP
    return height


def _shortened(panel: Panel, letters: int, most: int) -> Panel:
    entries = [
        replace(each, lead=_cut(each.lead, letters), text=_cut(each.text, letters), boxes=each.boxes[:_MOST_BOXES])
        for each in panel.entries[:most]
    ]
    left_out = len(panel.entries) - most
    return replace(panel, entries=entries + [Entry("", f"And {left_out} more.")] * (left_out > 0))


def _cut(text: str, letters: int) -> str:
    text = plain.one_line(text)
    if len(text) <= letters:
        return text
    if ends := [found.start() for found in _SENTENCE_END.finditer(text) if letters // 2 <= found.start() <= letters]:
        return text[: ends[-1]]
    return (text[:letters].rpartition(" ")[0] or text[:letters]).rstrip(",.:;") + "…"


def _first_sentence(text: str) -> str:
    return _SENTENCE_END.split(text, maxsplit=1)[0]


def _short_of_it(story: Story) -> Panel:
    plot = story.plot
    entries = [Entry("Stakes", plot.stakes), Entry("Stop it", plot.weakness)]
    entries += [Entry("Mystery", f"{plot.mystery.question} {plot.mystery.truth}")] if plot.mystery else []
    return Panel("In short", "", [*entries, Entry("The twist", plot.twist.reveal)])


def _scenes(story: Story) -> Panel:
    entries = []
    for key, scene in story.scenes.items():
        title, onward = f"{number_of(key)}. {scene.title}", english.listed(list(map(number_of, scene.leads_to)), "or")
        timing = f"{scene.minutes} min{', can be cut' * scene.cut}."
        text = tracing.joined(" ", (_action(story, scene), timing, onward and f"Then {onward}."))
        entries.append(Entry(title, text, ticked=True, see=title))
    return Panel("Scenes", "", entries)


def _action(story: Story, scene: Scene) -> str:
    kinds = (
        scene.fight and f"Fight, {scene.fight.odds.difficulty}: {fights.foes_text(scene.fight, story.parts)}.",
        scene.chase and f"Chase, {scene.chase.difficulty}.",
        scene.trap and f"Trap, {scene.trap.difficulty}.",
    )
    return tracing.joined(" ", kinds) or f"{english.capitalize(scene.type)}."


def _clues(story: Story) -> Panel:
    found = [(number_of(key), clue) for key, scene in story.scenes.items() for clue in scene.clues]
    entries = []
    for key, text in story.plot.revelations.items():
        scenes = [number for number, clue in found if clue.reveals == key]
        entries.append(Entry(revelation_label(key), text, boxes=list(dict.fromkeys(scenes))))
        if key == ANSWER and story.plot.mystery:
            entries[-1].boxes = []
            for answer, words in story.plot.mystery.answers.items():
                if against := [number for number, clue in found if answer in clue.rules_out]:
                    entries.append(Entry("", f"Not {words}:", boxes=list(dict.fromkeys(against))))
    return Panel("Clues", "tick the scene that gave each", entries)


def _edges(story: Story) -> Panel:
    entries = [
        Entry(f"Scene {number_of(key)}", scene.edge, ticked=True) for key, scene in story.scenes.items() if scene.edge
    ]
    if (gimmick := story.villain.gimmick) and story.first_lead:
        entries.append(Entry(f"Counter, scene {number_of(story.first_lead)}", gimmick.counter, ticked=True))
    return Panel("Edges", "tick those won", entries)


def _days(story: Story) -> Panel:
    steps = story.plot.timetable
    return Panel("Days", "if nobody acts", [Entry(f"Day {each.day}", each.text, ticked=True) for each in steps])


def _clock(story: Story) -> Panel:
    entries = []
    for scene in story.scenes.values():
        entries += [Entry(f"Tick {number}", tick, ticked=True) for number, tick in enumerate(scene.clock, 1)]
        for number, step in enumerate(scene.win, 1):
            entries.append(
                Entry(
                    f"{WORDING[shape_of(scene)].label} {number}",
                    f"{step.action} {step.skill} DL {step.dl}.",
                    ticked=True,
                )
            )
    return Panel("The finale", "its clock and its rolls", entries)


def _cast(story: Story) -> Panel:
    villain = story.villain
    chief = Entry(villain.name, f"Villain. {_first_sentence(villain.want)} {_first_sentence(villain.flaw)}")
    return Panel("Cast", "and what they want", [chief, *_others(story)])


def _others(story: Story) -> Iterator[Entry]:
    def entry(person: Person, where: str = "") -> Entry:
        who = english.capitalize(tracing.joined(", ", (person.occupation, where)))
        return Entry(person.name, tracing.joined(" ", (who and f"{who}.", _first_sentence(person.want))))

    yield from (entry(each, "henchman") for each in story.henchmen.values())
    yield from map(entry, (*story.bystanders.values(), *story.returning.values()))
    yield from (entry(scene.contact, f"scene {number_of(key)}") for key, scene in story.scenes.items() if scene.contact)
