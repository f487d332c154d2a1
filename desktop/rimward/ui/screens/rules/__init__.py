"""The editor of a campaign's own rules."""
