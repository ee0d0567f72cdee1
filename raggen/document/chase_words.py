"""A chase's typed values in words. Each sentence says what the simulator does with them."""

from raggen.document.chases import Course, Help, Obstacle
from raggen.rules import vehicles
from raggen.rules.book import split_qualifier
from raggen.rules.chase import SKILLS
from raggen.rules.chase_play import RUNNING_SHOT
from raggen.rules.terms import Mode
from raggen.text import english

_AT_THE_HELM = {"foot": "runner", "mounted": "rider", "road": "driver", "water": "pilot", "air": "pilot"}


def rule_text(course: Course) -> str:
    moves = "Win by 3 to move the gap a step your way, by 5 two steps, by 7 to end it."
    return f"A hero tries the obstacle, then both sides roll. {moves}" + " A wreck loses." * course.by_vehicle


def guns_text(course: Course, rival_shoots: bool) -> str:
    held = f"Heroes hold fire. {course.hold_fire}" * bool(course.hold_fire)
    if held and not rival_shoots:
        return held
    if not vehicles.shooting_range("close", course.shift):
        return "Nothing reaches."
    helm, reply = _AT_THE_HELM[course.mode], ", then the rival" * rival_shoots
    if not course.by_vehicle:
        if held:
            return f"{held} The rival fires each round, at {RUNNING_SHOT}, to drop the lead {helm} and win."
        shots = f"Shots are {RUNNING_SHOT}. Dropping the other side's lead {helm} wins."
        return f"After each roll, one hero (not the lead {helm}) fires{reply}. {shots}"
    further = f" from {english.counted(course.shift, 'range')} further" * bool(course.shift)
    exposed, hit = _exposed(course, rival_shoots), f"hit by {vehicles.OCCUPANT_MARGIN}+ wounds"
    if held:
        return f"{held} The rival fires{further}{f'; a {hit} the {helm}' * bool(exposed)}."
    wound = f" A {hit} {exposed}, whose fall ends the chase." * bool(exposed)
    return f"A passenger fires{reply}{f',{further} than the gap' * bool(further)}.{wound}"


def _exposed(course: Course, rival_shoots: bool) -> str:
    """Whom a good shot strikes in place of their vehicle."""
    ours, theirs = (bool(each.ride and each.ride.armor < vehicles.ENCLOSED) for each in course.ours_and_theirs())
    ours, theirs, helm = ours and rival_shoots, theirs and not course.hold_fire, _AT_THE_HELM[course.mode]
    return f"the {helm}" if ours and theirs else f"the heroes' {helm}" if ours else "the rival" * theirs


def success_text(obstacle: Obstacle) -> str:
    return _to_the_roll(obstacle.gain)


def failure_text(obstacle: Obstacle) -> str:
    pieces = [
        _to_the_roll(-obstacle.loss) * bool(obstacle.loss),
        f"{obstacle.cost} damage to the hero who tried." * bool(obstacle.cost),
        f"The heroes' vehicle loses {obstacle.ride_damage} HP." * bool(obstacle.ride_damage),
    ]
    return " ".join(filter(None, pieces)) or _to_the_roll(0)


def _to_the_roll(bonus: int) -> str:
    return f"{bonus:+} to the heroes' chase roll this round." if bonus else "The chase roll is unchanged."


def obstacle_text(obstacle: Obstacle) -> str:
    stakes = _stakes(obstacle, " to the chase roll", f"{obstacle.ride_damage} HP off the heroes' vehicle")
    results = "".join(f" {result.title()}: {stake}." for result, stake in stakes.items())
    return f"{obstacle.action} {obstacle.skill} DL {obstacle.dl}.{results}"


def obstacle_lines(obstacle: Obstacle, mode: Mode) -> tuple[str, str]:
    """For one screen: the usual line, and a shorter one for when that would wrap."""
    check = f"{obstacle.action} {_check(obstacle.skill, obstacle.dl, mode)}"
    stakes = _stakes(obstacle, "", f"ride -{obstacle.ride_damage} HP")
    if not stakes:
        return check, check
    named = ", ".join(f"{result} {stake}" for result, stake in stakes.items())
    return f"{check}: {named}", f"{check}{': ' if obstacle.gain else ' or '}{' or '.join(stakes.values())}"


def _stakes(obstacle: Obstacle, roll: str, ride: str) -> dict[str, str]:
    penalties = [
        f"-{obstacle.loss}{roll}" * bool(obstacle.loss),
        f"{obstacle.cost} damage" * bool(obstacle.cost),
        ride * bool(obstacle.ride_damage),
    ]
    stakes = {"pass": f"+{obstacle.gain}{roll}" * bool(obstacle.gain), "fail": " and ".join(filter(None, penalties))}
    return {result: stake for result, stake in stakes.items() if stake}


def help_text(aid: Help, mode: Mode, brief: bool = False) -> str:
    if brief:
        return f"{aid.action} {_check(aid.skill, aid.dl, mode)}: {aid.bonus:+} {'every roll' if aid.lasts else 'once'}."
    who = f"A hero who is not the {_AT_THE_HELM[mode]} has one try in the chase."
    rolls = "every chase roll from then on" if aid.lasts else "the next chase roll"
    return f"{who} {aid.action} {aid.skill} DL {aid.dl}. Pass: {aid.bonus:+} to {rolls}."


def _check(skill: str, dl: int, mode: Mode) -> str:
    """To keep to one line, a skill goes by its field alone, and the chase's own Vehicle skill by its name."""
    name, field = split_qualifier(skill)
    return f"{name if skill == SKILLS[mode] else field or name} DL {dl}"
