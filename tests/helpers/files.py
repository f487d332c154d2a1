"""Small files of each kind, and a way to import them."""

import json
from pathlib import Path

from rimward.exchange.importers.encodings import USUAL
from rimward.exchange.importers.reading import read_files
from rimward.operations.importing import Choices, new_batch, store_batch
from rimward.queries.characters import all_characters

# Other people's real files, which may lie beside the checkout.
SAMPLES = Path(__file__).parents[3] / "shared" / "import" / "samples"
PILOT = """<?xml version="1.0" encoding="utf-8"?>
<Character><Key>k-1</Key><LastChanged>2020-03-04T10:00:00</LastChanged>
<Description><CharName>Zoë Marr</CharName></Description><Story>Left home.</Story>
<Characteristics><CharCharacteristic><Key>BR</Key>
<Rank><SpeciesRanks>2</SpeciesRanks><PurchasedRanks>2</PurchasedRanks><InjuryRanks>1</InjuryRanks></Rank>
</CharCharacteristic></Characteristics>
<Skills>
<CharSkill><Key>COOL</Key><Rank><PurchasedRanks>4</PurchasedRanks><NonCareerRanks>4</NonCareerRanks></Rank>
</CharSkill>
<CharSkill><Key>CYBER</Key><isCareer>true</isCareer><Rank><CareerRanks>1</CareerRanks></Rank></CharSkill>
</Skills>
<Specializations><CharSpecialization><Name>Courier</Name><Talents>
<CharTalent><Key>HARDY</Key><Purchased>true</Purchased></CharTalent>
<CharTalent><Key>HARDY</Key><Purchased>true</Purchased></CharTalent>
<CharTalent><Key>SLY</Key></CharTalent>
</Talents></CharSpecialization></Specializations>
<Attributes><SoakValue><StartingRanks>3</StartingRanks><PurchasedRanks>1</PurchasedRanks></SoakValue>
<WoundThreshold><SpeciesRanks>12</SpeciesRanks><TalentRanks>4</TalentRanks></WoundThreshold></Attributes>
<Experience><ExperienceRanks><SpeciesRanks>100</SpeciesRanks></ExperienceRanks>
<UsedExperience>90</UsedExperience></Experience>
<Armor><CharArmor><ItemKey>COAT</ItemKey><Equipped>true</Equipped></CharArmor></Armor>
<Duties><CharDuty><Name>Supply</Name><Size>5</Size></CharDuty></Duties>
<NPCs><Adversary><Name>Pet</Name><Talents><CharTalent><Key>ADV</Key></CharTalent></Talents></Adversary></NPCs>
</Character>"""
TALENTS = """<Talents><Talent><Key>HARDY</Key><Name>Hardy</Name>
<Attributes><WoundThreshold>2</WoundThreshold></Attributes>
<DieModifiers><DieModifier><SkillKey>COOL</SkillKey><SetbackCount>1</SetbackCount></DieModifier></DieModifiers>
</Talent></Talents>"""
ARMOUR = "<Armors><Armor><Key>COAT</Key><Name>Long coat</Name><Soak>1</Soak></Armor></Armors>"
GUARD = """<Adversary><Key>G</Key><Name>Gate guard</Name><Type>Minion</Type>
<Characteristics><CharCharacteristic><Key>AG</Key><Rank><PurchasedRanks>3</PurchasedRanks></Rank>
</CharCharacteristic></Characteristics>
<Skills><CharSkill><Key>MELEE</Key><isCareer>true</isCareer></CharSkill></Skills>
<Talents><CharTalent><Key>PARRY</Key><Ranks>2</Ranks><Purchased>false</Purchased></CharTalent></Talents>
</Adversary>"""
SKIFF = """<Vehicle><Key>SKIFF</Key><Name>Skiff</Name><Silhouette>2</Silhouette><Speed>3</Speed>
<Handling>-1</Handling><DefFore>1</DefFore><HullTrauma>7</HullTrauma><VehicleWeapons><VehicleWeapon>
<Key>GUN</Key><Qualities><Quality><Key>LINKED</Key><Count>1</Count></Quality></Qualities>
</VehicleWeapon></VehicleWeapons></Vehicle>"""
BOSS = {
    "name": "Dock boss",
    "type": "Nemesis",
    "characteristics": {"Brawn": "3", "Agility": 2},
    "derived": {"soak": 5, "wounds": "14", "strain": 12, "defence": [1, 0]},
    "skills": {"Ranged,Light": 2, "Resillience": 1, "Lightsaber (Willpower)": 3, "Surveillance": 2},
    "talents": ["Adversary 2", "Parry (Improved) 3"],
    "abilities": ["Force Power: Move"],
    "weapons": ["STUN BOMB", {"name": "Hook", "skill": "Melee", "plus-damage": 2, "critical": "-"}],
    "gear": "Work vest (+2 Soak, +1 Defence), 3 Stun bombs",
}
BOMB = {"name": "Stun bomb", "skill": "Ranged: Light", "damage": "8", "qualities": ["Blast 6"]}
SLED = {
    "name": "Sled",
    "characteristics": {"Silhouette": 2, "Speed": 2, "Handling": "+0"},
    "derived": {"armour": 1, "hull": 6, "system": 4, "defence": {"fore": 1, "port": None, "aft": 0}},
    "weapons": [{"name": "Harpoon", "damage": 3, "range": "Close"}],
}
ADVERSARIES = json.dumps([BOSS, BOMB, SLED])
ROWS = """Name,Type,Brawn,Soak,Wounds,Cool,Piloting: Space,Talents,Home
Renée,Rival,3,4,12,2,,Adversary 1; Grit 2,Café Órbita
Deckhand,Minion,2,2,5,,1,,
"""
COLUMNS = """Name,Renée,Deckhand
Type,Rival,Minion
Characteristics,,
Brawn,3,2
Soak,4,2
Wounds,12,5
Skills,,
Cool,2,
Piloting: Space,,1
Talents,,
,Adversary 1,
,Grit 2,
Home,Café Órbita,
"""


def bring(campaign, *paths, encoding=USUAL, update_namesakes=False, take_exports=False, **texts):
    """`bring(campaign, crew_csv="…")` writes crew.csv beside the campaign, and imports it."""
    paths = list(paths)
    for name, text in texts.items():
        paths.append(path := campaign.path.with_name(name.replace("_", ".")))
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    batch = new_batch(campaign)
    read_files(batch, paths, encoding=encoding)
    return store_batch(campaign, batch, "Import", Choices(encoding, update_namesakes, take_exports))


def named(campaign, name):
    (only,) = (each for each in all_characters(campaign) if each.name == name)
    return only
