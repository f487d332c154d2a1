"""What a check counts, source by source, in words."""

from rimward.frozen import frozen
from rimward.rules.checks.modifier import Change, Source
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.in_hand import ON_A_HIT
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offer_words import result_words
from rimward.rules.rulebook import Rulebook

# These reach the pool as modifiers.
_AS_DICE = (Does.TARGET_DEFENCE, Does.TARGET_SILHOUETTE)


@frozen
class Counted:
    """One thing that is counted in a check unless it is unticked."""

    source: Source
    words: str


def counted_in(check: ReadyCheck, book: Rulebook) -> list[Counted]:
    said: dict[Source, list[str]] = {}
    for modifier in check.modifiers:
        said.setdefault(modifier.source, []).append(str(modifier))
    for result in check.brought.counted:
        if not isinstance(result.does, Change) and result.does not in _AS_DICE:
            said.setdefault(result.source, []).append(result_words(result, book))
    if check.plan.attack and check.plan.target:
        for quality in check.plan.attack.weapons[0].stats.qualities:
            if quality.key in ON_A_HIT:
                said[Source(str(quality), quality.key)] = []
    return [Counted(source, ", ".join(words)) for source, words in said.items()]
