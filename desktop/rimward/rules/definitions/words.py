"""A species, a trait, a career or a tree in one line."""

from collections.abc import Iterable, Iterator

from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.picks import Among, SkillPicks
from rimward.rules.definitions.species import Species, Trait
from rimward.rules.mechanisms.names import name_of
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted, signed
from rimward.rules.trees.tree import Tree

_AMONG = {
    Among.CAREER: "further career",
    Among.SPECIALIZATION: "further specialization",
    Among.OTHERS: "non-career",
}


def skill_words(keys: Iterable[str], book: Rulebook) -> str:
    return ", ".join(name_of(key, book) for key in keys)


def origin_words(entry: Species | Trait | Career | Tree | Motive, book: Rulebook) -> str:
    return " · ".join(filter(None, _parts(entry, book)))


def _parts(entry: Species | Trait | Career | Tree | Motive, book: Rulebook) -> Iterator[str]:
    if isinstance(entry, Species):
        yield ", ".join(
            f"{each.name[:3]} {entry.characteristics.get(each.key, 2)}" for each in book.characteristics
        )
        yield f"{entry.xp} XP"
    elif isinstance(entry, Trait):
        yield f"A rank in {skill_words(entry.ranks, book)}" * bool(entry.ranks)
        yield from (_picks(each) for each in entry.picks)
        yield f"Career skills: {skill_words(entry.career_skills, book)}" * bool(entry.career_skills)
        yield from (each.name for each in entry.talents if each.name != entry.name)
        yield from ("Claws" if each.name == "Unarmed" else each.name for each in entry.weapons)
        yield f"{signed(entry.xp)} XP" * bool(entry.xp)
    elif isinstance(entry, Career):
        yield skill_words(entry.skills, book)
        yield "Force rating 1" * entry.uses_force
    elif isinstance(entry, Tree):
        yield skill_words(entry.skills, book)
        yield "Universal" * entry.is_universal
        yield "Gives Force rating 1" * entry.gives_force
        yield f"Needs Force rating {entry.needs_force}" * bool(entry.needs_force)
        yield counted(len(entry.cells), "cell") * (not entry.skills)


def _picks(picks: SkillPicks) -> str:
    return f"A rank in {counted(picks.count, _AMONG.get(picks.among, 'chosen') + ' skill')}"
