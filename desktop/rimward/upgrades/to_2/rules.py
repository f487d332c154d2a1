"""The modifiers of version 1 as rules.

What a user made by hand stands. The table adds only what those rules leave out, so nothing counts twice.
"""

from typing import Any

from rimward.rules.definitions.keys import Defined, rows
from rimward.upgrades.raw import Json, objects, text

# Version 1 kept the ranks in these talents as totals: the plain talent, and the one that improves it.
RANKED_TOTALS = {
    "adversary": ("ADV", "ADV"),
    "parry": ("PARRY", "PARRYIMP"),
    "reflect": ("REFLECT", "REFLECTIMP"),
}
_COMBAT_SKILLS = {"BRAWL", "GUNN", "LTSABER", "MELEE", "RANGHVY", "RANGLT"}
# What a quality now does by itself, and so was made by hand on a weapon that has it.
_BY_QUALITY = {
    "SUPERIOR": "advantage",
    "INFERIOR": "threat",
    "CUMBERSOME": "difficulty",
    "UNWIELDY": "difficulty",
}
_DEFENCE_BY = {"melee_defence": "DEFENSIVE", "ranged_defence": "DEFLECTION"}


def table_rules(key: str) -> list[Json]:
    return list(rows(Defined.TALENTS).get(key, {}).get("rules", ()))


def _mapping(grants: Json, key: str) -> Json:
    return found if isinstance(found := grants.get(key), dict) else {}


def take_rules(entry: Json) -> list[Json]:
    """Removes an entry's modifiers, and gives them as rules."""
    grants = found if isinstance(found := entry.pop("grants", None), dict) else {}
    rules: list[Json] = [
        {
            "does": each.get("change"),
            "amount": {"n": each.get("amount", 1)},
            "when": {"skills": each.get("skills", []), "characteristics": each.get("characteristics", [])},
        }
        for each in objects(grants.get("checks"))
    ]
    for key, n in _mapping(grants, "characteristics").items():
        rules.append({"does": "characteristic", "amount": {"n": n}, "what": key})
    for key, n in _mapping(grants, "stats").items():
        if key not in RANKED_TOTALS:
            rules.append({"does": "total", "amount": {"n": n}, "what": key})
        elif entry.get("key") not in RANKED_TOTALS[key] and isinstance(n, int) and n > 0:
            (rule,) = table_rules(RANKED_TOTALS[key][0])
            rules.append(rule | {"amount": rule.get("amount", {}) | {"n": n}})
    for skill, key in _mapping(grants, "links").items():
        rules.append({"does": "link", "what": key, "when": {"skills": [skill]}})
    return rules


def _kind(rule: Json, choice: str) -> tuple[Any, ...]:
    does = "link" if rule["does"] == "better_link" else rule["does"]
    what = rule.get("what") or (choice if does == "characteristic" else "")
    return does, what, rule.get("when", {}).get("moment", "own")


def _is_the_same(own: Json, stock: Json, is_imported: bool) -> bool:
    """Whether an own rule of the same kind says only what the table does.

    An imported one's skills may differ.
    """
    amounts = [each.get("amount", {}).get("n", 1) for each in (own, stock)]
    ours, theirs = (each.get("when", {}) for each in (own, stock))
    is_plain = not (
        stock.get("cost") or theirs.get("situation") or theirs.get("needs") or theirs.get("chosen")
    )
    same_checks = all(
        sorted(ours.get(key, [])) == sorted(theirs.get(key, [])) for key in ("skills", "characteristics")
    )
    return amounts[0] == amounts[1] and (is_imported or (is_plain and same_checks))


def convert_talent_rules(talent: Json) -> None:
    """Gives a talent, which has its key already, rules of its own only where it differs from the table."""
    own, stock, choice = take_rules(talent), table_rules(talent["key"]), text(talent, "choice")
    is_imported = text(talent, "source_key").startswith("oggdude:")
    for rule in own:
        if is_imported and rule["does"] == "force":
            rule["amount"] = {"per": "free_force_die"}
    own = [
        rule
        for rule in own
        if not any(
            _kind(rule, choice) == _kind(each, choice) and _is_the_same(rule, each, is_imported)
            for each in stock
        )
    ]
    kinds = {_kind(each, choice) for each in own}
    strain, uses = talent.pop("strain_cost", 0), talent.pop("uses", "any")
    costs = [each.get("cost", {}) for each in stock]
    is_priced = any(
        each.get("strain", 0) == strain and each.get("uses", "any") in (uses, "round") for each in costs
    )
    if (strain or uses != "any") and not is_priced:
        own.append({"does": "by_hand", "when": {"moment": "use"}, "cost": {"strain": strain, "uses": uses}})
    talent["used"] = int(bool(talent.get("used")) and uses != "any")
    if own:
        talent["own_rules"] = own + [each for each in stock if _kind(each, choice) not in kinds]


def convert_item_rules(item: Json) -> None:
    """Armour sets a defence, and a weapon's dice for its own skill belong to that weapon."""
    weapon = found if isinstance(found := item.get("weapon"), dict) else {}
    ratings = {each["key"]: each.get("rating") or 1 for each in objects(weapon.get("qualities"))}
    item["rules"] = []
    for rule in take_rules(item):
        skills = rule.get("when", {}).get("skills", [])
        is_for_it = (
            weapon.get("skill") in skills
            and set(skills) <= _COMBAT_SKILLS
            and rule["does"] not in ("bonus", "link")
        )
        if is_for_it and rule["does"] in (does for key, does in _BY_QUALITY.items() if key in ratings):
            continue
        if is_for_it:
            rule["when"] = {"needs": ["this_weapon"]}
        if rule["does"] == "total" and (by := _DEFENCE_BY.get(rule["what"])):
            if ratings.get(by) == rule["amount"]["n"]:
                continue
            is_set = (
                item.get("kind") == "armour"
                and isinstance(rule["amount"]["n"], int)
                and rule["amount"]["n"] > 0
            )
            rule["does"] = "sets_defence" if is_set else "total"
        item["rules"].append(rule)
