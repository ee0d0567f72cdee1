"""An adventure's page, in the order in which a GM needs it."""

from collections.abc import Iterator

from raggen.document.adventure import Deathtrap, Ending
from raggen.document.schemes import Setting
from raggen.formats.page import Block, Cover, Heading, Page, Paragraph, ReadAloud, fields
from raggen.views import handouts, schemes, traps
from raggen.views.adventure import cast, heroes, overview, run_sheet, scenes, serial
from raggen.views.adventure.story import Story
from raggen.views.reader import Reader, about

_CHOICE = "Add whichever of these the heroes chose to the ending. After a defeat, use only what can still be true."


def page(reader: Reader) -> Page:
    story = Story(reader)
    shown = reader.page(f"An adventure in {story.plot.minutes / 60:.2g} hours", _blocks(story, reader))
    shown.size, shown.public_title = "booklet", reader.document["title"]
    shown.cover = Cover(next(iter(story.plot.themes), ""))
    if chapter := story.plot.chapter:
        shown.cover.issue = f"Chapter {chapter.number} of {chapter.of}"
    return shown


def _blocks(story: Story, reader: Reader) -> Iterator[Block]:
    setting = reader.part("setting", Setting)
    yield from about("plot", *overview.blocks(story))
    yield from cast.portraits(story)
    for scene_id in story.scenes:
        yield from about(scene_id, *scenes.blocks(story, scene_id))
    yield from about("plot", *_endings(story))
    yield from about("deathtrap", *_deathtrap(story, reader.part("deathtrap", Deathtrap)))
    yield from cast.stat_blocks(story)
    yield from about("setting", Heading("Local colour", "use what fits"), schemes.setting_fields(setting))
    if there := reader.optional("destination", Setting):
        yield from about("destination", Heading("Where they are going"), schemes.setting_fields(there))
    yield from about("plot", Heading("The odds"), overview.odds_notes(story))
    yield Heading("The rules used")
    yield fields(*story.plot.rules.items())
    yield from about("plot", run_sheet.sheet(reader.document))
    for number, (part_id, paper) in enumerate(story.handouts.items(), 1):
        heading = Heading(f"Handout {number}" if len(story.handouts) > 1 else "Handout")
        yield from about(part_id, heading, handouts.handout(paper, reader.document["year"]))
    yield from heroes.sheets(story)


def _endings(story: Story) -> Iterator[Block]:
    endings = story.plot.endings
    outcomes = ("Victory", endings.victory), ("Half a win", endings.partial), ("Defeat", endings.defeat)
    yield Heading("Endings")
    horns = story.plot.dilemma.choices if story.plot.dilemma else ()
    yield fields(
        *((label, _ending_text(ending)) for label, ending in outcomes),
        ("The choice", _CHOICE * bool(horns)),
        *(("", f"{each.choice} {each.then}") for each in horns),
        ("Sequel", "" if story.plot.chapter else endings.sequel),
    )
    yield from serial.closing(story)


def _ending_text(ending: Ending) -> str:
    luck = f" and {ending.luck} luck" if ending.luck else ""
    return f"{ending.text} Each hero gains {ending.xp} XP{luck}."


def _deathtrap(story: Story, trap: Deathtrap) -> Iterator[Block]:
    yield Heading(f"If they lose: {trap.title}", f"deathtrap, {trap.difficulty}")
    yield Paragraph(story.plot.rulings.deathtrap, "note")
    yield ReadAloud(trap.read_aloud)
    by_creature = "".join(f", or in scene {number}" for number in story.fights_of("creature"))
    yield fields(
        *traps.mechanism_fields(trap).rows,
        ("Rescue", f"If they are beaten a second time{by_creature}, use this in place of the trap. {trap.rescue}"),
    )
