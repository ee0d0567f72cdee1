"""A goal says who may try it, at what cost, and by when."""

import pytest

from raggen.document.fight_words import goal_text
from raggen.rules.effects import Goal, GoalStep

STEP = GoalStep("Athletics", 9)


@pytest.mark.parametrize(
    ("goal", "brief", "words"),
    [
        (Goal("Hold on.", 3), False, "Hold on. The heroes win if they last to the end of round 3."),
        (
            Goal("Lift it.", 2, (STEP,), missed="It falls."),
            True,
            "Lift it. Athletics DL 9 (costs a turn; one try a round). Pass or win by round 2. If not: It falls.",
        ),
        (
            Goal("Lift it.", 2, (GoalStep("Stealth", 7, cost=1),)),
            True,
            "Lift it. Stealth DL 7 (a failure does 1 damage; costs a turn; one try a round). Pass or win by round 2.",
        ),
        (
            Goal("Lift it.", 3, (STEP, GoalStep("Stealth", 7, cost=1)), ends_fight=True, tries=2),
            False,
            "Lift it. Athletics DL 9, then Stealth DL 7 (a failure does 1 damage). Each round, up to two heroes may "
            "try this instead of attacking. Pass both by the end of round 3 to win the fight.",
        ),
    ],
)
def test_a_goal_in_words(goal, brief, words):
    assert goal_text(goal, brief) == words
