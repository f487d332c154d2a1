"""Headings in a table: those over its labels, and those that name a tier."""

import re
from collections.abc import Sequence

from rimward.exchange.importers import labels
from rimward.exchange.importers.gm_labels import says_only_private
from rimward.exchange.importers.loose import bare
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters.stats import Stat
from rimward.rules.rulebook import Rulebook

_TIERS = {
    "minions": "Minion",
    "rivals": "Rival",
    "henchmen": "Rival",
    "nemeses": "Nemesis",
    "nemesis": "Nemesis",
    "nemesises": "Nemesis",
    "pcs": "PC",
}
_WHOLE_HEADINGS = {
    **dict.fromkeys(("minion", "miniongroup", "miniongroups"), "Minion"),
    "rival": "Rival",
    **dict.fromkeys(("pc", "players", "playercharacters", "party", "theparty", "heroes"), "PC"),
}
# These say only that those below are no PCs.
ANY_NPC = "NPC"
_NPCS = ("npcs", "adversaries", "enemies", "nonplayercharacters")
_LONGEST = 60
_INITIALS = dict(zip("baicwp", ("BR", "AG", "INT", "CUN", "WIL", "PR"), strict=True))
_CURRENT = {"wounds": Stat.WOUND_THRESHOLD, "strain": Stat.STRAIN_THRESHOLD}


def tier_of(heading: str) -> str:
    """The tier that a heading names, as a Type cell would: `Imperial minions` gives `Minion`."""
    if len(heading) > _LONGEST:
        return ""
    words = re.findall(r"[a-z]+", heading.lower())
    tiers = {_TIERS[word] for word in words if word in _TIERS}
    if len(tiers) == 1:
        return tiers.pop()
    plain = "".join(words)
    return _WHOLE_HEADINGS.get(plain, ANY_NPC if plain in _NPCS or "npcs" in words or tiers else "")


def is_plural_tier(cell: str) -> bool:
    return bare(cell) in _TIERS and bare(cell) != "nemesis"


def under_headings(book: Rulebook, headings: Sequence[str], header: Sequence[str]) -> list[str]:
    """Each label as it is meant under its heading: `Melee` under `Defense` is `Melee Defense`.

    A heading stands over the first of its labels only, as a merged cell does.
    """
    result, heading, stats = [], "", set()
    for own, label in zip(headings, header, strict=True):
        heading = own.strip() or heading
        meant = qualified(book, heading, label.strip()) if heading and label.strip() else None
        # The second Melee is the skill, though no heading says so.
        if meant and (stat := labels.STATS.get(bare(meant))):
            meant = None if stat in stats else meant
            stats.add(stat)
        if not (meant or own.strip() or says_only_private(heading)):
            heading = ""
        result.append(meant or label.strip() or own.strip())
    return result


def qualified(book: Rulebook, heading: str, label: str) -> str | None:
    """The label that a heading and a label make together, if they make one."""
    if says_only_private(heading):
        return f"{label} (GM)" if bare(label) in labels.PROSE else None
    if bare(heading) in ("current", "suffered") and bare(label) in _CURRENT:
        return f"Current {label}"
    for joined in (f"{label} {heading}", f"{heading} {label}"):
        if bare(joined) in labels.STATS or names_in(book).is_spelt_right(joined):
            return joined
    return None


def spelled_out(header: Sequence[str]) -> list[str]:
    """Writes a table's short labels out in full.

    B A I C W P are the characteristics, and Wounds beside a wound threshold are those suffered.
    """
    plain = [bare(label) for label in header]
    known = _INITIALS if _INITIALS.keys() <= set(plain) else {}
    thresholds = {labels.STATS.get(each) for each in plain if each not in _CURRENT}
    known = known | {each: f"Current {each}" for each, stat in _CURRENT.items() if stat in thresholds}
    return [known.get(each, label) for each, label in zip(plain, header, strict=True)]
