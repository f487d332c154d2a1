"""Stock adversaries and vehicles: how they are filed, listed, found and copied."""
