"""The talents and abilities of an OggDude character."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.loose import lines
from rimward.exchange.importers.oggdude_fields import (
    code,
    flag,
    number,
    owned,
    prose,
    source_key,
    text,
    texts,
)
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.creation.making import inborn_talents
from rimward.rules.definitions.species import Trait
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.holdings import lacks_what
from rimward.rules.mechanisms.names import name_of


def choices_with(cell: Element) -> list[str]:
    """The keys of the skills and characteristics that were chosen with a talent, one for each rank."""
    keys = texts(cell, "selectedskills/key") + texts(cell, "careerskills/key")
    for each in cell.findall("bonuschars/bonuschar"):
        keys += [code(each, "charkey")] * min(max(number(each, "bonus"), 1), MAX_RATING)
    return [key.upper() for key in keys if key]


def _name_or_key(entry: Element) -> str:
    key = code(entry)
    return text(entry, "name") or key


def read_talents(draft: CharacterDraft, root: Element, traits: list[Trait]) -> None:
    bought = owned(root, "specializations/charspecialization/talents/chartalent")
    inborn = root.findall("species/speciestalents/chartalent")
    ranks: Counter[str] = Counter()
    chosen: dict[str, list[str]] = {}
    for each in (*bought, *root.findall("talents/chartalent"), *inborn):
        # A free cell is an unranked talent that is had from elsewhere.
        ranks[code(each)] += 0 if flag(each, "free") else max(number(each, "ranks"), 1)
        # One outside a tree is had whatever this says.
        text(each, "purchased")
        chosen.setdefault(code(each), []).extend(choices_with(each))
    born_with = inborn_talents(draft.who.id, traits)
    ranks.update({e.key: e.ranks for e in born_with if not e.is_ability and e.key not in map(code, inborn)})
    del ranks[""]
    talents, missing = [], []
    for key, count in ranks.items():
        if not (talent := draft.batch.find(Talent, source := source_key("talent", key))):
            talent = replace(stock_talents().get(key, Talent(key, key=key)), source_key=source)
            missing += [] if key in stock_talents() else [key]
        talents += _as_chosen(draft, replace(talent, ranks=max(count, 1)), chosen.get(key, []))
    draft.set(talents=tuple(talents))
    for ability in (*_abilities(root), *(each for each in born_with if each.is_ability)):
        draft.talent(ability)
    if missing:
        draft.unclear.append(
            f"Talents known only by key, until the data set is imported: {', '.join(missing)}"
        )


def _as_chosen(draft: CharacterDraft, talent: Talent, choices: list[str]) -> list[Talent]:
    """A talent for each skill or characteristic that was chosen, if its rules ask for one."""
    book = draft.batch.book
    asking = [each for each in talent.rules if each.when.chosen or lacks_what(each)]
    if not asking:
        named = ", ".join(name_of(key, book) for key in choices)
        return [replace(talent, text=lines([talent.text, named and f"Chosen: {named}"]))]
    if asking[0].does is Does.BETTER_LINK and not choices:
        choices = [draft.who.linked[key] for key in asking[0].when.skills if key in draft.who.linked]
    ranks = Counter(choices)
    if (rest := talent.ranks - len(choices)) > 0:
        # Further ranks go to the skill that was chosen first, but nothing says which characteristic rose.
        ranks[choices[0] if choices and asking[0].when.chosen else ""] += rest
    names = {key: name_of(key, book).replace(" (", ": ").removesuffix(")") for key in ranks}
    return [
        replace(talent, name=talent.name + (key and f" ({names[key]})"), ranks=n, choice=key)
        for key, n in ranks.items()
    ]


def _abilities(root: Element) -> list[Talent]:
    return [
        Talent(_name_or_key(each) or "Ability", text=prose(each, "description"), is_ability=True)
        for each in root.findall("abilities/*")
    ]
