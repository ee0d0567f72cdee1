"""The choices that a round leaves open. These are the ones that the odds assume; a subclass can make others."""

from typing import Final

from mypy_extensions import mypyc_attr

from raggen.rules.book import Power
from raggen.rules.condition import Random
from raggen.rules.fight.combatants import Combatant

LUCK_BEFORE_FLEEING: Final = 2
_SOFT_DEFENSE = 8


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    def target(self, actor: Combatant, enemies: list[Combatant], focused: bool, random: Random) -> Combatant:
        """The heroes' side is `focused`: all on whoever holds a friend in thrall, or else on the weakest."""
        if focused:
            return actor.side.enemies.menace or enemies[0]
        return enemies[int(random() * len(enemies))]

    def cancels_blow(self, target: Combatant) -> bool:
        """Asked of someone with luck to spend, about a blow that would fell them."""
        return not target.fighter.luck_for_powers_only

    def presses(self, actor: Combatant) -> bool:
        """Whether someone with luck to spend adds 2 to this attack."""
        return not (actor.is_hero or actor.fighter.luck_for_powers_only) and actor.luck > LUCK_BEFORE_FLEEING

    def uses(self, actor: Combatant, power: Power) -> bool:
        kept = 0 if actor.is_hero or actor.fighter.luck_for_powers_only else LUCK_BEFORE_FLEEING
        # To stand helpless is worth it only with friends about, or with little Defense to lose.
        exposed = power.does == "dominate" and len(actor.side.standing) == 1 and actor.fighter.defense > _SOFT_DEFENSE
        return actor.luck > kept and not exposed


USUAL: Final = Tactics()
