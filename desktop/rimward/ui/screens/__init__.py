"""The screens, the welcome page, a player's own file and the TV. None imports another."""
