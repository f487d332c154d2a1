"""The first screen: making, finding and opening a campaign."""
