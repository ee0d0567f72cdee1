"""A condition in plain words, for messages."""

from raggen.content import conditions
from raggen.content.conditions import Clause
from raggen.content.packs import Content
from raggen.content.rows import Region
from raggen.rules.terms import YEARS
from raggen.text import english

_SETTINGS = {
    "city": "a city's banks and papers",
    "port": "a seaport",
    "river": "a navigable river",
    "rail": "a railway",
    "road": "motor traffic",
    "airfield": "an airfield",
    "power": "electric power",
    "nationalised": "state ownership of land and industry",
    "state-run": "a ban on private trade",
}
_WARS = {"no": "at peace", "home": "at war, far from the fighting", "front": "on a front line"}


def described(condition: str, content: Content) -> str:
    clauses = [_clause(clause, content) for clause in conditions.parse(condition)]
    return f"somewhere {', '.join(clauses)}" if clauses else "any year and place"


def _clause(clause: Clause, content: Content) -> str:
    words, no = sorted(clause.words), "not " if clause.negated else ""
    if clause.tag == "year":
        return no + english.listed([_years(span) for span in clause.spans], "or")
    if clause.tag == "month":
        return "in " + english.listed(
            [name for n, name in enumerate(english.MONTHS, 1) if clause.holds({"month": n})], "or"
        )
    if clause.tag == "setting":
        features = english.listed([_SETTINGS.get(word, word) for word in words], "or")
        return f"{'without' if clause.negated else 'with'} {features}"
    if clause.tag == "war":
        return no + english.listed([_WARS.get(word, word) for word in words], "or")
    if clause.tag == "remote":
        return no + english.listed([{"yes": "remote", "no": "settled"}.get(word, word) for word in words], "or")
    if clause.tag == "region":
        regions = content.table(Region)
        words = [regions[word].name.replace("The ", "the ", 1) if word in regions else word for word in words]
    if clause.tag == "place":
        words = [word.replace("-", " ").title() for word in words]
    lead = {"near": "near ", "climate": ""}.get(clause.tag, "in ")
    return no + lead + english.listed(words, "or")


def _years(span: range) -> str:
    first, last = max(span[0], YEARS[0]), min(span[-1], YEARS[-1])
    return f"in {first}" if first == last else f"from {first} to {last}"
