"""The real world is covered: news and talk for every region and decade, and sites for every place and year."""

import re

import pytest

from raggen.content import conditions, world
from raggen.content.packs import built_in
from raggen.content.rows import Event, Place
from raggen.content.sites import Site
from raggen.text import english

CONTENT = built_in()
DECADES = [range(start, start + 10) for start in (1910, 1920, 1930, 1940)]
TOWNS = [place for place in CONTENT.table(Place).values() if not place.remote]
REGIONS = sorted({place.region for place in TOWNS})


def stages(places, years):
    every = ((place, world.tags_of(place, year)) for place in places for year in years)
    return [tags for place, tags in every if conditions.holds(place.when, tags)]


def is_regional(event):
    return "region=" in event.when or "place=" in event.when


@pytest.mark.parametrize("region", REGIONS)
def test_a_region_has_five_news_items_of_its_own_in_each_decade(region):
    regional = list(filter(is_regional, CONTENT.table(Event).values()))
    for decade in DECADES:
        here = stages((place for place in TOWNS if place.region == region), decade)
        assert len({event.id for tags in here for event in CONTENT.fitting(regional, tags)}) >= 5, decade


@pytest.mark.parametrize("region", REGIONS)
def test_every_town_has_talk_in_each_decade_that_it_has_in_no_other(region):
    for place in (place for place in TOWNS if place.region == region):
        talk = [
            {line for tags in stages([place], each) for line in CONTENT.lines("era_feel", tags)} for each in DECADES
        ]
        for decade, lines in zip(DECADES, talk, strict=True):
            elsewhen = set().union(*(other for other in talk if other is not lines))
            assert lines - elsewhen or not stages([place], decade), (place.id, decade)


@pytest.mark.parametrize("region", REGIONS)
def test_every_town_always_has_three_sites_fit_for_a_fight_a_chase_and_a_talk(region):
    for place in (place for place in TOWNS if place.region == region):
        own = [site for site in CONTENT.table(Site).values() if site.place == place.id]
        for tags in stages([place], range(1910, 1950)):
            sites, where = CONTENT.fitting(own, tags), (place.id, tags["year"])
            assert len(sites) >= 3, where
            assert any(site.ground or site.event for site in sites), where
            assert any(site.track for site in sites), where
            assert any(site.local.knows for site in sites), where
            assert {"crowd", "solitude"} <= {offer for site in sites for offer in site.offers}, where


def test_a_sites_local_is_old_enough_to_have_retired():
    locals_ = [site.local for site in built_in().table(Site).values()]
    elders = [each for each in locals_ if each.occupation.startswith(("retired ", "old "))]
    assert elders and [each.occupation for each in elders if each.ages[0] < 50] == []


def test_every_town_has_weather_and_travel_in_every_month():
    for tags in stages(TOWNS, [1912, 1935]):
        for month in range(1, 13):
            for symbol in ("local_weather", "local_transport"):
                assert CONTENT.lines(symbol, {**tags, "month": month}), (symbol, tags["place"], month)


def test_weather_that_names_a_season_has_months():
    for group in CONTENT.symbols["local_weather"]:
        seasonal = [line for line in group.lines if re.search(r"summer|winter|spring|autumn|season|monsoon", line)]
        assert conditions.is_seasonal(group.condition) or "sahara" in group.condition or not seasonal


def test_news_that_names_a_month_is_not_known_before_it():
    for event in CONTENT.table(Event).values():
        named = [number for number, name in enumerate(english.MONTHS, 1) if re.search(rf"\b{name}\b", str(event.text))]
        assert (event.month or 0) >= max(named, default=0), event.id
