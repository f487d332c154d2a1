"""A stock adversary or vehicle as a stat block to read, in sections."""

from collections.abc import Iterable

from rimward.errors import Refusal
from rimward.queries.campaigns import rulebook
from rimward.queries.checks import ready_check
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat, block_stats
from rimward.rules.characters.talent import Learned
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import signed
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import Run, strong
from rimward.ui.parts.editors.words import description, dotted, summary
from rimward.ui.parts.sheet.skills import dice_runs

# Rows of labelled figures, and the paragraphs under each heading.
Figures = list[list[tuple[str, str]]]
Sections = dict[str, list[list[Run]]]
# The panel has these in fields of their own.
_FILED = ("Tags: ", "Source: ")
_SHORT = {
    Stat.WOUND_THRESHOLD: "Wounds",
    Stat.STRAIN_THRESHOLD: "Strain",
    Stat.MELEE_DEFENCE: "Melee def.",
    Stat.RANGED_DEFENCE: "Ranged def.",
}


def figures_of(entry: Character | Vehicle, book: Rulebook) -> Figures:
    if isinstance(entry, Vehicle):
        flying = {"Silhouette": entry.silhouette, "Speed": entry.speed, "Handling": signed(entry.handling)}
        body = {"Armour": entry.armour, "Hull": entry.hull_threshold, "System": entry.strain_threshold}
        zones = [(f"{zone.capitalize()} def.", str(n)) for zone, n in entry.defence.items()]
        return [[(label, str(n)) for label, n in (flying | body).items()], zones]
    scores = [
        (each.name, book.game.written(totals.characteristic(entry, each.key).value))
        for each in book.characteristics
    ]
    left_out = [Stat.STRAIN_THRESHOLD] * (not entry.has_strain)
    left_out += [Stat.FORCE_RATING] * (not totals.stat(entry, Stat.FORCE_RATING).value)
    short = _SHORT if book.game.has_combat_rules else {}
    stats = (each for each in block_stats(book) if each not in left_out)
    return [scores, [(short.get(e) or e.called(book), str(totals.stat(entry, e).value)) for e in stats]]


def skills_of(campaign: Campaign, entry: Character | Vehicle) -> list[list[Run]]:
    """Each trained skill with its rank and its dice."""
    if isinstance(entry, Vehicle):
        return []

    def dice(skill: str) -> list[Run]:
        try:
            pool = ready_check(campaign, CheckPlan(Approach(entry.id, skill))).pools[0].pool
        except Refusal:
            return []
        # Counted dice would run into the rank before them.
        return dice_runs(pool, drawn=10)

    trained = entry.group_skills if entry.kind is Kind.MINION else entry.ranks
    return [
        [each.name, strong(str(totals.rank(entry, each.key) or "")), *dice(each.key), " "]
        for each in rulebook(campaign).skills
        if each.key in trained
    ]


def sections_of(entry: Character | Vehicle, book: Rulebook) -> Sections:
    notes = "\n".join(each for each in entry.notes.splitlines() if not each.startswith(_FILED)).strip()
    if isinstance(entry, Vehicle):
        sections = {"Weapons": [_mount(each) for each in entry.mounts], "Notes": _prose(notes)}
    else:
        brawn = totals.characteristic(entry, "BR").value
        gear = [each for each in entry.items if not each.weapon]
        sections = {
            "Weapons": [_named(e.name, summary(e, book, brawn)) for e in entry.items if e.weapon],
            "Talents and abilities": [_learned(each, book) for each in entry.learned],
            "Gear": _prose(", ".join(e.name + f" ×{e.count}" * (e.count > 1) for e in gear)),
            "Description": _prose(entry.story, entry.motivation, notes),
            "GM notes": _prose(entry.gm_notes),
        }
    sections["Not understood by the import"] = _prose(entry.import_notes)
    return {title: paragraphs for title, paragraphs in sections.items() if paragraphs}


def _prose(*texts: str) -> list[list[Run]]:
    paragraphs: Iterable[str] = (each for text in texts for each in text.split("\n\n") if each.strip())
    return [prose_runs(each.strip())[1:] for each in paragraphs]


def _named(name: str, about: str) -> list[Run]:
    return [strong(name), *prose_runs(about, "quiet", 12)]


def _learned(entry: Learned, book: Rulebook) -> list[Run]:
    text = description(entry)
    name = f"{entry.name} {entry.ranks}" if entry.ranks > 1 or "[ranks]" in text else entry.name
    return _named(name, text.replace("[ranks]", str(entry.ranks)) or summary(entry, book))


def _mount(mount: Mount) -> list[Run]:
    weapon = mount.weapon
    critical = f"Critical {weapon.critical}" if weapon.critical else ""
    figures = dotted(f"Damage {weapon.damage}", critical, ", ".join(map(str, weapon.qualities)))
    return _named(mount.name, f"{figures}\n{mount.text}")
