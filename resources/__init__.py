"""The games, samples and icons. Data only; this file lets importlib.resources find them."""
