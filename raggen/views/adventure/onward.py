"""Where the heroes go from a scene: the leads, the journeys and the ways to the lair."""

from collections.abc import Iterator

from raggen.document.adventure import Journey, Scene
from raggen.formats.page import Field, labelled
from raggen.text import english
from raggen.views.adventure.story import Story, number_of, scenes_text, several_leads

_ON_THE_TREK = ("route", "break_in", "finale")


def journey_text(journey: Journey) -> str:
    days = english.counted(journey.days, "day")
    return f"From {journey.start} to {journey.end}, by {journey.by}, takes {days}. The timetable allows for this."


def fields_of(story: Story, scene: Scene) -> Iterator[Field]:
    if scene.slot == "opening":
        every_lead = story.in_slot("lead")
        yield from labelled("Leads", (f"{story.scenes[key].way_in} (Scene {number_of(key)}.)" for key in every_lead))
    yield from labelled("Next", _next(story, scene))
    yield from labelled("Travel", _journeys(story, scene))


def _next(story: Story, scene: Scene) -> Iterator[str]:
    rulings = story.plot.rulings
    leads = [key for key in scene.leads_to if story.scenes[key].slot == "lead"]
    rest = [key for key in scene.leads_to if key not in leads]
    if leads and not rest:
        choice = rulings.any_order if several_leads(story) else rulings.one_lead
        yield f"{english.capitalize(scenes_text(leads, 'or'))}: {choice}."
    elif leads:
        another = f"They may follow another lead ({scenes_text(leads, 'or')}), which {rulings.extra_lead}."
        yield f"{another} When they are done with leads, {_go_on(rest)}"
    elif rest:
        sudden = " It comes before any lead, and uses up none of their days." * (scene.slot == "opening")
        yield english.capitalize(_go_on(rest)) + sudden
    if len(rest) > 1:
        yield from (f"Scene {number_of(key)}: {story.scenes[key].way_in or rulings.straight_on}" for key in rest)
        if all(story.scenes[key].slot == "route" for key in rest) and (lair := story.in_slot("break_in")):
            yield f"If an edge gives them a way into the lair, they may skip these and go to {scenes_text(lair)}."


def _go_on(scene_ids: list[str]) -> str:
    return "offer them these ways to go on." if len(scene_ids) > 1 else f"go on to {scenes_text(scene_ids)}."


def _journeys(story: Story, scene: Scene) -> Iterator[str]:
    """A journey is told in the last scene before it."""
    told_for: list[str] = []
    for number, journey in enumerate(story.plot.journeys, 1):
        beyond = [
            key for key in scene.leads_to if _legs_to(story, scene) < number <= _legs_to(story, story.scenes[key])
        ]
        if beyond:
            days = english.counted(journey.days, "day")
            leg = f"{journey.end}, by {journey.by} ({days})"
            if told_for == beyond:
                yield f"From {journey.start} they go on to {leg}."
            else:
                yield f"Before {scenes_text(beyond, 'or')}, the heroes set out from {journey.start} for {leg}."
            told_for = beyond


def _legs_to(story: Story, scene: Scene) -> int:
    """How many of the journeys have begun by then. One more than the stops account for is the trek to the lair."""
    route, journeys = story.plot.route, story.plot.journeys
    if len(journeys) >= len(route) and scene.slot in _ON_THE_TREK:
        return len(journeys)
    return route.index(scene.place) if scene.place in route else 0
