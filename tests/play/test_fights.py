import pytest

import raggen
from raggen import OptionError

GUARD, PILOT, DOCTOR = "foe-1-1", "hero-2", "hero-3"


@pytest.fixture
def fight(sitting, skirmish):
    def fight(*foes, **ground):
        return sitting(skirmish(*(foes or [{"part": "guard"}]), **ground))("start", danger="fight")

    return fight


def test_a_typed_die_is_used_and_shown(fight):
    night = fight().turn_to(DOCTOR)("attack", target=GUARD, die=4, weapon=0)
    assert "Light Pistol at Guard [4] + 2 = 6 against Defense 5" in night.latest
    assert night.figure(GUARD).hp == 9 - 4 - 1


def test_a_typed_six_with_a_skill_asks_for_the_next_die(fight):
    night = fight({"part": "Elephant"}).turn_to(PILOT)("attack", target=GUARD, die=6)
    assert "next die" in night.question
    with pytest.raises(OptionError, match="Answer this first"):
        night("end-turn")
    assert "[6, 2] + 7 = 14" in night.choose("2").latest


def test_luck_adds_two_or_rerolls_a_miss(fight):
    night = fight().turn_to(DOCTOR)("attack", target=GUARD, die=1, weapon=0)
    assert night.figure(GUARD).hp == 9
    night.choose("reroll for 1 luck").choose("3")
    assert (night.figure(GUARD).hp, night.heroes[2].luck) == (5, 4)
    night.turn_to(DOCTOR)("attack", target=GUARD, die=1, weapon=0, luck=True)
    assert (night.figure(GUARD).hp, night.heroes[2].luck) == (1, 3)


def test_a_talent_is_offered_after_a_hit_and_works_once(fight):
    night = fight({"part": "Elephant"}).turn_to(PILOT)("attack", target=GUARD, die=5, modifier=4)
    plain = night.figure(GUARD).hp
    assert night.choose("Precise Shot").choose("3").figure(GUARD).hp == plain - 3
    night("adjust", who=GUARD, hp=99).turn_to(PILOT)("attack", target=GUARD, die=5, modifier=4)
    assert not night.play.state.choice


@pytest.mark.parametrize("answer, hp, luck", [("Spend", 2, 4), ("Take", 0, 5)])
def test_a_felling_blow_waits_for_the_gms_choice(fight, answer, hp, luck):
    night = fight()("adjust", who=DOCTOR, hp=2).turn_to(GUARD)("attack", target=DOCTOR, die=5)
    assert "would fell the doctor" in night.question and not night.odds()
    doctor = night.choose(answer).heroes[2]
    assert (doctor.hp, doctor.luck) == (hp, luck)
    assert night("undo").question


def test_foes_quit_only_if_the_gm_agrees(fight):
    night = fight({"part": "gang", "count": 4, "quits": "half-down"})
    night("wound", who="foe-1-1", damage=1)("wound", who="foe-1-2", damage=1)
    assert "Gang would quit" in night.question
    assert night.choose("quit").screen.fight.result == "Won"
    night("undo").choose("fight on")("wound", who="foe-1-3", damage=1)
    assert not night.question and len(night.screen.fight.theirs[0].present) == 1


def test_waves_and_events_come_up_in_their_round_and_an_event_can_be_prevented(fight):
    blast = {"round": 2, "text": "A blast.", "effects": [{"effect": "harm", "who": "heroes", "damage": 3}]}
    night = fight({"part": "gang", "count": 4, "wave": 2}, events=[blast]).end_round()
    assert [each.text for each in night.screen.fight.coming] == ["Gang: 2 more.", "A blast. Each hero takes 3 damage."]
    assert [each.full_hp - each.hp for each in night("next-round").heroes] == [3] * 4
    night("undo")("next-round", spared=[0])
    assert all(each.hp == each.full_hp for each in night.heroes) and len(night.screen.fight.theirs[0].present) == 4


def test_one_move_plays_the_foes_up_to_the_next_hero(fight):
    night = fight({"part": "gang", "count": 3}, surprise="foes")
    assert night.screen.fight.turn.in_a_row == 3
    night("auto")
    while night.question:
        night.choose("Spend")
    assert night.latest.count("against Defense") == 3 and night.screen.fight.turn is None


def test_a_goal_is_tried_once_a_round_and_runs_out(fight):
    goal = {"text": "Cut it.", "rounds": 1, "steps": [{"skill": "Athletics", "dl": 9}], "missed": "It holds."}
    night = fight(goal=goal).turn_to(DOCTOR)
    assert night("try-step", step=0, free=True).screen.fight.goal_state == "met"
    night("undo")("try-step", step=0, die=1)
    with pytest.raises(OptionError, match=r"cannot be tried|nobody's turn"):
        night("try-step", step=0)
    assert "Too late. It holds." in night.end_round().latest


def test_effects_reach_foes_who_join_later_and_end_cleanly(fight):
    night = fight({"part": "guard"}, {"part": "gang"})("add-effect", who="foes", to="defense", amount=2)
    assert night("join", part="guard", count=2).figure("foe-3-2").defense == 7
    assert night("end-effect", effect=0).figure("foe-3-2").defense == night.figure(GUARD).defense == 5


def test_wounds_and_luck_carry_on_and_rest_heals(fight):
    night = fight({"part": "guard", "count": 4})
    fresh = night.odds()
    night("wound", who=DOCTOR, damage=99).choose("Take")("change-hero", hero=0, hp=-7, luck=-2)
    assert night.odds()["hp_lost"] > fresh["hp_lost"] + 0.2
    night("finish")("start", danger="fight")
    assert (night.figure("hero-1").hp, night.figure("hero-1").luck, night.figure(DOCTOR).hp) == (4, 3, 1)
    assert [each.hp for each in night("finish")("pass-day").heroes] == [5, 11, 2, 10]
    assert [each.hp for each in night("pass-day", rest=True).heroes] == [9, 11, 7, 10]
    assert night.heroes[0].luck == 3


def test_players_may_roll_their_own_initiative(sitting, skirmish):
    night = sitting(skirmish({"part": "guard"}))("start", danger="fight", own_dice=True)
    for face in "1234":
        night.choose(face)
    assert [night.figure(f"hero-{number}").initiative for number in (1, 2, 3, 4)] == [1 + 2, 2 + 3, 3 + 4, 4 + 3]


def test_the_finales_clock_starts_late_ticks_and_can_be_put_back(sitting, adventure):
    night = sitting(adventure)
    finale = next(each for each in night.table.dangers.values() if each.title == "The finale")
    for _ in range(adventure["parts"]["plot"]["timetable"][-1]["day"]):
        night("pass-day")
    ticks = night("start", danger=finale.key).screen.fight.ticks
    assert night.screen.fight.ticks_gone == 1
    night("move-clock", ticks=-1)
    for _ in range(200):
        board = night.screen.fight
        if night.question:
            night("choose", option=0)
        elif board.result or board.goal_state:
            break
        else:
            night("end-turn" if board.turn else "next-round")
    told = [each.text for each in night.play.state.action.log if each.text.startswith("Tick")]
    assert told == [f"Tick {number}. {text}" for number, text in enumerate(ticks, 1)]
    assert board.goal_state == "out of time" or board.result == "Defeat"


def test_a_villains_ready_fights_can_be_run(sitting):
    night = sitting(raggen.generate("villain", seed=1))
    assert [each.danger.key for each in night.screen.launches] == ["patrol", "raid", "showdown"]
    assert night("start", danger="showdown").screen.fight.theirs[0].members[0].luck


@pytest.mark.parametrize(("days_late", "typed", "first"), [(0, None, ""), (2, None, "failed"), (2, 0, "")])
def test_late_to_a_hold_out_costs_the_first_assault_and_no_ticks(sitting, days_late, typed, first):
    siege = raggen.generate("adventure", scheme="bread-army", hours=2, seed=1)
    night = sitting(siege)
    finale = next(each for each in night.table.dangers.values() if each.title == "The finale")
    on_time = night.odds(finale.key)["victory"]
    for _ in range(siege["parts"]["plot"]["timetable"][-1]["day"] - 1 + days_late):
        night("pass-day")
    assert (night.odds(finale.key)["victory"] < on_time - 0.1) == bool(days_late)
    board = night("start", danger=finale.key, assaults=typed).screen.fight
    assert board.ticks_gone == 0 and [each.state for each in board.tasks] == [first, "", ""]
