"""Writing one scene of an adventure from its scheme, with its action tuned to the party."""

from collections.abc import Iterator

from raggen.content import schemes
from raggen.content.rows import Place
from raggen.content.sites import BystanderRow, Site
from raggen.document.adventure import Clue, Scene, Slot
from raggen.document.encounters import SiteName
from raggen.document.people import Informant
from raggen.document.recipe import Premise, damaged
from raggen.document.rolls import Mechanism
from raggen.generators import onsite
from raggen.generators.adventure import action, finale, mystery, rulings, shapes, staging, timing
from raggen.generators.base import Draft, PartContext
from raggen.generators.parts import fights, gimmicks, people, plots, rolls, stops, traps
from raggen.rules.terms import Difficulty

_FROM_THE_HANDOUT = "The players can learn this from the handout."
_NO_CONTEST = "Play no fight with this party: each hero who wades in takes 1 damage, and wins through. Or by wits:"


def graph_of(draft: Draft) -> dict[str, shapes.Position]:
    if draft.premise.shape not in shapes.SHAPES or draft.premise.hours not in range(2, 6):
        raise damaged("premise")
    return shapes.graph(draft.premise.shape, draft.premise.hours)


def finale_difficulty(context: PartContext) -> Difficulty:
    return context.options.difficulty or "hard"


def _type(row: schemes.SceneRow, slot: str) -> str:
    if slot in ("finale", "break_in"):
        return "finale" if slot == "finale" else "infiltration"
    if row.fight:
        return "critter" if "creature" in row.fight.foes else "fight"
    return "chase" if row.chase else "trap" if row.trap else row.type


def beat_key(premise: Premise, scene_id: str, position: shapes.Position) -> str:
    return f"{position.slot}-{premise.picks.get(scene_id, 0) % shapes.WRITTEN.get(position.slot, 1)}"


def unused_beats(premise: Premise, graph: dict[str, shapes.Position], slot: Slot) -> list[int]:
    taken = {premise.picks.get(scene_id) for scene_id, position in graph.items() if position.slot == slot}
    return [number for number in range(shapes.WRITTEN[slot]) if number not in taken]


def _pick_beat(context: PartContext, graph: dict[str, shapes.Position]) -> None:
    """A reroll takes a beat that the adventure has not used, if there is one."""
    picks, slot = context.draft.premise.picks, graph[context.part_id].slot
    if slot not in shapes.WRITTEN:
        return
    unused = unused_beats(context.draft.premise, graph, slot)
    if unused and context.wants_another_row:
        picks[context.part_id] = context.rng.choice(unused)
    context.record_pick(picks.get(context.part_id, 0) % shapes.WRITTEN[slot])


def scene(context: PartContext) -> Scene:
    graph, scheme, premise = graph_of(context.draft), plots.scheme_of(context), context.draft.premise
    _pick_beat(context, graph)
    story, position, say = scheme.story, graph[context.part_id], context.say
    beats, key = staging.beats_of(story), beat_key(premise, context.part_id, position)
    stop = len(scheme.stops) + 1 if position.slot in ("break_in", "finale") else beats[key].at
    stops.go_to(context, stop)
    context.cast["contact"] = context.part_id
    site = staging.site_of(context, key) if beats[key].is_sited else None
    if site:
        onsite.learn(context, site)
    row = staging.staged(beats[key], site) if site else beats[key]
    played = {scene_id: beats[beat_key(premise, scene_id, each)] for scene_id, each in graph.items()}
    minutes = timing.minutes(graph, played, premise.hours)[context.part_id]
    written = Scene(
        title=say(row.title),
        read_aloud=f"{_view(context, site, graph)}\n{say(row.read_aloud)}" if site else say(row.read_aloud),
        situation=say(row.situation),
        turn=say(row.turn),
        felt=_felt(context, row, position.slot),
        way_in=say(row.way_in or ""),
        edge=say(row.edge or ""),
        cliffhanger=say(row.cliffhanger or ""),
        slot=position.slot,
        leads_to=position.leads_to,
        minutes=context.draft.parts.get(context.part_id, {}).get("minutes", minutes),
        cut=position.cut,
        type=_type(row, position.slot),
        place=stops.place_id(premise, stop),
        where=_where(context, site, position.slot),
        site=SiteName(site.id, context.phrase("#site#")) if site and (site.place or site.passage) else None,
        things=[say(thing) for thing in row.things],
        rolls=[rolls.authored(context, roll) for roll in row.rolls],
        clues=[*_clues(context, row, story, position.slot), *mystery.evidence(context, story, key)],
        contact=_contact(context, row.contact, stop) if row.contact else None,
    )
    if site and row.tip and not _has_its_local(context, site):
        context.tags["plot"] = ("yes",)  # so that no habit of the local's contradicts the scene
        written.local = staging.local(context, site)
        written.tip = _with_subject(say(row.tip), written.local, written.situation)
    if position.slot == "break_in" and not story.arrivals and all(roll.skill != "Stealth" for roll in written.rolls):
        written.rolls.append(rulings.SNEAKING)  # earlier scenes pay out in Stealth here
    _add_action(context, written, row, story)
    if written.chase and site and site.track and row.run:
        written.chase.way = say(site.track.way)
    if site:
        staging.introduce_folk(context, written, site)
    return written


def _with_subject(tip: str, local: Informant, situation: str) -> str:
    """A tip starts with a verb. The local goes by trade, which outlasts a change of name, unless another shares it."""
    is_shared = local.occupation.rpartition(" ")[2] in f"{tip} {situation}"
    subject = local.short_name if is_shared else f"The {local.occupation}"
    return f"{subject} {tip[:1].lower()}{tip[1:]}"


def _has_its_local(context: PartContext, site: Site) -> bool:
    """In another scene. A second would be a stranger with the same trade and the same want."""
    others = (part for part_id, part in context.draft.parts.items() if part_id != context.part_id)
    return any("local" in part and (part.get("site") or {}).get("id") == site.id for part in others)


def _contact(context: PartContext, row: BystanderRow, stop: int) -> Informant:
    """One who comes from a later stop has a name from there."""
    here = context.place
    if row.at > stop:
        context.place = context.draft.row(Place, stops.place_id(context.draft.premise, row.at))
    contact = people.bystander(context, row)
    context.place = here
    return contact


def _view(context: PartContext, site: Site, graph: dict[str, shapes.Position]) -> str:
    """The opening's site is not described twice. Any other scene may have been skipped."""
    opening = context.draft.parts.get("scene-1", {}).get("site") or {}
    is_known = graph[context.part_id].slot != "opening" and opening.get("id") == site.id and not site.passage
    return context.say("You are back at #site#." if is_known else site.see)


def _where(context: PartContext, site: Site | None, slot: str) -> str:
    scheme = plots.scheme_of(context)
    if slot == "finale" and scheme.story.finale_shape == "running-fight":
        return ""  # it is on the move, and has left the lair's place behind
    if scheme.trek and slot in ("route", "break_in", "finale"):
        return context.say("On the way from #place# to #lair#" if slot == "route" else "#lair#")
    return staging.heading(context, site) if site else context.say("#place#" * bool(scheme.stops))


def _felt(context: PartContext, row: schemes.SceneRow, slot: str) -> str:
    gimmick = gimmicks.of(context)
    if row.felt or slot not in ("opening", "break_in") or "sign" not in context.facts:
        return context.say(row.felt or "")
    if gimmick and (gimmick.common or gimmick.id in plots.scheme_of(context).gimmicks):
        return context.say(gimmick.felt[slot == "break_in"])
    # It came with the villain, and its own moments belong to the plot that it grew from.
    return context.symbol("felt_in_the_lair" if slot == "break_in" else "felt_at_the_start")


def _clues(context: PartContext, row: schemes.SceneRow, story: schemes.StoryRow, slot: str) -> Iterator[Clue]:
    yield from (Clue(context.say(text), revelation) for revelation, text in row.clues.items())
    if slot == "opening":
        yield Clue(f"{_FROM_THE_HANDOUT} {context.say(story.handout.clue)}", "where")
    if slot == "break_in" and story.second_handout:
        yield Clue(f"{_FROM_THE_HANDOUT} {context.say(story.second_handout.clue)}", "weakness")


def _add_action(context: PartContext, written: Scene, row: schemes.SceneRow, story: schemes.StoryRow) -> None:
    is_finale = written.slot == "finale"
    difficulty = fights.easier(finale_difficulty(context), 0 if is_finale else 1)
    written.fight = action.fight(context, row.fight, difficulty, written.slot) if row.fight else None
    if row.fight and not written.fight:
        context.draft.notes.append(f"The foes in {context.part_id} are no real fight for this party, so it has none.")
        written.things.append(f"{_NO_CONTEST} {context.say(row.fight.avoid)}")
    written.chase = action.chase(context, row.chase, difficulty) if row.chase else None
    written.trap = traps.mechanism(context, row.trap, difficulty, Mechanism) if row.trap else None
    if is_finale:
        finale.add_clock(context, written, story, difficulty)
    # After the tuning, or the foes would be made to cancel out all that the heroes have won and lost.
    if is_finale and written.fight and context.request.brief:
        events = (*written.fight.events, *context.request.brief.events)
        written.fight.events = sorted(events, key=lambda event: event.round)
