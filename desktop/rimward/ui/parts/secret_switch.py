"""Remembers which campaigns were left with Secret on, through renaming and moving. In doubt, it is on."""

from rimward.queries.campaigns import overview
from rimward.storage.campaign import Campaign
from rimward.storage.file_marks import mark_of
from rimward.ui.parts.settings import Preferences, SecretSwitch, Settings


def was_left_in_secret(campaign: Campaign, saved: Preferences) -> bool:
    """Whether Secret was on. A file that is new here goes by the campaign's other files."""
    campaign_id = overview(campaign).id
    switches = [each for each in saved.secret_switches if each.campaign_id == campaign_id]
    if own := next((each for each in switches if each.path == campaign.path), None):
        # It may have had another name since.
        return own.on or any(each.on and not mark_of(each.path) for each in switches[switches.index(own) :])
    return any(each.on for each in switches) or _was_in_secret_by_path(campaign, saved)


def _was_in_secret_by_path(campaign: Campaign, saved: Preferences) -> bool:
    """Asks the settings of Rimward 0.1.0. Only the backups can tell which campaign a path once held."""
    if not saved.in_secret:
        return False
    from rimward.storage.backup_folders import was_backed_up_at

    campaign_id = overview(campaign).id
    return any(each == campaign.path or was_backed_up_at(each, campaign_id) for each in saved.in_secret)


def remember_secret(campaign: Campaign, settings: Settings) -> None:
    """Saves the switch as it is now, and forgets the names that the file has lost."""
    new = SecretSwitch(overview(campaign).id, campaign.path, campaign.in_secret)

    def is_replaced(old: SecretSwitch) -> bool:
        # Without its folder, it may be another file on a drive that is unplugged.
        was_renamed = (
            old.campaign_id == new.campaign_id and mark_of(old.path.parent) and not mark_of(old.path)
        )
        return bool(was_renamed) or (old.campaign_id, old.path) == (new.campaign_id, new.path)

    kept = (each for each in settings.now.secret_switches if not is_replaced(each))
    by_path = tuple(each for each in settings.now.in_secret if each != campaign.path)
    settings.change(secret_switches=(*kept, new), in_secret=by_path)
