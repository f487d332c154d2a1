"""NPCs made in one step, from a tier and a few words."""
