"""An adventure's `plot` part: all that holds for the whole of it."""

from collections.abc import Iterator

from msgspec import structs

from raggen.content.schemes import DilemmaRow, StoryRow
from raggen.content.sites import Site
from raggen.document.adventure import (
    ANSWER,
    Arrivals,
    Dilemma,
    Ending,
    Endings,
    Horn,
    Journey,
    Plot,
    Rulings,
    Twist,
    WhatIf,
)
from raggen.document.recipe import Premise, route_of
from raggen.generators.adventure import mystery, rulings, shapes
from raggen.generators.base import PartContext
from raggen.generators.parts import plots, stops
from raggen.text import english

_NEEDED = ["where", "weakness"]


def of(context: PartContext) -> Plot:
    story, say = plots.scheme_of(context).story, context.say
    pick = context.rng.randrange(len(story.twists))
    if context.kept.row or "twist" in context.kept.keys:
        pick = context.draft.sources["plot"].pick
    context.record_pick(pick)
    twist, endings = story.twists[pick % len(story.twists)], story.endings
    success, danger, setback = context.book.figures.xp_awards.values()
    premise, puzzle = context.draft.premise, mystery.of(context, story)
    opens, brief = plots.first_day(premise), context.request.brief
    return Plot(
        **structs.asdict(plots.plan_of(context)),
        title=say(story.title),
        pitch=say(story.pitch),
        truth=say(story.truth),
        stakes=say(story.stakes),
        hook=say(story.hook),
        themes=list(plots.scheme_of(context).themes),
        shape=context.draft.premise.shape,
        revelations={key: say(text) for key, text in story.revelations.items()}
        | ({ANSWER: puzzle.question} if puzzle else {}),
        needed=_NEEDED + [ANSWER] * bool(puzzle),
        twist=Twist(say(twist.plant), say(twist.hint), say(twist.reveal)),
        endings=Endings(
            Ending(say(endings.victory), xp=success + danger, luck=2),
            Ending(say(endings.partial), xp=success + danger, luck=1),
            Ending(say(endings.defeat), xp=setback, luck=0),
            say(endings.sequel),
        ),
        date=f"{plots.WEEK[opens.weekday()]} {opens.day} {english.MONTHS[opens.month - 1]}",
        route=route_of(premise),
        journeys=list(_journeys(context)),
        stops=stops.mapped(context),
        solution=premise.rows.get("solution"),
        mystery=puzzle,
        dilemma=_dilemma(context, story.dilemma) if story.dilemma else None,
        what_ifs=[WhatIf(say(each.if_), say(each.then)) for each in story.what_ifs],
        arrivals=Arrivals(*map(say, structs.astuple(story.arrivals))) if story.arrivals else None,
        rulings=_rulings(story, premise),
        recap=brief.recap if brief else "",
        chapter=brief.chapter if brief else None,
        rules=rulings.rules_for(story, context.content),
    )


def _rulings(story: StoryRow, premise: Premise) -> Rulings:
    if story.arrivals is None:
        return rulings.RULINGS
    return rulings.OPEN_RULINGS if shapes.has_several_leads(premise.shape, premise.hours) else rulings.ONE_LEAD_RULINGS


def _dilemma(context: PartContext, row: DilemmaRow) -> Dilemma:
    say = context.say
    return Dilemma(say(row.text), [Horn(say(way.choice), say(way.then), say(way.recap or "")) for way in row.ways])


def _journeys(context: PartContext) -> Iterator[Journey]:
    premise = context.draft.premise
    for stop in range(2, len(route_of(premise)) + 1):
        site = context.draft.row(Site, premise.rows.get(f"conveyance-{stop}"))
        by = site.passage.by if site.passage and site.passage.by else context.phrase(site.name).removeprefix("the ")
        start, end = (context.phrase(f"#place_{each}#") for each in (stop - 1, stop))
        yield Journey(start, end, by, premise.picks.get(f"days-{stop}", 0))
    if trek := plots.scheme_of(context).trek:
        last = context.phrase(f"#place_{len(route_of(premise))}#")
        yield Journey(last, context.phrase("#lair#"), context.phrase(trek.by), trek.days)
