"""Brings files of an older format up to the present one."""
