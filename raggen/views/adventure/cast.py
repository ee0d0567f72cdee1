"""An adventure's people: how to play them, and their stat blocks."""

from collections.abc import Iterator

from msgspec import structs

from raggen.document.people import Informant, Person, Villain
from raggen.formats.page import Block, Heading, fields
from raggen.text import english
from raggen.views import schemes, stats
from raggen.views.adventure import serial
from raggen.views.adventure.story import Story, number_of
from raggen.views.reader import about
from raggen.views.tracing import joined


def portraits(story: Story) -> Iterator[Block]:
    villain = story.villain
    yield Heading("The cast")
    yield from about(
        "villain",
        Heading(f'{villain.name}, "{villain.epithet}"', _villain_tag(villain), level=2),
        fields(
            ("Play", _manner(villain)),
            ("Says", f'"{villain.quote}"'),
            ("Past", villain.past),
            ("Before", joined(" ", villain.history)),
            ("Wants", villain.want),
            ("This time", villain.aim),
            ("Method", story.plot.method),
            ("Prize", story.plot.prize),
            *schemes.flaw_fields(villain),
            *schemes.gimmick_fields(villain),
        ),
    )
    for part_id, person in (story.henchmen | story.bystanders).items():
        met = _met(story, part_id) if part_id in story.henchmen else ""
        portrait = fields(
            ("Play", _manner(person)),
            ("Before", joined(" ", person.history)),
            ("Wants", person.want),
            ("Knows", joined(" ", person.knows)),
            ("Met", met),
        )
        yield from about(part_id, Heading(person.name, stats.person_tag(person), level=2), portrait)
    yield from serial.portraits(story)
    yield from about("minions", Heading(story.minions.name, "minions", level=2), fields(("Look", story.minions.look)))
    if beast := story.creature:
        heading = Heading(english.capitalize(beast.name), "creature", level=2)
        yield from about("creature", heading, fields(("Look", beast.note), ("Met", _met(story, "creature"))))


def _villain_tag(villain: Villain) -> str:
    """An archetype is a build, and would misname a film director or a shipowner."""
    return stats.person_tag(structs.replace(villain, occupation="") if _goes_by_build(villain) else villain)


def _goes_by_build(villain: Villain) -> bool:
    return villain.occupation == villain.archetype


def _villain_stats(villain: Villain) -> Block:
    block = stats.villain_stats(villain)
    if _goes_by_build(villain):
        block.tag = f"{_villain_tag(villain)}, on the book's {villain.archetype} template"
    return block


def _manner(person: Person) -> str:
    return joined(" ", (person.look, person.mannerism, person.standing))


def introduction(who: Informant) -> str:
    knows = f" Knows: {joined(' ', who.knows)}" if who.knows else ""
    return f"{who.name}, {stats.person_tag(who)}. {_manner(who)} Wants: {who.want}{knows}"


def _met(story: Story, part_id: str) -> str:
    if numbers := story.fights_of(part_id):
        return f"Fights in {'scenes' if len(numbers) > 1 else 'scene'} {english.listed(numbers)}."
    return (
        story.plot.rulings.idle_creature
        if part_id == "creature"
        else "In the lair, to be talked to. Takes no part in any fight."
    )


def stat_blocks(story: Story) -> Iterator[Block]:
    yield Heading("Stat blocks")
    yield from about("villain", _villain_stats(story.villain))
    for part_id, henchman in story.henchmen.items():
        yield from about(part_id, stats.stats(henchman, stats.person_tag(henchman)))
    yield from about("minions", stats.stats(story.minions, "minions"))
    if story.creature:
        count = story.creature.count if story.fights_of("creature") else 1  # no fight gives it a number
        yield from about("creature", stats.beast_stats(structs.replace(story.creature, note="", count=count)))
    for scene_id, scene in story.scenes.items():
        if scene.chase and scene.chase.rival:
            yield from about(scene_id, stats.stats(scene.chase.rival, f"scene {number_of(scene_id)}'s chase"))
    contacts = {scene_id: scene.contact for scene_id, scene in story.scenes.items() if scene.contact}
    for part_id, person in {**story.bystanders, **story.returning, **contacts}.items():
        yield from about(part_id, stats.stats(person, person.occupation, brief=True))
