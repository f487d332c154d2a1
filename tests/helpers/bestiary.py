"""A small bestiary, written for the tests."""

import json

from tests.helpers.files import SLED, bring


def adversary(name, tier, soak, damage, skill, *tags):
    return {
        "name": name,
        "type": tier,
        "characteristics": {"Brawn": 2, "Agility": 2},
        "derived": {"soak": soak, "wounds": 10},
        "skills": [skill] if tier == "Minion" else {skill: 2},
        "weapons": [{"name": "Blaster", "skill": "Ranged: Light", "damage": damage, "range": "Medium"}],
        "tags": list(tags),
    }


ENTRIES = [
    adversary("Alley cutter", "Minion", 3, 5, "Melee", "underworld", "book:low"),
    adversary("Debt collector", "Rival", 4, 6, "Coercion", "underworld", "book:low"),
    adversary("Fence", "Rival", 2, 9, "Negotiation", "Underworld", "book:high"),
    adversary("Customs sergeant", "Rival", 5, 7, "Coercion", "law", "book:high"),
    SLED,
]


def stock_up(campaign):
    return bring(campaign, stock_json=json.dumps(ENTRIES))
