"""The Encounter screen: preparing fights, and running them."""
