"""The Characters screen."""
