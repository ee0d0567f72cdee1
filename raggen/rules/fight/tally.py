"""The running totals of a fight's trials."""

from collections.abc import Callable
from math import sqrt
from random import Random

from raggen.rules import sampling
from raggen.rules.fight.arena import Arena, Outcome
from raggen.rules.fight.battle import Battle

Fight = Callable[[Callable[[], float]], Outcome]  # one trial, with these dice


class Tally:
    def __init__(self, battle: Battle, fight: Fight | None = None) -> None:
        self.battle, self._fight = battle, fight or Arena(battle).fight
        self._random: Callable[[], float] = Random(sampling.SEED).random
        self.trials = self.wins = self.drops = self.rounds = self.luck = self.victories = self.partials = 0
        self.loss = self._loss_squared = 0.0

    def play(self, trials: int) -> None:
        for _ in range(trials):
            outcome = self._fight(self._random)
            self.wins += outcome.won
            self.drops += outcome.hero_drops
            self.rounds += outcome.rounds
            self.luck += outcome.luck_spent
            self.loss += outcome.loss
            self._loss_squared += outcome.loss * outcome.loss
            self.victories += outcome.ending == "victory"
            self.partials += outcome.ending == "partial"
        self.trials += trials

    def counts(self) -> tuple[int, ...]:
        """Of everything that is printed as a share."""
        return self.wins, self.drops, self.victories, self.partials, self.trials - self.victories - self.partials

    def loss_margin(self) -> float:
        variance = self._loss_squared / self.trials - (self.loss / self.trials) ** 2
        return sampling.Z * sqrt(max(variance, 0.0) / self.trials)
