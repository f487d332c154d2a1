"""How talents, items and effects read in a list."""

from collections.abc import Iterable

from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod
from rimward.rules.characters.item_words import beyond_figures
from rimward.rules.characters.sheet import as_owned
from rimward.rules.characters.talent import Learned, Talent
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.definitions.keys import Defined
from rimward.rules.definitions.library import Definition
from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species, Trait
from rimward.rules.definitions.stock import is_stock
from rimward.rules.definitions.words import origin_words
from rimward.rules.mechanisms import words as rule_words
from rimward.rules.mechanisms.holdings import State, state_of
from rimward.rules.mechanisms.rule import Until
from rimward.rules.mechanisms.table import stock_text
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, folded
from rimward.rules.trees.tree import Tree
from rimward.rules.trees.words import as_read, beside_its_source
from rimward.ui.kit.widgets.prose import line_runs, prose_runs
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong


def filed(name: str) -> str:
    """What a name is sorted by, which is not a quotation mark that it begins with."""
    return folded(name).lstrip("\"'(“")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


UNTIL = {until: capitalised(words) for until, words in rule_words.UNTIL.items()}
KINDS = {ItemKind.WEAPON: "Weapons", ItemKind.ARMOUR: "Armour", ItemKind.GEAR: "Gear"}
_STATES = {
    State.COUNTED: Words("✓ Counted", "good", size=11),
    State.OFFERED: Words("○ Offered", "advantage", size=11),
    State.BY_HAND: Words("– By hand", "quiet", size=11),
}


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _choice(entry: Learned) -> str:
    return entry.choice if isinstance(entry, Talent) else ""


def state_mark(entry: Learned) -> Words:
    return _STATES[state_of(entry.rules, _choice(entry))]


def description(entry: object) -> str:
    text = entry.description if isinstance(entry, Learned) else str(getattr(entry, "text", ""))
    return as_read(getattr(entry, "name", ""), text)


def summary(
    entry: Learned | Definition | Trait | Mod | Effect,
    book: Rulebook,
    brawn: int | None = None,
    owner: Character | None = None,
) -> str:
    """An entry's figures and its rules, as one line.

    With the owner's `brawn`, a "+N" weapon's damage is added up. The `owner`'s talents change an item.
    """
    if isinstance(entry, Learned):
        return rules_words(entry.rules, book, entry.ranks, _choice(entry))
    if isinstance(entry, Item):
        return _item(as_owned(owner, entry) if owner else fitted(entry), book, brawn)
    if isinstance(entry, Effect):
        time = (
            f"For {counted(entry.rounds, 'round')}"
            if entry.until is Until.ROUNDS_PASS
            else UNTIL[entry.until]
        )
        return dotted(rules_words(entry.rules, book), "" if entry.until is Until.REMOVED else time)
    if isinstance(entry, Species | Trait | Career | Tree | Motive):
        return origin_words(entry, book)
    if isinstance(entry, Mod):
        return rules_words(entry.rules, book, max(entry.installed, 1))
    return dotted(rules_words(entry.rules, book), *(each.name for each in entry.mods if each.installed))


def _item(item: Item, book: Rulebook, brawn: int | None) -> str:
    return dotted(
        _weapon(item.weapon, book, brawn) if item.weapon else "",
        ", ".join(map(str, item.all_qualities)) if book.game.has_combat_rules else "",
        beyond_figures(item, book),
    )


def _weapon(weapon: Weapon, book: Rulebook, brawn: int | None) -> str:
    skill = book.skill[weapon.skill].name if weapon.skill in book.skill else ""
    if not book.game.has_combat_rules:
        return dotted(skill, weapon.dice and f"Damage {weapon.dice}")
    damage = str(weapon.damage)
    if weapon.adds_brawn:
        damage = f"+{damage}" if brawn is None else f"{brawn + weapon.damage} (Brawn +{damage})"
    critical = f"Critical {weapon.critical}" if weapon.critical else ""
    return dotted(skill, f"Damage {damage}", critical, weapon.range.capitalize())


def quality_text(quality: Quality) -> str:
    return (
        stock_text(Defined.QUALITIES, quality.key) or "Rimward does not know it, so it is for the GM to tell."
    )


def quality_texts(qualities: Iterable[Quality]) -> str:
    return "\n".join(f"{each}: {quality_text(each)}" for each in qualities)


def whose_words(tree: Tree) -> str:
    """Marks a tree that is in no book, as a GM may not allow it."""
    return "Rimward's own" * is_stock(tree)


def trade_words(goods: Item | Attachment) -> str:
    return dotted(
        f"rarity {goods.rarity}" * bool(goods.price or goods.rarity), "restricted" * goods.is_restricted
    )


def definition_runs(entry: Definition, book: Rulebook) -> list[Run]:
    """All that there is to read of a definition, for one that is not being edited."""
    runs: list[Run] = [
        strong(entry.name, size=17),
        *([state_mark(entry)] if isinstance(entry, Talent) else []),
    ]
    lines = summary(entry, book).split(" · ")
    if isinstance(entry, Item | Attachment):
        lines.append(dotted(f"{entry.price:,} credits", trade_words(entry)))
    elif isinstance(entry, Species):
        lines += [f"Wounds {entry.wounds} + Brawn, strain {entry.strain} + Willpower"]
        lines += [
            dotted(each.group and f"{each.group}:", each.name, summary(each, book)).replace(": ·", ":")
            for each in entry.traits
        ]
    elif isinstance(entry, Tree):
        rows = (
            [f"{each.name} {each.price}" for each in entry.cells if each.row == at]
            for at in range(entry.rows)
        )
        lines += map(" · ".join, rows)
    runs += [run for each in lines for run in (BREAK, *line_runs(each))]
    text = beside_its_source(description(entry), entry.source)
    return [*runs, *prose_runs(text, "quiet"), BREAK, quiet(entry.source, 11)]
