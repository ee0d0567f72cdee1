"""What a villain's page and an adventure both show of a scheme."""

from raggen.document.people import Villain
from raggen.document.schemes import Lair, Plan, Setting, Zone
from raggen.formats.page import Block, Field, Fields, Graph, Node, Paragraph, fields
from raggen.text import english
from raggen.views import rolls
from raggen.views.tracing import joined


def timetable_fields(plan: Plan) -> list[Field]:
    return [Field(f"Day {step.day} {step.weekday[:3]}".strip(), step.text) for step in plan.timetable]


def flaw_fields(villain: Villain) -> list[Field]:
    return [Field("Flaw", villain.flaw), Field("To use it", rolls.roll_text(villain.exploit))]


def gimmick_fields(villain: Villain) -> list[Field]:
    if (gimmick := villain.gimmick) is None:
        return []
    return [
        Field("Gimmick", f"{gimmick.manner} The villain's calling card is {gimmick.sign}."),
        Field("Counter", gimmick.counter),
    ]


def escape_text(villain: Villain) -> str:
    ride = villain.getaway
    return joined(" ", (villain.escape, ride and f"({english.capitalize(ride.name)}: {ride.text}.)"))


def lair_blocks(lair: Lair, drawn: bool) -> list[Block]:
    numbered = list(enumerate(lair.zones, 1))
    nodes = [Node(str(n), f"{n}. {zone.name}", marked=n == len(numbered)) for n, zone in numbered]
    edges = [(str(n), str(exit)) for n, zone in numbered for exit in zone.exits if n < exit <= len(numbered)]
    rows = [(f"Zone {n}", f"{zone.name}. {zone.text} ({_exits_text(n, zone)})") for n, zone in numbered]
    outline = Graph(lair.name, nodes, edges, "map")
    if lair.plan is None or not drawn:
        return [Paragraph(lair.look), outline, fields(*rows)]
    from raggen.views.maps.floor_plans import plan_picture  # only a page with a lair pays for it

    return [Paragraph(lair.look), plan_picture(lair.name, lair.plan, outline), fields(*rows)]


def _exits_text(number: int, zone: Zone) -> str:
    plain = _zones_text([each for each in zone.exits if each not in zone.secret_exits])
    secret = _zones_text([each for each in zone.exits if each in zone.secret_exits])
    sentences = (
        "The way in." * (number == 1),
        plain and f"Leads to {plain}.",
        secret and f"A secret way leads to {secret}.",
    )
    return " ".join(filter(None, sentences)) or "No way out."


def _zones_text(numbers: list[int]) -> str:
    return f"zone{'s' * (len(numbers) > 1)} {english.listed([str(each) for each in numbers])}" if numbers else ""


def setting_fields(here: Setting, brief: bool = False) -> Fields:
    news = f"{here.news} Side hook: {here.news_hook}" if here.news and here.news_hook else here.news
    rows = [("Place", f"{here.law} {here.place}"), ("War", here.war), ("Set piece", here.set_piece), ("News", news)]
    more = [("Nearby", here.street), ("Weather", here.weather), ("Food", here.food), ("Travel", here.transport)]
    more += [("The times", f"{here.talk} {here.technology}".strip()), ("Slang", here.slang)]
    return fields(*rows, *([] if brief else more))
