"""The ranks that a sheet has through its trees, and the loose ones that it has in any other way."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from rimward.rules.characters.talent import ForcePower, Learned, Talent, Upgrade
from rimward.rules.limits import new_id, stable_id
from rimward.rules.trees.tree import Owned, Tree, TreeKind


class HasTrees(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def talents(self) -> tuple[Talent, ...]: ...

    @property
    def powers(self) -> tuple[ForcePower, ...]: ...

    @property
    def trees(self) -> tuple[Tree, ...]: ...


S = TypeVar("S", bound=HasTrees)


class RankOf(NamedTuple):
    """What a rank is of: a talent with its choice, a Force power, or an upgrade of a `power`."""

    key: str
    choice: str = ""
    power: str = ""


def rank_in(tree: Tree, owned: Owned) -> RankOf:
    return RankOf(owned.key, owned.choice, tree.key if tree.kind is TreeKind.POWER else "")


def learned_by_rank(sheet: HasTrees) -> Iterator[tuple[RankOf, Learned]]:
    yield from ((RankOf(each.key, each.choice), each) for each in sheet.talents)
    for power in sheet.powers:
        yield from ((RankOf(each.key, power=power.key), each) for each in (power, *power.upgrades))


def held_ranks(sheet: HasTrees) -> Counter[RankOf]:
    """The ranks that owned cells hold. An unranked talent has one, however often it was paid for."""
    held: Counter[RankOf] = Counter()
    for tree in sheet.trees:
        for each in tree.held.values():
            rank = rank_in(tree, each)
            held[rank] = held[rank] + 1 if tree.is_ranked(tree.cell[each.id]) else 1
    return held


def loose_ranks(sheet: HasTrees) -> Counter[RankOf]:
    """The ranks that no cell holds. One that the sheet lacks counts as −1."""
    loose: Counter[RankOf] = Counter()
    for rank, each in learned_by_rank(sheet):
        loose[rank] += each.ranks
    loose.subtract(held_ranks(sheet))
    return loose


def with_more_ranks(sheet: S, more: Mapping[RankOf, int]) -> S:
    """Adds ranks to the entries that the sheet has, or takes some. An entry may be left with none."""
    left = dict(more)

    def changed(entry: Any, rank: RankOf) -> Any:
        by = max(left.get(rank, 0), -entry.ranks)
        left[rank] = left.get(rank, 0) - by
        return replace(entry, ranks=entry.ranks + by) if by else entry

    def power_changed(power: ForcePower) -> ForcePower:
        upgrades = tuple(changed(each, RankOf(each.key, power=power.key)) for each in power.upgrades)
        return cast(
            ForcePower, changed(replace(power, upgrades=upgrades), RankOf(power.key, power=power.key))
        )

    if not any(left.values()):
        return sheet
    talents = tuple(changed(each, RankOf(each.key, each.choice)) for each in sheet.talents)
    return cast(S, replace(cast(Any, sheet), talents=talents, powers=tuple(map(power_changed, sheet.powers))))


def loosened(sheet: S) -> S:
    """The sheet with only its loose ranks, in which two sides' purchases do not get in each other's way."""
    return with_more_ranks(sheet, {rank: -n for rank, n in held_ranks(sheet).items()})


def tightened(sheet: S) -> S:
    """Puts back what `loosened` took."""
    return with_more_ranks(sheet, held_ranks(sheet))


def without_empty(sheet: S) -> S:
    """Drops the entries that have no rank left. A power stays while it has an upgrade."""
    powers = (replace(each, upgrades=tuple(u for u in each.upgrades if u.ranks)) for each in sheet.powers)
    kept = tuple(replace(each, ranks=max(each.ranks, 1)) for each in powers if each.ranks or each.upgrades)
    talents = tuple(each for each in sheet.talents if each.ranks)
    return cast(S, replace(cast(Any, sheet), talents=talents, powers=kept))


def with_held_ranks(sheet: S) -> S:
    """Gives the sheet any rank that its cells hold and it lacks."""
    lacking = -loose_ranks(sheet) if sheet.trees else Counter()
    if not lacking:
        return sheet
    for tree in sheet.trees:
        for each in tree.held.values():
            if (rank := rank_in(tree, each)) in lacking and rank not in dict(learned_by_rank(sheet)):
                sheet = with_entry(sheet, tree, rank, tree.gift(tree.cell[each.id]))
    return with_more_ranks(sheet, lacking)


def with_entry(sheet: S, tree: Tree, rank: RankOf, entry: Learned) -> S:
    """Adds an entry without ranks. Its id comes from its key, so two files that both buy it agree."""
    entry_id = stable_id(sheet.id, *rank)
    is_taken = any(each.id == entry_id for _, each in learned_by_rank(sheet))
    entry = replace(entry, id=new_id() if is_taken else entry_id, key=rank.key, ranks=0, used=0)
    talents, powers = sheet.talents, sheet.powers
    if isinstance(entry, Talent):
        talents = (*talents, replace(entry, choice=rank.choice))
    elif isinstance(entry, ForcePower):
        powers = (*powers, entry)
    elif isinstance(entry, Upgrade):
        first = next((each for each in powers if each.key == tree.key), None)
        power = first or ForcePower(tree.name, stable_id(sheet.id, tree.key, "", tree.key), key=tree.key)
        grown = replace(power, upgrades=(*power.upgrades, entry))
        powers = tuple(grown if each is first else each for each in powers) if first else (*powers, grown)
    return cast(S, replace(cast(Any, sheet), talents=talents, powers=powers))
