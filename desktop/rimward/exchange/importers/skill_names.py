"""Finding a campaign's skills and characteristics by the names that others give them."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rimward.exchange.importers.limits import MAX_LABEL
from rimward.exchange.importers.loose import bare
from rimward.frozen import frozen
from rimward.rules.characters.weapon import MELEE_SKILLS, RANGED_SKILLS
from rimward.rules.rulebook import Rulebook, Skill

CYBERNETICS = Skill("CYBER", "Cybernetics", "INT")
# These hold even when a campaign has renamed its skills.
_USUAL = {
    "ASTRO": "astrogation", "ATHL": "athletics", "BRAWL": "brawl", "CHARM": "charm",
    "COERC": "coercion coerce", "COMP": "computers", "COOL": "cool", "COORD": "coordination",
    "CORE": "knowledgecoreworlds coreworlds",
    "CYBER": "cybernetics", "DECEP": "deception deceit", "DISC": "discipline",
    "EDU": "knowledgeeducation education", "GUNN": "gunnery", "LEAD": "leadership",
    "LORE": "knowledgelore lore", "LTSABER": "lightsaber lightsabre", "MECH": "mechanics", "MED": "medicine",
    "MELEE": "melee", "NEG": "negotiation negotiate", "OUT": "knowledgeouterrim outerrim",
    "PERC": "perception", "PILOTPL": "pilotingplanetary pilotplanetary pilotingplanet pilotplanet",
    "PILOTSP": "pilotingspace pilotspace", "RANGHVY": "rangedheavy heavyranged",
    "RANGLT": "rangedlight lightranged", "RESIL": "resilience", "SKUL": "skulduggery", "STEAL": "stealth",
    "SURV": "survival", "SW": "streetwise", "UND": "knowledgeunderworld underworld", "VIGIL": "vigilance",
    "WARF": "knowledgewarfare warfare", "XEN": "knowledgexenology xenology",
}  # fmt: skip
NARRATIVE_CHARACTERISTICS = {
    "brawn": "BR", "agility": "AG", "intellect": "INT", "cunning": "CUN", "willpower": "WIL",
    "presence": "PR", "agi": "AG", "will": "WIL", "pre": "PR",
    "brn": "BR", "bra": "BR", "brw": "BR", "agl": "AG", "agil": "AG", "intel": "INT", "cunn": "CUN",
    "wp": "WIL", "pres": "PR", "prs": "PR",
}  # fmt: skip
_BRACKETED = re.compile(r"(.+)[(\[:]\s*(\w+)\s*[)\]]?")
_WORD = re.compile(r"\w+")


@frozen
class Match:
    key: str
    characteristic: str = ""
    respelled: bool = False


class Names:
    def __init__(self, book: Rulebook) -> None:
        narrative = book.game.has_symbols
        usual = {name: key for key, names in _USUAL.items() for name in names.split()} if narrative else {}
        self._proper = {bare(each.name): each.key for each in book.skills}
        self._skills = {name: key for name, key in usual.items() if key in (*book.skill, CYBERNETICS.key)}
        self._skills |= self._proper
        self._words = {each.key: _WORD.findall(each.name.lower()) for each in book.skills}
        self._keys = {bare(key): key for key in book.skill}
        self._characteristics = {
            **{name: key for name, key in NARRATIVE_CHARACTERISTICS.items() if key in book.characteristic},
            **{bare(each.key): each.key for each in book.characteristics},
            **{bare(each.name): each.key for each in book.characteristics},
        }

    def characteristic(self, name: str) -> str | None:
        return self._characteristics.get(bare(name))

    def is_spelt_right(self, name: str) -> bool:
        """Whether a name is a skill's, with no slip and no shortening."""
        return bare(name) in self._skills

    def _shortened(self, name: str) -> set[str]:
        """The skills that a name may be short for, word by word, like `Ranged L` or `Know: Lore`."""
        parts = _WORD.findall(name.lower())
        return {
            key
            for key, full in self._words.items()
            if len(full) >= len(parts) > 1 and len(parts[0]) > 2 and all(map(str.startswith, full, parts))
        }

    def skill(self, name: str) -> Match | None:
        if len(name) > MAX_LABEL or not (plain := bare(name)):
            return None
        if key := self._skills.get(plain) or self._keys.get(plain):
            return Match(key, respelled=plain not in self._proper and key != CYBERNETICS.key)
        if (parts := _BRACKETED.fullmatch(name.strip())) and (linked := self.characteristic(parts[2])):
            found = self.skill(parts[1])
            return found and Match(found.key, linked, found.respelled)
        if len(keys := self._shortened(name)) == 1:
            return Match(keys.pop(), respelled=True)
        # Short words are a letter away from too many others: Tool is not Cool.
        slips = 0 if len(plain) < 6 else 1 if len(plain) < 12 else 2
        near = process.extract(plain, list(self._skills), scorer=OSA.distance, score_cutoff=slips)
        keys = {self._skills[spelling] for spelling, _, _ in near}
        return Match(keys.pop(), respelled=True) if len(keys) == 1 else None

    def weapon_skill(self, name: str) -> Match | None:
        """The skill of a weapon. As few skills can be one, even a short name may have a slip in it."""
        if found := self.skill(name):
            return found
        fighting = {each: key for each, key in self._skills.items() if key in MELEE_SKILLS + RANGED_SKILLS}
        near = process.extractOne(bare(name[:MAX_LABEL]), list(fighting), scorer=OSA.distance, score_cutoff=1)
        return Match(fighting[near[0]], respelled=True) if near else None


def names_in(book: Rulebook) -> Names:
    return _names_in(id(book), book)


@lru_cache(4)
def _names_in(_: int, book: Rulebook) -> Names:
    """Kept by the book's identity, as an equal book would be compared skill by skill for each word."""
    return Names(book)
