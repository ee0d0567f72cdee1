"""A fight's goal in words. Each sentence says what the simulator does with it."""

from raggen.rules.effects import Goal, GoalStep
from raggen.text import english


def goal_text(goal: Goal, brief: bool = False) -> str:
    """`brief` is for one screen."""
    if not goal.steps:
        return f"{goal.text} The heroes win if they last to the end of round {goal.rounds}."
    task = ", then ".join(map(_step_text, goal.steps))
    missed = f" If not: {goal.missed}" if goal.missed else ""
    if brief:
        task, opening = (task[:-1], "; ") if goal.steps[-1].cost or goal.steps[-1].retry else (task, " (")
        count = f"{english.number(goal.tries)} {'try' if goal.tries == 1 else 'tries'}"
        tries = f"{opening}costs a turn; {count} a round)."
    else:
        who = "one hero" if goal.tries == 1 else f"up to {english.number(goal.tries)} heroes"
        tries = f". Each round, {who} may try this instead of attacking."
    return f"{goal.text} {task}{tries} {_deadline_text(goal, brief)}{missed}"


def _deadline_text(goal: Goal, brief: bool) -> str:
    passing = {1: "Pass", 2: "Pass both"}.get(len(goal.steps), "Pass all")
    deadline = f"by round {goal.rounds}" if brief else f"by the end of round {goal.rounds}"
    if goal.ends_fight:
        return f"{passing} {deadline} to win the fight."
    winning = " or win" if brief else ", or win the fight,"
    return f"{passing}{winning * goal.by_winning} {deadline}."


def _step_text(step: GoalStep) -> str:
    pieces = f"does {step.cost} damage" * bool(step.cost), f"gives +{step.retry} to the next try" * bool(step.retry)
    failure = " and ".join(filter(None, pieces))
    return f"{step.skill} DL {step.dl}" + (f" (a failure {failure})" if failure else "")
