"""A scheme's premise, and the plan that a villain's page and an adventure both tell."""

from datetime import date, timedelta
from typing import get_args

from raggen.content.prose import Prose
from raggen.content.schemes import SOUGHT, Scheme
from raggen.document.recipe import Premise, damaged
from raggen.document.schemes import Plan, Step
from raggen.generators import premises
from raggen.generators.base import PartContext, premise_picker
from raggen.generators.parts import gimmicks, plot_choice, seasons, stops
from raggen.generators.request import Request
from raggen.rules.terms import Weekday

CAST = {name: name for name in (*Scheme.mentions, "creature", "patron", "captive", "person-1", "person-2", "person-3")}
WEEK: tuple[Weekday, ...] = get_args(Weekday)


def scheme_premise(request: Request, seed: str, what: str) -> tuple[Scheme, Premise]:
    picker, options = premise_picker(seed), request.options
    found = plot_choice.chosen(request, seed, picker, what)
    premise = premises.premise_of(found, request, picker)
    scheme, prose = found.row, Prose(request.content, picker, found.tags, premise.facts, {})
    stops.plan(scheme, premise, request, prose)
    if request.brought and (own := request.brought.villain.get("gimmick")):
        gimmicks.keep(own, premise, prose)
    else:
        gimmicks.choose(scheme, options.archetype or scheme.archetype, premise, prose, request.played.gimmicks)
    choose_words(scheme, premise, prose, options.prize)
    day = request.brief.date if request.brief else seasons.any_day(scheme, premise, request, picker.rng)
    premise.picks["date"] = _fit_to_open(day, scheme).toordinal()
    return scheme, premise


def _fit_to_open(day: date, scheme: Scheme) -> date:
    """That day, or one soon after. A plot that names weekdays starts on its own."""
    if scheme.story.arrivals is None:
        day += timedelta((WEEK.index(scheme.plan.first_day) - day.weekday()) % len(WEEK))
    elif WEEK[day.weekday()] == "Sunday":  # openings need offices and markets open
        day += timedelta(1)
    return day


def first_day(premise: Premise) -> date:
    if not date.min.toordinal() <= premise.picks.get("date", 0) <= date.max.toordinal():
        raise damaged("premise")
    return date.fromordinal(premise.picks["date"])


def choose_words(scheme: Scheme, premise: Premise, prose: Prose, prize: str | None) -> None:
    for name, text in scheme.words.items():
        prose.facts[name] = premise.facts[name] = prize if prize and name == SOUGHT else prose.phrase(text)


def scheme_of(context: PartContext) -> Scheme:
    return context.story_row(Scheme, context.draft.premise.subject)


def plan_of(context: PartContext) -> Plan:
    scheme, say = scheme_of(context), context.say
    if not scheme.at_home(context.tags):
        context.draft.notes.append("This scheme is at home in other years or places, so check its scenery as you read.")
    if scheme.id in context.request.played.plots:
        why = "--scheme asks for it" if context.options.scheme else "no new one is left that fits"
        context.draft.notes.append(f"The plot {scheme.id} has been played before, but {why}.")
    plan, premise = scheme.plan, context.draft.premise
    days = [step.day + stops.days_to(premise, step.at) for step in plan.timetable]
    days[-1] += scheme.trek.days if scheme.trek else 0
    weekday = WEEK[first_day(premise).weekday()]
    return Plan(
        scheme=scheme.id,
        method=say(plan.method),
        prize=say(plan.prize),
        crime=say(plan.crime),
        weakness=say(plan.weakness),
        traces=say(plan.traces),
        timetable=[
            Step(day, say(step.text), days_after(weekday, day - 1))
            for day, step in zip(days, plan.timetable, strict=True)
        ],
    )


def days_after(weekday: Weekday, days: int) -> Weekday:
    return WEEK[(WEEK.index(weekday) + days) % len(WEEK)]
