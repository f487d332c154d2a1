"""What a player would say of something that has come onto a sheet, or gone from it."""

from collections import Counter
from collections.abc import Sequence

from rimward.rules.characters.item import Item, Mod
from rimward.rules.handover.places import Place, place_of
from rimward.rules.handover.revisions import Shared
from rimward.rules.trees.tree import Gained, Tree, TreeKind

# For each list, the sentence for an entry that has come and for one that has gone.
_SENTENCES = {
    "items": ("Gained {name}", "No longer has {name}"),
    "items.attachments": ("Fitted {name} to {holder}", "Took {name} off {holder}"),
    "talents": ("Learned {name}", "Gave up {name}"),
    "powers": ("Learned {name} (Force power)", "Gave up {name} (Force power)"),
    "powers.upgrades": ("Learned {name} ({holder})", "Gave up {name} ({holder})"),
    "specializations": ("Took up {name} (specialization)", "Gave up {name} (specialization)"),
    "trees.owned": ("{got} {name} ({holder})", "Gave up {name} ({holder})"),
    "career_skills": ("{name} is now a career skill", "{name} is no longer a career skill"),
    "effects": ("Now has {name}", "No longer has {name}"),
}
_GOT = {Gained.GRANTED: "Was granted", Gained.PLACED: "Placed"}


def _holders(shared: Shared, place: Place) -> str:
    """`Crystal on Saber`, for a mod."""
    trail = shared.trail(place)
    return " on ".join(shared.entry(place_of(trail[:n])).name for n in range(len(trail) - 1, 0, -1))


def came_or_went(holder: Shared, place: Place, kind: str, name: str, *, is_new: bool) -> str:
    """The sentence for an entry that only `holder` has. A tree is told as what it is the tree of."""
    entry, field, within = holder.entry(place), place.field, _holders(holder, place)
    if isinstance(entry, Tree) and (entry.is_specialization or entry.owned):
        field = {TreeKind.SPECIALIZATION: "specializations", TreeKind.POWER: "powers"}.get(entry.kind, field)
        kind = entry.kind.label
    if isinstance(entry, Item) and entry.count > 1:
        name += f" ×{entry.count:,}"
    if within:
        # A signature ability's upgrade carries the ability's name.
        name = name.removeprefix(f"{within}: ")
    if field in _SENTENCES and not getattr(entry, "is_injury", False):
        got = _GOT.get(getattr(entry, "how", Gained.BOUGHT), "Bought")
        return _SENTENCES[field][not is_new].format(name=name, holder=within, got=got)
    said = f"{kind[:1].upper()}{kind[1:]} {'gained' if is_new else 'gone'}: {name}"
    return said + f" ({within})" * bool(within)


def without_echoes(places: Sequence[Place], old: Shared, new: Shared) -> list[Place]:
    """Leaves out a talent or an upgrade whose every rank comes or goes with a cell that is told."""
    moved = {
        each: (old.entry(each) or new.entry(each), old.entry(each) is None)
        for each in places
        if not each.part and (old.entry(each) is None) != (new.entry(each) is None)
    }
    cells = Counter((e.key, is_new) for each, (e, is_new) in moved.items() if each.field == "trees.owned")
    echoes = {
        each
        for each, (entry, is_new) in moved.items()
        if each.field in ("talents", "powers.upgrades") and cells[entry.key, is_new] >= entry.ranks
    }
    return [each for each in places if each not in echoes]


def tried_mod(old: Shared, new: Shared, place: Place) -> str:
    """The sentence for further tries at a mod, or nothing for any other change."""
    before, after = old.entry(place), new.entry(place)
    verb = {"installed": "Installed", "failed": "Failed to install"}.get(place.part)
    if not (verb and isinstance(before, Mod) and isinstance(after, Mod)):
        return ""
    more = getattr(after, place.part) - getattr(before, place.part)
    return f"{verb} {after.name}{f' ×{more}' * (more > 1)} ({_holders(new, place)})" if more > 0 else ""
