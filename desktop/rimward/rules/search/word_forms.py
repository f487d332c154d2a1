"""The forms of an English word.

The indexes keep words as written, since a stemmer's `ow` for "owe" would begin "own" and "owl" too.
"""

_VOWELS = "aeiouy"
_SHORTEST = 3
_IRREGULAR = (
    "break broke broken, bring brought, buy bought, catch caught, child children, die dying dead, "
    "fight fought, find found, flee fled, fly flew flown, give gave given, hide hid hidden, keep kept, "
    "knife knives, know knew known, lend lent, lose lost, man men, meet met, pay paid, run ran, "
    "sell sold, send sent, shoot shot, speak spoke spoken, steal stole stolen, swear swore sworn, "
    "take took taken, tell told, thief thieves, win won, woman women"
)
_FAMILIES = {word: family.split() for family in _IRREGULAR.split(", ") for word in family.split()}


def forms(word: str) -> set[str]:
    """`owed` gives `owe`, `owes`, `owed` and `owing`. Those that are no words find nothing."""
    if len(word) < _SHORTEST or not (word.isascii() and word.isalpha()):
        return {word}
    stems = {each for each in _stems(word) if len(each) >= _SHORTEST and set(each) & set(_VOWELS)} or {word}
    families = [_FAMILIES.get(each, [each]) for each in stems]
    return {word, *(form for family in families for form in (*family, *_inflected(family[0])))}


def _stems(word: str) -> list[str]:
    if word in _FAMILIES:
        return [word]
    if word.endswith(("ies", "ied")):
        return [word[:-3] + "y", word[:-1]]
    if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        return [word[:-2], word[:-1]]
    if word.endswith("s") and not word.endswith("ss"):
        return [word[:-1]]
    for ending in ("ed", "ing"):
        # "Thing" and "shed" have no ending.
        if word.endswith(ending) and set(stem := word.removesuffix(ending)) & set(_VOWELS):
            return [stem, stem + "e", *([stem[:-1]] if stem[-2:] == stem[-1] * 2 else [])]
    return [word]


def _inflected(stem: str) -> list[str]:
    if stem.endswith("e"):
        return [stem + "s", stem + "d", stem[:-1] + "ing"]
    if stem.endswith("y") and stem[-2] not in _VOWELS:
        return [stem[:-1] + "ies", stem[:-1] + "ied", stem + "ing"]
    plural = stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
    may_double = stem[-1] not in _VOWELS + "wx" and stem[-2] in _VOWELS and stem[-3] not in _VOWELS
    bases = [stem, stem + stem[-1]] if may_double else [stem]
    return [plural, *(base + ending for base in bases for ending in ("ed", "ing"))]
