"""A tree: its cells and links, and on a sheet what is owned of it."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Learned, Talent, Upgrade
from rimward.rules.definitions.keys import Defined, give_key, key_of, own_key
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.limits import identity, number
from rimward.rules.text import shortened

COLUMNS = 4
MOST_ROWS = 10
# The start of the `source_key` of a sheet's entry that was copied from a library.
COPIED = "library:"


class TreeKind(StrEnum):
    SPECIALIZATION = "specialization"
    POWER = "power"
    SIGNATURE = "signature"

    @property
    def label(self) -> str:
        return {"power": "Force power", "signature": "Signature ability"}.get(self, "Specialization")


class Gained(StrEnum):
    """How a cell came to be owned. One that is `PLACED` holds a talent that the character had already."""

    BOUGHT = "bought"
    GRANTED = "granted"
    PLACED = "placed"


def cell_id(row: int, column: int) -> str:
    return f"{row},{column}"


@frozen
class Cell:
    """One box of a tree, `span` columns wide. Its `talent` stands for an upgrade too.

    Its owner can attack with the `weapons` that it calls up.
    """

    talent: Talent
    row: int = number(0, 0, MOST_ROWS - 1)
    column: int = number(0, 0, COLUMNS - 1)
    price: int = number(5)
    span: int = number(1, 1, COLUMNS)
    weapons: tuple[Item, ...] = ()

    @property
    def id(self) -> str:
        return cell_id(self.row, self.column)

    @property
    def name(self) -> str:
        return self.talent.name

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.span)


@frozen
class Owned:
    """A cell that is owned, by the cell's id, with the key and the choice of the rank that it holds."""

    name: str
    id: str
    key: str = ""
    choice: str = ""
    how: Gained = Gained.BOUGHT


@frozen
class Tree:
    """A tree: a definition in the library, or a character's copy of one with the same `kind` and `key`.

    A link runs `down` or `across` to the right from a place, which is written `row,column`.
    """

    name: str
    kind: TreeKind = TreeKind.SPECIALIZATION
    key: str = ""
    id: str = identity()
    text: str = ""
    cells: tuple[Cell, ...] = ()
    down: tuple[str, ...] = ()
    across: tuple[str, ...] = ()
    # A specialization's career skills, and any more that its owner chooses.
    skills: tuple[str, ...] = ()
    teaches: SkillPicks | None = None
    # The keys of the careers that a specialization or a signature ability belongs to.
    careers: tuple[str, ...] = ()
    is_universal: bool = False
    gives_force: bool = False
    needs_force: int = number(0, 0, 10)
    # The columns of a specialization's last row that a signature ability hangs from.
    hangs_from: tuple[int, ...] = ()
    source: str = ""
    source_key: str = ""
    # The rest is an owner's. `attached_to` is the id of a specialization's tree, and `goal` that of a cell.
    owned: tuple[Owned, ...] = ()
    has_mentor: bool = False
    attached_to: str = ""
    goal: str = ""

    def __post_init__(self) -> None:
        if not self.key:
            is_power = self.kind is TreeKind.POWER
            give_key(self, key_of(Defined.POWERS, self.name) if is_power else own_key(self.name))

    @property
    def sheet_id(self) -> str:
        """Its id on any sheet, so that two files agree on it."""
        return f"{self.kind}:{self.key}"

    @property
    def is_specialization(self) -> bool:
        return self.kind is TreeKind.SPECIALIZATION

    @property
    def rows(self) -> int:
        return max((each.row for each in self.cells), default=-1) + 1

    @property
    def has_links(self) -> bool:
        return bool(self.down or self.across)

    @cached_property
    def cell(self) -> dict[str, Cell]:
        return {each.id: each for each in self.cells}

    @cached_property
    def at(self) -> dict[tuple[int, int], Cell]:
        """The cell that covers each row and column."""
        return {(each.row, column): each for each in self.cells for column in each.columns}

    @cached_property
    def held(self) -> dict[str, Owned]:
        return {each.id: each for each in self.owned if each.id in self.cell}

    @property
    def base(self) -> Cell | None:
        """The cell of a power or a signature ability itself."""
        first = min(self.cells, key=lambda each: (each.row, each.column), default=None)
        return None if self.is_specialization else first

    @cached_property
    def links(self) -> list[tuple[Cell, Cell, int | None]]:
        """The two cells of each link, with the column of one that runs down."""
        found: list[tuple[Cell, Cell, int | None]] = []
        for (row, column), cell in self.at.items():
            below, beside = self.at.get((row + 1, column)), self.at.get((row, column + 1))
            if below and cell_id(row, column) in self.down:
                found.append((cell, below, column))
            if beside and beside is not cell and cell_id(row, column) in self.across:
                found.append((cell, beside, None))
        return found

    @cached_property
    def linked(self) -> dict[str, list[str]]:
        """The ids of the cells that each is linked to, in any direction."""
        found: dict[str, dict[str, None]] = {each.id: {} for each in self.cells}
        for one, other, _ in self.links:
            found[one.id][other.id] = found[other.id][one.id] = None
        return {key: list(each) for key, each in found.items()}

    @property
    def entrances(self) -> list[str]:
        """The cells that need no link."""
        return [self.base.id] if self.base else [each.id for each in self.cells if not each.row]

    def gift(self, cell: Cell) -> Learned:
        """One rank of what a cell puts on the sheet."""
        talent, is_base = cell.talent, cell is self.base
        if self.is_specialization:
            return replace(talent, source_key=COPIED + talent.key)
        text, rules = talent.text or (self.text if is_base else ""), talent.own_rules
        if self.kind is TreeKind.SIGNATURE:
            name = self.name if is_base else shortened(f"{self.name}: {talent.name}")
            key = f"signature:{self.key}" + ("" if is_base else f":{talent.key}")
            return Talent(name, text=text, key=key, own_rules=rules, is_ability=True, source_key=COPIED + key)
        if is_base:
            return ForcePower(
                self.name, text=text, key=self.key, own_rules=rules, source_key=COPIED + self.key
            )
        return Upgrade(talent.name, text=text, key=talent.key, own_rules=rules)

    def is_ranked(self, cell: Cell) -> bool:
        return cell.talent.ranked if self.is_specialization else cell is not self.base

    def as_a_definition(self) -> "Tree":
        return replace(self, owned=(), has_mentor=False, attached_to="", goal="")

    def as_a_copy(self) -> "Tree":
        """A sheet's copy of a definition."""
        return replace(self.as_a_definition(), id=self.sheet_id, source_key=COPIED + self.key)


def check_layout(tree: Tree) -> None:
    """Refuses a tree whose cells lie over each other or past its edge."""
    if sum(each.span for each in tree.cells) > len(tree.at) or any(c >= COLUMNS for _, c in tree.at):
        raise Refusal(f"The cells of {tree.name} do not fit side by side in {COLUMNS} columns.")
