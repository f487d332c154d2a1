"""The party tools of the Table screen."""
