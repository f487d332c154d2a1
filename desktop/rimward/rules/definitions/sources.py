"""Whether what a sheet has copied still matches its source, and bringing it up to date."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, with_item, with_learned
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Learned, Talent
from rimward.rules.definitions.library import Library
from rimward.rules.mechanisms.does import Does
from rimward.rules.rulebook import Rulebook
from rimward.rules.trade.fitting import fitted_to
from rimward.rules.trees.placing import with_layout
from rimward.rules.trees.tree import COPIED, Tree, TreeKind

_FROM_OGGDUDE = "oggdude:"


@frozen
class Update:
    """An entry as the sheet has it, and as its source would make it.

    It `completes` one that was known only by its key, and so replaces nothing.
    """

    old: Any
    new: Any
    completes: bool = False


def has_copies(character: Character) -> bool:
    copied = (*character.talents, *character.powers, *character.items, *character.trees)
    return any(map(_has_a_source, copied)) or any(each.attachments for each in character.items)


def updates(character: Character, library: Library, offered: Library) -> list[Update]:
    """One for each talent, power, upgrade, item and tree that no longer matches its definition in `library`.

    `offered` has what ships too, whose talents a tree may name.
    """
    found = (
        *_of_learned(character, library),
        *(_of_item(each, library) for each in character.items),
        *(_of_tree(each, library, offered) for each in character.trees),
    )
    return [each for each in found if each and each.old != each.new]


def _has_a_source(entry: Any) -> bool:
    return bool(entry.source_key.startswith((COPIED, _FROM_OGGDUDE)))


def _text(own: str, source: str) -> str:
    """The source's text, unless the entry's has it, perhaps with more."""
    return own if source in own else source


def _of_learned(character: Character, library: Library) -> Iterator[Update]:
    def gifts(kind: TreeKind, keys: Collection[str]) -> dict[str, Learned]:
        trees = filter(None, (library.by_address.get((kind, key)) for key in keys))
        return {g.key: g for t in trees if isinstance(t, Tree) for g in map(t.gift, t.cells)}

    signatures = gifts(TreeKind.SIGNATURE, [each.key for each in character.trees])
    for talent in filter(_has_a_source, character.talents):
        source = library.by_address.get(("talents", talent.key)) or signatures.get(talent.key)
        if isinstance(source, Talent) and not _has_only_other_words(talent, source):
            yield _of_entry(talent, source)
    for power in filter(_has_a_source, character.powers):
        known = gifts(TreeKind.POWER, [power.key])
        yield from (_of_entry(e, known[e.key]) for e in (power, *power.upgrades) if e.key in known)


def _has_only_other_words(talent: Talent, source: Talent) -> bool:
    """Whether a data set's talent has met a campaign's own of the same key, which does just the same."""

    def does(each: Talent) -> object:
        return each.key, each.rules, each.ranked, each.career_picks

    is_from_a_data_set = bool(talent.source) or talent.source_key.startswith(_FROM_OGGDUDE)
    is_the_campaigns = not (source.source or source.source_key.startswith(_FROM_OGGDUDE))
    return is_from_a_data_set and is_the_campaigns and bool(talent.text) and does(talent) == does(source)


def _of_entry(entry: Learned, source: Learned) -> Update:
    is_bare = entry.name == entry.key.rpartition(":")[2] and not entry.rules
    new = replace(
        entry,
        name=source.name if is_bare else entry.name,
        text=_text(entry.text, source.text),
        own_rules=entry.own_rules if entry.rules == source.rules else source.own_rules,
    )
    return Update(entry, new, is_bare or (not entry.text and entry.rules == new.rules))


def _of_item(item: Item, library: Library) -> Update:
    parts = [(each, _attachment(item, each, library)) for each in item.attachments]
    new = replace(item, attachments=tuple(part for _, part in parts))
    only_bare = all(old == part or old.name == old.key for old, part in parts)
    source = library.by_address.get(("items", item.key))
    if not (isinstance(source, Item) and _has_a_source(item)) or _is_only_reworded(item, source):
        return Update(item, new, only_bare)
    # Tinkerer's hard points are the owner's.
    own = tuple(each for each in item.rules if each.does is Does.HARD_POINTS and each not in source.rules)
    is_bare = not (item.weapon or item.encumbrance or item.price or item.tags or item.rules != own)
    is_bare = is_bare and item.source_key.startswith(_FROM_OGGDUDE)
    new = replace(
        new,
        name=source.name if item.name == item.key.partition(":")[2] else item.name,
        text="\n".join(filter(None, [source.text, item.text]))
        if is_bare and source.text not in item.text
        else _text(item.text, source.text),
        rules=source.rules + own,
        **{name: getattr(source, name) for name in ("weapon", "qualities", "encumbrance", "hard_points")},
    )
    if new != item or source.price not in (0, item.price):
        trade = ("price", "rarity", "is_restricted", "tags", "source", "serves_as")
        new = replace(new, **{name: getattr(source, name) for name in trade})
    gains_a_price = (
        not item.price and replace(new, price=0, rarity=0, is_restricted=False, tags=(), source="") == item
    )
    return Update(item, new, (is_bare or gains_a_price) and only_bare)


def _is_only_reworded(item: Item, source: Item) -> bool:
    """Whether a data set has brought its own words for gear that was got without one."""

    def figures(each: Item) -> object:
        weapon = each.weapon and replace(each.weapon, qualities=())
        qualities = {(e.key, e.rating) for e in (*each.qualities, *(each.weapon or each).qualities)}
        return weapon, qualities, each.encumbrance, each.hard_points, {e for e in each.rules if e.acts}

    is_from_elsewhere = item.source_key.startswith(COPIED) and bool(source.source) and not item.source
    return is_from_elsewhere and figures(item) == figures(source)


def _attachment(item: Item, own: Attachment, library: Library) -> Attachment:
    source = library.by_address.get(("attachments", own.key))
    if not isinstance(source, Attachment) or not (own.source_key.startswith(COPIED) or own.name == own.key):
        return own
    new, mods = fitted_to(item, source), {each.name: each for each in own.mods}
    kept = [
        replace(each, id=old.id, installed=old.installed, failed=old.failed)
        if (old := mods.pop(each.name, None))
        else each
        for each in new.mods
    ]
    return replace(
        new,
        id=own.id,
        name=new.name if own.name == own.key else own.name,
        text=_text(own.text, new.text),
        mods=(*kept, *(each for each in mods.values() if each.installed)),
    )


def _of_tree(tree: Tree, library: Library, offered: Library) -> Update | None:
    source = library.find(tree.kind, tree.key)
    if not isinstance(source, Tree):
        return None
    own = {
        name: getattr(tree, name)
        for name in ("id", "key", "owned", "has_mentor", "attached_to", "goal", "source_key")
    }
    new = offered.for_a_sheet(source)
    cells = (
        replace(each, talent=old.talent)
        if (old := tree.cell.get(each.id)) and _has_only_other_words(old.talent, each.talent)
        else each
        for each in new.cells
    )
    return Update(tree, replace(new, cells=tuple(cells), **own), not tree.has_links)


def updated(character: Character, book: Rulebook, chosen: Collection[Update]) -> Character:
    """Makes these updates. What is only completed was in the imported totals already, so those stay."""
    completed = _with_all(character, [each for each in chosen if each.completes])
    if completed != character:
        old, new = (replace(each, adjustments={}, effects=()) for each in (character, completed))
        scores = {key: totals.characteristic(old, key).value for key in book.characteristic}
        changed = {key: n for key, n in scores.items() if totals.characteristic(new, key).value != n}
        new = totals.with_scores(new, changed, book.game.lowest_characteristic)
        stats = {
            each: n for each in Stat if (n := totals.stat(old, each).value) != totals.stat(new, each).value
        }
        new = totals.with_totals(new, stats)
        completed = replace(completed, characteristics=new.characteristics, bases=new.bases)
    return _with_all(completed, [each for each in chosen if not each.completes])


def _with_all(character: Character, chosen: Collection[Update]) -> Character:
    learned = {each.old.id: each.new for each in chosen if isinstance(each.old, Learned)}
    if learned:
        character = with_learned(character, lambda each: learned.get(each.id, each))
    for each in chosen:
        if isinstance(each.new, Item):
            character = with_item(character, each.new)
        elif isinstance(each.new, Tree):
            character = with_layout(character, each.new)
    return character
