"""What each game puts on its sheet. A further section, tab or header control is one more line here."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rimward.rules.character import Kind
from rimward.rules.games import GameKey
from rimward.ui.advancement.ladder import Ladder
from rimward.ui.advancement.shop import Shop
from rimward.ui.advancement.tab import Advancement
from rimward.ui.characters.characteristics import Characteristics
from rimward.ui.characters.header import InScene, Level
from rimward.ui.characters.notes import Notes
from rimward.ui.characters.section import MakeSection
from rimward.ui.characters.skills import ExpertisePicks, Skills
from rimward.ui.printing.button import PrintButton


@dataclass(frozen=True)
class Design:
    """`bands` lie between the header and the tabs; `asides` are to the right of the tabs."""

    kinds: Mapping[Kind, str]
    header: tuple[MakeSection, ...]
    bands: tuple[MakeSection, ...]
    tabs: Mapping[str, MakeSection]
    asides: tuple[MakeSection, ...] = ()


DESIGNS = {
    GameKey.NARRATIVE: Design(
        kinds={
            Kind.PC: "Player character",
            Kind.MINION: "Minion",
            Kind.RIVAL: "Rival",
            Kind.NEMESIS: "Nemesis",
        },
        header=(InScene, Level, PrintButton),
        bands=(Characteristics,),
        tabs={
            "Skills": partial(Skills, columns=3, bubble=18),
            "Advancement": partial(Advancement, use=Shop),
            "Notes": Notes,
        },
    ),
    GameKey.D20: Design(
        kinds={Kind.PC: "Player character", Kind.RIVAL: "NPC"},
        header=(InScene, Level, PrintButton),
        bands=(Characteristics,),
        tabs={
            "Skills": partial(Skills, columns=2, bubble=23),
            "Advancement": partial(Advancement, use=Ladder),
            "Notes": Notes,
        },
        asides=(ExpertisePicks,),
    ),
}
