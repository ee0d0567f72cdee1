"""A villain's page."""

from collections.abc import Iterator

from raggen.document.people import Beast, Budget, Henchman, Minions, Villain
from raggen.document.schemes import Lair, Plan, ReadyFights, Setting
from raggen.formats.page import Block, Heading, Page, Paragraph, Table, fields
from raggen.text import english
from raggen.views import fights, schemes, stats
from raggen.views.reader import Reader, about
from raggen.views.tracing import joined


def page(reader: Reader) -> Page:
    villain, plan = reader.part("villain", Villain), reader.part("scheme", Plan)
    lair, setting = reader.part("lair", Lair), reader.part("setting", Setting)
    summary = fields(
        ("Wants", villain.want),
        ("This time", villain.aim),
        ("Past", villain.past),
        ("Scheme", plan.method),
        ("Prize", plan.prize),
        ("Crime", plan.crime),
        ("Leads", plan.traces),
        ("Stop it", plan.weakness),
        *schemes.flaw_fields(villain),
        *schemes.gimmick_fields(villain),
        ("Weak spot", villain.concern),
    )
    look = Paragraph(joined(" ", (villain.look, villain.dress, villain.mannerism)), public=True)
    blocks = [
        *about("villain", look, Paragraph(f'"{villain.quote}"', "quote")),
        *about("villain scheme", summary),
        *about("scheme", Heading("If nobody acts"), fields(*schemes.timetable_fields(plan))),
        *_organisation(reader, villain),
        *about("lair", Heading(f"Lair: {lair.name}"), *schemes.lair_blocks(lair, reader.drawn)),
        *about("lair villain", fields(("Escape", schemes.escape_text(villain)))),
        *about("fights", *_fights(reader)),
        *about("setting", Heading("The year and the place"), schemes.setting_fields(setting, brief=True)),
    ]
    if there := reader.optional("destination", Setting):
        blocks += about("destination", Heading("Where the trail leads"), schemes.setting_fields(there, brief=True))
    shown = reader.page(f'"{villain.epithet}" · {english.capitalize(villain.occupation)}', blocks, stats.FOOTNOTE)
    shown.public_title = villain.epithet
    return shown


def _organisation(reader: Reader, villain: Villain) -> Iterator[Block]:
    budget = villain.budget
    yield Heading("The organisation", _budget_text(budget) if budget else "")
    yield from about("villain", stats.villain_stats(villain))
    for part_id, person in reader.numbered("henchman", Henchman).items():
        yield from about(part_id, stats.henchman_stats(person))
    if gang := reader.optional("minions", Minions):
        yield from about("minions", stats.minions_stats(gang))
    if beast := reader.optional("creature", Beast):
        yield from about("creature", stats.beast_stats(beast))


def _budget_text(budget: Budget) -> str:
    rest = f"{budget.left} left over" if budget.left >= 0 else f"{-budget.left} too many"
    return f"{budget.spent} of {budget.points} points, {rest}"


def _fights(reader: Reader) -> list[Block]:
    ready = reader.part("fights", ReadyFights).each()
    if not ready:
        return []
    rows = [[name.title(), *fights.odds_cells(fight.odds)] for name, fight in ready]
    details = (
        (
            name.title(),
            f"{fights.foes_text(fight, reader.parts)}. {fights.start_text(fight, reader.parts)} "
            f"{fight.morale} {fights.scale_text(fight)}",
        )
        for name, fight in ready
    )
    return [
        Heading("Three ready fights" if len(rows) == 3 else "Ready fights"),
        Table(["Fight", *fights.ODDS_HEADERS], rows),
        fields(*details),
        Paragraph(ready[-1][1].assumes, "note"),
    ]
