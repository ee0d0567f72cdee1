"""A whole one-shot."""

import copy
from collections.abc import Collection, Iterable, Mapping
from random import Random
from typing import Any, ClassVar

from msgspec import Struct

from raggen.content.schemes import Scheme
from raggen.document.adventure import Deathtrap, Handout, Plot, Scene, Spotlight
from raggen.document.model import Document, Part, numbered, read_part
from raggen.document.people import Informant, Returning
from raggen.document.recipe import Premise
from raggen.document.schemes import Setting
from raggen.generators.adventure import audit, plot, pregens, scenes, shapes, spotlight, staging
from raggen.generators.base import Draft, Kind, PartContext
from raggen.generators.parts import fights, organisation, people, plots, returning, setting, stops, traps
from raggen.generators.request import Request

_CASTINGS = 20


def _handout(context: PartContext) -> Handout:
    story = plots.scheme_of(context).story
    paper = story.handout
    if context.part_id == "handout-2" and story.second_handout:
        paper = story.second_handout
        stops.go_to_the_end(context)
    return Handout(paper.type, context.say(paper.heading), context.say(paper.text), context.say(paper.found))


def _deathtrap(context: PartContext) -> Deathtrap:
    story = plots.scheme_of(context).story
    row = story.deathtrap
    stops.go_to_the_end(context)
    trap = traps.mechanism(context, row.mechanism, fights.easier(scenes.finale_difficulty(context)), Deathtrap)
    trap.title, trap.read_aloud = context.say(row.title), context.say(row.read_aloud)
    trap.rescue = context.say(story.rescue)
    return trap


def _extra(context: PartContext) -> Informant:
    story = plots.scheme_of(context).story
    rows = {"captive": story.captive} | {f"person-{number}": row for number, row in enumerate(story.people, 1)}
    row = rows.get(context.part_id) or story.patron
    stops.go_to(context, row.at)
    person = people.bystander(context, row)
    if any(each and each.kin == context.part_id for each in rows.values()) and person.short_name == person.surname:
        person.short_name = person.given_name  # the surname will be a relative's too
    return person


def _setting(context: PartContext) -> Setting:
    here = setting.destination(context) if context.part_id == "destination" else setting.setting(context)
    if any("site" in part for part in context.draft.parts.values()):
        here.set_piece = ""  # the scenes have their own
    return here


def _returning(draft: Draft) -> dict[str, Part]:
    brief = draft.request.brief
    return {f"returning-{number}": each for number, each in enumerate(brief.returning if brief else (), 1)}


def _cast_beats(scheme: Scheme, premise: Premise, rng: Random) -> list[str]:
    """Chooses the shape and the beats, again if too few of them are at sites. Returns their keys."""
    beats = staging.beats_of(scheme.story)
    wanted = min(staging.LEAST_SITES, sum(beat.is_sited for beat in beats.values()))
    for _ in range(_CASTINGS):
        premise.shape = rng.choice(scheme.story.shapes)
        graph = shapes.graph(premise.shape, premise.hours)
        picks = dict(zip(graph, shapes.casting(premise.shape, premise.hours, rng), strict=True))
        played = [f"{position.slot}-{picks[scene_id]}" for scene_id, position in graph.items()]
        if sum(beats[key].is_sited for key in played) >= wanted:
            break
    premise.picks |= picks
    return played


_ROLLERS = {
    "plot": plot.of,
    "handout": _handout,
    "handout-2": _handout,
    "deathtrap": _deathtrap,
    "patron": _extra,
    "captive": _extra,
    "setting": _setting,
    "spotlight": spotlight.of,
    "destination": _setting,
}


class AdventureKind(Kind):
    name = "adventure"
    subject_table = Scheme
    rated = True
    part_types: ClassVar[Mapping[str, Any]] = {
        "plot": Plot,
        **organisation.PART_TYPES,
        "patron": Informant,
        "captive": Informant,
        "person-N": Informant,
        "returning-N": Returning,
        "scene-N": Scene,
        "handout": Handout,
        "handout-N": Handout,
        "deathtrap": Deathtrap,
        "setting": Setting,
        "spotlight": Spotlight,
        "destination": Setting,
    }
    optional = ("spotlight", "creature", "captive", "destination")
    cast = plots.CAST
    slow = True

    def premise(self, request: Request, seed: str) -> Premise:
        scheme, premise = plots.scheme_premise(request, seed, "adventure")
        rng = Random(f"{seed}/shape")
        premise.hours = request.options.hours or rng.choice((3, 4))
        played = _cast_beats(scheme, premise, rng)
        staging.cast_sites(scheme.story, played, premise, request, rng)
        if scheme.story.mystery:
            premise.rows["solution"] = rng.choice(scheme.story.mystery.solutions).id
        return premise

    def prepare(self, draft: Draft, seed: str) -> None:
        if draft.request.options.pregens:
            draft.request = draft.request.but(party=pregens.rolled(draft, seed), heroes=None)

    def outline(self, draft: Draft) -> Iterable[str]:
        scheme = draft.row(Scheme, draft.premise.subject)
        return [
            "plot",
            "villain",
            *(f"henchman-{number + 1}" for number in range(max(returning.henchmen_needed(draft), 2))),
            "minions",
            *(["creature"] if scheme.creature else []),
            "patron",
            *(["captive"] if scheme.story.captive else []),
            *(f"person-{number + 1}" for number in range(len(scheme.story.people))),
            *_returning(draft),
            "lair",
            *scenes.graph_of(draft),
            "handout",
            *(["handout-2"] if scheme.story.second_handout else []),
            "deathtrap",
            "setting",
            *(["spotlight"] if draft.request.options.party else []),
            *(["destination"] if stops.remote_stop(draft) else []),
        ]

    def brought(self, draft: Draft) -> Collection[str]:
        return [*returning.seats(draft), *_returning(draft)]

    def roll(self, context: PartContext) -> Struct | Part:
        if context.part_id.startswith("scene-"):
            return scenes.scene(context)
        if person := _returning(context.draft).get(context.part_id):
            return copy.deepcopy(person)
        if context.part_id.startswith("person-"):
            return _extra(context)
        part: Struct | Part = _ROLLERS.get(context.part_id, organisation.roll)(context)
        return part

    def audit(self, document: Document) -> list[str]:
        parts = document["parts"]
        played = {scene_id: read_part(parts, scene_id, Scene) for scene_id in numbered(parts, "scene")}
        return list(audit.faults(read_part(parts, "plot", Plot), played))

    def title(self, draft: Draft) -> str:
        return draft.read("plot", Plot).title


KIND = AdventureKind()
