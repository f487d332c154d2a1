"""All that is chosen for a narrative character before XP and credits are spent."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import field, replace

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters.advancement import HIGHEST_RANK_AT_CREATION
from rimward.rules.creation.commitment import Commitment
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.picks import Among
from rimward.rules.definitions.species import Species, Trait
from rimward.rules.rulebook import Rulebook
from rimward.rules.trees.tree import Tree

CAREER, SPECIALIZATION, TAUGHT = "career", "specialization", "taught"
SPECIALIZATION_RANKS = 2
SPECIALIZATION_SKILLS = 4


@frozen
class Question:
    """Skills to choose: `due` of those `among`. All but the one `TAUGHT` are for free ranks."""

    id: str
    whose: str
    among: tuple[str, ...]
    due: int

    @property
    def what(self) -> str:
        return "career skill" if self.id == TAUGHT else "free rank"


@frozen
class Origin:
    """`options` has the ids of the species' chosen traits, and `skills` the answer to each `Question`.

    A specialization without cells is known only by its name and its skills.
    """

    species: Species
    career: Career
    options: frozenset[str] = frozenset()
    specialization: Tree | None = None
    skills: dict[str, tuple[str, ...]] = field(default_factory=dict)
    commitment: Commitment = field(default_factory=Commitment)
    motivation: str = ""

    @property
    def traits(self) -> list[Trait]:
        return self.species.traits_with(self.options)

    @property
    def xp(self) -> int:
        return self.species.xp + sum(each.xp for each in self.traits)

    @property
    def listed_skills(self) -> tuple[str, ...]:
        """The career skills that nobody chooses."""
        own = self.specialization.skills if self.specialization else ()
        inborn = (key for each in self.traits for key in each.career_skills)
        return tuple(dict.fromkeys((*self.career.skills, *own, *inborn)))

    def with_option(self, trait: Trait) -> "Origin":
        rivals = {e.id for e in self.species.traits if (e.needs, e.group) == (trait.needs, trait.group)}
        return replace(self, options=self.options - rivals | {trait.id})


def questions(origin: Origin, book: Rulebook) -> list[Question]:
    """The choices of skills that the species, the career and the specialization ask for."""
    return [
        replace(each, due=min(each.due, len(each.among))) for each in _questions(origin, book) if each.among
    ]


def _questions(origin: Origin, book: Rulebook) -> Iterator[Question]:
    more: Counter[Among] = Counter()
    for trait in origin.traits:
        for at, picks in enumerate(trait.picks):
            if picks.among in (Among.CAREER, Among.SPECIALIZATION):
                more[picks.among] += picks.count
                continue
            if not picks.count:
                continue
            without = career_skills(origin, book) if picks.among is Among.OTHERS else ()
            yield Question(f"{trait.id} {at}", origin.species.name, picks.offered(book, without), picks.count)
    career, tree = origin.career, origin.specialization
    known = tuple(key for key in career.skills if key in book.skill)
    yield Question(CAREER, career.name, known, career.free_ranks + more[Among.CAREER])
    if tree:
        known = tuple(key for key in tree.skills if key in book.skill)
        yield Question(SPECIALIZATION, tree.name, known, SPECIALIZATION_RANKS + more[Among.SPECIALIZATION])
    if tree and tree.teaches:
        yield Question(
            TAUGHT, tree.name, tree.teaches.offered(book, origin.listed_skills), tree.teaches.count
        )


def career_skills(origin: Origin, book: Rulebook) -> tuple[str, ...]:
    keys = dict.fromkeys((*origin.listed_skills, *origin.skills.get(TAUGHT, ())))
    return tuple(key for key in keys if key in book.skill)


def _inborn_ranks(origin: Origin, book: Rulebook) -> Counter[str]:
    return Counter(key for each in origin.traits for key in each.given_ranks if key in book.skill)


def free_ranks(origin: Origin, book: Rulebook) -> dict[str, int]:
    chosen = Counter(key for asked, keys in origin.skills.items() if asked != TAUGHT for key in keys)
    return dict(_inborn_ranks(origin, book) + chosen)


def with_answer(origin: Origin, book: Rulebook, question: Question, skill: str) -> Origin:
    """Chooses a skill, or unchooses it. With only one due, it takes the place of the last."""
    had = origin.skills.get(question.id, ())
    if skill in had:
        keys = tuple(key for key in had if key != skill)
    elif question.due > 1 and len(had) >= question.due:
        raise Refusal(f"{question.whose} gives {question.due}. Unpick one first.")
    elif question.id != TAUGHT and free_ranks(origin, book).get(skill, 0) >= HIGHEST_RANK_AT_CREATION:
        raise Refusal(
            f"{book.skill[skill].name} can have at most rank {HIGHEST_RANK_AT_CREATION} at creation."
        )
    else:
        keys = (*had, skill)[-question.due :]
    return replace(origin, skills=origin.skills | {question.id: keys})


def without_lost_answers(origin: Origin, book: Rulebook) -> Origin:
    """Drops the skills that another species, career or specialization no longer gives."""
    ranks, kept = _inborn_ranks(origin, book), {}
    for question in questions(origin, book):
        keys = [key for key in origin.skills.get(question.id, ()) if key in question.among]
        if question.id != TAUGHT:
            keys = [key for key in keys if ranks[key] < HIGHEST_RANK_AT_CREATION][: question.due]
            ranks.update(keys)
        kept[question.id] = tuple(keys[: question.due])
    return replace(origin, skills=kept)
