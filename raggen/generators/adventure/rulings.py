"""The rules that an adventure carries with it."""

from msgspec.structs import replace

from raggen.content.packs import Content
from raggen.content.schemes import StoryRow
from raggen.document.adventure import Rulings
from raggen.document.rolls import Roll
from raggen.rules.book import Topic

_TOPICS = ("checks", "turns", "attacks", "grabs", "surprise", "luck", "dying", "healing")

RULINGS = Rulings(
    rest="Allow one day of rest in between.",
    edges="List edges and penalties as they are earned, for the lair and the finale. Edges add at most 4 to one roll.",
    any_order="one or more, in any order. Each brings clues and an edge, but each after the first costs a"
    " tick of the finale's clock. Tell the players so",
    one_lead="there is time for only one",
    extra_lead="costs a tick of the finale's clock",
    straight_on="Straight to the lair by the plain way in, with no gain and no cost.",
    too_slow="It starts one tick on for each lead followed after the first, but two ticks are always left.",
    steps="The steps go in order. One hero a round may try the next, at the cost of a turn. "
    "The clock runs on if the foes are beaten.",
    result="Both steps by the last tick: Victory, and the fight is over. Only the first: Half a win. "
    "Neither, or the fight lost: Defeat.",
    brief_fight="This fight is short, so spend the rest of the scene's time on its story and its clues.",
    idle_henchman="Comes upon the heroes alone, and will listen. If won over, also gives a tip worth +2 to "
    "one roll here.",
    idle_creature="None of the printed fights uses it. Keep its stat block in reserve, in case the heroes run into it "
    "and attack.",
    deathtrap="Play this the first time that the heroes are beaten, or surrender, before the finale. Each wakes with "
    "half their HP (house rule), and nothing here takes a hero below 1 HP. Afterwards the story goes on from the "
    "scene that they lost, and they get its clues.",
)
OPEN_RULINGS = replace(
    RULINGS,
    rest="The heroes have two spare days before then. Following a lead takes one day, and so does a rest. They may "
    "go to the lair as soon as they know where it is. Count the days that they have used: with two they are on "
    "time, with fewer they are early, and with more they are late. The scene in the lair says what each changes.",
    edges="An edge is an advantage that the heroes win in one scene, and use in a later one. Note each as it is won.",
    any_order="the players may follow one lead or more, in any order. Tell them that each takes a day, and that they "
    "have two days to spare",
    extra_lead="takes a day",
    idle_henchman="This henchman is alone, and would sooner talk than fight. If won over, the henchman first tells "
    "the heroes how to cross one zone unseen; if not, slips away.",
    straight_on="Go straight to the lair. They start in zone 1, unless an edge gives them another way in.",
    too_slow="For each day that the heroes are late, cross off one tick before the fight. Always leave the last two.",
)
ONE_LEAD_RULINGS = replace(
    OPEN_RULINGS,
    rest="The heroes have two spare days before then. Following one lead, and getting ready for the lair, takes both. "
    "They then reach the lair on time. If they follow no lead, they are early. If they follow a second, or spend a "
    "day on anything else, they are late. The scene in the lair says what each changes.",
    one_lead="the players choose one lead. Tell them that a second would make them a day late",
)
SNEAKING = Roll(
    action="Cross the lair unseen, in one roll for all.",
    skill="Stealth",
    attribute="adventurer",
    dl=9,
    success="The heroes get +1 Initiative in the finale.",
    failure="The foes do.",
)


def rules_for(story: StoryRow, content: Content) -> dict[str, str]:
    """For every scene of the story, since a reroll may bring any of them in."""
    modes = {scene.chase.mode for scene in story.scenes() if scene.chase}
    if any(scene.run for scene in story.scenes()):  # its site may have any sort of chase
        modes.add("road")
    wanted = list(_TOPICS)
    if modes:
        wanted.append("chases")
    if modes - {"foot", "mounted"}:
        wanted.append("vehicles")
    topics = content.table(Topic)
    return {topics[key].name: topics[key].text for key in wanted if key in topics}
