"""The options of `raggen ask`. Nothing slow is imported here."""

from dataclasses import dataclass

from raggen.support.declarations import free_text, one_of

ASKS = ("name", "bar", "shop", "rumour", "headline", "prisoner", "complication", "loot", "oracle")
# The least roll of a d6 that means yes.
LIKELIHOODS = {"very-likely": 2, "likely": 3, "even": 4, "unlikely": 5, "very-unlikely": 6}


@dataclass(frozen=True, eq=False, repr=False)
class AskOptions:
    """What `raggen ask` takes beside the year and the place."""

    what: str | None = one_of(
        ASKS,
        "The sort of answer.",
        name="names person someone stranger passerby",
        bar="bars pub tavern inn saloon cafe teahouse speakeasy cantina drink",
        shop="shops store stores stall market merchant",
        rumour="rumor rumours rumors gossip hearsay",
        headline="headlines news newspaper paper",
        prisoner="prisoners captive interrogation interrogate",
        complication="complications trouble twist setback",
        loot="treasure pockets search booty plunder",
        oracle="yes-no yes-or-no question",
    )
    question: str | None = free_text("For the oracle: one that takes a yes or a no.")
    likelihood: str | None = one_of(
        LIKELIHOODS,
        "For the oracle: how likely a yes is (even).",
        likely="probable probably high",
        even="evens 50 50-50 fifty-fifty maybe possible",
        unlikely="improbable doubtful low",
        **{"very-likely": "certain almost-certain sure", "very-unlikely": "remote almost-impossible long-shot"},
    )
