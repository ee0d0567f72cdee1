"""A typed block's gear, vehicles, inventions and attacks."""

import re
from collections.abc import Iterator

from raggen.rules.blocks import Invention, Item
from raggen.rules.book import RANKS, Book, split_qualifier
from raggen.rules.legality import Problem, warning
from raggen.rules.terms import BANDS, Band
from raggen.statblocks import counts
from raggen.statblocks.gear import DAMAGE, PRICE, Armoury
from raggen.statblocks.typed.draft import BlockDraft, StatedAttack
from raggen.statblocks.typed.lines import split_list
from raggen.support.spelling import advice, fold

_BANDS = "|".join(BANDS)
_HOUSE_RULE = re.compile(r"(?i) ?\((?:house rule|invention|special weapon)\b[^()]*\)|, (?:house rule|invention)(?=\))")
_ATTACK_DETAIL = re.compile(rf"(?i)(?:damage|dmg|d6|then|after|only|heals|{_BANDS})(?![a-z])")
_RANGE = re.compile(rf"(?i)(?:range:? )?\b({_BANDS})\b(?:[ -]range)?")
_RIDER = re.compile(r"(?i)\b(?:poison|venom|bleed|heal|web|stun|paraly|then|after|DL)")
_MOUNTED = re.compile(r"(?i)(?: armed)? with |\(")


class EquipmentReader:
    """Reads one block's equipment into its draft."""

    def __init__(self, draft: BlockDraft, armoury: Armoury, book: Book) -> None:
        self._draft = draft
        self._armoury = armoury
        self._book = book
        self._house_ruled: list[StatedAttack] = []
        self._doubted = False

    def add_gear(self, text: str, as_weapon: bool = False) -> list[Problem]:
        draft, unmarked = self._draft, _HOUSE_RULE.sub("", text)
        if re.search(r"(?i)\((?:invention|special weapon)\b", text):
            draft.gear.append(_invention(PRICE.sub("", text).strip()))
            return []
        item, doubts = self._armoury.read(unmarked, exactly=draft.printed and bool(PRICE.search(text)))
        is_vehicle = self._book.vehicles.get(item.base) is not None
        # Our own pages put a price on all that was bought.
        item.granted = is_vehicle and draft.printed and item.price is None
        draft.gear += [item, *(self._mounted(unmarked) if is_vehicle else ())]
        if as_weapon and item.base is None and not doubts:
            mend = f"To fight with it, name its kind: {item.name[:60]} (Light Pistol)."
            doubts = [warning("gear", f"{item.name[:60]!r} is no known weapon, and counts as plain gear. {mend}")]
        self._doubted |= bool(doubts)
        return list(doubts)

    def add_vehicles(self, text: str) -> list[Problem]:
        pieces = split_list(text)
        weapons = [piece for piece in pieces if self._armoury.weapon_in(piece)]
        vehicles = [piece for piece in pieces if piece not in weapons]
        if sum(self._armoury.vehicle_in(piece) is not None for piece in vehicles) < 2:  # "The Penny, a biplane"
            vehicles = [", ".join(vehicles)] if vehicles else []
        problems = []
        for words in vehicles:
            base = self._armoury.vehicle_in(words)
            name, detail = split_qualifier(words)
            name = re.sub(r"^an? ", "", name if name and detail == base else words)
            self._draft.gear += [Item(name, base=base, granted=True), *self._mounted(words)]
            if base is None:
                hint = advice(words, self._book.vehicles.names())
                problems.append(
                    warning("gear", f"{words[:60]!r} is no known vehicle, and counts as plain gear. {hint}")
                )
        return problems + [problem for weapon in weapons for problem in self.add_gear(weapon)]

    def _mounted(self, text: str) -> Iterator[Item]:
        """The gun of 'a biplane with a Lewis gun'."""
        for part in _MOUNTED.split(text)[1:]:
            for words in re.split(r", | and ", part.strip(" )")):
                if self._armoury.weapon_in(words):
                    yield self._armoury.read(words).item

    def add_inventions(self, text: str) -> list[Problem]:
        entries: list[str] = []
        for piece in split_list(text):
            # Without brackets, commas part one invention's details.
            if entries and (piece[0].islower() or "(" not in piece + entries[-1] or _ATTACK_DETAIL.match(piece)):
                entries[-1] += f", {piece}"
            else:
                entries.append(piece)
        problems = []
        for entry in entries:
            item, stated = _invention(entry), DAMAGE.search(entry)
            self._draft.gear.append(item)
            if not stated:
                message = "gives no damage, so it is no weapon. For one, add: (damage 5, medium range)."
                problems.append(warning("gear", f"{item.name[:60]!r} {message}"))
            elif "d" in (dice := (stated[1] or stated[2]).lower()):
                problems.append(warning("assumed", f"The damage {dice} is rated at its mean, as {_damage(entry)}."))
        return problems

    def add_attack(self, text: str) -> list[Problem]:
        draft, house_ruled = self._draft, bool(_HOUSE_RULE.search(text))
        text = _HOUSE_RULE.sub("", text)
        if not (draft.attacks and _ATTACK_DETAIL.match(text)):
            name = re.split(r"\s*(?:[(:+]|\bd6|\bdamage|(?<= )\d)", text, maxsplit=1, flags=re.I)[0] or text
            item = self._armoury.read(text, exactly=True).item
            if item.base is None:  # a creature's Tail Whip is no whip
                item = self._armoury.read(name, exactly=draft.printed or draft.role == "creature").item
            draft.attacks.append(StatedAttack(name, item.base, item.blunt))
        attack = draft.attacks[-1]
        self._add_figures(attack, text)
        if house_ruled:
            self._house_ruled.append(draft.attacks.pop())
        elif draft.role == "creature" and not draft.base and _RIDER.search(text):
            return [warning("not-read", f"Of {text[:60]!r}, only the bonus, damage and range count in a fight.")]
        return []

    def _add_figures(self, attack: StatedAttack, text: str) -> None:
        if DAMAGE.search(text):
            attack.damage = _damage(text)
        elif damage := re.search(r"(?i)resolute (\d)\)", text):
            attack.damage = int(damage[1])
        if bonus := re.search(r"(?:d6|^[^(]*?) ?\+ ?(\d{1,3})", text):
            attack.bonus = int(bonus[1])
        elif re.search(r"(?i)\(adventurer", text):
            attack.bonus = self._draft.attributes.get("adventurer")
        if band := re.search(rf"(?i)(?:^|[(,] ?)({_BANDS})\b(?! combat)", text):
            attack.range = band[1].lower()

    def finish(self) -> list[Problem]:
        """Ties attacks to gear, once both are read."""
        draft = self._draft
        for attack in self._house_ruled:
            self._restore_invention(attack)
        if draft.role == "creature":
            draft.attacks = [each for each in draft.attacks if not fold(each.name).startswith("byweapon")]
            if draft.printed:
                self._restore_natural_attacks()
            return self._creature_doubts()
        if draft.attacks:
            self._arm_from_gear()
        if draft.printed:
            self._restore_skills()
        return [] if draft.printed or self._doubted else self._unarmed_doubts()

    def _restore_invention(self, attack: StatedAttack) -> None:
        """A house-ruled attack follows from the gear, so it only serves to give an invention its figures back."""
        item = next((each for each in self._draft.gear if fold(each.name) == fold(attack.name)), None)
        if item is None:
            self._draft.gear.append(item := Item(attack.name, base=attack.base, granted=True))
        if item.base is None:
            effect = item.invention.effect if item.invention else ""
            item.granted, item.invention = True, Invention(attack.damage or 0, _band(attack.range or ""), effect)

    def _arm_from_gear(self) -> None:
        """Weapons listed as gear are still to hand."""
        draft = self._draft
        weapons = {fold(item.name): item for item in draft.gear if self._book.weapons.get(item.base)}
        for attack in draft.attacks:
            if item := weapons.get(fold(attack.name)):
                attack.base, attack.blunt = item.base, item.blunt
        used = {attack.base for attack in draft.attacks}
        for item in weapons.values():
            if item.base not in used and self._book.weapons[item.base or item.name].range:
                draft.attacks.append(StatedAttack(item.name, item.base, item.blunt))

    def _restore_skills(self) -> None:
        """A one-screen page leaves out the skills that show in an attack's bonus."""
        draft = self._draft
        for attack in draft.attacks:
            weapon = self._book.weapons.get(attack.base)
            if weapon is None or attack.bonus is None:
                continue
            skill = "Athletics" if weapon.thrown and attack.range != weapon.range else weapon.skill
            rank = attack.bonus - draft.attributes.get(self._book.attribute_of(skill) or "", 0)
            if rank in RANKS:
                draft.skills.setdefault(skill, rank)

    def _restore_natural_attacks(self) -> None:
        """A one-screen page leaves out a creature's weaker attacks."""
        draft = self._draft
        creature = self._book.creatures.get(draft.base or draft.name)
        shown = {fold(attack.name) for attack in draft.attacks}
        if creature:
            draft.attacks += [StatedAttack(each.name) for each in creature.attacks if fold(each.name) not in shown]

    def _creature_doubts(self) -> list[Problem]:
        draft, mend = self._draft, "as in: Attack: Claw (Resolute, Damage 2)."
        if draft.base or self._book.creatures.get(draft.name):
            return []
        if not draft.attacks:
            return [warning("assumed", f"It has no attack, so it hurts nobody. Give one, {mend}")]
        vague = (attack.name for attack in draft.attacks if attack.damage is None and attack.base is None)
        return [warning("assumed", f"{name[:60]!r} is rated at damage 1. State it, {mend}") for name in vague]

    def _unarmed_doubts(self) -> list[Problem]:
        """No list holds every make of gun, but a marksman without one is a sign that we missed it."""
        draft = self._draft
        plain = [repr(item.name[:60]) for item in draft.gear if not (item.base or item.invention)]
        bases = [item.base for item in draft.gear] + [attack.base for attack in draft.attacks]
        armed_for = {weapon.skill for base in bases if (weapon := self._book.weapons.get(base))}
        if not plain or any(item.invention for item in draft.gear):
            return []
        return [
            warning(
                "gear", f"No weapon for {skill} is among {', '.join(plain[:5])}. If one is, name its kind: ({kind})."
            )
            for skill, kind in (("Ranged Combat", "Light Pistol"), ("Melee Combat", "Sword"))
            if skill in draft.skills and skill not in armed_for
        ]


def _invention(text: str) -> Item:
    """'Voltaic Projector (lightning gun, damage 5, medium range)'."""
    name, *details = (piece.strip(" .") for piece in re.split(r"[(),:;]| - ", text))
    if stated := DAMAGE.search(name):
        name, details = name[: stated.start()].strip(), [name[stated.start() :], *details]
    bands = (match[1] for each in details if (match := _RANGE.fullmatch(_without_damage(each))))
    words = [_without_damage(each) for each in details if fold(each) not in ("invention", "specialweapon", "houserule")]
    effect = ", ".join(each for each in words if each and not _RANGE.fullmatch(each))
    band = next(bands, "") or next(iter(re.findall(rf"(?i)\b({_BANDS})[ -]range", text)), "")
    return Item(name or text, granted=True, invention=Invention(_damage(text), _band(band), effect))


def _without_damage(words: str) -> str:
    return re.sub(r"(?i)^(?:does )?\s*(?:at )?", "", DAMAGE.sub("", words)).strip()


def _damage(text: str) -> int:
    stated = DAMAGE.search(text)
    amount = counts.whole(stated[1] or stated[2]) if stated else None
    return min(amount.value, 999) if amount else 0


def _band(word: str) -> Band | None:
    return next((band for band in BANDS if band == word.lower()), None)
