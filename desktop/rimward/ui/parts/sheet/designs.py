"""What each game puts on its sheet. A further section, tab or header control is one more line here."""

from collections.abc import Mapping
from functools import partial

from rimward.frozen import frozen
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.games import GameKey
from rimward.rules.trees.tree import TreeKind
from rimward.ui.parts.advancement.ladder import Ladder
from rimward.ui.parts.advancement.training import Training
from rimward.ui.parts.sheet.advancement import Advancement, ShopTab, WithTrees
from rimward.ui.parts.sheet.characteristics import Characteristics
from rimward.ui.parts.sheet.force import Force
from rimward.ui.parts.sheet.gear import Gear
from rimward.ui.parts.sheet.header import InScene, Level, Particulars
from rimward.ui.parts.sheet.injuries import Effects, Injuries
from rimward.ui.parts.sheet.notes import GmNotes, ImportNotes, Notes
from rimward.ui.parts.sheet.print_button import PrintButton
from rimward.ui.parts.sheet.purse import FreeEditing
from rimward.ui.parts.sheet.section import MakeSection
from rimward.ui.parts.sheet.skills import ExpertisePicks, Skills
from rimward.ui.parts.sheet.stat_block import StatBlock
from rimward.ui.parts.sheet.story import Story
from rimward.ui.parts.sheet.talents import Talents
from rimward.ui.parts.sheet.totals import Harm, Silhouette, Totals
from rimward.ui.parts.sheet.updates import Updates


@frozen
class Design:
    """The sections of one game's sheet, by where they go.

    `bands` lie between the tabs and the open one; `asides` are to the right of the tabs.
    """

    kinds: Mapping[Kind, str]
    header: tuple[MakeSection, ...]
    bands: tuple[MakeSection, ...]
    tabs: Mapping[str, MakeSection]
    asides: tuple[MakeSection, ...] = ()
    particulars: MakeSection = Particulars

    def titles(self, character: Character, *, for_player: bool) -> list[str]:
        """The tabs that this character's sheet has."""
        suits = {
            "Stat block": not character.is_pc,
            "Shop": character.is_pc,
            "GM notes": not for_player,
            "Import notes": bool(character.import_notes),
        }
        return [title for title in self.tabs if suits.get(title, True)]


DESIGNS = {
    GameKey.NARRATIVE: Design(
        kinds={
            Kind.PC: "Player character",
            Kind.MINION: "Minion",
            Kind.RIVAL: "Rival",
            Kind.NEMESIS: "Nemesis",
        },
        header=(InScene, Level, PrintButton),
        particulars=partial(Particulars, careers=True),
        bands=(Characteristics, Totals),
        tabs={
            "Stat block": StatBlock,
            "Skills": partial(Skills, columns=3, bubble=18, careers=True),
            "Talents": partial(
                WithTrees, listing=Talents, kinds=(TreeKind.SPECIALIZATION, TreeKind.SIGNATURE)
            ),
            "Force": partial(WithTrees, listing=Force, kinds=(TreeKind.POWER,)),
            "Gear": Gear,
            "Shop": ShopTab,
            "Injuries": Injuries,
            "Story": partial(Story, obligations=True),
            "Advancement": partial(Advancement, use=Training),
            "Notes": Notes,
            "GM notes": GmNotes,
            "Import notes": ImportNotes,
        },
        asides=(Silhouette, Updates, FreeEditing),
    ),
    GameKey.D20: Design(
        kinds={Kind.PC: "Player character", Kind.RIVAL: "NPC"},
        header=(InScene, Level, PrintButton),
        bands=(Characteristics, partial(Harm, which=Stat.WOUND_THRESHOLD, counts_down=True)),
        tabs={
            "Skills": partial(Skills, columns=2, bubble=23),
            "Gear": Gear,
            "Shop": ShopTab,
            "Effects": Effects,
            "Story": partial(Story, obligations=False),
            "Advancement": partial(Advancement, use=Ladder),
            "Notes": Notes,
            "GM notes": GmNotes,
            "Import notes": ImportNotes,
        },
        asides=(ExpertisePicks, Updates, FreeEditing),
    ),
}
