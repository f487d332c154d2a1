"""What an OggDude character has from its species: talents, dice and natural weapons."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import bare
from rimward.exchange.importers.oggdude_fields import code, dealt_with, kept, number, prose, text
from rimward.exchange.importers.oggdude_mods import innate_weapons
from rimward.exchange.importers.oggdude_rules import dice_rules, quality_rule
from rimward.exchange.importers.oggdude_weapons import qualities, with_qualities
from rimward.rules.characters.creation import inborn_talents, unarmed
from rimward.rules.characters.item import Item
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import FISTS
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.origins import Claws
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
# An option with one of these is in the character's ranks or talents.
_COUNTED_ELSEWHERE = ("skillmodifiers/*", "startingskilltraining/*", "talentmodifiers/*")


@dataclass
class Traits:
    """What a species gives. `ranks` are those in talents, by key, and `claws` replace bare fists."""

    ranks: Counter[str] = field(default_factory=Counter)
    abilities: list[Talent] = field(default_factory=list)
    weapons: list[Item] = field(default_factory=list)
    claws: Item | None = None


def sub_species(batch: ImportBatch, root: Element) -> Element:
    species, key = (
        kept(batch, "species", code(root, "species/specieskey")),
        code(root, "species/subspecieskey"),
    )
    return next((each for each in species.findall("subspecieslist/*") if code(each) == key), Element(""))


def species_traits(batch: ImportBatch, root: Element) -> Traits:
    """Reads the data set's species with the character's choices. A stock species needs no data set."""
    key, traits = code(root, "species/specieskey"), Traits()
    species = kept(batch, "species", key)
    parts = [species, sub_species(batch, root)]
    chosen = {code(e, "choicekey"): code(e, "optionkey") for e in root.findall("species/selectedoptions/*")}
    dealt_with(*root.findall("species/selectedoptions"))
    options = [
        (option, bare(text(choice, "name")) == "skills")
        for part in parts
        for choice in part.findall("optionchoices/optionchoice")
        for option in choice.findall("options/option")
        if len(choice.findall("options/option")) == 1 or chosen.get(code(choice)) == code(option)
    ]
    for part in (*parts, *(option for option, _ in options)):
        _add(batch, traits, part)
    traits.abilities += filter(None, (_ability(batch, traits, *each) for each in options))
    if stock := stock_species().get(key):
        for talent in inborn_talents(stock):
            if talent.is_ability:
                traits.abilities.append(talent)
            elif not len(species):
                traits.ranks[talent.key] = 1
        traits.claws = traits.claws or (unarmed(stock.claws) if stock.claws else None)
    return traits


def _add(batch: ImportBatch, traits: Traits, part: Element) -> None:
    """Adds what a species, a sub-species or an option gives besides dice."""
    for each in part.findall("talentmodifiers/talentmodifier"):
        traits.ranks[code(each)] += max(number(each, "rankadd"), 1)
    traits.weapons += innate_weapons(batch, part)
    rules = []
    for each in part.findall("weaponmodifiers/weaponmodifier"):
        skill, damage, critical = code(each, "allskillkey"), number(each, "damageadd"), number(each, "crit")
        if skill == "BRAWL" and (damage or critical):
            claws = unarmed(Claws(damage, critical or FISTS.critical))
            traits.claws = replace(claws, weapon=with_qualities(claws.weapon or FISTS, qualities(each)))
        elif skill:
            when = When(skills=(skill,), needs=(Fact.ATTACK,))
            figures = ((Does.DAMAGE, damage), (Does.SETS_CRITICAL, critical))
            rules += [Rule(does, Amount(n), when=when) for does, n in figures if n]
            rules += [quality_rule(e.key, Amount(min(max(e.rating, 1), 99)), when) for e in qualities(each)]
    if load := number(part, "startingattrs/encumbrancebonus"):
        rules.append(raises(Stat.ENCUMBRANCE_THRESHOLD, load))
    if rules:
        name = text(part, "name") or code(part) or "Species"
        traits.abilities.append(Talent(name, key=own_key(name), own_rules=tuple(rules), is_ability=True))


def _ability(batch: ImportBatch, traits: Traits, option: Element, is_a_skill: bool) -> Talent | None:
    """An option as an ability, unless the sheet has all that it gives in another form."""
    name, words = text(option, "name").rstrip(":") or code(option) or "Ability", prose(option, "description")
    if rules := dice_rules(batch.book, option):
        return Talent(name, text=words, key=own_key(name), own_rules=rules, is_ability=True)
    is_counted = is_a_skill or any(option.find(path) is not None for path in _COUNTED_ELSEWHERE)
    if is_counted or (traits.claws and "claws" in name.lower()):
        return None
    if key := _IN_THE_TABLE.get(bare(name)):
        return replace(stock_talents()[key], text=words)
    size = _SIZE.search(words)
    return Talent(f"Silhouette {size[1]}" if size else name, text=words, is_ability=True)
