"""Characters with something in every field, and the text of a PDF."""

from dataclasses import replace
from datetime import date
from io import BytesIO

from pypdf import PdfReader

from rimward.rules.characters.character import Character, Kind, ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod, Repair
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.ranges import Range
from rimward.rules.definitions.origins import Specialization
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.rule import Rule, on_checks, raises
from rimward.rules.mechanisms.when import Fact, When

CARBINE = Item(
    "Carbine",
    ItemKind.WEAPON,
    encumbrance=3,
    weapon=Weapon("GUNN", 9, critical=3, range=Range.MEDIUM, qualities=(Quality("Pierce", 2),)),
)
KESSA = Character(
    "Kessa Varn",
    concept="Pilot with debts",
    level=2,
    species="Human",
    career="Smuggler",
    specializations=(Specialization("Scoundrel"),),
    characteristics={"BR": 3, "AG": 4, "INT": 2},
    ranks={"ASTRO": 3, "GUNN": 1},
    career_skills=("ASTRO", "COOL"),
    bases={Stat.WOUND_THRESHOLD: 13, Stat.STRAIN_THRESHOLD: 12, Stat.FORCE_RATING: 1},
    wounds=4,
    ledger=(LedgerEntry(date(2026, 1, 1), 135), LedgerEntry(date(2026, 1, 2), -110)),
    talents=(
        Talent("Star Sense", ranks=2, own_rules=(on_checks(Change.BOOST, 1, ("ASTRO",)),)),
        Talent(
            "Second Wind",
            text="Shake off the fight.",
        ),
    ),
    powers=(ForcePower("Foresee", upgrades=(Upgrade("Duration", text="Look further."),), committed=1),),
    items=(
        CARBINE,
        Item("Knife", ItemKind.WEAPON, weapon=Weapon("MELEE", 1, adds_brawn=True)),
        Item("Padded coat", ItemKind.ARMOUR, rules=(raises(Stat.SOAK, 1),)),
        Item("Stimpack", count=3),
    ),
    credits=1250,
    effects=(Effect("Cracked rib", severity=2),),
    obligations=(ObligationOrDuty("Debt", 15, "Owed on the ship."),),
    duties=(ObligationOrDuty("Courier", 5),),
    morality=55,
    motivation="Freedom first.",
    story="Born on a fuel barge.",
    notes="Ask about the crate.",
    gm_notes="SECRET",
)
KNIGHT = replace(
    KESSA,
    bases=KESSA.bases | {Stat.FORCE_RATING: 3},
    talents=(
        *map(Talent, ("Stalker 2", "Quick Draw", "Adversary 2", "Parry 3", "Reflect", "Silhouette 2")),
        Talent("Second Wind", used=1),
        Talent("Natural Pilot"),
    ),
    powers=(ForcePower("Enhance", upgrades=(Upgrade("Brawn", committed=1),)),),
    items=(
        replace(
            CARBINE,
            weapon=replace(CARBINE.weapon, qualities=(Quality("Limited Ammo", 3),)),
            hard_points=3,
            attachments=(
                Attachment(
                    "Long barrel",
                    rules=(Rule(Does.BASE_DAMAGE),),
                    mods=(Mod("Honed", rules=(Rule(Does.QUALITY, what="PIERCE"),), installed=2),),
                ),
                Attachment("Scope", rules=(Rule(Change.BOOST, when=When(needs=(Fact.THIS_WEAPON,))),)),
            ),
            repair=Repair.MINOR,
            fired=1,
            reloads=1,
        ),
        Item("Mesh", ItemKind.ARMOUR, qualities=(Quality("Cortosis"),)),
    ),
)
TROOPERS = Character(
    "Dock guards",
    Kind.MINION,
    characteristics={"AG": 3},
    group_size=3,
    group_skills=("GUNN",),
    bases={Stat.WOUND_THRESHOLD: 5},
    items=(CARBINE,),
    gm_notes="SECRET",
)


def enormous(character):
    return replace(
        character,
        talents=tuple(Talent(f"Talent{n}x", text="It helps a little. " * (n % 9)) for n in range(90)),
        items=tuple(replace(CARBINE, id=str(n), name=f"Gun{n}x", encumbrance=0) for n in range(40)),
        story=" ".join(f"word{n}x" for n in range(1500)),
        notes="W" * 900,
    )


def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(data)).pages]
