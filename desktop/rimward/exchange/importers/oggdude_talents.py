"""The talents, abilities and Force powers of an OggDude character."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import lines, numbered
from rimward.exchange.importers.oggdude_data import source_key
from rimward.exchange.importers.oggdude_fields import (
    code,
    dealt_with,
    flag,
    number,
    prose,
    text,
    texts,
)
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.definitions.keys import Defined
from rimward.rules.mechanisms.table import stock_name


def _owned(parent: Element, path: str) -> list[Element]:
    """The cells of a tree that were bought. The file lists the others too."""
    cells = parent.findall(path)
    for each in cells:
        if not flag(each, "purchased"):
            dealt_with(each)
    return [each for each in cells if flag(each, "purchased")]


def _choices(draft: CharacterDraft, cell: Element) -> list[str]:
    """The names of the skills and characteristics that were chosen with a talent. The ranks include them."""
    keys = texts(cell, "selectedskills/key") + texts(cell, "careerskills/key")
    for each in cell.findall("bonuschars/bonuschar"):
        keys += [code(each, "charkey")] * min(max(number(each, "bonus"), 1), MAX_RATING)
    book = draft.batch.book
    return [
        found.name if (found := book.skill.get(key) or book.characteristic.get(key)) else key for key in keys
    ]


def _name_or_key(entry: Element) -> str:
    key = code(entry)
    return text(entry, "name") or key


def read_talents(draft: CharacterDraft, root: Element) -> None:
    bought = _owned(root, "specializations/charspecialization/talents/chartalent")
    given = [*root.findall("talents/chartalent"), *root.findall("species/speciestalents/chartalent")]
    ranks: Counter[str] = Counter()
    chosen: dict[str, list[str]] = {}
    for each in (*bought, *given):
        # A free cell is an unranked talent that is had from elsewhere.
        ranks[code(each)] += 0 if flag(each, "free") else max(number(each, "ranks"), 1)
        # One outside a tree is had whatever this says.
        text(each, "purchased")
        chosen.setdefault(code(each), []).extend(_choices(draft, each))
    del ranks[""]
    talents, missing = [], []
    for key, count in ranks.items():
        talent = draft.batch.known.get(source := source_key("talent", key))
        if not isinstance(talent, Talent):
            if name := stock_name(Defined.TALENTS, key):
                talent = Talent(name, source_key=source, key=key)
            else:
                talent = Talent(key, source_key=source, key=key)
                missing.append(key)
        choices = f"Chosen: {', '.join(chosen[key])}" if chosen[key] else ""
        talents.append(replace(talent, ranks=max(count, 1), text=lines([talent.text, choices])))
    for each in root.findall("abilities/*"):
        name = _name_or_key(each) or "Ability"
        talents.append(Talent(name, text=prose(each, "description"), is_ability=True))
    for each in root.findall("sigabilities/charsigability"):
        if nodes := _owned(each, "sigabilitynodes/charsigabilitynode"):
            name = _name_or_key(each) or "Signature ability"
            talents.append(Talent(name, text=f"Bought: {', '.join(map(code, nodes))}", is_ability=True))
        else:
            dealt_with(each)
    draft.set(talents=tuple(talents))
    if missing:
        draft.unclear.append(
            f"Talents known only by key; import Talents.xml with this file: {', '.join(missing)}"
        )


def read_powers(draft: CharacterDraft, root: Element) -> None:
    powers = []
    for each in root.findall("forcepowers/charforcepower"):
        key = code(each)
        bought = [code(cell) for cell in _owned(each, "forceabilities/charforceability")]
        if bought or root.tag == "adversary":
            counts = Counter(_upgrade_name(cell, key) for cell in bought if cell and "BASIC" not in cell)
            upgrades = numbered(draft.who.id + key, (Upgrade(name, ranks=n) for name, n in counts.items()))
            name = text(each, "name") or key or "Force power"
            powers.append(ForcePower(name, upgrades=upgrades, source_key=source_key("power", key), key=key))
        else:
            dealt_with(each)
    draft.set(powers=tuple(powers))


def _upgrade_name(cell: str, power: str) -> str:
    """The name for a Force upgrade's key: `MOVERANGE` is Range, and `ENHANCECONT2` is Control."""
    kinds = {"CONT": "Control", "RANGE": "Range", "MAG": "Magnitude", "STR": "Strength", "DUR": "Duration"}
    kinds["MASTER"] = "Mastery"
    return next((name for part, name in kinds.items() if part in cell.removeprefix(power)), cell)
