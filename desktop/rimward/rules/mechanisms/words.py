"""Rules in words, for sheets, chips and print."""

from dataclasses import replace

from rimward.rules.characters.stats import Stat
from rimward.rules.checks.builder import difficulty_name
from rimward.rules.checks.modifier import Change, modifier_of
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.cost_words import ranked_cost_words
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.names import name_of, what_words
from rimward.rules.mechanisms.rule import ONE, OPPOSED, Amount, Lasting, Per, Rule, Rules, Until, Whom
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment, When
from rimward.rules.mechanisms.when_words import circumstances, one_check, scope_words, when_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, listed, phrase, signed

# `{n}` is the amount, `{s}` the amount with its sign, and `{what}` the name of the rule's `what`.
DOES = {
    Does.TOTAL: "{what} {s}",
    Does.SETS_DEFENCE: "{what} {n}",
    Does.CHARACTERISTIC: "{what} {s}",
    Does.LINK: "Uses {what}",
    Does.BETTER_LINK: "Uses {what} (if higher)",
    Does.DROID: "Is a droid",
    Does.DARK_SIDE: "Dark pips are the free ones",
    Does.IGNORES_TERRAIN: "Ignores difficult terrain",
    Does.CHEAPER_MODS: "Mods cost half",
    Does.SKILL_RANK: "{what} {s}",
    Does.THROWS: "Can throw a weapon to {what} range",
    Does.RIGS_ITEMS: "Improves one figure of {n} items",
    Does.ADDS_HARD_POINTS: "Adds a hard point to {n} items",
    Does.MORE_USES: "{s} use",
    Does.TALENT: "{what} {s}",
    Does.BASE_DAMAGE: "Damage {s}",
    Does.SETS_DAMAGE: "Damage becomes {n}",
    Does.CRITICAL_RATING: "Critical rating {s}",
    Does.SETS_CRITICAL: "Critical rating becomes {n}",
    Does.QUALITY: "{what} {s}",
    Does.SETS_QUALITY: "{what} becomes {n}",
    Does.REMOVES_QUALITY: "Loses {what}",
    Does.CHEAPER_QUALITY: "{what} costs {n} Advantage less",
    Does.RANGE: "Range {s}",
    Does.SKILL: "Is used with {what}",
    Does.ENCUMBRANCE: "Encumbrance {s}",
    Does.HARD_POINTS: "Hard points {s}",
    Does.CHECK: "{difficulty} check",
    Does.TARGET_DEFENCE: "Target's defence {s}",
    Does.TARGET_SILHOUETTE: "Target's silhouette {s}",
    Does.REACHES: "The throw reaches its target",
    Does.LEAPS: "Engages without a manoeuvre",
    Does.IGNORES_INJURIES: "Ignores critical injuries",
    Does.DAMAGE: "{s} damage",
    Does.CRITICAL_ROLL: "Critical roll {s}",
    Does.MORE_HEALING: "{s} wounds healed",
    Does.MORE_RECOVERY: "{s} strain recovered",
    Does.TURN_ASIDE: "Turns {n} damage aside",
    Does.MORE_SOAK: "Soak {s}",
    Does.LESS_STRAIN: "{n} less strain (at least 1)",
    Does.IGNORES_QUALITY: "Ignores {what}",
    Does.STRIKE_BACK: "Hits back for base damage",
    Does.REDIRECT: "Sends the hit on",
    Does.HEAL: "Heals {n} wounds",
    Does.RECOVER: "Recovers {n} strain",
    Does.STRAIN: "Deals {n} strain",
    Does.HURT: "Deals {n} damage",
    Does.CONDITION: "{what}",
    Does.ENDS_CONDITION: "Ends {what}",
    Does.REPAIR_HULL: "Repairs {n} hull trauma",
    Does.REPAIR_SYSTEMS: "Repairs {n} system strain",
    Does.TOP_SPEED: "Top speed {s}",
    Does.REROLL: "Reroll",
    Does.REROLL_DICE: "Reroll up to {n} positive dice",
    Does.BY_HAND: "{what}",
}
PER = {
    Per.RANK: "rank",
    Per.ONCE: "",
    Per.FREE_FORCE_DIE: "free Force die",
    Per.COMMITTED_DIE: "committed die",
    Per.SKILL_RANK: "rank in {of}",
    Per.CHARACTERISTIC: "point of {of}",
    Per.SHORTFALL: "point that {of} falls short",
    Per.STRAIN_OVER: "point past the strain threshold",
    Per.SUCCESS: "success",
    Per.LIGHT_PIP: "light pip",
    Per.WEAPON_DAMAGE: "point of the weapon's damage",
}
UNTIL = {
    Until.NEXT_CHECK: "for the next check",
    Until.NEXT_TURN: "until the next turn",
    Until.ROUNDS_PASS: "for some rounds",
    Until.ENCOUNTER_ENDS: "until the encounter ends",
    Until.SESSION_ENDS: "until the session ends",
    Until.REMOVED: "until removed",
}
_PEOPLE = {Whom.ALLIES: ("ally", "allies"), Whom.FOES: ("foe", "foes")}
_VERBS = (
    "Adds ",
    "Ends ",
    "Gains ",
    "Heals ",
    "Ignores ",
    "Loses ",
    "Recovers ",
    "Repairs ",
    "Turns ",
    "Uses ",
)
_DONE_TO = (Does.STRAIN, Does.HURT, Does.REDIRECT)


def does_words(does: Change | Does, amount: int, what: str, book: Rulebook) -> str:
    """What is done, once its amount is known: `+2 Boost`, `Soak +1`."""
    if isinstance(does, Change):
        return str(modifier_of(does, amount))
    is_rated = "rated" in rows(Defined.QUALITIES).get(what, {"rated": True})
    if does in (Does.QUALITY, Does.SETS_QUALITY) and not (amount and is_rated):
        return ("Loses " if amount < 0 else "Gains ") + what_words(does, what, book)
    difficulty = difficulty_name(max(amount, 1)) if amount or what else "An opposed"
    words = DOES[does]
    if amount == 1:
        words = words.replace("wounds", "wound").replace("dice", "die").replace("items", "item")
    return words.format(n=amount, s=signed(amount), what=what_words(does, what, book), difficulty=difficulty)


def _known(amount: Amount, ranks: int) -> int | None:
    times = {Per.RANK: ranks, Per.ONCE: 1}.get(amount.per)
    return None if times is None else amount.n * times + amount.plus


def per_words(amount: Amount, book: Rulebook) -> str:
    """What an amount is multiplied by, and what comes on top: `per rank in Cool, plus 1`."""
    is_any_skill = amount.per is Per.SKILL_RANK and not amount.of
    per = "skill rank" if is_any_skill else PER[amount.per].format(of=name_of(amount.of, book))
    plus = f"{'plus' if amount.plus > 0 else 'less'} {abs(amount.plus)}" if amount.plus else ""
    return ", ".join(filter(None, [per and f"per {per}", plus]))


def _count(amount: Amount, nouns: tuple[str, str], book: Rulebook, ranks: int) -> str:
    known = _known(amount, ranks)
    return (
        counted(known, *nouns)
        if known is not None
        else f"{counted(amount.n, *nouns)} {per_words(amount, book)}"
    )


def _lasting_words(lasts: Lasting | None, book: Rulebook, ranks: int) -> str:
    if not lasts:
        return ""
    when = lasts.when or ALWAYS
    situation = when.situation and f"({when.situation})"
    if lasts.until is Until.NEXT_CHECK:
        return phrase(f"on the next {one_check(when, book, '')}", circumstances(when), situation)
    rounds = f"for {_count(lasts.rounds, ('round', 'rounds'), book, ranks)}"
    time = rounds if lasts.until is Until.ROUNDS_PASS else UNTIL[lasts.until]
    return phrase(when_words(when, book), situation, time)


def _on_whom(rule: Rule, doing: str, book: Rulebook, ranks: int) -> str:
    """What is done, with whom it falls on."""
    if rule.whom is Whom.OWNER:
        return doing.replace("Deals", "Suffers") if rule.does in _DONE_TO else doing
    people = "the target"
    if nouns := _PEOPLE.get(rule.whom):
        people = _count(rule.people, nouns, book, ranks) if rule.people else nouns[1]
    if rule.does is Does.CONDITION:
        return f"Leaves {people} {doing}"
    doing = doing if rule.acts else doing and f"“{doing}”"
    return phrase(doing, "to" if rule.does in _DONE_TO else "for", people)


def _doing(rule: Rule, book: Rulebook, ranks: int, choice: str) -> str:
    """What a rule does, and by how much."""
    does, amount = rule.does, _known(rule.amount, 1 if rule.cost.each else ranks)
    if does is Change.FORCE and rule.amount == replace(ONE, per=Per.FREE_FORCE_DIE):
        return "Adds the free Force dice"
    if does is Does.CHECK and amount is None:
        return f"A check of {rule.amount.n} Difficulty {per_words(rule.amount, book)}"
    if does is Does.CHECK and rule.amount != OPPOSED:
        amount = max(amount or 0, 1)
        if rule.lasts:
            return f"{difficulty_name(amount)} difficulty"
    what = rule.what if does is Does.BY_HAND else rule.what or choice * (does is not Does.CHECK)
    return phrase(
        does_words(does, rule.amount.n if amount is None else amount, what, book),
        per_words(rule.amount, book) if amount is None and does is not Does.CONDITION else "",
        f"(to {rule.limit} at most)" if rule.limit else "",
        "(from the usual 1)" if (does, what) == (Does.TOTAL, Stat.SILHOUETTE) else "",
    )


def effect_words(rule: Rule, book: Rulebook) -> str:
    """What a rule does, to whom and for how long, without when or at what cost."""
    return phrase(_on_whom(rule, _doing(rule, book, 1, ""), book, 1), _lasting_words(rule.lasts, book, 1))


def rule_words(rule: Rule, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """One rule as a sentence, even if it comes to nothing."""
    return _sentence([rule], book, ranks, choice)


def rules_words(rules: Rules, book: Rulebook, ranks: int = 1, choice: str = "") -> str:
    """All that some rules do: `Remove Setback on Mechanics · Soak +1`.

    Rules that differ only in what they do are said together.
    """
    groups: dict[object, list[Rule]] = {}
    for at, rule in enumerate(rules):
        if rule.amount.n or rule.amount.plus or not isinstance(rule.does, Change):
            groups.setdefault(_terms(rule) or at, []).append(rule)
    return " · ".join(_sentence(alike, book, ranks, choice) for alike in groups.values())


def _terms(rule: Rule) -> tuple[object, ...]:
    """What rules must share to be said together. Nothing for one that reads better by itself."""
    is_plain = rule.when == ALWAYS and not rule.is_optional and not isinstance(rule.does, Change)
    if is_plain or rule.does in (Does.BY_HAND, Does.CHECK, Does.CONDITION, *_DONE_TO):
        return ()
    return rule.when, rule.cost, rule.whom, rule.people, rule.lasts, rule.extends


def _sentence(alike: list[Rule], book: Rulebook, ranks: int, choice: str) -> str:
    rule, when = alike[0], alike[0].when
    first, *rest = (_doing(each, book, ranks, choice) or "Something" for each in alike)
    rest = [each[0].lower() + each[1:] if each.startswith(_VERBS) else each for each in rest]
    # Each that symbols pay for is bought by itself.
    done = _on_whom(rule, listed([first, *rest], "or" if rule.cost.symbols else "and"), book, ranks)
    where, lasting = _where(rule, book, choice), _lasting_words(rule.lasts, book, ranks)
    if when.moment is Moment.AFTER or Fact.JOINED in when.needs:
        said = phrase(done, lasting) + ("," if lasting or where.startswith("if ") else "") + f" {where}"
    else:
        said = phrase(done, where, lasting)
    adds = f"adds to {_extended(rule.extends)}" if rule.extends and Fact.JOINED not in when.needs else ""
    notes = "; ".join(filter(None, [when.situation, adds, "" if rule.acts else "by hand"]))
    return ": ".join(
        filter(None, [phrase(said, notes and f"({notes})"), ranked_cost_words(rule.cost, ranks)])
    )


def _where(rule: Rule, book: Rulebook, choice: str) -> str:
    when = rule.when
    if rule.does is Does.CHECK and when.moment is Moment.OWN:
        scope = scope_words(when, book, choice, "or")
        return phrase(scope and f"of {scope}", when_words(When(needs=when.needs, ranges=when.ranges), book))
    if when == ALWAYS and isinstance(rule.does, Change) and not rule.lasts:
        return "on any check" if rule.cost else "on all checks"
    return when_words(when, book, choice, _extended(rule.extends) if rule.extends else "it")


def _extended(key: str) -> str:
    upgrade = stock_name(Defined.POWERS, key).rpartition(": ")[2]
    return stock_name(Defined.TALENTS, key) or upgrade or "another talent"
