"""The whole of a character in a few lines, for the end of creation and for the GM's first look."""

from rimward.rules.characters import ledger, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import block_stats
from rimward.rules.characters.talent import Learned
from rimward.rules.mechanisms.names import name_of
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened
from rimward.rules.trees.tree import Gained

_LONGEST = 600


def _ranked(entry: Learned) -> str:
    return f"{entry.name} {entry.ranks}" if entry.ranks > 1 else entry.name


def overview_lines(who: Character, book: Rulebook) -> dict[str, str]:
    """Each part that the character has, by its label."""
    earned, left = ledger.earned(who.ledger), ledger.available(who.ledger)
    scores = (
        f"{e.name} {book.game.written(totals.characteristic(who, e.key).value)}" for e in book.characteristics
    )
    powers = (
        each.name + f" ({', '.join(map(_ranked, each.upgrades))})" * bool(each.upgrades)
        for each in who.powers
    )
    parts = {
        "Concept": who.concept,
        "Origin": f"{who.species} {who.career}".strip(),
        "Specializations": ", ".join(each.name + " (granted)" * each.is_gift for each in who.specializations),
        "Level": str(who.level) * book.gated,
        f"{book.game.characteristic_word.capitalize()}s": ", ".join(scores),
        "Totals": ", ".join(
            f"{e.called(book)} {n}" for e in block_stats(book) if (n := totals.stat(who, e).value)
        ),
        "Skills": ", ".join(
            f"{each.name} {who.ranks[each.key]}" for each in book.skills if each.key in who.ranks
        ),
        "Career skills": ", ".join(sorted(name_of(key, book) for key in who.career_skills)),
        "Talents": ", ".join(_ranked(each) for each in who.talents if not each.is_ability),
        "Abilities": ", ".join(_ranked(each) for each in who.talents if each.is_ability),
        "Force powers": ", ".join(powers),
        "Granted for free": ", ".join(
            f"{each.name} ({tree.name})"
            for tree in who.trees
            for each in tree.owned
            if each.how is Gained.GRANTED
        ),
        "Gear": ", ".join(
            (each.name if each.count == 1 else f"{each.count} × {each.name}")
            + f" with {', '.join(part.name for part in each.attachments)}" * bool(each.attachments)
            for each in who.items
        ),
        "XP": f"{earned:,} earned"
        + f", {earned - left:,} spent, {left:,} left" * (not book.game.has_expertise_picks),
        "Credits": f"{who.credits:,}",
        "Injuries and effects": ", ".join(each.name for each in who.effects),
        "Obligation": ", ".join(f"{each.name} {each.size}" for each in who.obligations),
        "Duty": ", ".join(f"{each.name} {each.size}" for each in who.duties),
        "Morality": "" if who.morality is None else str(who.morality),
        **{
            e.capitalize(): shortened(getattr(who, e).replace("\n", "; "), _LONGEST)
            for e in ("motivation", "story", "notes")
        },
    }
    return {label: words for label, words in parts.items() if words}
