"""The lists of things to buy with a roll's symbols: those that ship, and a campaign's own."""

from dataclasses import replace
from enum import StrEnum

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.checks.modifier import Change
from rimward.rules.text import clean_name, clean_text, within

MAX_SPENDS = 40
COSTS = ("a", "aa", "aaa", "aaaa", "x", "t", "tt", "ttt", "tttt", "d")
# What a spend can leave waiting for a check.
WAITING = (Change.BOOST, Change.SETBACK, Change.UPGRADE, Change.UPGRADE_DIFFICULTY)
RUN_DRY = "Weapon run dry"
_MOST_STRAIN = 9


class Setting(StrEnum):
    """The kind of check that a list is for."""

    GENERAL = "general"
    COMBAT = "combat"
    SOCIAL = "social"
    SPACE = "space"


class Aim(StrEnum):
    """Whom a spend usually falls on."""

    ROLLER = "roller"
    NEXT_ALLY = "next_ally"
    ALLY = "ally"
    ROLLER_OR_ALLY = "roller_or_ally"
    OPPONENT = "opponent"


@frozen
class Spend:
    """One usual thing to buy with symbols. Its `key` tells it from the others in its list.

    `label` is for a button and `spend_words` for the log, where `{}` is the name of whoever it falls on.
    Without `spend_words` the log has the label.
    """

    key: str
    cost: str
    label: str
    spend_words: str = ""
    aim: Aim = Aim.ROLLER
    strain: int = 0
    # What waits for the next check.
    change: Change | None = None
    condition: str = ""
    # For the vehicle of whoever it falls on.
    system_strain: int = 0


@frozen
class SpendList:
    """A list as the GM has changed it."""

    setting: Setting
    spends: tuple[Spend, ...]


_BOOST, _SETBACK = "A Boost for {}'s next check", "A Setback for {}'s next check"
_HARDER = "The difficulty of {}'s next check is upgraded"
_ALLY, _OURS, _FOE = Aim.ALLY, Aim.ROLLER_OR_ALLY, Aim.OPPONENT

_UPGRADES = (
    Spend("upgrade", "x", "Upgrade", "An upgrade for {}'s next check", _ALLY, change=Change.UPGRADE),
    Spend("foe upgraded", "x", "Upgrade against", _HARDER, _FOE, change=Change.UPGRADE_DIFFICULTY),
    Spend("ally upgraded", "d", "Upgrade against", _HARDER, _OURS, change=Change.UPGRADE_DIFFICULTY),
)
_RECOVER = Spend("recover", "a", "Recover 1 strain", "{} recovers 1 strain", strain=-1)
_NEXT_ALLY = Spend(
    "next",
    "a",
    "Boost the next ally",
    "A Boost for the next ally to roll",
    Aim.NEXT_ALLY,
    change=Change.BOOST,
)
_GOOD_DICE = (
    Spend("foe setback", "aa", "Setback for", _SETBACK, _FOE, change=Change.SETBACK),
    Spend("ally boost", "aa", "Boost", _BOOST, _ALLY, change=Change.BOOST),
)
_STRAIN = Spend("strain", "t", "1 strain", "{} takes 1 strain", strain=1)
_BAD_DICE = (
    Spend("foe boost", "tt", "Boost", _BOOST, _FOE, change=Change.BOOST),
    Spend("ally setback", "tt", "Setback for", _SETBACK, _OURS, change=Change.SETBACK),
)
# The keys of those that pay for a manoeuvre.
FREE_PILOTING = "piloting"
FREE_MANOEUVRES = ("manoeuvre", FREE_PILOTING)
# The keys of those that befall a vehicle.
MISHAPS = GUN_OFFLINE, COLLISION, SLOWER = "gun", "collision", "slower"
_MANOEUVRE = Spend("manoeuvre", "aa", "Free manoeuvre", "{} takes a free manoeuvre")

STOCK_SPENDS = {
    Setting.GENERAL: (
        *_UPGRADES,
        Spend("luck", "x", "A stroke of luck", "{} has a stroke of luck"),
        Spend("breaks", "d", "Something breaks", "Something that {} relies on breaks"),
        _RECOVER,
        _NEXT_ALLY,
        Spend("sooner", "aa", "Done sooner", "{} is done sooner"),
        *_GOOD_DICE,
        _STRAIN,
        *_BAD_DICE,
        Spend("longer", "tt", "Takes longer", "It takes {} longer"),
        Spend("noticed", "ttt", "Draws attention", "{} draws unwanted attention"),
    ),
    Setting.COMBAT: (
        *_UPGRADES,
        Spend("dry", "d", "Weapon runs dry", "{}'s weapon runs dry", condition=RUN_DRY),
        _RECOVER,
        _NEXT_ALLY,
        _MANOEUVRE,
        *_GOOD_DICE,
        _STRAIN,
        *_BAD_DICE,
        Spend("prone", "ttt", "Fall prone", "{} falls prone", condition="Prone"),
    ),
    Setting.SOCIAL: (
        Spend("contact", "x", "Make a contact", "{} makes a contact who will be of use again"),
        Spend("enemy", "d", "Make an enemy", "{} makes an enemy who will not forget"),
        Spend("ruin", "d", "A disastrous deal", "{} agrees to something disastrous"),
        *_UPGRADES,
        _RECOVER,
        Spend("onlooker", "a", "Win over an onlooker", "{} wins over somebody who was listening"),
        Spend("concession", "a", "Get a little extra", "{} gets a little more than was asked for"),
        _NEXT_ALLY,
        *_GOOD_DICE,
        _STRAIN,
        Spend("terms", "t", "Give some ground", "{} has to settle for poorer terms"),
        Spend("listeners", "t", "Lose some listeners", "{} convinces fewer than hoped"),
        *_BAD_DICE,
    ),
    Setting.SPACE: (
        *_UPGRADES,
        Spend(GUN_OFFLINE, "d", "A gun goes offline", "One of {}'s guns goes offline"),
        Spend(COLLISION, "d", "Hit something", "{} hits something"),
        _NEXT_ALLY,
        _RECOVER,
        *_GOOD_DICE,
        _MANOEUVRE,
        Spend(FREE_PILOTING, "aaa", "Extra pilot's manoeuvre", "{} gains a manoeuvre at the controls"),
        Spend("system", "t", "1 system strain", "{} takes 1 system strain", system_strain=1),
        Spend(SLOWER, "t", "Lose 1 speed", "{} slows by 1"),
        *_BAD_DICE,
    ),
}


def valid_lists(lists: tuple[SpendList, ...]) -> tuple[SpendList, ...]:
    """The lists with their labels tidied, less any that are as they ship, or a refusal."""
    valid = {each.setting: tuple(map(_valid, each.spends)) for each in lists}
    for spends in valid.values():
        within(len(spends), 0, MAX_SPENDS, "The number of spends in a list")
        if len({each.key for each in spends}) < len(spends):
            raise Refusal("A spend is in its list twice.")
    return tuple(SpendList(key, spends) for key, spends in valid.items() if spends != STOCK_SPENDS[key])


def _valid(spend: Spend) -> Spend:
    if spend.cost not in COSTS:
        raise Refusal("A spend costs 1 to 4 Advantage or Threat, a Triumph or a Despair.")
    if spend.change not in (None, *WAITING):
        raise Refusal("A spend can leave only a Boost, a Setback or an upgrade waiting.")
    if spend.aim is Aim.NEXT_ALLY and not spend.change:
        raise Refusal("Only a die or an upgrade can wait for the next ally.")
    within(spend.strain, -_MOST_STRAIN, _MOST_STRAIN, "A spend's strain")
    within(spend.system_strain, 0, _MOST_STRAIN, "A spend's system strain")
    clean_text(spend.key + spend.spend_words, "A spend")
    condition = clean_name(spend.condition, "A condition's name", optional=True)
    return replace(spend, label=clean_name(spend.label, "A spend's name"), condition=condition)
