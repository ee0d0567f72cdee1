"""How an adventure's scenes fit together, and what the words on its later pages mean."""

from collections.abc import Iterator

from raggen.document.adventure import Scene
from raggen.formats.page import Block, Heading, fields, labelled
from raggen.text import english
from raggen.views.adventure import onward
from raggen.views.adventure.story import Story, number_of, scenes_text, several_leads


def blocks(story: Story) -> Iterator[Block]:
    plot = story.plot
    yield Heading("How to run it", level=2)
    yield fields(
        ("Time", _time_text(story)),
        ("To shorten", " ".join(_cut_text(key, scene) for key, scene in story.scenes.items() if scene.cut)),
        ("Leads", _leads_text(story)),
        ("The lair", _lair_text(story)),
        ("Days", _days_text(story)),
        *labelled("Travel", map(onward.journey_text, plot.journeys)),
        ("Finale", _finale_text(story)),
        ("If beaten", 'A fight lost before the finale does not end the story. Turn to "If they lose".'),
        *labelled("Edges", [plot.rulings.edges, *(_edges(story) if plot.arrivals else ())]),
    )


def _time_text(story: Story) -> str:
    lengths = [sum(scene.minutes for scene in route) for route in story.routes]
    text = f"{_span(lengths)} minutes, along the routes shown above."
    leads, ways = ([story.scenes[key].minutes for key in story.in_slot(slot)] for slot in ("lead", "route"))
    if len(leads) > 1 and not several_leads(story):
        text += f" A second lead adds {_span(leads)}."
    if len(ways) > 1:  # with only one, the routes include going without it
        text += f" Skipping {scenes_text(story.in_slot('route'))} saves {_span(ways)}."
    return text


def _span(minutes: list[int]) -> str:
    return f"{minutes[0]}" if min(minutes) == max(minutes) else f"{min(minutes)} to {max(minutes)}"


def _cut_text(scene_id: str, scene: Scene) -> str:
    """The audit has made sure that no needed clue is in this scene alone."""
    name = f"scene {number_of(scene_id)}"
    if scene.slot == "break_in":
        return f'Sum up {name} in a few sentences, and give the players everything under "What they come away with".'
    how = f"Leave out {name}" if scene.slot == "strike" else f"Do not offer {name} to the players"
    return f"{how}. The other scenes have every clue that is needed."


def _leads_text(story: Story) -> str:
    leads = story.in_slot("lead")
    if len(leads) < 2:
        return ""
    which = english.capitalize(scenes_text(leads))
    return f"{which} are places to look for clues. The players hear of them in scene 1."


def _lair_text(story: Story) -> str:
    way_in = story.in_slot("break_in")
    if not way_in:
        return ""
    return f"{story.lair.name}. The heroes enter it in {scenes_text(way_in)}, which lists its numbered zones."


def _days_text(story: Story) -> str:
    plot = story.plot
    opens = f"Scene 1 is on day 1, {plot.date}. " * bool(plot.date)
    return f"{opens}The last day is day {plot.timetable[-1].day}. {plot.rulings.rest}"


def _finale_text(story: Story) -> str:
    timed = [key for key, scene in story.scenes.items() if scene.clock]
    if not timed:
        return ""
    return (
        f"Scene {number_of(timed[-1])} is a fight against a clock: a countdown of a few ticks, about one a round. "
        'To win, the heroes must pass the rolls that it lists before the clock runs out. A clock that "starts one tick '
        'on" has one tick fewer.'
    )


def _edges(story: Story) -> Iterator[str]:
    for key, scene in story.scenes.items():
        has_counter = bool(story.villain.gimmick) and key == story.first_lead
        counter = " They also learn the counter to the villain's gimmick (see The cast)." * has_counter
        if scene.edge:
            yield f"Scene {number_of(key)}: {scene.edge}{counter}"
