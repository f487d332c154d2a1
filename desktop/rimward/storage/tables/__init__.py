"""The tables of a campaign file. Each row holds one value of the rules, and columns to find it by.

A table takes 3 ms to define, so each is loaded with the first query of it. `storage.schema` has them all.
"""
