"""An adventure's parts, read once for the sections of its page."""

from collections.abc import Iterable

from raggen.document import adventure
from raggen.document.adventure import ANSWER, Handout, Plot, Scene, Slot, Spotlight
from raggen.document.people import Beast, Henchman, Informant, Minions, Returning, Villain
from raggen.document.schemes import Lair
from raggen.text import english
from raggen.views.reader import Reader

_REVELATIONS = {"plan": "The plan", "where": "The lair", "weakness": "To stop it", ANSWER: "Evidence"}


def number_of(scene_id: str) -> str:
    return scene_id.removeprefix("scene-")


def scenes_text(scene_ids: Iterable[str], conjunction: str = "and") -> str:
    """Such as "scene 2", "scenes 2 and 3" or "scene 2 or 3"."""
    numbers = [number_of(each) for each in scene_ids]
    return f"scene{'s' * (len(numbers) > 1 and conjunction == 'and')} {english.listed(numbers, conjunction)}"


def revelation_label(revelation: str) -> str:
    return _REVELATIONS.get(revelation, revelation)


class Story:
    def __init__(self, reader: Reader) -> None:
        self.parts, self.drawn = reader.parts, reader.drawn
        self.plot, self.villain = reader.part("plot", Plot), reader.part("villain", Villain)
        self.lair = reader.part("lair", Lair)
        self.handouts = {"handout": reader.part("handout", Handout)} | reader.numbered("handout", Handout)
        self.minions, self.creature = reader.part("minions", Minions), reader.optional("creature", Beast)
        self.scenes = reader.numbered("scene", Scene)
        self.henchmen = reader.numbered("henchman", Henchman)
        self.bystanders: dict[str, Informant] = {
            key: reader.part(key, Informant) for key in ("patron", "captive") if key in reader.parts
        }
        self.bystanders |= reader.numbered("person", Informant)
        self.party = {hero.get("name"): hero for hero in reader.document.get("party", ())}
        self.has_pregens = bool(reader.document.get("recipe", {}).get("options", {}).get("pregens"))
        self.spotlight = reader.optional("spotlight", Spotlight)
        self.moments = [each for each in self.spotlight.moments if each.hero in self.party] if self.spotlight else []
        self.returning = reader.numbered("returning", Returning)
        self.routes = [[self.scenes[key] for key in route] for route in adventure.checked_routes(self.scenes)]
        self.first_lead = next(iter(self.in_slot("lead")), None)

    def in_slot(self, slot: Slot) -> list[str]:
        return [key for key, scene in self.scenes.items() if scene.slot == slot]

    def fights_of(self, part_id: str) -> list[str]:
        """The numbers of the scenes in which they fight."""
        fought = ((key, scene.fight.foes) for key, scene in self.scenes.items() if scene.fight)
        return [number_of(key) for key, foes in fought if any(foe.part == part_id for foe in foes)]


def several_leads(story: Story) -> bool:
    """Whether one lead can be followed after another."""
    leads = [scene for scene in story.scenes.values() if scene.slot == "lead"]
    return any(story.scenes[onward].slot == "lead" for scene in leads for onward in scene.leads_to)
