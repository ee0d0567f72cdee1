"""Effects in words. Each sentence says all that the simulator does with the value, and no more."""

from raggen.rules.effects import Effect, Event, Modifier, Stall

_GETS = {"heroes": "Heroes get", "foes": "Foes get", "all": "All get"}
_VICTIMS = {"a hero": "One hero", "a foe": "One foe", "heroes": "Each hero", "foes": "Each foe", "all": "Everyone"}
_ROLLS = {
    "attacks": "attacks",
    "shots": "shots",
    "blows": "Melee attacks",
    "defense": "Defense",
    "initiative": "Initiative",
}
_REMEDY = " until a hero spends a turn to end it"


def effect_text(effect: Effect) -> str:
    if isinstance(effect, Modifier):
        return _modifier_text(effect)
    who, avoid = _VICTIMS[effect.who], f" ({effect.skill} DL {effect.dl} avoids it)" if effect.skill else ""
    if isinstance(effect, Stall):
        return f"{who} loses a turn{avoid}."
    if effect.every_round:
        remedy = " A hero can spend a turn to stop this." * effect.remedy
        return f"{who} takes {effect.damage} damage a round{avoid}.{remedy}"
    return f"{who} takes {effect.damage} damage{avoid}."


def _modifier_text(modifier: Modifier) -> str:
    lasts = f" for {_rounds(modifier.rounds)}" if modifier.rounds else ""
    if modifier.remedy:
        lasts += f"{', or' * bool(lasts)}{_REMEDY}"
    if modifier.to == "cover":
        who = "All" if modifier.who == "all" else modifier.who.title()
        return f"{who} have {modifier.amount:+} cover{lasts}{', or' * bool(lasts)} until they move."
    return f"{_GETS[modifier.who]} {modifier.amount:+} to {_ROLLS[modifier.to]}{lasts}."


def event_text(event: Event) -> str:
    sentences = [f"{event.text}"]
    for text in map(effect_text, event.effects):
        for victim in ("One hero ", "One foe "):  # each effect picks its own
            if text.startswith(victim) and any(each.startswith(victim) for each in sentences[1:]):
                text = f"Pick again: {text[0].lower()}{text[1:]}"
        sentences.append(text)
    return " ".join(sentences)


def failure_text(retry: int, cost: int) -> str:
    """What a failed step brings besides its story."""
    pieces = [f"{cost} damage." * bool(cost), f"+{retry} to the next try." * bool(retry)]
    return " ".join(filter(None, pieces))


def _rounds(count: int) -> str:
    return "a round" if count == 1 else f"{count} rounds"
