"""A year and a place, as the tags that conditions test and the facts that text names."""

from raggen.content import conditions
from raggen.content.conditions import Tags
from raggen.content.money import Currency, rounded
from raggen.content.packs import Content
from raggen.content.prose import Prose
from raggen.content.rows import Place, War
from raggen.content.vocabulary import PLACE_FACTS, SUMS
from raggen.text import english

_NICKELS = 20  # in a dollar


def war_at(place: Place, year: int, month: int | None = None) -> War | None:
    then = {"year": year}
    for war in place.wars:
        if conditions.holds(war.when, then) and (month is None or is_in_season(war, year, month)):
            return war
    return None


def is_in_season(row: War | Place, year: int, month: int) -> bool:
    return not any(conditions.holds(each, {"year": year, "month": month}) for each in row.not_in)


def suits(place: Place, year: int, month: int) -> bool:
    """Whether the month is a good one for the place, and in the year's war if it has one."""
    return is_in_season(place, year, month) and war_at(place, year, month) is war_at(place, year)


def month_in(tags: Tags) -> int | None:
    month = tags.get("month")
    return month if isinstance(month, int) else None


def tags_of(place: Place, year: int) -> Tags:
    then, war = {"year": year}, war_at(place, year)
    features = (feature.partition(" if ") for feature in place.setting)
    return {
        "year": year,
        "region": (place.region,),
        "place": (place.id,),
        "setting": tuple(name for name, _, when in features if not when or conditions.holds(when, then)),
        "climate": (place.climate,),
        "near": tuple(place.habitats),
        "war": (war.level if war else "no",),
        "remote": ("yes", place.remote) if place.remote else ("no",),
    }


def facts_of(place: Place, year: int, prose: Prose) -> dict[str, str]:
    facts = {"year": str(year), "place": prose.phrase(place.name)}
    for name in PLACE_FACTS:
        facts[name] = prose.phrase(getattr(place, name))
    currency, known = currency_of(prose.content, facts["currency"], prose.tags), prose.content.worded_sums
    if (key := (currency.id if currency else "", year)) not in known:
        known[key] = {name: _in_words(prose, currency, amount, year) for name, amount in SUMS.items()}
    return facts | known[key]


def sum_in_words(prose: Prose, money: str, amount: float, year: int) -> str:
    """One of the book's prices, at the year's and in the local money."""
    return _in_words(prose, currency_of(prose.content, money, prose.tags), amount, year)


def _in_words(prose: Prose, currency: Currency | None, amount: float, year: int) -> str:
    rate, dollars = currency.rate_in(year) if currency else None, rounded(prose.content.book.price(amount, year))
    if dollars < 1:
        dollars = max(round(dollars * _NICKELS), 1) / _NICKELS
    return currency.sum_of(dollars, rate) if currency and isinstance(rate, float) else english.dollars(dollars)


def currency_of(content: Content, name: str, tags: Tags) -> Currency | None:
    """The last row that fits, so that a pack's row outranks ours. The US dollar has none."""
    fitting = content.fitting(content.table(Currency).where("name", name), tags)
    return fitting[-1] if fitting else None


def war_text(place: Place, year: int, prose: Prose) -> str:
    war = war_at(place, year, month_in(prose.tags))
    return prose.say(war.text) if war else ""
