"""What critter and thug encounters share: a scene, a local, and one fight on one screen."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator
from random import Random
from typing import ClassVar, TypeVar

from msgspec import Struct

from raggen.content import world
from raggen.content.fight_rows import SkirmishRow
from raggen.content.rows import Job
from raggen.document.encounters import Skirmish
from raggen.document.fights import Fight
from raggen.document.model import Part
from raggen.document.people import Local, Person
from raggen.document.recipe import Premise
from raggen.generators import onsite, premises, theirs
from raggen.generators.base import Draft, Kind, PartContext, RowChanged
from raggen.generators.parts import borrowing, fights, happenings, people, rolls
from raggen.generators.parts.fights import Member, Setup
from raggen.generators.parts.happenings import Happenings
from raggen.generators.request import Request
from raggen.rules.blocks import StatBlock
from raggen.rules.terms import DIFFICULTIES, Difficulty

R = TypeVar("R", bound=SkirmishRow)
AT_ZERO = "Spend 1 luck, or die in 1 round per Resolute. Medicine DL 7 stops it."


def aimed_at(request: Request, rng: Random) -> Difficulty:
    return request.options.difficulty or rng.choices(DIFFICULTIES[:3], (2, 5, 3))[0]


def staged(setups: Iterable[Setup], leader: StatBlock | None, what_happens: Happenings) -> Iterator[Setup]:
    leaders = [Member("leader", leader, "half-hp")] if leader else []
    return (each._replace(members=(*leaders, *each.members), happenings=what_happens) for each in setups)


def passer_by(context: PartContext, native: bool = False) -> Local:
    """The rows make this a herder, a porter or a villager, so a visitor's name would not do."""
    pronouns = people.he_or_she(context)
    return Local(**people.identity(context, pronouns=pronouns, native=native, origin=people.usual_origin(context)))


def same_cast(context: PartContext, others: Iterable[R]) -> Iterator[R]:
    """A reroll adds and removes no part, so it keeps to rows that have a leader only if this encounter has."""
    for row in others:
        if bool(row.leader) == ("leader" in context.draft.parts) and row.native == _is_native(context, type(row)):
            yield row


def _is_native(context: PartContext, table: type[SkirmishRow]) -> bool:
    row = context.content.table(table).get(context.draft.premise.subject)
    return bool(row and row.native)


class SkirmishKind(Kind):
    foe_part: ClassVar[str]
    subject_table: ClassVar[type[SkirmishRow]]
    optional = ("leader",)
    slow = True

    @abstractmethod
    def foe(self, context: PartContext) -> Struct | Part: ...

    @abstractmethod
    def situation(self, context: PartContext) -> SkirmishRow: ...

    @abstractmethod
    def setups(self, draft: Draft, rng: Random) -> Iterator[Setup]:
        """Without the leader, and whatever the row makes happen."""

    def outline(self, draft: Draft) -> Iterable[str]:
        row = draft.row(self.subject_table, draft.premise.subject)
        return [part_id for part_id in self.part_types if part_id != "leader" or row.leader]

    def brought(self, draft: Draft) -> Collection[str]:
        return [part_id for part_id in (self.foe_part, "leader") if theirs.are_in(draft) and part_id in draft.parts]

    def roll(self, context: PartContext) -> Struct | Part:
        if theirs.are_in(context.draft):
            borrowing.learn(context)
        if context.part_id == "local":
            return self._local(context)
        if context.part_id == "leader":
            return self._leader(context)
        if context.part_id == "fight":
            return self._fight(context)
        return self.foe(context) if context.part_id == self.foe_part else self._scene(context)

    def _local(self, context: PartContext) -> Local:
        if (site := onsite.site_of(context)) is None:
            return passer_by(context, _is_native(context, self.subject_table))
        pronouns = site.local.pronouns or people.usual_pronouns(context, site.local.occupation)
        origin = site.local.origin or people.usual_origin(context)
        return Local(**people.identity(context, pronouns=pronouns, ages=site.local.ages, origin=origin))

    def _leader(self, context: PartContext) -> Person | Part:
        row = context.story_row(self.subject_table, context.draft.premise.subject).leader
        if row is None:
            raise RowChanged(f"{context.draft.premise.subject!r} no longer has a leader")
        if theirs.are_in(context.draft) and (henchman := theirs.leader(context)):
            return henchman
        pronouns = people.usual_pronouns(context, row.occupation)
        who = people.identity(context, pronouns=pronouns, ages=(26, 55))
        numbers = people.working_numbers(context, context.draft.row(Job, row.job), "henchman", row.weapon)
        return Person(**who, **numbers, **people.appearance(context), occupation=row.occupation)

    def _scene(self, context: PartContext) -> Skirmish:
        row, say = self.situation(context), context.say
        return Skirmish(
            title=say(row.title),
            habitat=context.draft.premise.habitat or "",
            read_aloud=say(row.read_aloud),
            why=say(row.why),
            ambush=say(row.ambush),
            unaware=say(row.unaware),
            tactics=say(row.tactics),
            terrain=say(row.terrain),
            no_fight=rolls.authored(context, row.no_fight),
            turn=say(row.turn or ""),
            after=say(row.after),
            at_zero=AT_ZERO,
            war=world.war_text(context.place or context.draft.place, context.draft.year, context),
            site=onsite.name_of(context),
        )

    def _fight(self, context: PartContext) -> Fight:
        draft = context.draft
        wanted = draft.difficulty
        # The first time, the premise's own dice find again the fight that it was chosen for.
        rng = context.rng if context.rerolling else Random(draft.premise.dice)
        row = premises.told(context, self.subject_table)
        leader = draft.read("leader", StatBlock) if "leader" in draft.parts else None
        setups = staged(self.setups(draft, rng), leader, happenings.of(row, context.say))
        result = fights.tuned(draft.request, setups, wanted)
        if result is None:
            raise fights.no_fair_fight(draft.request)
        fights.note_if_missed(draft, "This fight", wanted, result.odds.difficulty)
        return fights.saved(result, Fight)

    def repeats(self, premise: Premise) -> Iterable[tuple[str, int]]:
        return [(premise.subject, 50)]
