"""What a rule can do, besides any `Change` to a pool. A rule's `what` names the total, quality and so on."""

from enum import StrEnum


class Does(StrEnum):
    # To the sheet.
    TOTAL = "total"
    SETS_DEFENCE = "sets_defence"
    CHARACTERISTIC = "characteristic"
    LINK = "link"
    BETTER_LINK = "better_link"
    DROID = "droid"
    DARK_SIDE = "dark_side"
    IGNORES_TERRAIN = "ignores_terrain"
    MORE_USES = "more_uses"
    CHEAPER_MODS = "cheaper_mods"
    SKILL_RANK = "skill_rank"
    # Melee weapons can be thrown, as far as the range that `what` names.
    THROWS = "throws"
    # So many items can each have one figure improved, or a hard point more.
    RIGS_ITEMS = "rigs_items"
    ADDS_HARD_POINTS = "adds_hard_points"
    # An item lends ranks in a talent of the table.
    TALENT = "talent"

    # To an item's figures.
    BASE_DAMAGE = "base_damage"
    SETS_DAMAGE = "sets_damage"
    CRITICAL_RATING = "critical_rating"
    SETS_CRITICAL = "sets_critical"
    QUALITY = "quality"
    SETS_QUALITY = "sets_quality"
    REMOVES_QUALITY = "removes_quality"
    CHEAPER_QUALITY = "cheaper_quality"
    RANGE = "range"
    SKILL = "skill"
    ENCUMBRANCE = "encumbrance"
    HARD_POINTS = "hard_points"

    # To a check, before it is rolled.
    CHECK = "check"
    TARGET_DEFENCE = "target_defence"
    TARGET_SILHOUETTE = "target_silhouette"
    IGNORES_INJURIES = "ignores_injuries"
    LEAPS = "leaps"

    # To what follows from a check.
    DAMAGE = "damage"
    CRITICAL_ROLL = "critical_roll"
    MORE_HEALING = "more_healing"
    MORE_RECOVERY = "more_recovery"
    # A weapon that the same talent throws misses without it.
    REACHES = "reaches"

    # To a hit on the owner.
    TURN_ASIDE = "turn_aside"
    MORE_SOAK = "more_soak"
    LESS_STRAIN = "less_strain"
    IGNORES_QUALITY = "ignores_quality"
    STRIKE_BACK = "strike_back"
    REDIRECT = "redirect"

    # To somebody, at once.
    HEAL = "heal"
    RECOVER = "recover"
    STRAIN = "strain"
    HURT = "hurt"
    CONDITION = "condition"
    ENDS_CONDITION = "ends_condition"
    REPAIR_HULL = "repair_hull"
    REPAIR_SYSTEMS = "repair_systems"

    # To the vehicle that the owner flies, for some rounds.
    TOP_SPEED = "top_speed"

    REROLL = "reroll"
    REROLL_DICE = "reroll_dice"
    # The app only names it, in the words of the rule's `what`.
    BY_HAND = "by_hand"


TO_THE_SHEET = frozenset(
    {
        *(Does.TOTAL, Does.SETS_DEFENCE, Does.CHARACTERISTIC, Does.LINK, Does.BETTER_LINK),
        *(Does.DROID, Does.DARK_SIDE, Does.MORE_USES, Does.CHEAPER_MODS, Does.TALENT),
        *(Does.SKILL_RANK, Does.THROWS, Does.RIGS_ITEMS, Does.ADDS_HARD_POINTS, Does.IGNORES_TERRAIN),
    }
)
# In the order in which they apply: what sets a figure comes before what adds to it.
TO_FIGURES = (
    *(Does.SETS_DAMAGE, Does.SETS_CRITICAL, Does.SETS_QUALITY, Does.SKILL),
    *(Does.BASE_DAMAGE, Does.CRITICAL_RATING, Does.QUALITY, Does.RANGE, Does.ENCUMBRANCE, Does.HARD_POINTS),
    *(Does.CHEAPER_QUALITY, Does.REMOVES_QUALITY),
)
TO_THE_RESULT = frozenset({Does.DAMAGE, Does.CRITICAL_ROLL, Does.MORE_HEALING, Does.MORE_RECOVERY})
TO_A_VEHICLE = frozenset({Does.REPAIR_HULL, Does.REPAIR_SYSTEMS})
AT_ONCE = TO_A_VEHICLE | {
    Does.HEAL,
    Does.RECOVER,
    Does.STRAIN,
    Does.HURT,
    Does.CONDITION,
    Does.ENDS_CONDITION,
}
