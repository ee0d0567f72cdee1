"""How to make a fight easier or harder, each way measured."""

from collections.abc import Iterable, Iterator

from raggen.document.fights import Variant
from raggen.rules.fight import odds
from raggen.rules.fight.battle import Battle
from raggen.rules.fight.odds import Odds
from raggen.rules.terms import BANDS
from raggen.text import english

_WORTH_PRINTING = 0.04  # of the party's HP: any smaller change is lost in the noise
_CLOSE = BANDS.index("close")

Change = tuple[str, Battle]


def variants(battle: Battle, now: Odds, fewest: int, most: int) -> list[Variant]:
    """In each direction, the simplest change that reaches another level, or else the one that comes nearest."""
    found = _best(_easier(battle, fewest), now, -1), _best(_harder(battle, most), now, 1)
    return [variant for variant in found if variant]


def _best(changes: Iterable[Change], now: Odds, direction: int) -> Variant | None:
    best, furthest = None, _WORTH_PRINTING
    for change, battle in changes:
        if (odds.glance(battle).hp_lost - now.hp_lost) * direction < furthest:
            continue
        result = odds.estimate_loss(battle)
        if (moved := (result.hp_lost - now.hp_lost) * direction) >= furthest:
            best, furthest = Variant(change, result.difficulty, result.hp_lost), moved
            if result.difficulty != now.difficulty:
                break
    return best


def _resized(battle: Battle, direction: int, limit: int) -> Iterator[Change]:
    last, alone = battle.foes[-1], len(battle.foes) == 1
    step = last.craft.seats if last.craft else max(round(last.size / 4), 1)
    sizes = (last.size + direction * min(step * steps, (limit - last.size) * direction) for steps in (1, 2, 3))
    for size in dict.fromkeys(sizes):
        if (size - last.size) * direction > 0 and last.craft:
            yield f"against {english.counted(-(-size // last.craft.seats), 'vehicle')}", battle.resized(size)
        elif (size - last.size) * direction > 0:
            noun = "minion" if last.fighter.minion else "such foe" if last.fighter.person else "creature"
            yield f"with {size if alone and last.size > 1 else english.counted(size, noun)}", battle.resized(size)


def _easier(battle: Battle, fewest: int) -> Iterator[Change]:
    yield from _resized(battle, -1, fewest)
    if battle.surprise == "foes":
        yield "with no surprise", battle._replace(surprise="none")
    if battle.surprise != "heroes":
        yield "if heroes strike first", battle._replace(surprise="heroes")
    if not (battle.crafts or battle.foes[-1].craft):
        yield "with one more hero", battle._replace(heroes=(*battle.heroes, battle.heroes[0]))


def _harder(battle: Battle, most: int) -> Iterator[Change]:
    last = battle.foes[-1]
    if last.fighter.minion or (len(battle.foes) == 1 and last.quits != "luck-spent"):
        yield from _resized(battle, 1, most)
    if last.wave:
        yield "if none hangs back", battle._replace(foes=(*battle.foes[:-1], last._replace(wave=0)))
    if battle.surprise != "foes":
        yield "if foes strike first", battle._replace(surprise="foes")
    if battle.start > _CLOSE:
        yield "if ambushed at Close", battle._replace(surprise="foes", start=_CLOSE)
    if any(squad.quits != "never" for squad in battle.foes):
        yield "if none quits", battle._replace(foes=tuple(squad._replace(quits="never") for squad in battle.foes))
