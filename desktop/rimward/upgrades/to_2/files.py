"""Character files, exports and scenarios from version 1 to 2."""

from rimward.upgrades.raw import Json, objects, text
from rimward.upgrades.to_2.revisions import convert_revisions
from rimward.upgrades.to_2.sheets import convert_item, convert_parts, convert_sheet, convert_talent


def character_file(body: Json) -> None:
    if isinstance(sheet := body.get("character"), dict):
        if isinstance(past := body.get("past"), dict):
            convert_revisions(past, sheet)
        convert_sheet(sheet)
        body["import_notes"] = sheet.pop("import_notes", "")
    for talent in objects(body.get("talents")):
        convert_talent(talent)
    for item in objects(body.get("items")):
        convert_item(item)


def export(body: Json) -> None:
    sheets = objects(body.get("characters"))
    for sheet in sheets:
        convert_sheet(sheet)
    body["import_notes"] = {text(each, "id"): each.pop("import_notes", "") for each in sheets}


def scenario(body: Json) -> None:
    convert_parts(body)
