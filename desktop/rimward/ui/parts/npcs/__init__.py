"""The popovers that make an NPC in one step."""
