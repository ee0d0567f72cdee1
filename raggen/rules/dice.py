"""The die, rolled and in exact fractions. With a skill, a 6 counts 5 and rolls again."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

SIXTH = Fraction(1, 6)
FACES = range(1, 7)


def roll_faces(random: Callable[[], float], explodes: bool) -> list[int]:
    faces = [int(random() * 6) + 1]
    while explodes and faces[-1] == 6:
        faces.append(int(random() * 6) + 1)
    return faces


def roll(random: Callable[[], float], explodes: bool) -> int:
    face = int(random() * 6) + 1
    return 5 + roll(random, True) if explodes and face == 6 else face


def total(faces: list[int]) -> int:
    return 5 * (len(faces) - 1) + faces[-1]


@lru_cache(maxsize=512)
def at_least(target: int, explodes: bool) -> Fraction:
    """The chance that the die alone comes to `target` or more."""
    if target <= 1:
        return Fraction(1)
    if not explodes:
        return max(7 - target, 0) * SIXTH
    sixes, rest = divmod(target - 1, 5)
    return SIXTH**sixes * (6 - rest) * SIXTH


def chance(bonus: int, dl: int, explodes: bool) -> Fraction:
    return at_least(dl - bonus, explodes)


@lru_cache(maxsize=512)
def leads_by(margin: int, explodes: bool, other_explodes: bool) -> Fraction:
    """The chance that one die exceeds another by `margin` or more."""
    if not other_explodes:
        return sum((at_least(margin + face, explodes) for face in FACES), Fraction()) * SIXTH
    if not explodes:
        return 1 - leads_by(1 - margin, True, False)
    # Each die is 5 x its sixes, plus a last face of 1 to 5. Sum over the two last faces.
    gaps = (-((ours - theirs - margin) // 5) for ours in range(1, 6) for theirs in range(1, 6))
    return sum((_more_sixes(gap) * pairs for gap, pairs in Counter(gaps).items()), Fraction()) / 25


def _more_sixes(gap: int) -> Fraction:
    """The chance that one run of sixes is longer than another by `gap` or more."""
    return SIXTH**gap / (1 + SIXTH) if gap > 0 else 1 - _more_sixes(1 - gap)


@lru_cache(maxsize=4096)
def mean_damage(needed: int, explodes: bool, base: int) -> float:
    """An attack's mean damage, when the die must show `needed` and a hit does `base` plus the margin."""
    first = max(needed, needed + 1 - base, 1)  # the lowest die that hurts
    tail = sum(float(at_least(die, explodes)) for die in range(first + 1, first + 40))
    return float(at_least(first, explodes)) * (base + first - needed) + tail
