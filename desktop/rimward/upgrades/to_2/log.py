"""The log from version 1 to 2. Of a roll's plan it keeps only what can still follow from the roll."""

from rimward.upgrades.raw import Json, objects, text
from rimward.upgrades.to_2.sheets import convert_parts

_KINDS = {
    "Hit": "hit",
    "Linked hit": "linked",
    "Auto-fire hit": "autofire",
    "Second weapon": "second",
    "Blast": "blast",
    "Critical injury": "critical",
    "Quality": "quality",
}
_MELEE, _RANGED = ("BRAWL", "MELEE", "LTSABER"), ("RANGLT", "RANGHVY", "GUNN")


def attempts_of(entry: Json) -> list[Json]:
    return objects(record.get("attempts")) if isinstance(record := entry.get("record"), dict) else []


def convert_entry(entry: Json) -> None:
    for attempt in attempts_of(entry):
        convert_attempt(attempt)


def convert_attempt(attempt: Json) -> None:
    plan, blows = attempt.pop("plan", None) or {}, objects(attempt.pop("blows", None))
    struck, applied = attempt.pop("struck", None), attempt.pop("applied", False)
    if helpers := plan.get("helpers"):
        attempt["helper_ids"] = helpers
    if opponent := text(plan.get("opponent") or {}, "who"):
        attempt["opponent_id"] = opponent
    if treatment := plan.get("treatment"):
        attempt["treatment"] = treatment | {"applied": applied}
    if (attack := plan.get("attack")) and plan.get("target"):
        convert_parts(attack)
        attempt["attack"] = {key: attack[key] for key in ("autofire", "stun", "ally", "zone")} | {
            "target": plan["target"],
            "weapons": [_weapon(each) for each in attack["arms"]],
            "dealt": [_dealt(each, attack["arms"]) for each in blows],
            "struck": struck,
        }


def _weapon(arm: Json) -> Json:
    weapon = arm["weapon"]
    is_melee = weapon["skill"] in _MELEE or (weapon["skill"] not in _RANGED and weapon["range"] == "engaged")
    figures = {key: weapon[key] for key in ("damage", "critical", "qualities")}
    return {"name": arm["name"], **figures, "is_melee": is_melee, "is_mounted": bool(arm["vehicle"])}


def _dealt(blow: Json, arms: list[Json]) -> Json:
    """Converts one thing that an attack dealt.

    Version 1 noted a quality as it is written, such as `Burn 2`.
    """
    qualities = arms[blow["arm"]]["weapon"]["qualities"]
    keys = (
        each["key"]
        for each in qualities
        if blow["quality"] in (each["name"], f"{each['name']} {each['rating']}")
    )
    return {
        "kind": _KINDS[blow["kind"]],
        "weapon": blow["arm"],
        "quality": next(keys, ""),
        "hurt": blow["hurt"],
    }
