"""Colours, the style sheet, and the symbols and icons drawn for Rimward."""
