import json
import subprocess
import sys
from pathlib import Path

import pytest

import raggen
from raggen.support.errors import OptionError

from common import page_text


@pytest.fixture(scope="module")
def villain():
    return raggen.generate("villain", seed=1, scheme="stolen-jury")


def plan(document):
    return document["parts"]["lair"]["plan"]


def ways(document):
    return {frozenset(each["zones"]): each.get("secret") for key in ("doors", "stairs") for each in plan(document)[key]}


def test_a_new_exit_is_drawn_and_listed_at_both_ends(villain):
    changed = raggen.set(villain, "lair.zones.0.secret_exits+=5")
    assert frozenset({1, 5}) not in ways(villain) and ways(changed)[frozenset({1, 5})]
    assert "A secret way leads to zone 5.)" in page_text(changed) and "A secret way leads to zone 1.)" in page_text(
        changed
    )
    assert raggen.set(changed, "title=Mine")["parts"]["lair"] == changed["parts"]["lair"]
    closed = raggen.set(changed, "lair.zones.4.exits=[4]")
    assert ways(closed) == ways(villain) and "secret way leads" not in page_text(closed)


def test_a_hand_edit_of_a_zone_redraws_the_plan(villain):
    saved = json.loads(json.dumps(villain))
    saved["parts"]["lair"]["zones"][1]["name"] = "Tun <room>"
    saved["parts"]["lair"]["zones"][1]["exits"].append(40)
    assert ">Tun &lt;room&gt;</text>" in raggen.render(saved, "html")
    assert any("cannot lead to zone 40" in note for note in json.loads(raggen.render(saved, "json"))["notes"])


def test_the_plan_changes_only_with_the_lair(villain):
    assert plan(raggen.set(raggen.reroll(villain, "henchman-1"), "lair.zones.0.text=Mud.")) == plan(villain)
    assert plan(raggen.reroll(villain, "lair"))["symbols"] != plan(villain)["symbols"]
    assert plan(raggen.set(villain, "lair.form=cave"))["form"] == "cave"


def test_the_plan_itself_cannot_be_edited(villain):
    with pytest.raises(OptionError, match="worked out"):
        raggen.set(villain, "lair.plan.width=3")
    saved = json.loads(json.dumps(villain))
    plan(saved)["rooms"][0]["outline"] = "nonsense"
    assert plan(json.loads(raggen.render(saved, "json"))) == plan(villain)


def test_a_lair_too_big_to_draw_keeps_its_list(villain):
    saved = json.loads(json.dumps(villain))
    saved["parts"]["lair"]["zones"] += [{"name": "Cell", "text": "Bare.", "exits": [1]}] * 9
    document = json.loads(raggen.render(saved, "json"))
    assert (
        plan(document) is None
        and "no floor plan" in " ".join(document["notes"])
        and page_text(document).count("Cell. Bare.") == 9
    )


def test_an_old_document_gets_a_plan():
    document = raggen.load(Path(__file__).parents[1] / "frozen/format-1/adventure.json")
    assert len(plan(document)["rooms"]) == len(document["parts"]["lair"]["zones"])


def test_an_adventure_that_travels_has_a_route_map(adventure):
    travelling = raggen.generate("adventure", seed=1, scheme="water-star")
    assert travelling["parts"]["plot"]["stops"][0]["name"] == travelling["place"]
    assert "A map of the route" in raggen.render(travelling, "html")
    assert "A map of the route" not in raggen.render(adventure, "html")


def test_a_page_with_no_map_imports_none_of_this():
    command = [sys.executable, "-X", "importtime", "-m", "raggen", "henchman"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "raggen.views" in imports and ".maps" not in imports
