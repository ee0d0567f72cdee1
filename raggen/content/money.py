"""Local moneys: what each is worth by year, and how a sum in one is written."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from raggen.content.rows import PortableRow
from raggen.text import english

Rate = Annotated[float, Meta(ge=0.001, le=1_000_000)]  # units to the US dollar
Reason = Annotated[str, Meta(min_length=1)]  # why there is no rate, in words that follow "as"
_MILLION = 1_000_000
_SMALL_SUM = 1.5  # units


class Currency(PortableRow, kw_only=True):
    name: str  # as a place's `currency` gives it
    rates: Annotated[dict[int, Rate | Reason], Meta(min_length=1)]  # each holds from its year until the next
    sign: str = ""  # stands before a sum, in place of the name
    unit: str = ""  # follows a sum, where the name is too long
    coin: tuple[str, Annotated[int, Meta(ge=2)]] | None = None  # for small sums, and how many make one: shillings, 20

    def rate_in(self, year: int) -> float | str | None:
        """The rate, or the reason for having none. Before the first year there is neither."""
        earlier = [first for first in self.rates if first <= year]
        return self.rates[max(earlier)] if earlier else None

    def sum_of(self, dollars: float, rate: float) -> str:
        if self.coin and dollars * rate < _SMALL_SUM:
            name, in_a_unit = self.coin
            coins = max(round(rounded(dollars * rate * in_a_unit)), 1)
            return f"{coins:,} {name.removesuffix('s') if coins == 1 else name} ({english.dollars(dollars)})"
        figure = _figure(dollars * rate)
        local = f"{self.sign}{figure}" if self.sign else f"{figure} {self.unit or self.name}"
        return f"{local} ({english.dollars(dollars)})"

    def quoted(self, rate: float) -> str:
        if rate == 1:
            return "at par with the US dollar"
        if rate < 0.5:  # a large unit, such as the pound, was quoted in dollars
            return f"about US${1 / rate:,.2f} each"
        return f"about {rounded(rate):,.10g} to the US dollar"


@lru_cache(maxsize=1024)
def rounded(amount: float) -> float:
    """To two significant figures."""
    return float(f"{amount:.2g}")


def _figure(amount: float) -> str:
    if amount < _SMALL_SUM:
        return f"{amount:.2f}"
    if amount < 10:  # whole units, since a pound had no decimals
        return str(round(amount))
    amount = rounded(amount)
    return f"{amount / _MILLION:,.10g} million" if amount >= _MILLION else f"{amount:,.0f}"
