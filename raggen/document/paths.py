"""Paths into a document, such as `scene-6.fight.foes.minions.count`.

A step into a list is a number from 0. In the lists whose items have names, it is the name.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from raggen.document.model import Part

Step = str | int
Address = tuple[Step, ...]

NAMED_BY = {"foes": "part", "gear": "name", "attacks": "name"}
_CONTAINERS = frozenset({dict, list})
MISSING: Any = object()


class Spot(NamedTuple):
    """A JSON object, and where it stands."""

    path: Address
    value: Part


def dotted(path: Iterable[Step]) -> str:
    return ".".join(map(str, path))


def is_within(path: Address, outer: Address) -> bool:
    return path[: len(outer)] == outer


def children(value: object, name: Step = "") -> Mapping[Any, Any]:
    """What an object or a list holds, by step. `name` is its own key."""
    if isinstance(value, dict):
        return value
    if not isinstance(value, list):
        return {}
    by_step: dict[Step, Any] = {}
    for place, item in enumerate(value):
        label = item.get(NAMED_BY[name]) if name in NAMED_BY and isinstance(item, dict) else None
        by_step[label if isinstance(label, str) and label not in by_step else place] = item
    return by_step


def get(root: object, path: Address) -> Any:
    """MISSING if there is no such place."""
    name: Step = ""
    for step in path:
        root, name = children(root, name).get(step, MISSING), step
    return root


def put(root: object, path: Address, value: object) -> bool:
    """False if there is no such place. A key or a named item is added; MISSING removes one."""
    parent, last = get(root, path[:-1]), path[-1]
    if isinstance(parent, dict) and isinstance(last, str):
        if value is MISSING:
            parent.pop(last, None)
        else:
            parent[last] = value
        return True
    if not isinstance(parent, list):
        return False
    steps = list(children(parent, path[-2]))
    if last not in steps and isinstance(last, int):
        return False
    place = steps.index(last) if last in steps else len(parent)
    parent[place : place + 1] = [] if value is MISSING else [value]
    return True


def spots(value: object, path: Address = ()) -> Iterator[Spot]:
    """Every JSON object at any depth, outermost first."""
    if isinstance(value, dict):
        yield Spot(path, value)
    for step, child in children(value, path[-1] if path else "").items():
        if type(child) in _CONTAINERS and child:
            yield from spots(child, (*path, step))


def leaves(value: object, path: Address = ()) -> Iterator[tuple[Address, Any]]:
    if not isinstance(value, dict | list):
        yield path, value
    for step, child in children(value, path[-1] if path else "").items():
        yield from leaves(child, (*path, step))


def texts_in(value: object, path: Address = ()) -> Iterator[tuple[Address, str]]:
    return ((where, leaf) for where, leaf in leaves(value, path) if isinstance(leaf, str))
