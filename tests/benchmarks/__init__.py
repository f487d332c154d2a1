"""Every benchmark's process loads the app as the `rimward` command does, before anything else."""

from rimward.cli import load_window

load_window()
