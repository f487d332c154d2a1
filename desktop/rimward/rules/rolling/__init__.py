"""Dice, pools, what comes up, and its odds."""
