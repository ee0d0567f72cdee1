"""What content may rely on: the tables, the world's facts and tags, and the symbols that generators start from."""

from importlib import import_module
from typing import NamedTuple

from raggen.rules.book import TableRow

_BOOK, _ROWS = "raggen.rules.book", "raggen.content.rows"
_FIGHTS, _CHASES = "raggen.content.fight_rows", "raggen.content.chase_rows"
_SERIALS = "raggen.content.serial_rows"
_ANSWERS, _TONIGHT = "raggen.content.answer_rows", "raggen.content.tonight_rows"
_TRADES = "raggen.content.trade_rows"
_YARRR, _PDQ = "raggen.sidegames.yarrr.rows", "raggen.sidegames.pdq.rows"

# Each table's name, with the module and class of its rows. A module is imported when its table is read.
TABLES = {
    "skills": (_BOOK, "Skill"),
    "talents": (_BOOK, "Talent"),
    "weapons": (_BOOK, "Weapon"),
    "gear": (_BOOK, "Gear"),
    "vehicles": (_BOOK, "Vehicle"),
    "archetypes": (_BOOK, "Archetype"),
    "creatures": (_BOOK, "Creature"),
    "hazards": (_BOOK, "Hazard"),
    "topics": (_BOOK, "Topic"),
    "roles": (_BOOK, "Role"),
    "figures": (_BOOK, "Figures"),
    "regions": (_ROWS, "Region"),
    "places": (_ROWS, "Place"),
    "currencies": ("raggen.content.money", "Currency"),
    "names": (_ROWS, "NamePool"),
    "events": (_ROWS, "Event"),
    "terms": (_ROWS, "Term"),
    "arms": (_ROWS, "Arm"),
    "posts": ("raggen.content.posts", "Post"),
    "jobs": (_ROWS, "Job"),
    "squads": (_ROWS, "SquadRow"),
    "concepts": (_ROWS, "Concept"),
    "possessions": (_ROWS, "Possession"),
    "devices": (_FIGHTS, "Device"),
    "npcs": (_ROWS, "NpcRow"),
    "beasts": (_ROWS, "BeastRow"),
    "situations": (_FIGHTS, "CritterRow"),
    "brawls": (_FIGHTS, "ThugsRow"),
    "battles": ("raggen.content.battle_rows", "BattleRow"),
    "rides": (_CHASES, "RideRow"),
    "pursuits": (_CHASES, "ChaseRow"),
    "snares": ("raggen.content.trap_rows", "TrapRow"),
    "parleys": (_ROWS, "SocialRow"),
    "sites": ("raggen.content.sites", "Site"),
    "gimmicks": ("raggen.content.sites", "Gimmick"),
    "themes": ("raggen.content.sites", "Theme"),
    "schemes": ("raggen.content.schemes", "Scheme"),
    "moments": ("raggen.content.hero_rows", "MomentRow"),
    "ties": ("raggen.content.hero_rows", "TieRow"),
    "arcs": (_SERIALS, "Arc"),
    "cliffhangers": (_SERIALS, "Cliffhanger"),
    "reckonings": (_SERIALS, "Reckoning"),
    "returns": (_SERIALS, "Return"),
    "trades": (_TRADES, "Trade"),
    "lives": (_TRADES, "LifeRow"),
    "bars": (_ANSWERS, "BarRow"),
    "shops": (_ANSWERS, "ShopRow"),
    "sidelights": (_ANSWERS, "SidelightRow"),
    "rumours": (_ANSWERS, "RumourRow"),
    "headlines": (_ANSWERS, "HeadlineRow"),
    "prisoners": (_ANSWERS, "PrisonerRow"),
    "confessions": (_ANSWERS, "ConfessionRow"),
    "complications": (_ANSWERS, "ComplicationRow"),
    "loot": (_ANSWERS, "LootRow"),
    "twists": (_ANSWERS, "TwistRow"),
    "ambushes": (_TONIGHT, "AmbushRow"),
    "hunts": (_TONIGHT, "HuntRow"),
    "unleashings": (_TONIGHT, "UnleashingRow"),
    "duties": (_TONIGHT, "DutyRow"),
    "detachments": (_TONIGHT, "DetachmentRow"),
    "yarrr-pirates": (_YARRR, "PirateRow"),
    "yarrr-names": (_YARRR, "PirateNames"),
    "yarrr-swabs": (_YARRR, "SwabsRow"),
    "yarrr-ships": (_YARRR, "ShipRow"),
    "yarrr-grudges": (_YARRR, "GrudgeRow"),
    "yarrr-prizes": (_YARRR, "PrizeRow"),
    "yarrr-blows": (_YARRR, "BlowRow"),
    "pdq-spacers": (_PDQ, "SpacerRow"),
    "pdq-homeworlds": (_PDQ, "HomeworldRow"),
}


def row_type(table: str) -> type[TableRow]:
    module, name = TABLES[table]
    found: type[TableRow] = getattr(import_module(module), name)
    return found


WORLD_TAGS = ("year", "month", "region", "place", "setting", "climate", "near", "war", "remote")
PLACE_FACTS = ("country", "police", "currency", "landmark", "quarter", "wilds")
SUMS = {"bribe": 25, "reward": 600, "fortune": 250_000}  # in the book's 1920s dollars
WORLD_FACTS = ("year", "place", *PLACE_FACTS, *SUMS)


class Scope(NamedTuple):
    """What a text may use."""

    mentions: tuple[str, ...] = ()
    tags: tuple[str, ...] = WORLD_TAGS
    facts: tuple[str, ...] = WORLD_FACTS
    room: int = 0  # the most characters that it may come to, if there is a limit
    local: bool = False  # for a symbol: its lines take a town for granted, unless their condition names a remote place


def out_of_world(*mentions: str) -> Scope:
    """For a side game's text, which has no year or place."""
    return Scope(mentions, tags=(), facts=())


def _person(*tags: str, room: int = 0, local: bool = False) -> Scope:
    return Scope(("self",), (*WORLD_TAGS, "age", "born", "origin", *tags), room=room, local=local)


ENTRY_SYMBOLS = {
    "era_feel": Scope(local=True),
    "era_technology": Scope(local=True),
    "local_slang": Scope(local=True),
    "local_street": Scope(local=True),
    "local_weather": Scope(local=True),
    "local_food": Scope(local=True),
    "local_transport": Scope(local=True),
    "local_press": Scope(local=True),
    "oracle_yes": Scope(),
    "oracle_no": Scope(),
    "person_look": _person("plot", room=68),
    "person_dress": _person(local=True),
    "person_mannerism": _person("plot", room=68),
    "villain_look": _person("archetype"),
    "villain_voice": _person("archetype"),
    "villain_concern": _person("archetype"),
    "henchman_past": _person("job"),
    "henchman_trick": _person("job", local=True),
    "henchman_want": _person("job", local=True),
    **{
        f"post_{post}": Scope(("self",), room=68)
        for post in ("police", "army", "ship", "crew", "bench", "office", "works", "midwife")
    },
    **dict.fromkeys(("felt_at_the_start", "felt_in_the_lair"), Scope(("villain",), facts=(*WORLD_FACTS, "sign"))),
    "survivor_mark": _person(),
    "promoted_henchman": _person(),
    "promoted_villain": _person(),
    "yarrr_loyalty": out_of_world("self", "captain", "ship"),
    "yarrr_swabs_win": out_of_world(),
}
