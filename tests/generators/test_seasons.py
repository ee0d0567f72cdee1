"""An adventure's date agrees with its war, weather and news."""

from datetime import date
from random import Random

import pytest

from raggen.api import generating
from raggen.content import conditions, world
from raggen.content.packs import built_in
from raggen.content.rows import Place
from raggen.document.recipe import Premise, month_of
from raggen.generators import catalogue
from raggen.generators.base import Draft, PartContext
from raggen.generators.parts import plots, setting

PLACES = built_in().table(Place)


def request_of(**options):
    return generating.request_of(catalogue.named("adventure"), options, (), [])


def colour(place, day, seed=0):
    premise = Premise(year=day.year, place=place, picks={"date": day.toordinal()})
    context = PartContext(Draft(request_of(), premise), "setting", Random(seed), {})
    context.facts |= world.facts_of(PLACES[place], day.year, context)
    return setting.setting(context)


@pytest.mark.parametrize(("tags", "expected"), [({"month": 1}, True), ({"month": 6}, False), ({}, True)])
def test_a_month_clause_holds_in_its_months_and_where_there_is_no_date(tags, expected):
    assert conditions.holds("month=11..|..2", tags) == expected


@pytest.mark.parametrize(
    ("place", "year", "months"), [("london", 1914, {9, 10, 11}), ("paris", 1944, {*range(1, 8)}), ("lahore", 1919, {5})]
)
def test_a_plot_opens_during_its_years_war(place, year, months):
    kind, request = catalogue.named("adventure").load(), request_of(place=place, year=year, scheme="true-heir")
    assert {plots.first_day(kind.premise(request, str(seed))).month for seed in range(8)} <= months


def test_a_war_that_has_not_begun_is_left_out():
    assert colour("london", date(1914, 3, 2)).war == ""
    assert colour("london", date(1914, 10, 2)).war.startswith("Recruits queue")


def test_the_weather_is_the_months():
    june = {colour("chicago", date(1926, 6, 2), seed).weather for seed in range(10)}
    assert [line.split(":")[0].split(",")[0] for line in june] == ["In early summer a green sky means hail"]


def test_news_has_already_happened():
    assert {colour("boston", date(1912, 5, 2), seed).news[:20] for seed in range(10)} == {"In April the Titanic"}
    old = colour("boston", date(1942, 1, 5)).news
    assert old.startswith("From last year's papers: In December Japan attacks")


def test_old_news_has_no_hook():
    fresh, old = (colour("boston", date(1912, month, 2)) for month in (5, 10))
    assert fresh.news == old.news and fresh.news_hook and not old.news_hook


def test_a_journey_moves_the_month_on_but_not_past_december():
    premise = Premise(picks={"date": date(1930, 10, 20).toordinal()})
    assert [month_of(premise, days)["month"] for days in (0, 12, 90)] == [10, 11, 12]
