"""What screens share: the context, the sheet, checks, combat, rolls, the log, editors and guides."""
