"""The year and the place, as lines for the GM to drop into play."""

from raggen.content import world
from raggen.content.prose import Prose
from raggen.content.rows import Event, Place
from raggen.document.schemes import Setting
from raggen.generators.base import PartContext
from raggen.generators.parts import people, stops

_FRESH, _STALE = 4, 11  # months for which news is the talk of the town, and is remembered


def setting(context: PartContext) -> Setting:
    place = _place(context)
    if month := world.month_in(context.tags):  # a serial's dates may fall before the year's war, or after it
        war = world.war_at(place, context.draft.year, month)
        context.tags["war"] = (war.level if war else "no",)
    news, hook = _news(context, place)
    return Setting(
        place=context.say(place.feel),
        law=_law_text(context, place),
        war=world.war_text(place, context.draft.year, context),
        set_piece=context.say(place.set_piece),
        news=news,
        news_hook=hook,
        street=people.line_if_any(context, "local_street"),
        weather=people.line_if_any(context, "local_weather"),
        food=people.line_if_any(context, "local_food"),
        transport=people.line_if_any(context, "local_transport"),
        talk=people.line_if_any(context, "era_feel"),
        technology=people.line_if_any(context, "era_technology"),
        slang=people.line_if_any(context, "local_slang"),
    )


def destination(context: PartContext) -> Setting:
    """The remote place that a plot goes on to, which a GM is less likely to know than the town where it opens."""
    stops.go_to(context, stops.remote_stop(context.draft) or 1)
    return setting(context)


def _news(context: PartContext, place: Place) -> tuple[str, str]:
    """With its hook. A dated story has only news that has happened, and old news is past giving a hook."""
    year, month = context.draft.year, world.month_in(context.tags)
    tags = {**context.tags, **context.request.world_tags(place, year)}
    ages = [(each, month - each.month if month and each.month else 1) for each in context.content.rows(Event, tags)]
    last_year = context.request.world_tags(place, year - 1)
    if month:
        ages += [(each, month + 12 - each.month) for each in context.content.rows(Event, last_year) if each.month]
    fresh, stale = ([each for each, age in ages if 0 < age <= most] for most in (_FRESH, _STALE))
    if not stale:
        return "", ""
    event = context.picker.row(fresh or stale)
    is_last_years = bool(month and event.month and event.month >= month)
    then = Prose(context.content, context.picker, last_year, context.facts, {}) if is_last_years else context
    return "From last year's papers: " * is_last_years + then.say(event.text), then.say(event.hook) if fresh else ""


def _place(context: PartContext) -> Place:
    return context.place or context.draft.place


def _law_text(context: PartContext, place: Place) -> str:
    where = context.say("#place# (invented)." if place.invented else "#country#.")
    if place.law:
        return f"{where} {context.say(place.law)}"
    return f"{where} {context.say('#police# keep order')}{_money_text(context)}."


def _money_text(context: PartContext) -> str:
    name = context.facts.get("currency", "dollars")
    currency = world.currency_of(context.content, name, context.tags)
    rate = currency.rate_in(context.draft.year) if currency else None
    if currency is None or rate is None:
        return "" if name == "dollars" else f", and people pay in {name} (sums here are US dollars)"
    note = f"sums here are US dollars, as {rate}" if isinstance(rate, str) else currency.quoted(rate)
    return f", and people pay in {'local dollars' if name == 'dollars' else name} ({note})"
