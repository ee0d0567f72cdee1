"""The rule of a trap in words."""

from collections.abc import Sequence


def rule_text(rounds: Sequence[int], second_try: int) -> str:
    pace = "One try a round" if max(rounds) == 1 else "One way at a time"
    again = f"A failed way may be tried once more, at +{second_try} DL" if second_try else "No way can be tried twice"
    return f"{pace}. A pass frees everyone. {again}."
