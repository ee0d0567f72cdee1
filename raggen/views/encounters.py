"""The one-screen pages."""

from raggen.document.encounters import Skirmish, Social
from raggen.document.fights import Fight
from raggen.document.people import Beast, Informant, Local, Minions, Person
from raggen.formats.page import Block, Field, Page, ReadAloud, fields
from raggen.support.errors import FileError
from raggen.views import battles, chases, fights, rolls, stats, traps
from raggen.views.awards import award_text
from raggen.views.reader import Reader, about
from raggen.views.screen import screen
from raggen.views.tracing import joined

_LIKELY_DROP = 0.4


def page(reader: Reader) -> Page:
    for name, view in _VIEWS.items():
        if name in reader.parts:
            return view(reader)
    raise FileError(f"The encounter lacks its main part, one of: {', '.join(_VIEWS)}. Restore it from a copy.")


def _critter(reader: Reader) -> Page:
    beast = stats.beast_stats(reader.part("creature", Beast), brief=True)
    return _skirmish(reader, "critter", about("creature fight", beast))


def _thugs(reader: Reader) -> Page:
    gang = stats.minions_stats(reader.part("gang", Minions), brief=True)
    story = [Field(each.label, each.text, extra=3) for each in gang.story]  # a full screen can shed these
    gang.story = []
    return _skirmish(reader, "thugs", about("gang fight", gang, *([fields(*story)] if story else [])))


def _skirmish(reader: Reader, part_id: str, foes: list[Block]) -> Page:
    scene, fight = reader.part(part_id, Skirmish), reader.part("fight", Fight)
    reader.optional("local", Local)
    cause = {"none": "", "foes": scene.ambush, "heroes": scene.unaware}[fight.surprise]
    opening = fields(
        ("Why", scene.why),
        Field("War", scene.war, extra=4),
        ("Start", fights.start_text(fight, reader.parts, cause, fights.ground_beside_stats(fight))),
    )
    by_wits = "USE and LATER" if scene.turn else "USE"
    running = fields(
        ("Tactics", f"{scene.tactics} {fight.morale}"),
        ("Use", scene.terrain),
        *fights.happening_fields(fight, brief=True),
        Field("Later", scene.turn, extra=2),
        ("No fight", rolls.roll_text(scene.no_fight, brief=True)),
        ("After", joined(" ", (scene.after, award_text(fight.award)))),
        Field("At 0 HP", scene.at_zero, extra=2 if fight.odds.hero_drops >= _LIKELY_DROP else 3),
        ("Odds", f"{fights.odds_text(fight)} {fight.assumes.rstrip('.')}; omits {by_wits}."),
        Field("Scale", fights.scale_text(fight), extra=1),
    )
    blocks = [
        *about(part_id, ReadAloud(scene.read_aloud, public=True)),
        *about(f"{part_id} fight local", opening),
        *foes,
        *_leader(reader),
        *about(f"{part_id} fight local", running),
    ]
    return screen(reader, scene.habitat, blocks, fight.odds.difficulty, stats.FOOTNOTE, scene.site)


def _leader(reader: Reader) -> list[Block]:
    if (leader := reader.optional("leader", Person)) is None:
        return []
    block = stats.stats(leader, leader.occupation, brief=True)
    block.lines = [line for line in block.lines if line.label != "Skills"]
    return about("leader", block)


def _social(reader: Reader) -> Page:
    scene, local = reader.part("social", Social), reader.part("local", Informant)
    block = stats.stats(local, f"{local.occupation} ({local.pronouns})", brief=True)
    block.lines = [line for line in block.lines if line.label in ("Skills", "Off the rules")]
    approaches = fields(
        Field("Play", local.mannerism, extra=2),
        ("Post", local.standing),
        ("Wants", local.want),
        *(Field("Knows", each, extra=1) for each in local.knows),
        ("Ways", f"{scene.rule} Chance in all: {rolls.percent(scene.chance)}."),
        *rolls.way_fields(scene),
        ("No roll", scene.price),
        ("Refused", scene.refused),
        ("After", joined(" ", (scene.after, award_text(scene.award)))),
    )
    blocks = [
        *about("social", ReadAloud(scene.read_aloud, public=True), fields(("Why", scene.why))),
        *about("local", block),
        *about("social local", approaches),
    ]
    return screen(reader, scene.habitat, blocks, scene.difficulty, rolls.FOOTNOTE, scene.site)


_VIEWS = {"critter": _critter, "thugs": _thugs, "chase": chases.page, "trap": traps.page, "social": _social}
_VIEWS["battle"] = battles.page
