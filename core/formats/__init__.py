"""The files that we read and write, each in one place."""
