"""OggDude's species, with their options and sub-species, and what a character has from one."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import bare, lines, numbered
from rimward.exchange.importers.oggdude_fields import (
    about,
    code,
    dealt_with,
    flag,
    number,
    prose,
    source_key,
    text,
)
from rimward.exchange.importers.oggdude_mods import innate_weapons, known_talent
from rimward.exchange.importers.oggdude_rules import dice_rules, quality_rule, skills_of_type
from rimward.exchange.importers.oggdude_weapons import qualities, with_qualities
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters.creation import unarmed
from rimward.rules.characters.item import Item
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import FISTS, UNARMED
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.origins import names_a_droid
from rimward.rules.definitions.picks import Among, SkillPicks
from rimward.rules.definitions.species import SUB_SPECIES, Species, Trait
from rimward.rules.definitions.stock import stock_species, stock_talents
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Amount, Rule, raises
from rimward.rules.mechanisms.when import Fact, When

# Options that have only words, and are abilities of the table under another name.
_IN_THE_TABLE = {
    "aridhotenvironments": "HEATRESIST",
    "rageswhenwounded": "WOOKIEERAGE",
    "woundregeneration": "REGENERATION",
}
_SIZE = re.compile(r"silhouette (?:of )?(\d)\.?$", re.IGNORECASE)
_AMONG = {"career": Among.CAREER, "specialization": Among.SPECIALIZATION, "noncareer": Among.OTHERS}
_OWN = "own"


def read_species(batch: ImportBatch, entry: Element) -> Species:
    fields, names = about(entry, "species"), names_in(batch.book)
    own = _trait(batch, entry, _OWN, fields["name"])
    traits = [replace(own, text=""), *_options(batch, entry, own)]
    for each in entry.findall("subspecieslist/*"):
        sub = replace(_trait(batch, each, code(each), text(each, "name") or code(each)), group=SUB_SPECIES)
        traits += [sub, *(replace(e, needs=sub.id) for e in _options(batch, each, sub))]
    traits[0] = _with_what_we_know(traits[0], traits, fields["key"])
    scores = {names.characteristic(each.tag): number(each, ".") for each in entry.findall("startingchars/*")}
    turns: Counter[str] = Counter()
    unique = []
    for trait in (each for each in traits if each != Trait(each.name, _OWN)):
        turns[trait.id] += 1
        trait_id = trait.id if turns[trait.id] == 1 else f"{trait.id} {turns[trait.id]}"
        parts = {"talents": numbered(trait_id, trait.talents), "weapons": numbered(trait_id, trait.weapons)}
        unique.append(replace(trait, id=trait_id, **cast(Any, parts)))
    return Species(
        **fields,
        characteristics={key: n for key, n in scores.items() if key},
        wounds=number(entry, "startingattrs/woundthreshold"),
        strain=number(entry, "startingattrs/strainthreshold"),
        xp=number(entry, "startingattrs/experience"),
        is_droid=flag(entry, "noforceabilities") or names_a_droid(fields["name"]),
        traits=tuple(unique),
    )


def _with_what_we_know(own: Trait, traits: list[Trait], key: str) -> Trait:
    """Adds the abilities with rules, and the claws, that ship with a species and that the file lacks."""
    ours = stock_species()[key].traits_with(()) if key in stock_species() else []
    had = {e.key for trait in traits for e in trait.talents} | {
        e.key for trait in traits for e in trait.weapons
    }
    abilities = (e for trait in ours for e in trait.talents if e.is_ability and e.rules and e.key not in had)
    claws = (each for trait in ours for each in trait.weapons if each.key not in had)
    return replace(own, talents=(*own.talents, *abilities), weapons=(*own.weapons, *claws))


def _options(batch: ImportBatch, entry: Element, parent: Trait) -> Iterator[Trait]:
    """A trait for each option. Those of a choice that has only one are simply had."""
    groups: Counter[str] = Counter()
    has_claws = any(each.key == UNARMED for each in parent.weapons)
    for choice in entry.findall("optionchoices/optionchoice"):
        options, title = choice.findall("options/option"), text(choice, "name") or "Option"
        groups[title] += len(options) > 1
        group = "" if len(options) < 2 else title if groups[title] == 1 else f"{title} {groups[title]}"
        for option in options:
            name = text(option, "name").rstrip(":") or code(option) or "Ability"
            trait = _trait(batch, option, f"{code(choice)} {code(option)}", name)
            gives = trait.ranks or trait.picks or trait.talents or trait.career_skills
            is_told = bool(gives) or bare(title) == "skills" or (has_claws and "claws" in name.lower())
            ability = _ability(batch, option, trait, is_told)
            yield replace(trait, group=group, talents=(*trait.talents, *filter(None, [ability])))


def _trait(batch: ImportBatch, part: Element, trait_id: str, name: str) -> Trait:
    """What a species, a sub-species or an option gives besides dice."""
    ranks: list[str] = []
    careers: list[str] = []
    for each in part.findall("skillmodifiers/skillmodifier"):
        keys = [code(each)] if code(each) else skills_of_type(batch.book, text(each, "skilltype"))
        ranks += keys * min(number(each, "rankstart") + number(each, "rankadd"), 5)
        careers += keys * flag(each, "iscareer")
        text(each, "ranklimit")
    talents = [
        replace(
            known_talent(batch, code(each)) or Talent(code(each), key=code(each)),
            ranks=max(number(each, "rankadd"), 1),
        )
        for each in part.findall("talentmodifiers/talentmodifier")
        if code(each)
    ]
    weapons, rules = _in_a_fight(batch, part)
    if load := number(part, "startingattrs/encumbrancebonus"):
        rules.append(raises(Stat.ENCUMBRANCE_THRESHOLD, load))
    if rules:
        talents.append(Talent(name, key=own_key(name), own_rules=tuple(rules), is_ability=True))
    return Trait(
        name,
        trait_id,
        prose(part, "description"),
        ranks=tuple(ranks),
        picks=tuple(_picks(batch, each) for each in part.findall("startingskilltraining/skilltraining")),
        career_skills=tuple(careers),
        talents=tuple(talents),
        weapons=tuple(weapons),
        xp=number(part, "startingattributes/experience"),
    )


def _picks(batch: ImportBatch, training: Element) -> SkillPicks:
    among = [each for tag, each in _AMONG.items() if flag(training, f"requirement/{tag}")]
    text(training, "requirement/fromskilltype")
    skills = skills_of_type(batch.book, text(training, "requirement/skilltype"))
    return SkillPicks(tuple(skills), number(training, "skillcount"), next(iter(among), Among.ANY))


def _in_a_fight(batch: ImportBatch, part: Element) -> tuple[list[Item], list[Rule]]:
    """Natural weapons, and the rules for what changes every attack of a skill."""
    weapons, rules = innate_weapons(batch, part), []
    for each in part.findall("weaponmodifiers/weaponmodifier"):
        skill, damage, critical = code(each, "allskillkey"), number(each, "damageadd"), number(each, "crit")
        if skill == "BRAWL" and (damage or critical):
            claws = unarmed(damage, critical)
            weapons.append(replace(claws, weapon=with_qualities(claws.weapon or FISTS, qualities(each))))
        elif skill:
            when = When(skills=(skill,), needs=(Fact.ATTACK,))
            figures = ((Does.DAMAGE, damage), (Does.SETS_CRITICAL, critical))
            rules += [Rule(does, Amount(n), when=when) for does, n in figures if n]
            rules += [quality_rule(e.key, Amount(min(max(e.rating, 1), 99)), when) for e in qualities(each)]
    return weapons, rules


def _ability(batch: ImportBatch, option: Element, trait: Trait, is_told: bool) -> Talent | None:
    """An option as an ability, unless all that it gives `is_told` on the sheet in another form."""
    name, words = trait.name, trait.text
    if rules := dice_rules(batch.book, option):
        return Talent(name, text=words, key=own_key(name), own_rules=rules, is_ability=True)
    if is_told:
        return None
    if key := _IN_THE_TABLE.get(bare(name)):
        return replace(stock_talents()[key], text=words)
    size = _SIZE.search(words)
    return Talent(f"Silhouette {size[1]}" if size else name, text=words, is_ability=True)


def species_of(batch: ImportBatch, root: Element) -> Species | None:
    """A character's species. One that ships needs no data set."""
    key = code(root, "species/specieskey")
    return batch.find(Species, source_key("species", key)) or stock_species().get(key) if key else None


def traits_of(batch: ImportBatch, root: Element) -> list[Trait]:
    """The traits that a character has, with the options and the sub-species that it chose."""
    options = root.findall("species/selectedoptions/*")
    chosen = [lines([code(each, "choicekey"), code(each, "optionkey")], " ") for each in options]
    dealt_with(*root.findall("species/selectedoptions"))
    species = species_of(batch, root)
    return species.traits_with([*chosen, code(root, "species/subspecieskey")]) if species else []
