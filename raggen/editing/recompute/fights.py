"""A fight's odds, and the sentences that state its figures."""

from raggen.document import paths
from raggen.document.adventure import Scene
from raggen.document.awards import award_for
from raggen.document.fights import Fight
from raggen.document.finales import WORDING
from raggen.document.model import as_json
from raggen.document.paths import Spot
from raggen.editing.recompute import morale
from raggen.editing.recompute.levels import note_level
from raggen.editing.revision import Revision
from raggen.statblocks import battles
from raggen.statblocks.finales import finale_goal
from raggen.text import mentions


def recompute(revision: Revision, spot: Spot, fight: Fight) -> None:
    foes, before = battles.foe_blocks(fight, revision.parts), fight.odds
    part_id = str(spot.path[0])
    finale = finale_goal(revision.draft.read(part_id, Scene)) if "win" in revision.parts[part_id] else None
    if finale and "shape" in revision.parts[part_id] and revision.is_edited((part_id, "shape")):
        scene = Spot((part_id,), revision.parts[part_id])
        revision.follow(scene, "steps_rule", WORDING[finale.shape].steps)
        revision.follow(scene, "result_rule", WORDING[finale.shape].result)
    battles.rate(fight, foes, revision.draft.request.rated_for, finale=finale)
    spot.value.update(as_json({"odds": fight.odds, "scale": fight.scale, "assumes": fight.assumes}))
    for step, foe in paths.children(spot.value["foes"], "foes").items():
        revision.follow(Spot((*spot.path, "foes", step), foe), "name", mentions.mention(foe["part"], "name"))
    revision.follow(spot, "morale", morale.text(fight.foes, foes, fight.morale))
    if spot.path == ("fight",) and not revision.edits_within(("fight", "award")):  # an encounter on its own
        spot.value["award"] = as_json(award_for(fight.odds.difficulty))
    if before.trials:
        note_level(revision, spot, before.difficulty, fight.odds.difficulty)
