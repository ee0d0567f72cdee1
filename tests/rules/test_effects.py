import pytest

from raggen.rules import party, route, wording
from raggen.rules.condition import Condition
from raggen.rules.effects import Event, Goal, GoalStep, Harm, Modifier, Stall
from raggen.rules.fight import odds
from raggen.rules.fight.arena import Arena
from raggen.rules.fight.tactics import Tactics
from tests.rules.fighting import MEDIUM, Script, battle, hp_after, played


@pytest.fixture
def post(person):
    """Defense 10: nobody here hits it on a 1, and it hits nobody."""
    return person("henchman", (5, 0, 1))


def with_event(book, hero, foe, this_round, *effects, **ground):
    return battle(book, [hero], foe, events=(Event(this_round, "", effects),), **ground)


def test_harm_comes_in_its_round_unless_the_save_is_made(book, dummy, post):
    fight = with_event(book, dummy, post, 2, Harm("a hero", 3, "Genius", 9))
    quiet_round = (1, None, 1, None)  # the foe's Initiative, target and attack; then the choice of a victim
    assert hp_after(fight, 6, 1, rounds=1) == 12
    assert hp_after(fight, 6, *quiet_round, 2, rounds=2) == 9
    assert hp_after(fight, 6, *quiet_round, 3, rounds=2) == 12


def test_lasting_harm_stops_only_with_a_remedy(book, dummy, post):
    assert hp_after(with_event(book, dummy, post, 0, Harm("heroes", 2, every_round=True)), rounds=4) == 4
    assert hp_after(with_event(book, dummy, post, 0, Harm("heroes", 2, every_round=True, remedy=True)), rounds=4) == 10


def test_a_modifier_lasts_as_long_as_it_says(book, dummy, post):
    # The foe's fist is d6+5 against Defense 8: with +2, a 1 hits for 1.
    fight = with_event(book, dummy, post, 2, Modifier("foes", "blows", 2, rounds=2))
    assert [hp_after(fight, rounds=rounds) for rounds in range(1, 6)] == [12, 11, 10, 10, 10]
    assert hp_after(with_event(book, dummy, post, 1, Modifier("foes", "shots", 2)), rounds=3) == 12
    assert hp_after(with_event(book, dummy, post, 0, Modifier("heroes", "defense", -2)), rounds=3) == 9


def test_a_stall_costs_one_turn(book, dummy, post):
    events = Event(0, "", (Modifier("foes", "attacks", 2),)), Event(2, "", (Stall("foes"),))
    assert hp_after(battle(book, [dummy], post, events=events), rounds=3) == 10


def test_cover_and_initiative_help_the_side_that_has_them(book, person):
    heroes, rifles = (
        party.default_party(4, book),
        person("minion", (1, 2, 0), {"Ranged Combat": 2}, gear=["Light Rifle"]),
    )

    def loss(*effects):
        return odds.estimate(
            battle(book, heroes, rifles, 7, start=MEDIUM, events=(Event(0, "", effects),)), 0.02
        ).hp_lost

    assert loss(Modifier("heroes", "cover", 4)) + 0.1 < loss() < loss(Modifier("foes", "initiative", 6)) - 0.05


def test_a_second_wave_waits_and_the_gang_runs_when_half_of_it_is_down(book, person):
    sure_shot = person("hero", (4, 6, 0), {"Ranged Combat": 2}, gear=["Light Pistol"])
    fight = battle(book, [sure_shot], person("minion", (0, 1, 2)), 8, "half-down", wave=3)
    assert [len(played(fight, rounds=rounds).field.theirs.standing) for rounds in range(1, 7)] == [3, 2, 5, 4, 3, 0]


def test_a_goal_costs_turns_and_has_a_deadline(book, dummy, post):
    goal = Goal("", 2, (GoalStep("Genius", 10, retry=2, cost=1),), ends_fight=True)
    fight = battle(book, [dummy], post, goal=goal)
    lucky, late = played(fight, 6, 1, 3, None, 1, 2), played(fight, 6, 1, 3, None, 1, 1, None, 1, 6)
    assert (lucky.outcome().ending, lucky.outcome().won, lucky.round, lucky.field.heroes[0].hp) == (
        "victory",
        True,
        2,
        11,
    )
    assert (late.outcome().ending, late.field.heroes[0].hp) == ("defeat", 10)


def test_holding_out_wins_the_fight(book, dummy, post):
    outcome = played(battle(book, [dummy], post, goal=Goal("", 3))).outcome()
    assert (outcome.won, outcome.rounds, outcome.ending) == (True, 3, "victory")


def test_other_tactics_play_the_same_round_otherwise(book, dummy, post):
    class Stoic(Tactics):
        def cancels_blow(self, target):
            return False

    arena, standing = Arena(with_event(book, dummy, post, 1, Harm("heroes", 20), luck=2)), []
    for tactics in (Tactics(), Stoic()):
        arena.begin(Script(), tactics=tactics)
        arena.play_round()
        standing.append(arena.field.heroes[0].active)
    assert standing == [True, False]


def test_a_route_carries_wounds_luck_and_rest(book, creature):
    heroes = party.default_party(4, book)
    bears = Arena(battle(book, heroes, creature("Bear"), 4, luck=2))

    def through(*legs):
        return route.odds(Condition.fresh(heroes), legs, bears)

    fresh, weary, rested = (
        through(),
        through(bears, bears),
        through(bears, route.Rest([20] * 4), bears, route.Rest([20] * 4)),
    )
    assert (fresh.hp_left, fresh.luck_left, fresh.reach_finale) == (1, 21, 1)
    assert weary.hp_left + 0.3 < rested.hp_left == 1
    assert weary.luck_left + 1 < rested.luck_left < 21
    assert weary.win_finale + 0.1 < rested.win_finale


def test_nobody_spends_luck_that_they_have_not_got(book, dummy, post):
    arena = Arena(with_event(book, dummy, post, 0, Harm("heroes", 20, every_round=True), luck=2))
    for pool, left, rounds in ((5, 3, 3), (1, 0, 2), (0, 0, 1)):
        condition = Condition([12], [pool])
        assert (arena.fight_on(Script(), condition).rounds, condition) == (rounds, Condition([0], [left]))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (Modifier("heroes", "shots", -2, rounds=2), "Heroes get -2 to shots for 2 rounds."),
        (Modifier("all", "attacks", -1, remedy=True), "All get -1 to attacks until a hero spends a turn to end it."),
        (Modifier("heroes", "cover", 2), "Heroes have +2 cover until they move."),
        (Harm("a hero", 3, "Acrobatics", 7), "One hero takes 3 damage (Acrobatics DL 7 avoids it)."),
        (
            Harm("a hero", 4, "Acrobatics", 7, every_round=True, remedy=True),
            "One hero takes 4 damage a round (Acrobatics DL 7 avoids it). A hero can spend a turn to stop this.",
        ),
        (Harm("all", 1, every_round=True), "Everyone takes 1 damage a round."),
        (Stall("foes", "Resolute", 6), "Each foe loses a turn (Resolute DL 6 avoids it)."),
    ],
)
def test_effects_word_themselves(effect, words):
    assert wording.effect_text(effect) == words


def test_two_effects_on_one_hero_say_that_each_picks_its_own():
    event = Event(2, "Hooks fly.", (Harm("a hero", 2), Stall("a hero")))
    assert wording.event_text(event) == "Hooks fly. One hero takes 2 damage. Pick again: one hero loses a turn."
