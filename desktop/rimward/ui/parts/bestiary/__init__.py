"""What screens share of the bestiary: its entries as options, and the offer to fill it."""
