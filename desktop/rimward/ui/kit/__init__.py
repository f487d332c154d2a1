"""The theme, the controls and the dice tray. It knows nothing of a campaign."""
