"""Each shape of finale, from a scheme to the page."""

import pytest
from msgspec.structs import replace

import raggen
from raggen.content.lint.finales import STEPS, finale_faults
from raggen.content.packs import built_in
from raggen.content.schemes import Scheme
from raggen.document.finales import WORDING
from raggen.rules.fight.finales import VICTORY
from raggen.support.errors import FileError

from common import finale_id, page_text


def reshaped(shape, steps):
    scheme = built_in().table(Scheme)["singing-bridge"]
    return replace(scheme, story=replace(scheme.story, finale_shape=shape, win=(scheme.story.win * 3)[:steps]))


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize("shape", STEPS)
def test_each_shape_reaches_its_band_and_prints_its_rules(tables, shape, difficulty):
    tables(Scheme, [reshaped(shape, STEPS[shape])])
    adventure = raggen.generate("adventure", seed=1, scheme="singing-bridge", difficulty=difficulty, hours=2)
    finale = adventure["parts"][finale_id(adventure)]
    odds = finale["fight"]["odds"]
    low, high = VICTORY[difficulty]
    assert finale["shape"] == shape and low <= odds["victory"] <= high
    page, (label, steps, result) = page_text(adventure), WORDING[shape]
    assert f"{label.upper()} 1 " in page and steps in page and result in page
    assert raggen.odds(adventure)[-1]["odds"]["victory"] == pytest.approx(odds["victory"], abs=0.05)


def test_a_finale_with_no_shape_is_worded_by_the_plot(adventure):
    for key in ("shape", "steps_rule", "result_rule"):
        del adventure["parts"][finale_id(adventure)][key]
    adventure["parts"]["plot"]["rulings"] |= {"steps": "Old steps.", "result": "Old result."}
    page = page_text(adventure)
    assert "Old steps." in page and "Old result." in page


def test_an_unknown_shape_is_refused(adventure):
    adventure["parts"][finale_id(adventure)]["shape"] = "dual"
    with pytest.raises(FileError, match="duel"):
        raggen.odds(adventure)


def test_the_lint_counts_the_steps():
    assert list(finale_faults(reshaped("duel", 2).story)) == ["The `finale_shape` duel needs 1 in `win`, not 2."]
    assert not list(finale_faults(reshaped("unmask", 3).story))


def test_an_easy_finale_does_without_its_events_if_it_must():
    adventures = [raggen.generate("adventure", seed=seed, hours=2, difficulty="easy") for seed in range(6)]
    fights = [each["parts"][finale_id(each)]["fight"] for each in adventures]
    assert sum(each["odds"]["difficulty"] == "easy" for each in fights) >= 5
    assert any(not each.get("events") for each in fights)
