"""The main game's options. Nothing slow is imported here, as the command line's help is built from them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

from raggen.rules.terms import DIFFICULTIES, YEARS, Difficulty, Habitat, Mode, Pronouns, Side
from raggen.support import limits
from raggen.support.declarations import a_file, an_id, flag, free_text, one_of, played_files, switch, whole_number

if TYPE_CHECKING:
    from raggen.rules.blocks import StatBlock

ERAS = ("1910s", "1920s", "1930s", "1940s")
ENCOUNTER_TYPES = ("critter", "thugs", "chase", "trap", "social", "battle")
NPC_TYPES = ("contact", "patron", "witness", "rival")
_ERA_WORDS = {
    "1910s": "10s 1910 teens tens",
    "1920s": "20s 1920 twenties",
    "1930s": "30s 1930 thirties",
    "1940s": "40s 1940 forties",
}


@dataclass(frozen=True, eq=False, repr=False)
class Naming:
    """What every game's characters take."""

    name: str | None = free_text("A name of your own.")
    pronouns: Pronouns | None = one_of(
        get_args(Pronouns), "By default, rolled.", he="him man male m", she="her woman female f", they="them"
    )


@dataclass(frozen=True, eq=False, repr=False)
class Options(Naming):
    """Those of every kind. Its entry in the catalogue names the ones that it takes."""

    # By the time that it is read, a packed Tonight.
    in_: str | None = a_file("Tonight's saved adventure or serial. It gives the year, place, party and foes.")
    year: int | None = whole_number(YEARS, "1910 to 1949.")
    era: str | None = one_of(ERAS, "Any year of a decade.", **_ERA_WORDS)
    region: str | None = an_id("regions", "Where: a region or a country.")
    place: str | None = an_id("places", "A town, or a country.")
    difficulty: Difficulty | None = one_of(
        DIFFICULTIES, "For this party.", fair="medium normal average moderate", hard="difficult tough", deadly="lethal"
    )
    party: "list[StatBlock] | None" = a_file("Your heroes, as JSON, a spreadsheet or typed stat blocks.")
    heroes: int | None = whole_number(range(1, limits.HEROES + 1), "The size of the default party (4).")
    luck: int | None = whole_number(range(limits.LUCK + 1), "The most luck that each hero spends in one fight (2).")
    archetype: str | None = an_id("archetypes", "The villain's build.")
    scheme: str | None = an_id("schemes", "The plot.")
    theme: str | None = an_id("themes", "The sort of story.")
    avoid: list[str] | None = an_id("themes", "A theme to rule out; repeatable.", many=True)
    unlike: dict[str, list[str]] | None = played_files(
        "Saved adventures whose plots, sites and gimmicks to avoid; repeatable."
    )
    # By the time that it is read, a packed Brought.
    villain: str | None = a_file("Your villain: a typed block, a saved villain or an earlier adventure.")
    prize: str | None = free_text('The thing sought, such as "the Spear of Destiny".')
    pregens: bool | None = flag("Add a ready party, with sheets and ties to the plot.")
    hours: int | None = whole_number(range(2, 6), "2 to 5 (by default 3 or 4).")
    paranormal: bool | None = switch("Only the uncanny, or none of it.")
    type: str | None = one_of(
        ENCOUNTER_TYPES,
        "By default, any.",
        critter="critters animal animals beast creature monster",
        thugs="thug gang minions goons",
        chase="pursuit",
        trap="deathtrap hazard",
        social="talk parley",
        battle="dogfight vehicle vehicles tank",
    )
    habitat: Habitat | None = one_of(
        get_args(Habitat),
        "The ground.",
        city="town urban street streets",
        savanna="grassland savannah steppe prairie plains",
        mountain="mountains hills",
        forest="woods woodland",
        jungle="rainforest",
        sea="ocean coast",
        ice="snow glacier tundra",
        ruins="ruin tomb temple",
        caves="cave underground",
        swamp="marsh",
        farmland="farm countryside",
        river="lake",
    )
    creature: str | None = an_id("creatures", "A book creature or local beast.")
    mode: Mode | None = one_of(
        get_args(Mode),
        "How they travel.",
        foot="on-foot running run",
        mounted="horse horses horseback riding camel",
        road="car cars driving truck lorry motorcycle motorbike wheeled",
        water="boat boats ship speedboat sea river watercraft",
        air="plane planes aeroplane airplane biplane aircraft flying airship",
    )
    heroes_as: Side | None = one_of(
        get_args(Side), "The heroes' side.", quarry="chased prey fleeing", pursuer="pursuers chaser chasers chasing"
    )
    xp: int | None = whole_number(range(limits.XP + 1), "XP to spend, in character.")
    henchmen: int | None = whole_number(range(limits.HENCHMEN + 1), "How many (2).")
    minions: int | None = whole_number(range(limits.MINIONS + 1), "How many (enough for the fights).")
    budget: int | None = whole_number(
        range(6 * limits.HENCHMEN + 3 * limits.MINIONS + 1), "Points for followers: 6 a henchman, 3 a minion."
    )
    size: int | None = whole_number(range(1, limits.MINIONS + 1), "How many in the squad.")
    job: str | None = an_id("jobs", "What they do.")
    concept: str | None = an_id("concepts", "What they are.")
    role: str | None = free_text(f'{", ".join(NPC_TYPES).capitalize()}, or any trade: "harbour pilot".')

    def years(self) -> range:
        if self.year:
            return range(self.year, self.year + 1)
        return range(int(self.era[:4]), int(self.era[:4]) + 10) if self.era else YEARS
