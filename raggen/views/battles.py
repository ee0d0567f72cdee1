"""A battle with vehicles, on one screen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from raggen.document.battles import BattleFight, BattleScene, Seated, Station
from raggen.document.fights import Foe, Machine
from raggen.document.people import Local, Minions
from raggen.formats.page import Block, Field, Page, ReadAloud, Throw, fields
from raggen.rules import vehicles
from raggen.rules.blocks import Bonus, StatBlock
from raggen.text import english
from raggen.views import fights, rolls, stats
from raggen.views.awards import award_text
from raggen.views.reader import Reader, about
from raggen.views.screen import screen
from raggen.views.tracing import joined


def page(reader: Reader) -> Page:
    scene, fight = reader.part("battle", BattleScene), reader.part("fight", BattleFight)
    reader.optional("local", Local)
    opening = fields(
        ("Why", scene.why),
        Field("War", scene.war, extra=3),
        ("Start", joined(" ", (_start_text(fight, scene), fight.morale))),
        ("Heroes", joined(" ", _heroes(fight))),
        ("Foes", joined(" ", _their_craft(fight))),
    )
    running = fields(
        ("Rules", _rules_text(fight)),
        Field("Drivers", _drivers_text(fight), extra=1),
        ("Use", scene.terrain),
        *fights.happening_fields(fight, brief=True),
        ("No fight", rolls.roll_text(scene.no_fight, brief=True)),
        ("After", joined(" ", (scene.after, award_text(fight.award)))),
        *_odds_fields(fight, scene),
        Field("Scale", fights.scale_text(fight), extra=2),
    )
    blocks = [
        *about("battle", ReadAloud(scene.read_aloud, public=True)),
        *about("battle fight local", opening),
        *(block for place, foe in enumerate(fight.foes) for block in _crew(reader, foe, _craft_of(fight, place))),
        *about("battle fight local", running),
    ]
    return screen(reader, scene.habitat, blocks, fight.odds.difficulty, stats.FOOTNOTE)


def _craft_of(fight: BattleFight, foe: int) -> list[Seated]:
    return [each for each in fight.seating.theirs if each.machine == foe]


def _our_machines(fight: BattleFight) -> Iterator[tuple[Machine, list[Seated]]]:
    for place, machine in enumerate(fight.vehicles):
        if seated := [each for each in fight.seating.ours if each.machine == place]:
            yield machine, seated


def _start_text(fight: BattleFight, scene: BattleScene) -> str:
    cause = {"none": "", "foes": scene.ambush, "heroes": scene.unaware}[fight.surprise]
    usual = fights.start_text(fight, {}, cause, fights.ground_beside_stats(fight, ("heroes", "foes", "all")))
    ours, theirs = [machine for machine, _ in _our_machines(fight)], [foe.vehicle for foe in fight.foes if foe.vehicle]
    if not (ours and theirs):
        return usual
    shift = min(each.shift for each in (*ours, *theirs))
    shots = vehicles.shooting_range(fight.start, shift)
    reach = f"count as {shots.title()}" if shots else "cannot reach"
    gap = f"{fight.start.title()} gap; shots {reach}." if shift else f"{fight.start.title()} range."
    closing = " A driver can close a range a turn." * (fight.start not in ("melee", "close"))
    return f"{gap}{closing}{usual.partition('.')[2]}"


def _machine_text(machine: Machine, count: int, defense: str) -> str:
    name = f"{count} {english.plural(machine.name)}" if count > 1 else english.capitalize(machine.name)
    return f"{name}: Defense {defense}, Armor {machine.armor}, HP {machine.hp} {'[__]' * count}."


def _short(name: str) -> str:
    return name.removeprefix("the ")


def _heroes(fight: BattleFight) -> Iterator[str]:
    for machine, seated in _our_machines(fight):
        if len(seated) == 1:
            defense = f"{seated[0].defense} ({_short(seated[0].driver)} drives, {seated[0].driving:+})"
        else:
            defense = joined(" or ", (f"{each.defense} ({_short(each.driver)} {each.driving:+})" for each in seated))
        yield _machine_text(machine, len(seated), defense)
    if not fight.seating.ours:
        yield "On foot."
    by_weapon: dict[str, list[str]] = {}
    for each in (*(station for craft in fight.seating.ours for station in craft.stations), *fight.seating.on_foot):
        supply = f" (has {each.supply})" * bool(each.supply)
        by_weapon.setdefault(_weapon_text(each), []).append(f"{_short(each.who)} {_roll(each)}{supply}")
    yield from (f"{weapon}: {', '.join(holders)}." for weapon, holders in by_weapon.items())


def _roll(station: Station) -> str:
    return stats.die(Bonus(station.bonus, station.explodes))


def _weapon_text(station: Station) -> str:
    reach = "set at Melee" if station.supply and station.range == "melee" else station.range.title()
    return f"{english.capitalize(station.weapon)} ({reach}, damage {station.damage})"


def _their_craft(fight: BattleFight) -> Iterator[str]:
    for place, foe in enumerate(fight.foes):
        if foe.vehicle and (seated := _craft_of(fight, place)):
            yield _machine_text(foe.vehicle, len(seated), f"{seated[0].defense}")


def _crew(reader: Reader, foe: Foe, seated: Sequence[Seated]) -> list[Block]:
    """Their stat block, with what each craft fires in place of what they carry."""
    crew: StatBlock = reader.part(foe.part, Minions if foe.part == "crew" else StatBlock)
    name = english.capitalize(crew.plural) if isinstance(crew, Minions) and crew.count > 1 else ""
    tag = english.counted(crew.count, crew.role)
    if foe.vehicle and len(seated) > 1:
        tag += f", {foe.vehicle.seats} in each"
    block = stats.stats(crew, tag, name=name, brief=True)
    if seated:
        carried = {"Skills", *(attack.name for attack in crew.attacks)}
        block.lines = [*_guns(seated[0].stations), *(line for line in block.lines if line.label not in carried)]
        mounted = {each.weapon: each for each in seated[0].stations if not each.carried}
        block.throws += [Throw(each.weapon, each.bonus, each.explodes, each.damage) for each in mounted.values()]
    return about(foe.part, block)


def _guns(stations: Sequence[Station]) -> Iterator[Field]:
    alike = Counter((each.weapon, f"{_roll(each)}, {each.range.title()}, damage {each.damage}") for each in stations)
    for (weapon, figures), count in alike.items():
        yield Field(english.capitalize(weapon) + f" x{count}" * (count > 1), figures)


def _rules_text(fight: BattleFight) -> str:
    """Only those that can come into this battle."""
    ours = [machine for machine, _ in _our_machines(fight)]
    every = [*ours, *(foe.vehicle for foe in fight.foes if foe.vehicle)]
    if not every:
        return ""
    open_craft = [each for each in every if each.armor < vehicles.ENCLOSED]
    margin, house = vehicles.OCCUPANT_MARGIN, []
    if open_craft:
        unless = f" (never behind Armor {vehicles.ENCLOSED}+)" * (len(open_craft) < len(every))
        house.append(f"a hit by {margin}+ wounds someone aboard instead, for {margin} less damage{unless}")
    else:
        house.append("crews cannot be hit")
    if not ours:  # a wreck's crew is out of the fight, so their damage does not matter
        return f"{_crippled_text(fight)} House rule: {house[0]}."
    crashes = {each.mode: vehicles.CRASH[each.mode] for each in every}
    damage = " or ".join(f"{amount}{f' ({mode})' * (len(crashes) > 1)}" for mode, amount in crashes.items())
    house.append(f"a wreck does {damage} damage to all aboard")
    return f"{_crippled_text(fight)} House rules: {'; '.join(house)}."


def _drivers_text(fight: BattleFight) -> str:
    """For a change of driver. The foes' Defense is summed already."""
    bases = {machine.name: vehicles.BASE_DEFENSE + machine.maneuver for machine, _ in _our_machines(fight)}
    if not bases:
        return ""
    base = " or ".join(f"{amount:+}{f' ({name})' * (len(bases) > 1)}" for name, amount in bases.items())
    return f"Defense is Vehicle bonus {base}. Unless alone, they fire only mounted guns."


def _crippled_text(fight: BattleFight) -> str:
    lowest = min(each.defense for each in (*fight.seating.ours, *fight.seating.theirs))
    floor = f" (min {vehicles.PARKED_DEFENSE})" * (lowest + vehicles.CRIPPLED < vehicles.PARKED_DEFENSE)
    return f"At half HP, Defense {vehicles.CRIPPLED}{floor}."


def _odds_fields(fight: BattleFight, scene: BattleScene) -> list[Field]:
    counted = fight.assumes.replace(" with pistols", "").rstrip(".")  # the page has said what each of them fires
    return [
        Field("Odds", fights.odds_text(fight, "hero or craft HP" if fight.seating.ours else "HP")),
        Field("Assumes", f"{counted}{'; omits USE' * bool(scene.terrain)}.", extra=1),
    ]
