"""A small data set of our own invention in OggDude's format, and a character who was made with it."""

from zipfile import ZipFile

from tests.helpers.oggdude import character, dice, mod, xml

ROWS = (("GRIT", "TOUGH", "EARS", "QUICKDR"), ("DEDI", "GRIT", "TOUGH", "STALK"))
SOURCE = '<Source Page="7">Burrows and Barges</Source>'


def keys(tag, *names):
    return xml(tag, *(xml("Key", each) for each in names))


def links(*ways):
    """`links("Down Right", "")` is the directions of two cells."""
    return xml("Directions", *(xml("Direction", **dict.fromkeys(each.split(), "true")) for each in ways))


def specialization(name="Tunneller", price=10):
    """Its first and third columns run down, and its second row is linked from end to end but for the last."""
    first = xml("TalentRow", keys("Talents", *ROWS[0]), links("Down", "", "Down", ""), Cost=5)
    ways = links("Up Right", "Left Right", "Left Up", "")
    second = xml("TalentRow", keys("Talents", *ROWS[1]), ways, Cost=price)
    skills = keys("CareerSkills", "ATHL", "MECH", "PERC", "STEAL")
    return xml("Specialization", SOURCE, skills, xml("TalentRows", first, second), Key="TUNNEL", Name=name)


def _ability_row(abilities, spans, costs, *ways):
    numbers = (
        xml(tag, *(xml(one, str(n)) for n in values))
        for tag, one, values in (("AbilitySpan", "Span", spans), ("Costs", "Cost", costs))
    )
    return xml("AbilityRow", keys("Abilities", *abilities), *numbers, links(*ways))


def talents(ears="Hears a pin drop. Add [BO]."):
    own = xml(
        "Talent",
        SOURCE,
        dice({"SkillKey": "PERC", "BoostCount": 1}),
        Key="EARS",
        Name="Long Ears",
        Description=ears,
        Ranked="true",
    )
    return xml("Talents", own)


def _rank(key):
    return xml("SkillModifiers", xml("SkillModifier", Key=key, RankStart=1))


_OPTIONS = xml(
    "Options",
    xml("Option", _rank("SURV"), Key="O1", Name="Forager"),
    xml("Option", _rank("PERC"), Key="O2", Name="Lookout"),
)
_DEEP = xml(
    "SubSpecies",
    xml("OptionChoices", xml("OptionChoice", _OPTIONS, Key="C", Name="Upbringing")),
    Key="DEEP",
    Name="Deep",
)
_SCORES = {"Brawn": 3, "Agility": 2, "Intellect": 2, "Cunning": 2, "Willpower": 2, "Presence": 1}
_PISTOL = {"SkillKey": "RANGLT", "Damage": 6, "Crit": 3, "RangeValue": "wrShort", "HP": 2, "Encumbrance": 1}
FILES = {
    "Talents.xml": talents(),
    "Specializations/Tunneller.xml": specialization(),
    "Careers/Delver.xml": xml(
        "Career",
        keys("CareerSkills", "ATHL", "BRAWL", "COOL", "DISC", "RESIL", "SURV"),
        keys("Specializations", "TUNNEL"),
        xml("Attributes", ForceRating=1),
        Key="DELVER",
        Name="Delver",
        FreeRanks=3,
    ),
    "Species/Molefolk.xml": xml(
        "Species",
        xml("StartingChars", **_SCORES),
        xml("StartingAttrs", WoundThreshold=11, StrainThreshold=9, Experience=100),
        xml("SubSpeciesList", _DEEP, xml("SubSpecies", _rank("ATHL"), Key="HILL", Name="Hill")),
        Key="MOLE",
        Name="Molefolk",
    ),
    "Force Abilities.xml": xml(
        "ForceAbilities",
        xml("ForceAbility", Key="TREMORBASIC", Name="Tremor Basic Power", Description="Feels footsteps."),
        xml("ForceAbility", Key="TREMORRANGE", Name="Range"),
        xml("ForceAbility", Key="TREMORSTRENGTH", Name="Strength"),
    ),
    "Force Powers/Tremor.xml": xml(
        "ForcePower",
        xml(
            "AbilityRows",
            _ability_row(["TREMORBASIC"] * 4, (4, 0, 0, 0), (15, 0, 0, 0), "Down", "", "", "Down"),
            _ability_row(
                ["TREMORRANGE", *["TREMORSTRENGTH"] * 3], (1, 3, 0, 0), (5, 10, 0, 0), "Up", "", "", "Up"
            ),
        ),
        Key="TREMOR",
        Name="Tremor",
        MinForceRating=1,
    ),
    "Weapons.xml": xml(
        "Weapons",
        xml("Weapon", SOURCE, Key="RIVET", Name="Rivet gun", Price=300, Rarity=7, **_PISTOL),
    ),
    "ItemAttachments.xml": xml(
        "ItemAttachments",
        xml(
            "ItemAttachment",
            xml("BaseMods", mod("DAMADD")),
            xml("AddedMods", mod("PIERCE", 2)),
            Key="RAM",
            Name="Ram spring",
            Type="Weapon",
            Price=100,
            HP=1,
        ),
    ),
    "Obligations.xml": xml("Obligations", xml("Obligation", Key="CAVEIN", Name="A cave-in")),
    "Moralities.xml": xml(
        "Moralities",
        xml("Morality", Key="PLUCK", Name="Pluck", Type="Strength"),
        xml("Morality", Key="GLOOM", Name="Gloom", Type="Weakness"),
    ),
    "Vehicles/Barge.xml": xml("Vehicle", Key="BARGE", Name="Ore barge", Silhouette=4, Speed=1),
}


def zipped(folder, name="data.zip", **more):
    """Writes the data set. `more` has files to add or replace, by their whole paths."""
    with ZipFile(path := folder / name, "w") as archive:
        for file, text in ({f"Data/{file}": text for file, text in FILES.items()} | more).items():
            archive.writestr(file, text)
    return path


def _cell(row, column):
    is_owned = (row, column) in ((0, 0), (0, 2))
    return xml("CharTalent", Key=ROWS[row][column], Row=row, Col=column, Purchased=str(is_owned).lower())


# She has Grit and Long Ears from the first row, a rivet gun, and 30 XP in hand.
VEY = character(
    xml("Species", SpeciesKey="MOLE"),
    xml("Career", CareerKey="DELVER"),
    xml(
        "Specializations",
        xml(
            "CharSpecialization",
            xml("Talents", *(_cell(row, column) for row in range(2) for column in range(4))),
            Key="TUNNEL",
            Name="Tunneller",
        ),
    ),
    xml("Weapons", xml("CharWeapon", ItemKey="RIVET", Equipped="true", Count=1)),
    xml("Experience", xml("ExperienceRanks", PurchasedRanks=40), UsedExperience=10),
)
