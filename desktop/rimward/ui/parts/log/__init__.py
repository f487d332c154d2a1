"""The log: how its entries read, the list that shows them, and the side panel."""
