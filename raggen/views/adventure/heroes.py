"""The party's own place on an adventure's page."""

from collections.abc import Iterator

from raggen.document.model import converted
from raggen.document.people import Hero
from raggen.formats.page import Block, Field, Heading, fields, labelled
from raggen.views import people, rolls, stats
from raggen.views.adventure.story import Story, number_of
from raggen.views.reader import about
from raggen.views.tracing import joined

_PART = "spotlight"


def hook(story: Story) -> str:
    """Nothing is printed for a hero who has left the party."""
    tie = story.spotlight.hook if story.spotlight else None
    return tie.text if tie and tie.hero in story.party else ""


def moments(story: Story, scene_id: str) -> Iterator[Field]:
    here = [each for each in story.moments if each.scene == scene_id]
    texts = (joined(" ", (each.text, rolls.roll_text(each.roll) if each.roll else "")) for each in here)
    yield from labelled("Spotlight", texts)


def summary(story: Story) -> Iterator[Block]:
    if story.spotlight is None or not story.moments:
        return
    ties = {tie.hero: tie.text for tie in story.spotlight.ties}
    lines = (
        joined(
            " ",
            (f"{each.hero} has a moment for {each.strength} in scene {number_of(each.scene)}.", ties.get(each.hero)),
        )
        for each in story.moments
    )
    yield from about(
        _PART,
        Heading("The heroes' moments", "in a fight, each uses up that hero's turn", level=2),
        fields(*labelled("Spotlight", lines)),
    )


def sheets(story: Story) -> Iterator[Block]:
    """For a party that came with the adventure. A tie is what the hero already knows, so players may read it."""
    ready = [converted(each, Hero, "the party") for each in story.party.values() if "concept" in each]
    if story.spotlight is None or not story.has_pregens or not ready:
        return
    ties = {tie.hero: tie.text for tie in (story.spotlight.hook, *story.spotlight.ties)}
    yield from about(_PART, Heading("The heroes", public=True))
    for hero in ready:
        sheet = people.sheet(hero, joined(" ", (hero.look, hero.dress)), ties.get(hero.name, ""))
        sheet.lines.append(Field("Dice", stats.FOOTNOTE))  # it leaves the table without the rules
        yield from about(_PART, sheet)
