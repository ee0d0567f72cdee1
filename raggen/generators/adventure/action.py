"""A scene's fight or chase, tuned to the party."""

from collections.abc import Iterator

from raggen.content import schemes
from raggen.content.chase_rows import CourseRow
from raggen.document.adventure import SceneChase, SceneFight
from raggen.generators.adventure import shapes
from raggen.generators.base import PartContext
from raggen.generators.parts import chases, creatures, fights, gimmicks, happenings, plots
from raggen.generators.parts.fights import Ground, Member, Setup
from raggen.generators.parts.happenings import Happenings
from raggen.rules.blocks import StatBlock
from raggen.rules.effects import Event
from raggen.rules.fight.battle import Quits
from raggen.rules.terms import Difficulty, Level
from raggen.text import english

_MOST_A_HERO = 6
_FINALE_ROUNDS = (3.5, 6.0)  # long enough for a clock of four ticks
_QUITS: dict[str, Quits] = {"villain": "luck-spent", "minions": "half-down"}


def _setups(context: PartContext, row: schemes.FightRow) -> Iterator[Setup]:
    draft, pet = context.draft, plots.scheme_of(context).creature
    if "creature" in row.foes and pet:
        block, entry = draft.read("creature", StatBlock), creatures.entry(pet.base, context.content)
        yield from creatures.setups("creature", block, entry, pet.most, row.starts, row.in_water, context.rng)
        return
    parts = sorted(row.foes, key=lambda part: part == "minions")
    members = tuple(Member(part, draft.read(part, StatBlock), _QUITS.get(part, "half-hp")) for part in parts)
    sizes = range(2, _MOST_A_HERO * len(draft.request.party) + 1)
    starts = fights.starts_for(members[-1].block, row.starts, row.cover)
    even = [Ground(start, "none", row.cover) for start in starts]
    for ground in (*even, *(Ground(*each, row.cover) for each in creatures.grounds(starts, context.rng)[1:])):
        yield Setup(members, ground, sizes)


def _unless_countered(context: PartContext, slot: str) -> str:
    """The words before a gimmick's strike. The counter is learnt in the first lead."""
    premise = context.draft.premise
    leads = {key: each for key, each in shapes.graph(premise.shape, premise.hours).items() if each.slot == "lead"}
    if slot != "finale" and not any(context.part_id in each.leads_to for each in leads.values()):
        return ""
    lead = next(iter(leads)).replace("-", " ")
    return f"The villain's trick strikes. It has no effect if the heroes learnt the counter in {lead}. "


def _happenings(context: PartContext, row: schemes.FightRow, slot: str) -> Happenings:
    events, goal = happenings.of(row, context.say)
    if slot in ("strike", "finale") and (gimmick := gimmicks.of(context)):
        text = _unless_countered(context, slot) + context.say(gimmick.strike.text)
        events += (Event(gimmick.strike.round, text, gimmick.strike.effects),)
    return Happenings(events, goal)


def _gentler(setups: list[Setup], what_happens: Happenings) -> Iterator[Setup]:
    """A villain and a henchman are seldom easy. So nothing else hurts the heroes, and the foes have no cover."""
    for setup in setups:
        yield setup._replace(ground=setup.ground._replace(cover=0), happenings=what_happens._replace(events=()))


def _near_enough(reached: Level, wanted: Difficulty, asked: bool) -> bool:
    return reached == wanted or (not asked and reached != "deadly" and fights.levels_apart(reached, wanted) == 1)


def fight(context: PartContext, row: schemes.FightRow, wanted: Difficulty, slot: str) -> SceneFight | None:
    request = context.request
    is_finale = slot == "finale"
    what_happens, rounds = _happenings(context, row, slot), _FINALE_ROUNDS if is_finale else None
    setups = [each._replace(happenings=what_happens) for each in fights.with_waves(_setups(context, row))]
    # The scene's text tells of no surprise, so there is one only where the difficulty cannot do without.
    result = fights.tuned(request, (each for each in setups if each.ground.surprise == "none"), wanted, rounds)
    if not result or not _near_enough(result.odds.difficulty, wanted, asked=bool(context.options.difficulty)):
        result = fights.tuned(request, setups, wanted, rounds)
    if is_finale and wanted == "easy" and not (result and result.odds.difficulty == wanted):
        result = fights.tuned(request, _gentler(setups, what_happens), wanted) or result
    if result is None and is_finale:
        raise fights.no_fair_fight(request)
    if result is None:
        return None
    fights.note_if_missed(context.draft, f"The fight in {context.part_id}", wanted, result.odds.difficulty)
    what_follows = "rescue" if "creature" in row.foes else "deathtrap"
    lost = f'Play the {what_follows}, under "If they lose". The heroes still get this scene\'s clues.'
    saved = fights.saved(result, SceneFight)
    saved.terrain, saved.tactics = context.say(row.terrain or ""), context.say(row.tactics)
    saved.avoid, saved.lost = context.say(row.avoid), "See Defeat, under Endings." if is_finale else lost
    return saved


def chase(context: PartContext, row: CourseRow, wanted: Difficulty) -> SceneChase:
    mounts, name = chases.fixed_mounts(context, row), english.capitalize(context.phrase(row.rival))
    rival = StatBlock(name=name, **chases.rival_numbers(context, row, mounts, wanted))
    saved = chases.course(context, row, mounts, rival, wanted, SceneChase)
    saved.rival = rival
    return saved
